"""Checks on labels and scores. Anything that would give a wrong number stops here."""

from collections.abc import Sequence
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]


def as_labels(values: ArrayLike, name: str) -> Array:
    """One class label per row: all text, or all whole numbers (booleans included)."""
    labels = _as_column(values, name)
    if labels.dtype.kind == "f":
        fractional = ~np.isfinite(labels) | (labels != np.round(labels))
        if fractional.any():
            raise ValueError(
                f"{name} holds {labels[fractional][0]:g}, which looks like a score, not a class "
                "label. Turn scores into labels with a threshold first, as in scores >= 0.5."
            )
    return labels


def as_scores(values: ArrayLike, name: str = "scores") -> Array:
    """One finite number per row, as floats."""
    scores = _as_column(values, name)
    if is_text(scores):
        raise ValueError(
            f"{name} holds text such as {str(scores[0])!r}, but scores must be numbers. Use the "
            "model's predict_proba(X)[:, 1] or decision_function(X), not predict(X)."
        )
    if scores.dtype.kind in "iu" and max(int(scores.max()), -int(scores.min())) > 2**53:
        raise ValueError(f"{name} holds integers too large to compare exactly. Use their ranks.")
    if np.isinf(scores).any():
        raise ValueError(
            f"{name} is infinite at position {np.isinf(scores).argmax()}. "
            "Replace it with a finite number beyond all the other scores."
        )
    return scores.astype(float, copy=False)


def check_same_length(**columns: Array) -> None:
    if len({len(column) for column in columns.values()}) > 1:
        lengths = " but ".join(f"{name} has {len(column):,}" for name, column in columns.items())
        raise ValueError(f"The lengths differ: {lengths} values. Give one of each for every row.")


def classes_in(**columns: Array) -> list[Any]:
    """Every label that the columns use, sorted."""
    if len({is_text(column) for column in columns.values()}) > 1:
        found = " and ".join(
            f"{name} holds {listed(_distinct(column))}" for name, column in columns.items()
        )
        raise ValueError(f"Text never equals a number: {found}. Write the labels the same way.")
    return sorted({label for column in columns.values() for label in _distinct(column)})


def positive_class(classes: Sequence[Any], positive: Any) -> Any:
    """The positive one of at most two classes. Only 0/1, -1/1 and booleans speak for themselves."""
    if len(classes) > 2:
        raise ValueError(
            f"Found {len(classes):,} labels ({listed(classes)}), but this needs two. Check their "
            "spelling, or use count_matrix if there really are more than two classes."
        )
    if positive is None:
        if set(classes) <= {0, 1} or set(classes) <= {-1, 1}:
            return 1
        raise ValueError(
            f"The labels are {listed(classes)}. Say which class you are looking for: add "
            + " or ".join(f"positive={label!r}" for label in classes)
            + "."
        )
    # Rows of one class may lack the positive one, but a near miss is a typing mistake.
    truly_absent = (
        len(classes) == 1
        and isinstance(positive, str) == isinstance(classes[0], str)
        and str(positive).strip().casefold() != str(classes[0]).strip().casefold()
    )
    if positive not in classes and not truly_absent:
        raise ValueError(
            f"positive={positive!r} is not a label here. Use one of {listed(classes)}."
        )
    return positive


def positives_and_scores(
    y_true: ArrayLike, scores: ArrayLike, positive: Any, name: str = "scores"
) -> tuple[Array, Array]:
    """For each row, whether it is actually positive, and its score."""
    truth, values = as_labels(y_true, "y_true"), as_scores(scores, name)
    check_same_length(y_true=truth, **{name: values})
    return truth == positive_class(classes_in(y_true=truth), positive), values


def is_text(column: Array) -> bool:
    return column.dtype.kind in "OU"


def listed(labels: Sequence[Any], most: int = 6) -> str:
    return ", ".join(repr(label) for label in labels[:most]) + (", …" if len(labels) > most else "")


def _distinct(column: Array) -> list[Any]:
    # Hashing text is much quicker than sorting it.
    return sorted(set(column.tolist())) if is_text(column) else np.unique(column).tolist()


def _as_column(values: ArrayLike, name: str) -> Array:
    """A non-empty 1-D array of numbers or of text, with nothing missing."""
    if np.ma.is_masked(values):
        raise ValueError(f"{name} has masked values. Fill them in, or drop those rows everywhere.")
    # Left to itself, numpy would turn ["spam", nan, 1] into three strings.
    column = np.asarray(values, dtype=None if hasattr(values, "__array__") else object)
    if column.ndim == 2 and column.shape[1] == 1:
        column = column[:, 0]
    if column.ndim != 1:
        advice = " From predict_proba, take one column: [:, 1]." if column.ndim == 2 else ""
        raise ValueError(
            f"{name} must be a list or array with one value per row, but it is a "
            f"{type(values).__name__} of shape {column.shape}.{advice}"
        )
    if len(column) == 0:
        raise ValueError(f"{name} is empty. There must be at least one row to evaluate.")
    if column.dtype.kind == "S":
        column = np.char.decode(column, "utf-8")
    if column.dtype.kind in "OT":
        column = _as_one_kind(column.astype(object, copy=False), name)
    if column.dtype.kind not in "biufOU":
        raise ValueError(f"{name} holds {column.dtype} values. Convert them to numbers or text.")
    if column.dtype.kind not in "biu":
        _refuse_missing(column == "" if is_text(column) else np.isnan(column), name)
    return column


def _as_one_kind(column: Array, name: str) -> Array:
    kinds = set(map(type, column))
    if all(issubclass(kind, str) for kind in kinds):
        return column
    if all(issubclass(kind, Real | Decimal | np.bool_) for kind in kinds):
        numbers = np.array(column.tolist())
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


def _refuse_missing(missing: Array, name: str) -> None:
    if missing.any():
        raise ValueError(
            f"{name} has missing values: {missing.sum():,} of {len(missing):,}, the first at "
            f"position {missing.argmax()}. Fill them in, or drop those rows from every column."
        )
