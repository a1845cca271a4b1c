"""Columns of scores and weights, from numbers as people and spreadsheets write them."""

import math
import re
from contextlib import suppress

import numpy as np
import pandas as pd

from fourfold._base.columns import Array, as_column
from fourfold._base.labels import as_scores
from fourfold._base.rows import as_weights
from fourfold.predictions.cells import as_text, cell_error, holds_lists
from fourfold.predictions.spelling import BOOLEANS, FULL_WIDTH

# Each pattern is tried on the whole column at once, a cell to a line.
EITHER_WAY = re.compile(r"^[-+−]?[1-9]\d{0,2}[.,]\d{3}$", re.MULTILINE)  # 1,234 and 1.234
HUNDREDS = re.compile(r"^[-+−]?\d{3}$", re.MULTILINE)
PROOF_OF = {
    ".": re.compile(r"^[^.\n]*\.[^.,\n]*$|,\d{3},", re.MULTILINE),
    ",": re.compile(r"^[^,\n]*,[^.,\n]*$|\.\d{3}\.", re.MULTILINE),
}
THOUSANDS = {
    ".": re.compile(r"[-+]?[1-9]\d{0,2}([,\s'’]\d{3})+(\.\d*)?"),
    ",": re.compile(r"[-+]?[1-9]\d{0,2}([.\s'’]\d{3})+(,\d*)?"),
}


def read_scores(column: pd.Series, decimal: str | None = None, what: str = "a score") -> Array:
    """Numbers keep their own precision, so that a threshold can be given the same."""
    if isinstance(column.dtype, pd.CategoricalDtype):
        column = column.astype(object)
    if holds_lists(column):
        raise ValueError(f"Column {column.name!r} must have as many scores in every row.")
    name, kind = f"Column {column.name!r}", pd.api.types.infer_dtype(column, skipna=False)
    gaps = column.isna().any()
    if kind in ("floating", "integer", "mixed-integer-float", "boolean") and not gaps:
        numbers = as_column(column, name)
    else:
        column = column if kind == "string" and not gaps else column.astype(object).map(as_text)
        numbers = _from_text(column, decimal or _decimal_mark(column))
    if not (finite := np.isfinite(numbers)).all():
        problem = f"is not {what}. Every row needs a finite number: fill it in, or delete the row."
        raise cell_error(column, ~finite, problem)
    return as_scores(numbers, name)


def read_weights(column: pd.Series, decimal: str | None) -> Array:
    weights = read_scores(column, decimal, "a weight")
    if (weights < 0).any():
        raise cell_error(column, weights < 0, "is not a weight, which must be zero or more.")
    return np.asarray(as_weights(weights, rows=weights))


def read_matrix(matrix: pd.DataFrame, decimal: str | None) -> Array:
    read = [read_scores(column, decimal) for _, column in matrix.items()]
    if len({each.dtype for each in read}) > 1:  # a float32's 0.7 must widen to 0.7
        read = [each.astype(str).astype(float) for each in read]
    return np.stack(read).T


def _from_text(column: pd.Series, mark: str) -> Array:
    cells = column.to_numpy()
    if mark == ".":
        with suppress(ValueError):  # plain numbers, the usual case, need no loop
            return cells.astype(float)
    if all(cell.casefold() in BOOLEANS for cell in cells):  # as a table's booleans are
        return np.array([BOOLEANS[cell.casefold()] for cell in cells], float)
    numbers = np.fromiter((read_number(cell, mark) for cell in cells), float, len(cells))
    percent = np.array([cell.endswith("%") for cell in cells])
    if percent.any() and (bare := ~percent & (np.abs(numbers) > 1)).any():
        problem = "has no % sign, but other scores have one. Write them all the same way."
        raise cell_error(column, bare, problem)
    return numbers


def _decimal_mark(column: pd.Series) -> str:
    """The column's other numbers settle whether 1,234 is about one or about a thousand."""
    text = "\n".join(column.to_numpy())
    doubtful = EITHER_WAY.search(text)
    clear = EITHER_WAY.sub("", text) if doubtful else text
    marks = [mark for mark, proof in PROOF_OF.items() if mark in clear and proof.search(clear)]
    if len(marks) == 1:
        return marks[0]
    if doubtful and ("," in text or HUNDREDS.search(text)):
        raise cell_error(
            column,
            column.to_numpy() == doubtful[0],
            "could have a decimal mark or a thousands separator. "
            "Say which is the decimal mark, with decimal='.' or decimal=','.",
        )
    return "."


def read_number(cell: str, mark: str) -> float:
    text = cell.removesuffix("%").rstrip().replace("−", "-")
    if not text.isascii():
        text = text.translate(FULL_WIDTH)
    if THOUSANDS[mark].fullmatch(text):
        text = re.sub(rf"[^-\d{mark}]", "", text)
    try:
        # Moving the point in the text makes 12.3% the very same float as 0.123.
        return float(text.replace(",", ".") + ("e-2" if cell.endswith("%") else ""))
    except ValueError:
        return math.nan
