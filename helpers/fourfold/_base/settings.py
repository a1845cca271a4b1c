"""Checks on the single numbers that a metric takes beside its data."""

from numbers import Real

import numpy as np
from numpy.typing import ArrayLike

from fourfold._base.columns import NARROW_FLOATS, Array

MAX_BINS = 1000


def check_beta(beta: float) -> None:
    if isinstance(beta, str) or not 0 <= beta <= 1e100:
        raise ValueError(f"beta is {beta!r}, but it must be from 0 to 1e100. Try 0.5 or 2.")


def check_threshold(threshold: float) -> None:
    if not isinstance(threshold, Real) or threshold != threshold:
        raise ValueError(f"The threshold is {threshold!r}. Give one number, such as 0.5.")


def as_cut(threshold: ArrayLike, scores: Array) -> Array:
    """The threshold in the scores' own precision, so that 0.7 flags a float32 score of 0.7."""
    cut = np.asarray(threshold)
    if cut.dtype.type in NARROW_FLOATS and cut.dtype != scores.dtype:
        cut = np.minimum(cut, cut.astype(str).astype(float))  # as stored, or as it was typed
    with np.errstate(over="ignore"):
        return cut.astype(scores.dtype if scores.dtype.kind == "f" else float)


def check_top_k(k: int) -> None:
    if not isinstance(k, int | np.integer) or k < 1:
        raise ValueError(f"k is {k!r}, but it must be a whole number, 1 or more.")


def check_share(share: float, name: str) -> None:
    if not isinstance(share, Real) or not 0 <= float(share) <= 1:
        raise ValueError(f"{name} is {share!r}, but it must be a share from 0 to 1, such as 0.9.")


def check_judge(tpr: float, fpr: float, z: float, weighted: bool = False) -> None:
    """`z` is how many standard errors the TPR lies above the FPR, as in Pearson's χ² test."""
    if weighted or np.ndim(tpr):
        raise ValueError("Give one judge's plain counts. corrected_rate_interval takes weights.")
    if np.isnan(tpr - fpr):
        raise ValueError("The labelled rows must hold both classes, to measure the judge on each.")
    if not z > 1.96:
        raise ValueError(
            f"The labelled rows do not show that the judge beats chance: it flags {tpr:.0%} of the "
            f"positives and {fpr:.0%} of the negatives. Its rate cannot be corrected. Label more "
            "rows, or find a better judge."
        )


def check_bins(bins: int, strategy: str) -> None:
    if not isinstance(bins, int | np.integer) or not 1 <= bins <= MAX_BINS:
        raise ValueError(f"bins is {bins!r}, but it must be a whole number from 1 to {MAX_BINS:,}.")
    if strategy not in ("uniform", "quantile"):
        raise ValueError(f"strategy is {strategy!r}, but it must be 'uniform' or 'quantile'.")


def check_prices(fn_cost: float, fp_cost: float) -> None:
    for name, price in {"fn_cost": fn_cost, "fp_cost": fp_cost}.items():
        if not isinstance(price, Real) or not 0 <= float(price) < np.inf:
            raise ValueError(f"{name} is {price!r}, but a cost must be a number, zero or more.")
    if fn_cost == fp_cost == 0:
        raise ValueError("fn_cost and fp_cost are both 0. Give at least one mistake a price.")
