"""The numbers that a notebook's text quotes, and whether its outputs and code bear them out."""

import json
import re
from collections.abc import Iterator, Sequence
from decimal import Decimal

from bs4 import BeautifulSoup
from nbformat import NotebookNode

from fourfold.regression.links import rendered
from fourfold.regression.pictures import picture_of, record_of

MARKER = re.compile(r"<!--\s*not (?:a )?results?\s*(?::(.*?))?-->", re.DOTALL | re.IGNORECASE)
DIGITS = r"(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?|\.\d+"
NUMBER = re.compile(
    rf"""(?P<sign>(?<![\w)\]}}%-])[-−])?
    (?<![\w.])(?P<digits>(?>(?:{DIGITS})(?:e[-+]?\d{{1,3}})?))(?!\w|\.\d)
    (?=(?P<percent>(?:\s*(?:–|-|to|and)\s*(?:{DIGITS}))?\s*(?:%|per\s?cent))|)""",
    re.VERBOSE | re.ASCII,
)
NOT_RESULTS = re.compile(
    r"""\b(?i:lesson|exercise|question|step|part|section|chapter)
        (?:\s+\d+(?:\.\d+)?|s\s+\d+(?:(?:\s*[–-]\s*|,?\s+(?:and|or|to)\s+|,\s*)\d+)*)
    | \b(?:Figure|Table)\s+\d+
    | \d+(?:\s*(?:–|-|to)\s*\d+)?[\s-]*(?:minutes?|min)\b
    | (?<![\d.,])0\d+\b                    # 03 is a lesson's number
    | (?<![\d.,])\d+(?:×\d+)+              # a 2×2 table
    | [_^](?:\{[^{}]*\}|-?\d+)             # subscripts and exponents
    | https?://\S+""",
    re.VERBOSE,
)
NUMBERING = re.compile(r"^\s*(?!0\.\d)\d+(?:\.\d+)*[.):]?(?=\s|$)")
BLOCKS = ["p", "li", "td", "th", "div", "br", "h1", "h2", "h3", "h4", "h5", "h6"]


def numbers_shown(sources: Sequence[str], outputs: Sequence[NotebookNode]) -> set[Decimal]:
    """Every number in some code and its outputs."""
    code = [re.sub(r"(?<=\d)_(?=\d)", "", source) for source in sources]
    texts = [text for output in outputs for text in _texts(output)]
    return {value for text in code + texts for value in _values(text)}


def unsupported(markdown: str, shown: set[Decimal]) -> list[str]:
    """A line for each number in this text that is neither among those shown nor marked."""
    marked: set[Decimal] = set()
    for marker in MARKER.finditer(markdown):
        if marker[1] is None:
            return []
        marked |= {abs(value) for value in _values(marker[1])}
    text = _prose(markdown)
    problems = []
    for match in NUMBER.finditer(NOT_RESULTS.sub(lambda found: " " * len(found[0]), text)):
        value = _value(match)
        readings = [value.scaleb(-2), value] if match["percent"] else [value]
        if abs(value) in marked or any(_rounds_to(v, r) for r in readings for v in shown):
            continue
        quoted = match[0] + ("%" if match["percent"] else "")
        context = " ".join(text[max(0, match.start() - 30) : match.end() + 30].split())
        nearest = min(shown, key=lambda candidate: abs(candidate - readings[0]), default="none")
        problems.append(f"{quoted}, in “…{context}…” (the nearest is {nearest})")
    return problems


def _rounds_to(value: Decimal, quoted: Decimal) -> bool:
    """A half may go either way: 0.625 is 0.62 to Python and 0.63 to most people."""
    return abs(value - quoted) <= Decimal("0.5").scaleb(int(quoted.as_tuple().exponent))


def _value(match: re.Match[str]) -> Decimal:
    return Decimal(("-" if match["sign"] else "") + match["digits"].replace(",", ""))


def _values(text: str) -> Iterator[Decimal]:
    text = re.sub(r"(?<=\d)×(?=\d)|\.\.+|\\n", " ", text)
    for match in NUMBER.finditer(text):
        yield _value(match)
        if match["percent"]:
            yield _value(match).scaleb(-2)
        if "," in match["digits"]:  # [100,200] may be two numbers
            yield from map(Decimal, match["digits"].split(","))


def _prose(markdown: str) -> str:
    page = rendered(markdown)
    for tag in page.select("code, pre, sub, sup, style, script"):
        tag.replace_with(" ")
    for tag in page.select('h1, h2, h3, h4, h5, h6, a[href*=".ipynb"]'):
        tag.string = NUMBERING.sub("", tag.get_text())
    for tag in page.find_all(BLOCKS):
        tag.insert_after(" ¶ " if tag.name in ("td", "th") else "\n")
    text = page.get_text().replace("\N{NO-BREAK SPACE}", " ")
    text = text.replace("{,}", ",").replace(r"\%", "%")
    return re.sub(r"\\[a-zA-Z]+|\\[,;]", " ", text)  # LaTeX: \approx0.6


def _texts(output: NotebookNode) -> Iterator[str]:
    if picture_of(output):
        record = record_of(output)
        for line in record.figure if record else []:
            yield from map(json.loads, re.findall(r'"(?:[^"\\]|\\.)*"', line))
        return
    yield output.get("text", output.get("evalue", ""))
    for kind, text in output.get("data", {}).items():
        if kind == "text/html":
            yield BeautifulSoup(f"<div>{text}</div>", "html.parser").get_text(" ")
        elif kind.startswith("text/"):
            yield text
