"""A table as people save it, read as text with its own line numbers."""

import re
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing, suppress
from itertools import islice
from typing import IO, Any

import numpy as np
import pandas as pd

from fourfold._base.display import listed
from fourfold._files import delimited, formats
from fourfold._files.header import Header, find_headers, name_key, rows_under, tidy, top_of
from fourfold._files.opening import FORMATS, Source, opened, start_of, text_of
from fourfold._files.progress import SLOW_BYTES, progress_bar

WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # .xlsx and .ods; .xls
ROWS_AT_ONCE = 20_000
_JSON = re.compile(r'\s*(\{\s*"|\[\s*[\[{])')
_MARKUP = re.compile(r"\s*(<(!doctype|html|\?xml|table)|\{\\rtf|%PDF)", re.IGNORECASE)


def read_sheet(
    source: Source,
    required: Sequence[str] = (),
    *,
    encoding: str | None = None,
    worksheet: str | None = None,
    optional: Sequence[str] | None = None,
    numbers: Sequence[str] = (),
    may_be_blank: Sequence[str] = (),
    max_rows: int | None = None,
) -> pd.DataFrame:
    """Every cell as stripped text ("" if blank, a tuple if a list), indexed by its line.

    The header is the first row with all the `required` names: look them up with `find_column`.
    With `optional`, only those columns, the required ones and the first (untidied) are kept,
    and text is held as categories.
    A column in `numbers` comes as floats, which is far quicker, if none of its cells is in doubt.
    Titles, repeats of the header and blank rows (unless every column `may_be_blank`) are left out.
    """

    def asked(name: str) -> bool:
        return optional is None or _among(name, [*required, *optional])

    def from_rows(header: Header, records: Any) -> Iterator[pd.DataFrame]:
        blanks = all(_among(cell, may_be_blank) for cell in header.cells if cell.strip())
        return _in_blocks(rows_under(header, records, blanks), header.names)

    def from_text(text: IO[str]) -> Iterator[pd.DataFrame]:
        if _MARKUP.match(start := text.read(10_000)):
            raise ValueError(f"The file is a web page or a document, not a table. {FORMATS}")
        if _JSON.match(start):
            text.seek(0)
            return map(formats.flat, _in_blocks(formats.json_lines(text), None))
        header = find_headers(delimited.tops(text, start), required, optional or ())[0]
        _require(required, header.names, f"The header, on line {header.line},")
        kept = [at for at, name in enumerate(header.names) if asked(name)]
        floats = [at for at in kept if _among(header.names[at], numbers)]
        ways = [([at for at in kept if at not in floats], floats)] * bool(floats) + [(kept, [])]
        for way in () if max_rows else ways:
            if (table := delimited.plain_table(text, header, *way)) is not None:
                return iter([table])
        return from_rows(header, delimited.records(text, header.place))

    def blocks_in(file: IO[bytes]) -> Generator[pd.DataFrame, None, None]:
        """What a file holds decides how it is read. Its name is often wrong, or unknown."""
        if start_of(file, 4) == b"PAR1":
            yield from formats.parquet_blocks(file, ROWS_AT_ONCE)
        elif start_of(file, 4) in WORKBOOKS:
            sheets = formats.worksheets(file, worksheet)
            tops = {name: top_of(rows) for name, rows in sheets.items()}
            header, *rivals = headers = find_headers(tops, required, optional or ())
            _require(required, header.names, f"The header, on line {header.line},")
            if rivals:
                places = [name for name in sheets if name in [each.place for each in headers]]
                raise ValueError(
                    f"The table could be on any of the worksheets {listed(places)}. Save the one "
                    f"you mean as a file of its own, or name it, as in worksheet={places[0]!r}."
                )
            yield from from_rows(header, sheets[header.place])
        else:
            with text_of(file, encoding) as text:
                yield from from_text(text)

    parts: list[pd.DataFrame] = []
    with (
        opened(source) as (file, size),
        progress_bar("Reading", size, shown=size > SLOW_BYTES and not max_rows) as bar,
        closing(blocks_in(file)) as blocks,
    ):
        for block in blocks:
            _require(() if parts else required, list(block), "The file")
            parts.append(block.loc[:, [not at or asked(name) for at, name in enumerate(block)]])
            if max_rows and sum(map(len, parts)) >= max_rows:
                break
            bar.update(file.tell() - bar.n)
    sheet = pd.concat(parts).iloc[:max_rows]
    for at, (name, column) in enumerate(list(sheet.items())):
        raw = column.to_numpy()
        if asked(name) and (cells := _tidied(raw, _among(name, numbers))) is not raw:
            kind = object if optional is None and cells.dtype.kind == "O" else cells.dtype
            sheet.isetitem(at, pd.Series(cells, sheet.index).astype(kind))
    unnamed = re.compile(r"column \d+").fullmatch
    filled = [not unnamed(name) or (cells != "").any() for name, cells in sheet.items()]
    return without_twins(sheet.loc[:, filled]).rename_axis(sheet.index.name or "line")


def find_column(sheet: pd.DataFrame, name: str) -> str | None:
    """The header that matches `name`, whatever its case, spaces and underscores."""
    matches = [header for header in sheet.columns if header == name] or [
        header for header in sheet.columns if name_key(str(header)) == name_key(str(name))
    ]
    if len(matches) > 1:
        raise ValueError(f"{len(matches)} columns are called {name!r}. Rename all but one.")
    return matches[0] if matches else None


def without_twins(table: pd.DataFrame) -> pd.DataFrame:
    """A join often repeats a column, header and all."""
    names, repeated = list(table), table.columns.duplicated()
    for at in np.flatnonzero(repeated):
        repeated[at] = table.iloc[:, at].equals(table.iloc[:, names.index(names[at])])
    return table.loc[:, ~repeated] if repeated.any() else table


def _among(name: str, names: Sequence[str]) -> bool:
    return name in names or name_key(name) in map(name_key, names)


def _require(required: Sequence[str], names: Sequence[str], where: str) -> None:
    if missing := [repr(name) for name in required if not _among(name, names)]:
        has = listed([name[:40] for name in names], most=20)
        raise ValueError(f"There is no column {' or '.join(missing)}. {where} has {has}.")


def _in_blocks(rows: Iterator[tuple[int, Any]], names: Any) -> Iterator[pd.DataFrame]:
    """Some thousands of rows at a time, so that the columns not asked for can be let go."""
    chunk = dict(islice(rows, ROWS_AT_ONCE))
    while True:
        yield pd.DataFrame(list(chunk.values()), np.array([*chunk], int), names, object)
        if not (chunk := dict(islice(rows, ROWS_AT_ONCE))):
            return


def _tidied(cells: Any, as_numbers: bool) -> Any:
    with suppress(ValueError, TypeError, OverflowError):
        if as_numbers and cells.dtype.kind == "f" and np.isfinite(cells).all():
            return cells
        if as_numbers and delimited.are_plain(floats := cells.astype(float)):
            return floats
    try:
        codes, distinct = pd.factorize(cells)
    except TypeError:
        codes, distinct = pd.factorize(np.fromiter(map(_hashable, cells), object))
    clean = (cell if isinstance(cell, tuple) else tidy(formats.as_text(cell)) for cell in distinct)
    merged, texts = pd.factorize(np.fromiter([*clean, ""], object))  # a null's code is -1
    return pd.Categorical.from_codes(merged[codes], pd.Index(texts, object, tupleize_cols=False))


def _hashable(cell: object) -> object:
    if isinstance(cell, list):
        return tuple(map(_hashable, cell))
    return None if cell == {} else str(cell) if isinstance(cell, dict) else cell
