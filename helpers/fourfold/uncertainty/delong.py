"""DeLong's interval for an AUC, and DeLong's test for two models scored on the same rows."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import brentq
from scipy.special import ndtr

from fourfold.labels import Array, positives_and_scores
from fourfold.uncertainty.interval import Interval, as_p_value, z_for


@dataclass(frozen=True)
class AucComparison:
    difference: Interval  # AUC of A minus AUC of B
    p_value: float

    def __repr__(self) -> str:
        return f"AUC of A minus AUC of B: {self.difference}, {as_p_value(self.p_value)}"


def auc_interval(
    y_true: ArrayLike, scores: ArrayLike, positive: Any = None, *, confidence: float = 0.95
) -> Interval:
    """The AUC and its interval."""
    z = z_for(confidence)
    actual, values = positives_and_scores(y_true, scores, positive)
    if actual.all() or not actual.any():
        return Interval(math.nan, confidence=confidence, note="AUC needs both classes")
    wins, losses = placements(actual, values)
    auc = float(wins.mean())
    if min(len(wins), len(losses)) < 2:
        return Interval(auc, confidence=confidence, note="it takes two rows of each class")
    low, high = score_limits(auc, variance(wins, losses), len(wins), len(losses), z)
    return Interval(auc, low, high, confidence, "DeLong")


def compare_aucs(
    y_true: ArrayLike,
    scores_a: ArrayLike,
    scores_b: ArrayLike,
    positive: Any = None,
    *,
    confidence: float = 0.95,
) -> AucComparison:
    """How much higher A's AUC is than B's, on the same rows."""
    z = z_for(confidence)
    actual, a = positives_and_scores(y_true, scores_a, positive, "scores_a")
    _, b = positives_and_scores(y_true, scores_b, positive, "scores_b")
    if actual.all() or not actual.any():
        nothing = Interval(math.nan, confidence=confidence, note="AUC needs both classes")
        return AucComparison(nothing, math.nan)
    (wins_a, losses_a), (wins_b, losses_b) = placements(actual, a), placements(actual, b)
    gap = float(wins_a.mean() - wins_b.mean())
    if min(len(wins_a), len(losses_a)) < 2:
        note = "it takes two rows of each class"
        return AucComparison(Interval(gap, confidence=confidence, note=note), math.nan)
    error = math.sqrt(variance(wins_a - wins_b, losses_a - losses_b))
    if error == 0:
        note = "the two models differ by the same amount on every row"
        return AucComparison(
            Interval(gap, confidence=confidence, note=note), math.nan if gap else 1
        )
    difference = Interval(
        gap, max(gap - z * error, -1), min(gap + z * error, 1), confidence, "DeLong"
    )
    return AucComparison(difference, float(2 * ndtr(-abs(gap) / error)))


def placements(actual: Array, scores: Array) -> tuple[Array, Array]:
    """The share of negatives below each positive, and of positives above each negative."""
    positives, negatives = scores[actual], scores[~actual]
    return _share_below(negatives, positives), _share_below(-positives, -negatives)


def variance(wins: Array, losses: Array) -> float:
    return float(wins.var(ddof=1) / len(wins) + losses.var(ddof=1) / len(losses))


def score_limits(auc: float, var: float, m: int, n: int, z: float) -> tuple[float, float]:
    def model(t: float) -> float:
        return t * (1 - t) * (1 + ((m + n) / 2 - 1) * ((1 - t) / (2 - t) + t / (1 + t))) / (m * n)

    scale = max(var / model(auc), 1) if 0 < auc < 1 else 1

    def excess(t: float) -> float:
        return (auc - t) ** 2 - z * z * scale * model(t)

    inside = min(max(auc, 1e-14), 1 - 1e-14)
    return (
        brentq(excess, 0, inside) if auc else 0.0,
        brentq(excess, inside, 1) if auc < 1 else 1.0,
    )


def _share_below(others: Array, scores: Array) -> Array:
    """A tie counts as half."""
    ordered = np.sort(others)
    below, up_to = (np.searchsorted(ordered, scores, side) for side in ("left", "right"))
    return (below + up_to) / (2 * len(others))
