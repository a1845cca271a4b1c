"""Intervals for the AUC and average precision, and the test for two models' AUCs."""

import math
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from fourfold._base.labels import positives_and_scores
from fourfold._base.rows import Labels, classes_and_scores, is_matrix
from fourfold.curves import average_precision, roc_auc
from fourfold.uncertainty.comparisons import mover
from fourfold.uncertainty.interval import Comparison, Interval, z_for
from fourfold.uncertainty.ranking import Column, Ranking, ranked
from fourfold.uncertainty.spread import ROUNDING_NOISE, Spread, read_sample


def auc_interval(
    y_true: ArrayLike, scores: ArrayLike, positive: Any = None, **design: Any
) -> Interval:
    """The AUC with its interval. textbook=True gives DeLong's even where that is too narrow."""
    (auc,) = _aucs(y_true, {"scores": scores}, positive, **design)
    return interval_of_auc(auc, design.get("textbook", False))


def compare_aucs(
    y_true: ArrayLike, scores_a: ArrayLike, scores_b: ArrayLike, positive: Any = None, **design: Any
) -> Comparison:
    """How much higher A's AUC is than B's on the same rows. `textbook` is as in auc_interval."""
    return compare_all_aucs(y_true, [scores_a, scores_b], positive, **design)[0, 1]


def compare_all_aucs(
    y_true: ArrayLike, scores: Sequence[ArrayLike], positive: Any = None, **design: Any
) -> dict[tuple[int, int], Comparison]:
    """compare_aucs for every pair of models, by their places in `scores`. See also holm."""

    def compare(a: Spread, b: Spread) -> Comparison:
        lead = replace(a, estimate=a.estimate - b.estimate, pulls=a.pulls - b.pulls)
        delong = _delong(lead, lowest=-1)
        if lead.variance == 0 and abs(lead.estimate) < ROUNDING_NOISE:
            same = replace(delong.difference, note="both models rank the two classes alike")
            return Comparison(same, 1.0)
        if design.get("textbook") or (_is_ample(a) and _is_ample(b)):
            return delong
        return replace(mover(a, b), delong=delong if a.sample.is_plain else None)

    named = {f"scores_{chr(ord('a') + at)}": each for at, each in enumerate(scores)}
    models = enumerate(_aucs(y_true, named, positive, **design))
    return {(i, j): compare(a, b) for (i, a), (j, b) in combinations(models, 2)}


def area_interval(
    area: Any,
    y_true: ArrayLike,
    scores: ArrayLike,
    positive: Any = None,
    *,
    labels: Labels = None,
    average: str = "macro",
    **design: Any,
) -> Interval:
    """roc_auc or average_precision. With a column per class or tag, its macro or micro average."""
    if area not in (roc_auc, average_precision):
        raise ValueError("Give roc_auc or average_precision, or counts such as curve.at(0.5).")
    if average not in ("macro", "micro"):
        raise ValueError(f"average is {average!r}, but it must be 'macro' or 'micro'.")
    if is_matrix(scores):
        return class_areas(y_true, scores, labels, **design)[area, average]
    if area is roc_auc:
        return auc_interval(y_true, scores, positive, **design)
    column = ranked(*positives_and_scores(y_true, scores, positive))
    sample = read_sample({"y_true": y_true, "scores": scores}, **design)
    return Ranking(sample, column).ap().interval()


def class_areas(
    y_true: ArrayLike, scores: ArrayLike, labels: Labels = None, **design: Any
) -> dict[tuple[Any, int | str], Interval]:
    """Both areas, for each column's place and for "macro" and "micro", from one sort of each."""
    actual, values = classes_and_scores(y_true, scores, labels)
    sample = read_sample({"y_true": y_true, "scores": scores}, **design)

    def both(*columns: Column) -> tuple[Spread, Spread]:
        ranking = Ranking(sample, *columns)
        return ranking.auc(), ranking.ap()

    with ThreadPoolExecutor(2) as pool:  # the pooled columns take as long as all the single ones
        columns = list(pool.map(ranked, np.ascontiguousarray(actual.T), values.T))
        pooled, singles = pool.submit(both, *columns), pool.map(both, columns)
    sizes = sample.class_sizes(actual)
    found: dict[tuple[Any, int | str], Interval] = {}
    for area, micro, *each in zip(
        (roc_auc, average_precision), pooled.result(), *singles, strict=True
    ):
        for at, one in enumerate(each):
            found[area, at] = interval_of_auc(one) if area is roc_auc else Interval(one.estimate)
        known = [one for one in each if not np.isnan(one.estimate)] or each
        means: dict[str, Any] = {
            name: sum(getattr(one, name) for one in known) / len(known)
            for name in ("estimate", "pulls", "bias")
        }
        nudges = np.concatenate([one.nudges for one in known]) / len(known)
        mean = Spread(sample, nudges=nudges, class_sizes=sizes, worst=each[0].worst, **means)
        found[area, "macro"], found[area, "micro"] = mean.interval(), micro.interval()
    return found


def interval_of_auc(auc: Spread, textbook: bool = False) -> Interval:
    delong = _delong(auc, lowest=0).difference
    if textbook or _is_ample(auc):
        return delong
    return replace(auc.interval(), delong=delong if auc.sample.is_plain else None)


def _delong(auc: Spread, lowest: float) -> Comparison:
    """DeLong, DeLong and Clarke-Pearson (1988), as in R's pROC."""
    if not auc.variance > 0:
        return Comparison(auc.interval(), math.nan)
    middle, error, confidence = float(auc.estimate), auc.variance**0.5, auc.sample.confidence
    margin, p = z_for(confidence) * error, math.erfc(abs(middle) / error / math.sqrt(2))
    ends = max(middle - margin, lowest), min(middle + margin, 1)
    return Comparison(Interval(middle, *ends, confidence, "DeLong"), p)


def _is_ample(auc: Spread) -> bool:
    """The textbook condition for a normal interval: ten successes and ten failures."""
    return auc.sample.is_plain and min(auc.clusters) * min(auc.estimate, 1 - auc.estimate) >= 10


def _aucs(
    y_true: ArrayLike, scores: dict[str, Any], positive: Any, textbook: bool = False, **design: Any
) -> list[Spread]:
    read = [positives_and_scores(y_true, each, positive, name) for name, each in scores.items()]
    sample = read_sample({"y_true": y_true, **scores}, **design)
    if textbook and not sample.is_plain:
        raise ValueError("DeLong's formula has no place for weight= or cluster=. Drop textbook=.")
    return [Ranking(sample, ranked(*each)).auc() for each in read]
