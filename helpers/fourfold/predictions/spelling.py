"""When two pieces of text are the same label."""

import ast
import re
from collections.abc import Mapping
from contextlib import suppress
from difflib import SequenceMatcher
from typing import Any

from fourfold._files.header import tidy

BOOLEANS = {"true": 1, "false": 0}
FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}  # from East Asian keyboards
WHOLE = re.compile(r"([-+]?\d{1,18})(\.0*|,0{1,2}|,0{4,})?")  # not 1,000
SCIENTIFIC = re.compile(r"[-+]?\d\.\d+e[-+]\d\d", re.IGNORECASE)  # as numpy's savetxt writes
AS_SPACE = re.compile(r"(?<=\w)_(?=\w)|(?<=[^\W\d])-(?=[^\W\d])|(?<=\w)[.。]$")
ITEM = re.compile(
    r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|[-+]?[\d.]+(?:e[-+]?\d+)?|true|false""", re.I
)
# Not "(0.5)", which is an accountant's -0.5.
LIST = re.compile(rf"(?!\([\d.]+\)$)[\[({{]\s*(?:(?:{ITEM.pattern})[\s,]*)*+[\])}}]|set\(\)", re.I)


def plain_form(text: str) -> str:
    """1, +1, 1.0 and TRUE are all "1". Codes such as 007, and all other text, stay as they are."""
    if text.casefold() in BOOLEANS:
        return str(BOOLEANS[text.casefold()])
    number = text.replace("−", "-")
    if SCIENTIFIC.fullmatch(number) and float(number).is_integer():
        return str(int(float(number)))
    if (whole := WHOLE.fullmatch(number)) and not re.match(r"0\d", number):
        return str(int(whole[1]))
    return text


def label_key(label: Any) -> str:
    """Equal for "Not spam." and "not_spam", and for "007" and 7."""
    text = str(label)
    if not (text.isascii() and text.isdecimal()):  # a million ids need not wait for this
        text = plain_form(tidy(text).translate(FULL_WIDTH))
    if text.isdecimal():
        return text.lstrip("0") or "0"
    return " ".join(AS_SPACE.sub(" ", text).split()).lower()


def is_near_miss(one: str, other: str) -> bool:
    """Whether one key could be a slip for the other. "type 1" and "type 11" are just different."""
    if min(len(one), len(other)) < 3 or re.findall(r"\d+", one) != re.findall(r"\d+", other):
        return False
    return sorted(one) == sorted(other) or SequenceMatcher(None, one, other).ratio() > 0.84


def natural_order(label: Any) -> Any:
    """Puts "class 2" before "class 10"."""
    if not isinstance(label, str):
        return label
    return [int(part) if at % 2 else part for at, part in enumerate(re.split(r"(\d+)", label))]


def respellings(names: Mapping[str, str]) -> list[str]:
    """A note for each text that was given another spelling."""
    return [
        f"“{text}” was read as “{name}”."
        for text, name in names.items()
        if text not in ("", name) and plain_form(text) != plain_form(name)
    ]


def list_in(text: str) -> tuple[str, ...] | None:
    """The items of a list that Python, numpy, R or JSON saved as text: "['a', 'b']", "[1 0 0]"."""
    text = "[]" if text == "character(0)" else re.sub(r"^c\(", "(", text)
    if LIST.fullmatch(text := re.sub(r"np\.\w+\((.*?)\)(?=[,\])}])", r"\1", text)):
        with suppress(SyntaxError):
            return tuple(ast.literal_eval(x) if x[0] in "'\"" else x for x in ITEM.findall(text))
    return None


def split_tags(text: str, separator: str) -> list[str]:
    parts = list_in(text)
    if parts is None:  # bare names in brackets, as in Postgres's {a,"b c"}
        bare = re.sub(r"^[\[{](.*)[\]}]$", r"\1", text)
        parts = tuple(part.strip(' "') for part in bare.split(separator))
    return list(filter(None, map(tidy, parts)))
