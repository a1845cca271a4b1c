"""Whether scores can be read as probabilities: of the cases given 0.3, are 30% positive?"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from fourfold._base.columns import Array
from fourfold._base.rows import (
    Labels,
    as_weights,
    classes_and_probabilities,
    positives_and_probabilities,
)
from fourfold._base.settings import check_bins


@dataclass(frozen=True, eq=False)
class Reliability:
    """One entry for each bin that holds any rows, from the lowest probabilities to the highest."""

    predicted: Array  # the mean probability
    positives: Array
    rows: Array  # with weights, as many plain rows as would be worth the same (Kish's formula)
    weight: Array

    @property
    def observed(self) -> Array:
        """The share that is actually positive."""
        return self.positives / self.rows


def reliability(
    y_true: ArrayLike,
    probabilities: ArrayLike,
    positive: Any = None,
    *,
    bins: int = 10,
    strategy: str = "uniform",
    weight: ArrayLike | None = None,
) -> Reliability:
    """Group rows by probability, in bins of equal width ("uniform") or equal size ("quantile").

    As in scikit-learn, a probability on the edge between two bins goes in the lower one.
    """
    actual, values = positives_and_probabilities(y_true, probabilities, positive)
    check_bins(bins, strategy)
    steps = np.linspace(0, 1, bins + 1)[1:-1]
    edges = steps if strategy == "uniform" else np.quantile(values, steps)
    bin_of = np.searchsorted(edges, values)
    weights = as_weights(weight, y_true=y_true, probabilities=probabilities)
    each = np.ones(len(values)) if weights is None else weights
    sums = np.array([np.bincount(bin_of, each * column) for column in (1, values, actual, each)])
    total, predicted, positives, squares = sums[:, sums[0] > 0]
    if weights is None:
        return Reliability(predicted / total, positives.astype(int), total.astype(int), total)
    worth = total / squares
    return Reliability(predicted / total, positives * worth, total * worth, total)


def squared_gaps(actual: Array, probabilities: Array) -> Array:
    """Each row's part in the Brier score. Two classes have the same gap, which counts once."""
    gaps = ((probabilities - actual) ** 2).sum(axis=1)
    return gaps / 2 if actual.shape[1] == 2 else gaps


def surprises(actual: Array, probabilities: Array) -> Array:
    """Each row's part in the log loss. Like scikit-learn, this charges about 36 for infinity."""
    given = (probabilities * actual).sum(axis=1)
    return np.log(1 / np.maximum(given, np.finfo(float).eps))


def brier_score(
    y_true: ArrayLike,
    probabilities: ArrayLike,
    positive: Any = None,
    *,
    labels: Labels = None,
    weight: ArrayLike | None = None,
) -> float:
    """The mean squared gap between the probability and what happened (1 or 0). Lower is better."""
    gaps = squared_gaps(*classes_and_probabilities(y_true, probabilities, positive, labels))
    weights = as_weights(weight, y_true=y_true, probabilities=probabilities)
    return float(np.average(gaps, weights=weights))


def log_loss(
    y_true: ArrayLike,
    probabilities: ArrayLike,
    positive: Any = None,
    *,
    labels: Labels = None,
    weight: ArrayLike | None = None,
) -> float:
    """The mean of -ln(the probability given to what happened). Lower is better."""
    losses = surprises(*classes_and_probabilities(y_true, probabilities, positive, labels))
    weights = as_weights(weight, y_true=y_true, probabilities=probabilities)
    return float(np.average(losses, weights=weights))
