"""From scores to the four counts at every threshold, and the areas under the curves they draw."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from fourfold.confusion import Counts, Value
from fourfold.labels import Array, positives_and_scores
from fourfold.metrics import precision, ratio


@dataclass(frozen=True, eq=False)
class Curve:
    """counts[i] is the result of flagging every score >= thresholds[i].

    The thresholds descend from inf, which flags nobody, to the lowest score, which flags everybody.
    """

    thresholds: Array
    counts: Counts

    def at(self, threshold: float) -> Counts:
        """The counts at any threshold, whether or not a score equals it."""
        if np.isnan(threshold):
            raise ValueError("The threshold is NaN. Give a number.")
        below = np.searchsorted(self.thresholds[::-1], threshold)
        return self.counts[len(self.thresholds) - 1 - below]


def sweep(y_true: ArrayLike, scores: ArrayLike, positive: Any = None) -> Curve:
    """Try every score as the threshold. A higher score must mean "more likely positive"."""
    actual, values = positives_and_scores(y_true, scores, positive)
    thresholds = np.append(np.unique(values), np.inf)
    positives, negatives = np.sort(values[actual]), np.sort(values[~actual])
    # searchsorted counts the scores below each threshold: the ones predicted negative.
    fn = np.searchsorted(positives, thresholds)[::-1]
    tn = np.searchsorted(negatives, thresholds)[::-1]
    counts = Counts(tp=len(positives) - fn, fp=len(negatives) - tn, tn=tn, fn=fn)
    return Curve(thresholds[::-1], counts)


def roc_auc(curve: Curve) -> Value:
    """The area under the ROC curve. Undefined (NaN) unless both classes are present."""
    tp, fp = curve.counts.tp, curve.counts.fp
    return ratio(np.trapezoid(tp, fp), tp[..., -1] * fp[..., -1])


def average_precision(curve: Curve) -> Value:
    """The mean precision at which the positives are found. Undefined (NaN) with no positives."""
    newly_found = np.diff(curve.counts.tp)
    precisions = np.nan_to_num(precision(curve.counts)[..., 1:])
    return ratio((newly_found * precisions).sum(axis=-1), curve.counts.tp[..., -1])
