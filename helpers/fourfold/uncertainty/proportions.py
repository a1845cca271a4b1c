"""Intervals for results of the form "k out of n", and for other means over the rows."""

import math
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from fourfold._base.columns import Array
from fourfold._base.labels import as_labels, as_scores, check_same_length, classes_in
from fourfold._base.rows import Labels, classes_and_probabilities
from fourfold.calibration import brier_score, log_loss, squared_gaps, surprises
from fourfold.confusion import Value
from fourfold.uncertainty.interval import Interval, check_confidence, z_for
from fourfold.uncertainty.spread import Sample, Spread, mean_of, read_sample

METHODS = {"wilson": "Wilson", "exact": "Clopper–Pearson"}
ROW_LOSSES = {brier_score: squared_gaps, log_loss: surprises}


def proportion_interval(
    hits: int, total: int, *, confidence: float = 0.95, method: str = "wilson"
) -> Interval:
    """The interval for `hits` out of `total`: for recall, that is TP out of TP + FN."""
    check_confidence(confidence)
    if method not in METHODS:
        raise ValueError(f"method is {method!r}, but it must be 'wilson' or 'exact'.")
    if not 0 <= hits <= total < math.inf or hits % 1 or total % 1:
        raise ValueError(f"{hits} out of {total} is not a count. Give whole numbers, as in 30, 40.")
    if total == 0:
        return Interval(math.nan, confidence=confidence, note="0 out of 0")
    limits = wilson_limits if method == "wilson" else exact_limits
    low, high = limits(hits / total, total, confidence)
    return Interval(float(hits / total), float(low), float(high), confidence, METHODS[method])


def wilson_limits(share: Value, rows: Value, confidence: float = 0.95) -> tuple[Value, Value]:
    """The same for arrays. `rows` may be an effective number, and so not whole."""
    pull = z_for(confidence) ** 2 / (2 * np.asarray(rows, dtype=float))
    reach = pull + np.sqrt(pull**2 + 2 * pull * np.maximum(share * (1 - share), 0))
    # In this form the limits are exactly 0 and 1 where the share is.
    return share**2 / (share + reach), 1 - (1 - share) ** 2 / (1 - share + reach)


def exact_limits(share: float, rows: float, confidence: float) -> tuple[float, float]:
    from scipy.special import betaincinv

    hits, misses, tail = share * rows, (1 - share) * rows, (1 - confidence) / 2
    low = betaincinv(hits, misses + 1, tail) if hits else 0.0
    return low, 1 - betaincinv(misses, hits + 1, tail) if misses else 1.0


class Share(Spread):
    """Korn and Graubard (1998): the exact interval for as many plain rows as these are worth."""

    def worth(self, confidence: float) -> float:
        from scipy.special import stdtrit

        if self.sample.is_plain or not self.clusters[0]:
            return float(self.clusters[0])
        if not self.variance > 0:  # nothing shows how alike a cluster's rows are: count it once
            return self.equal_clusters
        rows = np.count_nonzero(self.sample.weights * self.parts[0])
        t_rows, t_clusters = stdtrit([rows - 1, self.clusters[0] - 1], (1 + confidence) / 2)
        effective = self.estimate * (1 - self.estimate) / self.variance
        return float(min(effective * (t_rows / t_clusters) ** 2, rows))

    def limits(self, confidence: float) -> tuple[float, float]:
        limits = wilson_limits if self.sample.is_plain else exact_limits
        return limits(self.estimate, self.worth(confidence), confidence)

    def lacking(self) -> str:
        if 0 < (worth := self.worth(0.95)) < 1:
            return "its clusters are worth less than one row: label more clusters"
        return "" if worth and self.sample.is_plain else super().lacking()


def share_of(hits: Array, sample: Sample, among: Any = True) -> Share:
    share = Share(**vars(mean_of(hits, sample, among=among)))
    if sample.is_plain:
        return replace(share, method="Wilson")
    rarer = share.estimate < 0.5
    batches = replace(sample, weights=sample.weights * among).in_batches(hits == rarer)
    return replace(share, method="Korn–Graubard", worst=rarer if batches else math.nan)


def share_interval(values: ArrayLike, *, among: ArrayLike | None = None, **design: Any) -> Interval:
    """The mean of per-row results from 0 to 1, such as right or wrong, `among` some rows or all."""
    results = as_scores(values, "values")
    if results.min() < 0 or results.max() > 1:
        raise ValueError("values must hold a result from 0 to 1 for each row, such as True or 0.5.")
    sample = read_sample({"values": values, "among": among}, **design)
    if among is not None:
        check_same_length(values=results, among=(rows := yes_or_no(among=among)[0]))
        results, sample = results[rows], sample.only(rows)
    return (mean_of if (results % 1).any() else share_of)(results, sample).interval()


def loss_interval(
    loss: Any,
    y_true: ArrayLike,
    probabilities: ArrayLike,
    positive: Any = None,
    *,
    labels: Labels = None,
    **design: Any,
) -> Interval:
    """brier_score or log_loss."""
    if loss not in ROW_LOSSES:
        raise ValueError("The loss must be fourfold's brier_score or log_loss.")
    actual, values = classes_and_probabilities(y_true, probabilities, positive, labels)
    sample = read_sample({"y_true": y_true, "probabilities": probabilities}, **design)
    mistake = ROW_LOSSES[loss](*_mistake(actual, values, sample))
    mean = mean_of(ROW_LOSSES[loss](actual, values), sample, mistake)
    if loss is log_loss:
        return replace(mean, bounds=(0, math.inf), method="delta method, log scale").interval()
    return replace(mean, bounds=(0, 1 if values.shape[1] == 2 else 2)).interval()


def _mistake(actual: Array, values: Array, sample: Sample) -> tuple[Array, Array]:
    """A row's class and probabilities: it is as sure as the median heavy row, but wrong."""
    is_light = ~sample.is_heavy & (sample.weights > 0)
    if is_light.any() and sample.weighs_by(actual.argmax(axis=1)):
        # A heavy row must be of the heavy class, so it can only be taken for a light one.
        given = 1 - (sure := np.median(values[is_light][actual[is_light]]))
    else:
        given = min(sure := np.median(values.max(axis=1)[sample.is_heavy]), 1 - sure)
    right, wrong = np.eye(2, values.shape[1], dtype=bool)[:, None]
    return right, given * right + sure * wrong


def yes_or_no(**columns: ArrayLike) -> list[Array]:
    checked = {name: as_labels(values, name) for name, values in columns.items()}
    check_same_length(**checked)
    if not set(classes_in(**checked)) <= {0, 1}:
        raise ValueError(f"{' and '.join(columns)} must hold True or False for each row.")
    return [values == 1 for values in checked.values()]
