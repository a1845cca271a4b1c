"""An interval for any metric, from many plausible versions of the test set.

This is the Bayesian bootstrap: every row gets a random weight instead of being drawn 0, 1 or more
times. The weights of k rows add up to one gamma(k) draw, so only the counts are needed.

Resampling cannot produce what the test set lacks, so 20 right out of 20 would give "1 to 1".
Half an imaginary row of each outcome is therefore added first.
"""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from scipy.sparse import coo_array

from fourfold.confusion import Counts, Matrix, Value
from fourfold.curves import Curve, average_precision, roc_auc
from fourfold.labels import Array
from fourfold.uncertainty.interval import Interval, check_confidence

IMAGINARY = 0.5
RESAMPLES = range(100, 1_000_001)
CURVE_STEPS = 250
NUMBERS_PER_BATCH = 250_000


def bootstrap_interval(
    metric: Callable[[Any], Value],
    data: Counts | Curve | Matrix,
    resamples: int = 1000,
    seed: int = 0,
    *,
    confidence: float = 0.95,
) -> Interval:
    """Use it as (f1, counts), (roc_auc, curve), or (lambda c: macro(f1, c), matrix).

    With a Matrix, `metric` is given the one-vs-rest counts.
    """
    check_confidence(confidence)
    _check(metric, data, resamples)
    estimate = metric(data.one_vs_rest() if isinstance(data, Matrix) else data)
    if np.ndim(estimate):
        raise ValueError("The metric gave several values. Average them: lambda c: macro(f1, c).")
    if np.isnan(estimate):
        return Interval(np.nan, confidence=confidence, note="the metric is 0/0 on these rows")
    rng = np.random.default_rng(seed)
    if isinstance(data, Curve):
        thin = _thinned(data)
        draws = np.concatenate([metric(curve) for curve in _curves(thin, resamples, rng)])
        draws = np.clip(draws + estimate - metric(thin), 0, 1)
    elif isinstance(data, Matrix):
        draws = np.concatenate([metric(counts) for counts in _matrices(data, resamples, rng)])
    else:
        tn, fp, fn, tp = rng.standard_gamma(data.table.ravel() + IMAGINARY, (resamples, 4)).T
        scale = data.total / (tn + fp + fn + tp)
        draws = metric(Counts(tp=tp * scale, fp=fp * scale, tn=tn * scale, fn=fn * scale))
    low, high = np.quantile(draws, [(1 - confidence) / 2, (1 + confidence) / 2])
    # A perfect score stays possible, though the imaginary mistakes keep every draw below it.
    low, high = min(low, estimate), max(high, estimate)
    return Interval(float(estimate), float(low), float(high), confidence, "bootstrap")


def _curves(curve: Curve, resamples: int, rng: np.random.Generator) -> Iterator[Curve]:
    """Reweighted curves, with imaginary rows of both classes above and below every score."""
    thresholds = np.concatenate([[np.inf], curve.thresholds, [-np.inf]])
    steps = [
        np.concatenate([[0, IMAGINARY], np.diff(flagged), [IMAGINARY]])
        for flagged in (curve.counts.tp, curve.counts.fp)
    ]
    for size in _batches(resamples, len(thresholds)):
        tp, fp = (rng.standard_gamma(step, (size, len(step))).cumsum(axis=1) for step in steps)
        yield Curve(thresholds, Counts(tp=tp, fp=fp, tn=fp[:, -1:] - fp, fn=tp[:, -1:] - tp))


def _thinned(curve: Curve) -> Curve:
    """The curve with fewer points. Its areas are the same up to CURVE_STEPS positives."""
    keep = [np.array([len(curve.thresholds) - 1])]
    for flagged in (curve.counts.tp, curve.counts.fp):
        reached = np.searchsorted(flagged, np.linspace(0, flagged[-1], CURVE_STEPS + 1))
        keep += [reached, np.maximum(reached - 1, 0)]
    points = np.unique(np.concatenate(keep))
    return Curve(curve.thresholds[points], curve.counts[points])


def _matrices(matrix: Matrix, resamples: int, rng: np.random.Generator) -> Iterator[Counts]:
    """Reweighted one-vs-rest counts, with imaginary right and wrong answers in every class."""
    classes = len(matrix.labels)
    right = matrix.table.diagonal()
    wrong = coo_array(matrix.table - np.diag(right))
    cells = np.arange(wrong.nnz)
    to_actual, to_predicted = (
        coo_array((np.ones(wrong.nnz), (cells, index)), shape=(wrong.nnz, classes))
        for index in wrong.coords
    )
    share = 2 * IMAGINARY / classes
    for size in _batches(resamples, wrong.nnz + classes):
        mistakes = rng.standard_gamma(wrong.data, (size, wrong.nnz))
        imaginary = rng.standard_gamma(share, (size, classes))
        spread = (imaginary.sum(axis=1, keepdims=True) - imaginary) / max(classes - 1, 1)
        tp = rng.standard_gamma(right + share, (size, classes))
        fn, fp = mistakes @ to_actual + imaginary, mistakes @ to_predicted + spread
        tn = np.maximum((tp + fn).sum(axis=1, keepdims=True) - tp - fn - fp, 0)
        yield Counts(tp=tp, fp=fp, tn=tn, fn=fn)


def _batches(resamples: int, width: int) -> list[int]:
    size = max(NUMBERS_PER_BATCH // width, 1)
    return [min(size, resamples - done) for done in range(0, resamples, size)]


def _check(metric: object, data: object, resamples: int) -> None:
    if resamples not in RESAMPLES:
        raise ValueError(
            f"resamples is {resamples!r}, but it must be a whole number from "
            f"{RESAMPLES[0]} to {RESAMPLES[-1]:,}."
        )
    if not isinstance(data, Counts | Curve | Matrix):
        raise ValueError(
            f"Got {type(data).__name__}. Pass what count_outcomes, count_matrix or sweep gives."
        )
    if isinstance(data, Curve) != (metric in (roc_auc, average_precision)):
        raise ValueError(
            "A curve goes with fourfold's roc_auc or average_precision, and they need one from "
            "sweep(y_true, scores). For any other metric, pass counts, such as curve.at(0.5)."
        )
    if isinstance(data, Counts) and np.ndim(data.tp):
        raise ValueError(
            "These are counts for several classes or thresholds. Pick one, as in counts[0], or "
            "pass the matrix itself for an average over its classes."
        )
    table: Array = data.counts.table if isinstance(data, Curve) else data.table
    if table.dtype.kind == "f" and (table % 1).any():
        raise ValueError("An interval needs whole counts of rows, not weights or shares.")
