"""CSV and its like. pandas reads a plain file, and `csv` one that needs each row looked at."""

import csv
import re
import warnings
from collections.abc import Iterator
from functools import partial
from itertools import islice, tee
from typing import IO, Any

import pandas as pd

from fourfold._files.header import NUMBER, Header, Record, extent, top_of
from fourfold._files.opening import FORMATS, MAX_BYTES

READ = partial(pd.read_csv, header=None, na_filter=False, skipinitialspace=True, index_col=False)
if tuple(map(int, pd.__version__.split(".")[:2])) < (3, 1):
    # Its quick ways lost the last digit, and any cells too many in the first row of each chunk.
    READ = partial(READ, float_precision="round_trip", low_memory=False)


def records(text: IO[str], separator: str) -> Iterator[Record]:
    csv.field_size_limit(MAX_BYTES)  # a cell may hold a whole document
    text.seek(0)
    source, copy = tee(line.removeprefix("\ufeff") for line in text)  # as in files joined up
    reader, line = csv.reader(source, delimiter=separator, skipinitialspace=True), 1
    for cells in reader:
        lines = list(islice(copy, reader.line_num + 1 - line))
        if "\0" in "".join(lines):
            raise ValueError(f"Line {line} has a NUL byte, so the file is not a table. {FORMATS}")
        if len(lines) > 1 and _swallows_rows(lines, len(cells), separator):
            raise csv.Error(
                f'Line {line} opens a quotation mark (") that is not closed, so the rows after it '
                f"cannot be told apart: {lines[0].strip()[:60]!r}. Remove the mark or, if the cell "
                "really has several lines, save the table as a workbook or JSON Lines."
            )
        yield line, cells
        line += len(lines)


def _swallows_rows(lines: list[str], width: int, separator: str) -> bool:
    """Whether a cell of several lines could be whole rows, between two stray quotation marks."""
    try:
        next(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error:
        return True
    rows = [line.rstrip("\n").split(separator) for line in lines if line.strip()]
    if width == 1 or any(len(row) != width for row in rows):
        return False
    # Prose has commas of its own, but they do not line up the same label twice.
    return separator != "," or any(len(set(x)) < len(x) for x in zip(*rows, strict=True))


def tops(text: IO[str], start: str) -> dict[str, list[Record]]:
    """The first rows by each separator. R's write.table has spaces, and no header for row names."""
    quoted = re.match(r'".*\n"', start)
    spaced = re.match(r'("[^"\n]*" )+"[^"\n]*"\n|[\w.]+( [\w.]+)+\n1 .*\n2 ', start)
    found = {mark: top_of(records(text, mark)) for mark in (" " if spaced else ",;\t|")}
    for mark, top in found.items():
        # Between bare commas, a cell too many is more likely a decimal comma.
        if len(top) > 1 and len(names := top[0][1]) > 1 and (quoted or mark != ","):
            row_names = {cells[0] for _, cells in top[1:] if extent(cells) == len(names) + 1}
            if len(row_names) == len(top) - 1 and any(map(NUMBER.fullmatch, top[1][1])):
                names.insert(0, "")
    return found


def plain_table(
    text: IO[str], header: Header, words: list[int], numbers: list[int]
) -> pd.DataFrame | None:
    """Only the columns listed are read in full. None unless each line is one plain row."""
    spare = len(header.cells)  # one more column, to show a cell too many
    kinds: Any = dict.fromkeys(range(1, spare + 1), "S1")  # one byte, as they are let go
    kinds |= dict.fromkeys(words, object) | dict.fromkeys(numbers, float)
    above = header.line + "".join(header.cells).count("\n")  # a name may be wrapped
    lines = range(above + 1, _last_line(text) + 1)
    text.seek(0)
    list(islice(text, above))
    try:
        with warnings.catch_warnings(action="error", category=pd.errors.ParserWarning):
            warnings.simplefilter("ignore", pd.errors.DtypeWarning)
            table = READ(text, sep=header.place, names=range(spare + 1), dtype=kinds)
    except (ValueError, pd.errors.ParserWarning):
        return None
    if len(lines) != len(table) or (table.pop(spare).to_numpy() != b"").any():
        return None
    # A blank row or a second header would show in every column of words.
    odd = {"", *map(str.strip, header.cells)}
    is_odd = all(odd & set(map(str.strip, set(table[at].to_numpy()))) for at in words)
    if is_odd or not all(are_plain(table[at].to_numpy()) for at in numbers):
        return None
    return table.set_axis(header.names, axis=1).set_axis(lines)


def _last_line(text: IO[str]) -> int:
    """The last that is not empty, or 0 if pandas would misread a NUL or a later byte order mark."""
    text.seek(0)
    breaks = last = 0
    while piece := text.read(2**20):
        if "\0" in piece or "\n\ufeff" in f"\n{piece}":
            return 0
        breaks += piece.count("\n")
        last = breaks + 1 - len(piece) + len(filled) if (filled := piece.rstrip("\n")) else last
    return last


def are_plain(numbers: Any) -> bool:
    """Whether numbers read from text are beyond doubt. Beside 850, 1.234 could mean 1234."""
    return bool((abs(numbers) < 100).all())
