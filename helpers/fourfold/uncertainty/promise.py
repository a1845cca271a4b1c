"""A threshold with enough margin to keep a promise of precision or recall."""

import math
from bisect import bisect_left
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from fourfold._base.labels import positives_and_scores
from fourfold._base.settings import check_share
from fourfold.confusion import Counts
from fourfold.curves import sweep
from fourfold.metrics import precision, recall
from fourfold.uncertainty.proportions import exact_limits, share_of
from fourfold.uncertainty.spread import FEWEST, read_sample

METHODS = {recall: "Neyman–Pearson order statistic", precision: "selection with guaranteed risk"}


@dataclass(frozen=True)
class Promise:
    """Flag every score >= threshold. Where none will do, it is NaN and `note` says why."""

    threshold: float
    counts: Counts | None  # on the rows that chose it
    method: str
    note: str = ""


def safe_threshold(
    y_true: ArrayLike,
    scores: ArrayLike,
    positive: Any = None,
    *,
    min_precision: float | None = None,
    min_recall: float | None = None,
    **design: Any,
) -> Promise:
    """The most recall at min_precision, or the highest threshold that reaches min_recall.

    The promise is about the population that the rows came from, with the `confidence` given.
    Recall: Tong, Feng and Li (2018). Precision: Geifman and El-Yaniv (2017).
    """
    if (min_precision is None) == (min_recall is None):
        raise ValueError("Give either min_precision= or min_recall=.")
    metric = recall if min_precision is None else precision
    target = min_precision or min_recall or 0
    check_share(target, f"min_{metric.__name__}")
    actual, values = positives_and_scores(y_true, scores, positive)
    sample = read_sample({"y_true": y_true, "scores": scores}, **design)
    curve = sweep(actual, values, weight=design.get("weight"))
    # Each list runs from the threshold most wanted to the one most likely to pass.
    tried = np.unique(values[actual])[::-1] if metric is recall else np.unique(values)
    # Precision can pass by luck at any step of the search, so the steps share the risk.
    risk = (1 - sample.confidence) / (1 if metric is recall else len(tried).bit_length())
    # Judged at the lowest positive: at a higher threshold, even a perfect model makes mistakes.
    by_class = sample.follows(actual, values >= values[actual].min(initial=np.inf))

    def passes(threshold: float) -> bool:
        flagged = values >= threshold
        if metric is recall:
            share = share_of(flagged[actual], sample.only(actual, by_class))
        else:
            share = share_of(actual[flagged], sample.of_prediction(flagged, actual))
        # The search favours thresholds at which a few clusters happen to look alike.
        needs_ten = metric is recall and sample.cluster is not None
        if share.lacking() or (needs_ten and share.equal_clusters < 2 * FEWEST):
            return False
        return exact_limits(share.estimate, share.worth(1 - 2 * risk), 1 - 2 * risk)[0] >= target

    method = METHODS[metric] + ("" if sample.is_plain else ", with Korn–Graubard limits")
    if (at := bisect_left(tried, True, key=passes)) < len(tried):
        return Promise(float(tried[at]), curve.at_each(tried[at]), method)
    wanted = f"a {metric.__name__} of {target:g}"
    too_few = f"the {'rows' if sample.cluster is None else 'clusters'} are too few"
    note = f"no threshold reaches {wanted} on these rows, or {too_few} to show it"
    if (metric(curve.counts) >= target).any():
        note = f"{too_few} to promise {wanted}"
    return Promise(math.nan, None, method, note)
