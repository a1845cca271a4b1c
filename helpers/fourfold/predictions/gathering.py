"""The columns asked for, as pandas holds them, whether they came as a file, a table or arrays."""

import io
from collections.abc import Mapping, Sequence
from os import PathLike
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from fourfold._base.columns import check_same_order
from fourfold._base.display import listed
from fourfold._base.labels import check_same_length
from fourfold._files.sheets import find_column, read_sheet, without_twins
from fourfold.predictions.cells import Column, as_text, holds_lists, is_from_file
from fourfold.predictions.doubts import refuse_data_as_header, refuse_totals
from fourfold.predictions.reading import Reading
from fourfold.predictions.roles import OUTPUTS, TRUTH, USUAL_HEADERS, Slot, by_role, by_slot
from fourfold.predictions.spelling import list_in, plain_form


class Gathered(NamedTuple):
    columns: dict[Slot, Any]  # each a Column
    headers: dict[Slot, list[str]]  # for those that have a name of their own
    earlier: dict[str, Any]  # what read_predictions left on its table


def gather(data: Sequence[Any], named: Mapping[str, Any], reading: Reading) -> Gathered:
    """In `named`, `...` asks for the column with one of that role's usual headers, if any."""
    source: Any = _as_dataframe(data[0]) if data else None
    is_file = isinstance(source, str | PathLike | io.IOBase)
    if not is_file and (reading.encoding or reading.worksheet):
        raise ValueError("encoding= and worksheet= are only for files.")
    if is_file or _is_table(source, data[1:], named):
        given = {"truth": ...} | by_role(data[1:], named)
        earlier = {} if is_file or "truth" not in source else source.attrs
        if not given.keys() & OUTPUTS:  # else "predicted" may well belong to another model
            kept = [role for role in earlier.get("headers", ()) if role in source]
            given = dict.fromkeys(["truth", *OUTPUTS, *kept], ...) | given
        values, headers = _from_table(source, by_slot(given), reading)
    else:
        values, headers, earlier = by_slot(by_role(data, named)), {}, {}
        if TRUTH not in values or any(isinstance(value, str) for value in values.values()):
            raise ValueError(
                "Give the actual labels first, and the other columns as arrays too. "
                "To name columns, pass the whole DataFrame first."
            )
        if not any(slot.role in OUTPUTS for slot in values):
            raise ValueError("Give the predicted labels (pred=), the scores (score=), or both.")
    check_same_order(**{str(slot): value for slot, value in values.items()})
    for slot, value in values.items():
        if isinstance(name := getattr(value, "name", None), str) and name:
            headers[slot] = [earlier.get("headers", {}).get(name, name)]
    columns = {slot: _as_column(value, slot, headers, reading) for slot, value in values.items()}
    check_same_length(**{str(slot): column.index for slot, column in columns.items()})
    return Gathered(columns, headers, earlier)


def _as_dataframe(value: Any) -> Any:
    """A polars or Arrow table gives up its columns through numpy, so neither needs the other."""
    names = getattr(value, "column_names", None) or getattr(value, "columns", None)
    if names is None or isinstance(value, pd.DataFrame):
        return value
    return pd.DataFrame({name: _cells(value[name]) for name in names})


def _cells(column: Any) -> Any:
    """Through numpy, which keeps float32, except where Arrow's nulls and lists would not pass."""
    if hasattr(column, "to_pylist") and (column.null_count or "list" in str(column.type).lower()):
        return column.to_pylist()
    cells = np.asanyarray(column)
    return list(cells) if cells.ndim > 1 and hasattr(column, "name") else cells


def _is_table(first: Any, rest: Sequence[Any], named: Mapping[str, Any]) -> bool:
    """A DataFrame holds the columns, unless it is itself the truth: one column, or one per tag."""
    if not isinstance(first, pd.DataFrame) or first.shape[1] == 1:
        return False
    given = by_slot(by_role([None, *rest[:2]], {role: named.get(role) for role in OUTPUTS}))
    return (
        named.get("truth") is not None
        or not given
        or any(_headers_in(value, first) for value in given.values())
        or _usual_header(first, TRUTH) is not None
    )


def _headers_in(value: Any, table: pd.DataFrame | None = None) -> list[str]:
    """The headers that an argument names. Text for every row of the table is data instead."""
    if isinstance(value, str | int):
        return [str(value)]
    if not isinstance(value, list | tuple | pd.Index) or not all(isinstance(x, str) for x in value):
        return []
    is_data = table is not None and len(value) == len(table) and not set(value) <= set(table)
    return [] if is_data else list(value)


def _usual_header(table: pd.DataFrame, slot: Slot) -> str | None:
    names = USUAL_HEADERS.get(str(slot), [str(slot)])
    return next(filter(None, (find_column(table, name) for name in names)), None)


