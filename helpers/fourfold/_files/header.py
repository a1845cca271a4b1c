"""Which row of a text file or a workbook names the columns, and the rows under it."""

import csv
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from statistics import multimode
from typing import NamedTuple

from fourfold._base.display import listed

Record = tuple[int, list[str]]  # a row's first line, and its cells

HEADER_WITHIN = 100  # rows
NUMBER = re.compile(r"[-+−]?[\d.,]*\d(e[-+]?\d+)? ?%?", re.IGNORECASE)


class Header(NamedTuple):
    place: str  # the separator, or the worksheet
    line: int
    cells: list[str]

    @property
    def names(self) -> list[str]:
        return [tidy(cell) or f"column {place}" for place, cell in enumerate(self.cells, 1)]


def tidy(text: str) -> str:
    """Without spaces or invisible marks at the ends, and with Hangul and accents composed."""
    return unicodedata.normalize("NFC", text.strip().strip("\ufeff\u200b\u200e\u200f").strip())


def name_key(name: str) -> str:
    return "".join(tidy(name).casefold().replace("_", " ").split())


def extent(cells: list[str]) -> int:
    """How far along the row its last filled cell is."""
    return max((place + 1 for place, cell in enumerate(cells) if cell.strip()), default=0)


def top_of(rows: Iterable[Record]) -> list[Record]:
    top: list[Record] = []
    with suppress(csv.Error):  # perhaps only the wrong separator
        top.extend(islice((row for row in rows if extent(row[1])), HEADER_WITHIN))
    return top


def find_headers(
    tops: Mapping[str, list[Record]], required: Sequence[str], optional: Sequence[str]
) -> list[Header]:
    """The likeliest header among each separator's or worksheet's rows, then its equals."""
    wanted, enough = set(map(name_key, required or optional)), len(required) or 1
    found = [_likeliest(place, top, wanted, enough) for place, top in tops.items() if top]
    if not found:
        raise ValueError("The file is empty.")
    found.sort(key=lambda each: each[0], reverse=True)
    best, (place, line, cells) = found[0]
    if _is_data(cells, [row for number, row in tops[place] if number > line]):
        raise ValueError(
            f"The file has no header: line {line} looks like a row of data "
            f"({listed([cell[:40] for cell in cells])}). Add a first line that names the columns "
            "or, if that line only numbers them, replace it."
        )
    return [header for fit, header in found if fit[:2] == best[:2]]


def _likeliest(
    place: str, top: list[Record], wanted: set[str], enough: int
) -> tuple[tuple[float, ...], Header]:
    usual = max(multimode(extent(cells) for _, cells in top))

    def fit(row: Record) -> tuple[int, ...]:
        width = extent(row[1])  # a title is narrower than the table under it
        return min(len(wanted & set(map(name_key, row[1]))), enough), width > 1, width >= usual

    line, header = best = max(top, key=fit)
    alike = [len(cells) == len(header) for number, cells in top if number >= line]
    evenness = sum(alike) / (len(alike) + 1)  # the right separator gives many rows of one length
    return (*fit(best), evenness, len(header)), Header(place, line, header)


def _is_data(row: list[str], below: list[list[str]]) -> bool:
    """A row with no word above a column of numbers, and more like the rows below than unlike."""
    below = [cells for cells in below if cells != row] or below  # a header may be repeated
    seen = {cell.strip() for cells in below for cell in cells}
    like = unlike = 0
    for place, cell in enumerate(map(str.strip, row)):
        column = [cells[place].strip() for cells in below if "".join(cells[place:][:1]).strip()]
        if not (cell and column and all(map(NUMBER.fullmatch, column))):
            like += bool(cell) and cell in seen
            unlike |= cell not in seen and len(set(column)) < len(column)  # ids are all new
        elif not NUMBER.fullmatch(cell):
            return False
        else:  # 0.91 is hardly a name, whereas 0 and 1 often head probabilities
            like += all(map(str.isdecimal, column)) if cell.isdecimal() else 2
    return like > unlike


def rows_under(header: Header, records: Iterable[Record], blanks: bool) -> Iterator[Record]:
    """Without the header's repeats, empty lines or, unless `blanks`, rows of empty cells."""
    width, in_any_order = len(header.cells), sorted(header.cells)
    for line, cells in records:
        if len(cells) > width and line > header.line and extent(cells) > width:
            raise ValueError(
                f"Line {line} has {extent(cells)} cells, but the header on line {header.line} "
                f"has {width}: {listed([cell[:40] for cell in cells], most=10)}. If a value has "
                f"{header.place!r} in it, put the value in double quotes."
            )
        if line > header.line and cells != header.cells and sorted(cells) == in_any_order:
            raise ValueError(
                f"Line {line} is the header again, in another order: {listed(cells, most=10)}. "
                "Put the columns of every part in one order."
            )
        is_row = "".join(cells).strip() or (blanks and len(cells) > 1)
        if is_row and line > header.line and cells != header.cells:
            yield line, (cells + [""] * width)[:width]
