"""From a list, array or Series to a plain numpy column with nothing missing."""

from decimal import Decimal
from itertools import combinations
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fourfold._base.display import listed

Array = NDArray[Any]

LARGEST_EXACT = 2**53  # beyond this, floats cannot tell neighbouring integers apart
NARROW_FLOATS = {np.float16, np.float32}
TEXT_GAPS = ("", "nan", "<NA>")  # astype(str) turns a missing value into one of the last two


def as_column(values: ArrayLike, name: str) -> Array:
    """A non-empty 1-D array of numbers or of text, with nothing missing."""
    if np.ma.is_masked(values):
        raise ValueError(f"{name} has masked values. Fill them in, or drop those rows everywhere.")
    # Left to itself, numpy would turn ["spam", nan, 1] into three strings.
    column = np.asarray(values, dtype=None if hasattr(values, "__array__") else object)
    if column.ndim == 2 and column.shape[1] == 1:
        column = column[:, 0]
    if column.ndim == 0:
        raise ValueError(
            f"{name} must be a list or array with one value per row, but its type is "
            f"{type(values).__name__}."
        )
    if len(column) == 0:
        raise ValueError(f"{name} is empty. There must be at least one row to evaluate.")
    if column.ndim > 1:
        raise ValueError(
            f"{name} must have one value per row, but its shape is {column.shape}. Take one "
            "column, as in [:, 1], or turn one-hot rows into labels with .argmax(axis=1)."
        )
    if column.dtype.kind == "S":
        column = np.char.decode(column, "utf-8")
    if column.dtype.kind in "OT":
        column = _as_one_kind(column.astype(object, copy=False), name)
    if column.dtype.kind not in "biufOU":
        raise ValueError(f"{name} holds {column.dtype} values. Convert them to numbers or text.")
    if column.dtype.kind == "f":
        _refuse_missing(np.isnan(column), name)
    if is_text(column) and (gaps := [x for x in distinct(column) if x.strip() in TEXT_GAPS]):
        _refuse_missing(np.isin(column, gaps), name, f" (written {listed(gaps)})")
    return column


def check_same_order(**columns: Any) -> None:
    """Refuse pandas columns that would pair up one way by index and another way by position."""
    indexes = {name: each.index for name, each in columns.items() if hasattr(each, "iloc")}
    for (name, index), (other_name, other) in combinations(indexes.items(), 2):
        alike = len(index) == len(other) and not index.equals(other)
        if alike and index.isin(other).all() and other.isin(index).all():
            raise ValueError(
                f"{name} and {other_name} have the same index in different orders, so which rows "
                "belong together is ambiguous. To pair them by index, call .sort_index() on "
                "both; to pair them by position, .to_numpy()."
            )


def is_text(column: Array) -> bool:
    return column.dtype.kind in "OU"


def distinct(column: Array) -> list[Any]:
    """The column's different values, sorted."""
    if column.dtype.kind == "O":
        return sorted(str.__str__(text) for text in set(column))  # plain str, not a subclass
    # Most columns hold two labels, and two comparisons are much quicker than a sort.
    is_first = column == column[0]
    second = is_first.argmin()
    if (is_first | (column == column[second])).all():
        column = column[[0, second]]
    if _is_small_integers(column):
        return np.flatnonzero(np.bincount(column.astype(np.intp, copy=False))).tolist()
    return sorted(set(column.tolist())) if is_text(column) else np.unique(column).tolist()


def positions(column: Array, order: list[Any]) -> Array:
    """For each row, where its value stands in `order`, which must list them all."""
    place = {label: index for index, label in enumerate(order)}
    if column.dtype == bool:
        column = column.view(np.uint8)
    if _is_small_integers(column):
        return np.array([place.get(label, -1) for label in range(int(column.max()) + 1)])[column]
    return np.fromiter(map(place.get, column.tolist()), dtype=np.intp)


def refuse_inexact(largest: int, name: str) -> None:
    if largest > LARGEST_EXACT:
        raise ValueError(
            f"{name} holds integers too large to compare exactly (the limit is 2**53). "
            "Replace them with their ranks."
        )


def _is_small_integers(column: Array) -> bool:
    """Numbers like these can index a table, which is much quicker than hashing them."""
    return column.dtype.kind in "iu" and column.min() >= 0 and column.max() < 10_000


def _as_one_kind(column: Array, name: str) -> Array:
    kinds = set(map(type, column))
    if all(issubclass(kind, str) for kind in kinds):
        return column
    if all(issubclass(kind, Real | Decimal | np.bool_) for kind in kinds):
        items = column.tolist()
        if len(kinds) > 1 and kinds & NARROW_FLOATS:  # widened, 0.7 would fall just short of 0.7
            items = [float(str(x)) if type(x) in NARROW_FLOATS else x for x in items]
        numbers = np.array(items)
        if numbers.dtype.kind in "fO" and any(issubclass(kind, Integral) for kind in kinds):
            refuse_inexact(max(abs(int(x)) for x in column if isinstance(x, Integral)), name)
        return numbers.astype(float) if numbers.dtype == object else numbers
    _refuse_missing(np.array([_is_missing(value) for value in column]), name)
    examples = list({type(value): value for value in column}.values())
    raise ValueError(
        f"{name} holds values such as {listed(examples)}. Make them all numbers or all text."
    )


def _is_missing(value: Any) -> bool:
    if isinstance(value, Real):
        return value != value
    return value is None or type(value).__name__ in ("NAType", "NaTType")


def _refuse_missing(missing: Array, name: str, written: str = "") -> None:
    if missing.any():
        raise ValueError(
            f"{name} has missing values{written}: {missing.sum():,} of {len(missing):,}, the first "
            f"at position {missing.argmax()}. Fill them in, or drop those rows from every column."
        )