def _from_table(
    source: Any, slots: Mapping[Slot, Any], reading: Reading
) -> tuple[dict[Slot, Any], dict[Slot, list[str]]]:
    options: Any = {"encoding": reading.encoding, "worksheet": reading.worksheet}
    is_table = isinstance(source, pd.DataFrame)
    table = without_twins(source) if is_table else _read(source, slots, reading, options)

    def missing(problem: str) -> ValueError:
        whole = table if is_table else read_sheet(source, max_rows=1, **options)
        return ValueError(f"{problem} The columns are {listed(list(whole.columns), most=20)}.")

    found = _locate(table, slots)
    for slot, headers in found.items():
        if None in headers:
            name = _headers_in(slots[slot])[headers.index(None)]
            raise missing(f"There is no column {name!r}.")
        if slot.role in OUTPUTS and (both := set(headers) & set(found.get(TRUTH, ()))):
            raise ValueError(
                f"Column {both.pop()!r} is both the actual labels and the model's output, which "
                "would make any model perfect. Choose a different column for each."
            )
    picked = {slot: table[each if len(each) > 1 else each[0]] for slot, each in found.items()}
    values = {slot: value for slot, value in {**slots, **picked}.items() if value is not ...}
    if TRUTH not in values:
        raise missing("Say which column holds the actual labels, with truth=.")
    if not any(slot.role in OUTPUTS for slot in values):
        raise missing("Say which column holds the predicted labels (pred=) or the scores (score=).")
    if table.empty:
        raise ValueError("The table has a header but no rows under it.")
    labels = [table[each[0]] for slot, each in found.items() if slot.role in ("truth", "pred")]
    refuse_totals([_numbered(each) for each in (table.iloc[:, 0], *labels)], reading.vouched)
    if not (is_table or table.attrs.get("named_fields")):
        refuse_data_as_header(table, labels)
    return values, {slot: list(map(str, headers)) for slot, headers in found.items()}


def _locate(table: pd.DataFrame, slots: Mapping[Slot, Any]) -> dict[Slot, list[Any]]:
    found = {
        slot: [find_column(table, name) for name in names]
        for slot, value in slots.items()
        if (names := _headers_in(value, table))
    }
    for slot, value in slots.items():
        header = _usual_header(table, slot) if value is ... else None
        if header and (slot == TRUTH or [header] not in found.values()):
            found[slot] = [header]
    return found


def _read(
    source: Any, slots: Mapping[Slot, Any], reading: Reading, options: Mapping[str, Any]
) -> pd.DataFrame:
    if arrays := [s for s, value in slots.items() if value is not ... and not _headers_in(value)]:
        raise ValueError(f"With a file, {arrays[0].role}= must be the name of one of its columns.")

    def names(*roles: str) -> list[str]:
        return [
            name
            for slot, value in slots.items()
            if slot.role in roles
            for name in (USUAL_HEADERS[slot.role] if value is ... else _headers_in(value))
        ]

    text = names("truth", "pred", "group", "cluster")
    return read_sheet(
        source,
        [name for value in slots.values() for name in _headers_in(value)],
        optional=names(*USUAL_HEADERS),
        numbers=[] if reading.decimal else [x for x in names("score", "weight") if x not in text],
        may_be_blank=names("truth", "pred") if reading.tags else (),
        **options,
    )


def _as_column(
    value: Any, slot: Slot, headers: Mapping[Slot, list[str]], reading: Reading
) -> Column:
    """A Series, or a DataFrame if there is a value for each class or tag."""
    name = headers.get(slot, [str(slot)])[0]
    value = value.toarray() if hasattr(value, "toarray") else _as_dataframe(value)
    if hasattr(value, "__array__") and not type(value).__module__.startswith("pandas"):
        value = _cells(value)
    dimensions = getattr(value, "ndim", int(isinstance(value, Sequence)))
    if dimensions not in (1, 2) or not len(value):
        raise ValueError(f"{slot} must be a list or array with a value for each row.")
    kind = object if isinstance(value, Sequence) and slot.role == "score" else None  # not widened
    column: Any = _numbered(
        pd.DataFrame(value) if dimensions == 2 else pd.Series(value, dtype=kind)
    )
    if column.ndim == 1 and slot.role in ("truth", *OUTPUTS):
        column = _from_saved_lists(column, any_values=slot.role == "score")
    if column.ndim == 1 and holds_lists(column):
        column = _as_matrix(column, any_values=slot.role == "score")
    if column.ndim == 2 and column.shape[1] == 1:
        column = column.iloc[:, 0]
    if slot.role not in ("truth", *OUTPUTS) and (column.ndim == 2 or holds_lists(column)):
        raise ValueError(f"{slot}= takes one value for each row.")
    return column.rename(name) if column.ndim == 1 else column


def _numbered(column: Any) -> Any:
    """Messages point at a file's own line, and otherwise at a position."""
    if is_from_file(column):
        return column
    return column.set_axis(pd.RangeIndex(len(column), name="position"))


def _from_saved_lists(column: pd.Series, any_values: bool) -> pd.Series:
    """Lists that were saved as text. Labels such as "[10, 20]" may be classes, and stay."""
    lists: dict[str, Any] = {"": ""}
    for cell in column.array:
        if not isinstance(cell, str):
            return column
        if cell not in lists:
            lists[cell] = items = list_in(cell)
            if items is None or not (any_values or cell[1] in "'\"n" or _are_ticks(items)):
                return column
    return column.astype(object).map(lists.get)


def _are_ticks(values: Any) -> bool:
    return all(plain_form(as_text(value)) in ("0", "1") for value in values)


def _as_matrix(lists: pd.Series, any_values: bool) -> Column:
    """Lists of one length are the rows of a matrix, unless they hold the names of tags."""
    widths = {len(cell) if isinstance(cell, list | tuple | np.ndarray) else 0 for cell in lists}
    if len(widths) > 1 or 0 in widths:
        return lists
    matrix = pd.DataFrame(lists.tolist(), lists.index)
    is_matrix = any_values or widths == {1} or _are_ticks(pd.unique(matrix.to_numpy().ravel()))
    return matrix if is_matrix else lists
