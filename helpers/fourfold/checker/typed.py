"""Reading a number as people write one: 0,75 or 75 percent or 15 out of 20 = 0.75.

Each handout carries a copy of this file, so it may use only Python 3.9's own library.
"""

import ast
import math
import operator
import re
from typing import Any

QUOTES = "\"'“”„‘’"
MONEY = r"(?<!\d)[£€$] ?(?=[-\d])|(?<=\d) ?(?:[£€$]|pounds?|euros?|dollars?)(?! ?\d)"
SPELLINGS = {
    r"[−–]": "-",
    MONEY: "",
    r"÷|\b(?:out of|in|over)\b": "/",
    r"[×x]| · |(?<=%) of\b": "*",
    r"\^": "**",
    r"(?<![\d.,])[1-9]\d{0,2}(?:[, ]\d{3})+(?![\d,])": lambda big: re.sub(r"\D", "", big[0]),
    r"(?<=\d),(?=\d)": ".",
    r"^ ?(\d+) of\b": r"\1/",  # but not "0.5 of 30", which may be a product
    r"(?<![\d._])0+(?=\d)": "",
    r"([\d.]+) ?%": r"(\1/100)",
}
OPERATIONS: dict[type, Any] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: math.pow,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}
ONE_NUMBER = "Give one number, without words, such as `1200`, `0.25` or `1 / 4`."
TWO_WAYS = "Its comma or point may mark thousands or decimals."
LONGEST = 500  # characters


def tidied(text: str) -> str:
    """In lower case, without quotes or a closing full stop, and with % for "percent"."""
    words = " ".join(text.casefold().split()).strip(f"{QUOTES} ").removesuffix(".")
    return re.sub(r"per ?cent", "%", words)


def other_reading(answer: Any) -> Any:
    """The answer with 1,440 and 1.440 exchanged, since each is how some people write the other."""
    if isinstance(answer, dict):
        return {key: other_reading(value) for key, value in answer.items()}
    if not isinstance(answer, str):
        return list(map(other_reading, answer)) if isinstance(answer, list) else answer
    # Nobody means 66.667% or 5.500e-02 for thousands.
    either = r"(?<![\d.,])([1-9]\d{0,2})(?!\.\d+(?: ?%|[eE][-+\d]))([.,])(?=\d{3}(?![.,]?\d))"
    return re.sub(either, lambda found: found[1] + ("," if found[2] == "." else "."), answer)


def read_sides(text: str) -> list[float]:
    """The value on each side of any equals signs. A ValueError says why there is none."""
    text = tidied(text)
    if text in ("nan", "undefined"):
        return [math.nan]
    if len(text) > LONGEST:
        raise ValueError("It is too long.")
    text = re.sub(r"^(?:[a-z][\w ]*)?[=≈]", "", text)  # as in "recall = 3/4"
    for spelling, python in SPELLINGS.items():
        text = re.sub(spelling, python, text)  # type: ignore[call-overload]
    try:
        sides = [ast.parse(side.strip(), mode="eval").body for side in re.split("[=≈]", text)]
        return [_value(side) for side in sides]
    except ZeroDivisionError:
        raise ValueError("It divides by zero. For 0/0, write `undefined`.") from None
    except (SyntaxError, ValueError, LookupError, OverflowError, RecursionError):
        raise ValueError(ONE_NUMBER) from None


def _value(node: ast.expr) -> float:
    if isinstance(node, ast.BinOp):
        return OPERATIONS[type(node.op)](_value(node.left), _value(node.right))
    if isinstance(node, ast.UnaryOp):
        return OPERATIONS[type(node.op)](_value(node.operand))
    if isinstance(number := getattr(node, "value", None), (int, float)) and math.isfinite(number):
        return float(number)
    raise ValueError(node)
