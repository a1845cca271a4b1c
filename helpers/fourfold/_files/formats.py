"""Workbooks, JSON Lines and Parquet."""

import io
import json
import re
import warnings
import zipfile
from collections.abc import Iterator
from datetime import datetime, time
from typing import IO, Any

import pandas as pd
import python_calamine as calamine

from fourfold._files.header import Record
from fourfold._files.opening import FORMATS, MAX_BYTES

MAX_WORKBOOK_CELLS = 50_000_000
# Older releases of the reader can only give #DIV/0! and its like as blank cells.
KEEP_ERRORS: Any = {"preserve_errors": True} if hasattr(calamine, "CellError") else {}


def worksheets(file: IO[bytes], only: str | None) -> dict[str, list[Record]]:
    """The rows of each visible worksheet that has any, or of the one named."""
    try:
        if zipfile.is_zipfile(file):
            _check_unpacked_size(zipfile.ZipFile(file))
        file.seek(0)
        book = calamine.CalamineWorkbook.from_filelike(file)
        shown = (calamine.SheetTypeEnum.WorkSheet, calamine.SheetVisibleEnum.Visible)
        names = [each.name for each in book.sheets_metadata if (each.typ, each.visible) == shown]
        if only is not None and only not in book.sheet_names:
            raise ValueError(f"There is no worksheet {only!r}. The workbook has {names}.")
        found = {}
        for name in names if only is None else [only]:
            # New releases warn about a merged-cells argument that older ones do not accept.
            with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
                sheet = book.get_sheet_by_name(name)
            if sheet.start is not None:
                rows = enumerate(sheet.to_python(**KEEP_ERRORS), start=sheet.start[0] + 1)
                found[name] = [(line, [as_text(cell) for cell in row]) for line, row in rows]
        return found
    except (calamine.CalamineError, zipfile.BadZipFile) as error:
        raise ValueError(
            f"The file cannot be read as a workbook ({error}). If it is a zip archive, unpack "
            "it; if it has a password, save a copy without one."
        ) from None


def _check_unpacked_size(archive: zipfile.ZipFile) -> None:
    if sum(part.file_size for part in archive.infolist()) > MAX_BYTES:
        raise ValueError(f"The workbook unpacks to over {MAX_BYTES / 1e9:g} GB, the limit.")
    for name in archive.namelist():
        # The whole rectangle is held in memory, even if one stray cell is all that spans it.
        if used := re.search(rb'<dimension ref="\w+:([A-Z]+)(\d+)"', archive.open(name).read(4096)):
            width = sum((letter - ord("@")) * 26**at for at, letter in enumerate(used[1][::-1]))
            if width * int(used[2]) > MAX_WORKBOOK_CELLS:
                raise ValueError(
                    f"A worksheet reaches to cell {(used[1] + used[2]).decode()}, past the limit "
                    f"of {MAX_WORKBOOK_CELLS:,} cells. Delete what is not needed, or save as CSV."
                )


def as_text(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))  # a workbook stores 7 as 7.0
    if isinstance(cell, datetime) and cell.time() == time():
        return str(cell.date())
    return str(getattr(cell, "value", cell))  # a formula's error has a value


def json_lines(text: IO[str]) -> Iterator[tuple[int, dict[str, Any]]]:
    for number, line in enumerate(text, 1):
        try:
            if line.strip():
                yield number, dict(json.loads(line).items())
        except (ValueError, RecursionError, AttributeError):
            raise ValueError(
                f"Line {number} is not one whole JSON object, as each line of JSON Lines must be: "
                f"{line.strip()[:60]!r}. {FORMATS}"
            ) from None


def parquet_blocks(file: IO[bytes], rows: int) -> Iterator[pd.DataFrame]:
    from arro3.core import DataType
    from arro3.io import read_parquet

    def values(column: Any) -> Any:
        if DataType.is_floating(column.type) and len(column) and not column.null_count:
            return column.to_numpy()  # float32 stays so: as float64, its 0.7 is under 0.7
        return pd.Series(column.to_pylist(), dtype=object)

    try:
        file.seek(-4, io.SEEK_END)
        if file.read() != b"PAR1":
            raise ValueError("it is cut short")
        table = read_parquet(file).read_all()
        for start in range(0, table.num_rows or 1, rows):
            part = table.slice(start, min(rows, table.num_rows - start))
            block = pd.DataFrame({name: values(part[name]) for name in part.column_names})
            yield flat(block).set_axis(block.index + start + 1).rename_axis("row")
    except (KeyboardInterrupt, GeneratorExit):
        raise
    except BaseException as error:  # Rust's panics are no kind of Exception
        raise ValueError(f"The Parquet file cannot be read: {error}.") from None


def flat(block: pd.DataFrame) -> pd.DataFrame:
    """Objects become the columns "meta.site" and so on, and lists of them "votes.0.label"."""
    for name, column in list(block.select_dtypes(object).items()):
        if {dict, list} & set(map(type, column)) and any(map(_fields, column)):
            rows = [{f"{name}.{key}": x for key, x in _fields(cell).items()} for cell in column]
            rest = column.mask([bool(_fields(cell)) or cell in ([], {}) for cell in column])
            inner = flat(pd.DataFrame(rows, block.index, dtype=object))
            block = pd.concat([block.drop(columns=name), inner], axis=1)
            if rest.notna().any():  # as when a label is text, and an error an object
                block[name] = rest
    block.attrs["named_fields"] = True  # so no row can have been taken for the header
    return block


def _fields(cell: object) -> dict[Any, Any]:
    if isinstance(cell, list) and dict in map(type, cell):
        return dict(enumerate(cell))
    return cell if isinstance(cell, dict) else {}
