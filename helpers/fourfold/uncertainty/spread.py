"""The core of every interval here: the delta method, which survey statistics calls linearisation.

Each row pulls an estimate up or down a little. The pulls of related rows are added up, and the
variance comes from the squares of those totals.
"""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from fourfold._base.columns import Array, as_column, check_same_order, distinct, positions
from fourfold._base.labels import check_same_length
from fourfold._base.rows import as_weights
from fourfold.uncertainty.interval import Interval, check_confidence

ROUNDING_NOISE = 1e-12
FEWEST = 5  # rows or clusters: the least count for a normal curve, in Cochran's (1954) rule
UNSEEN = 2  # mistakes that a sample may lack by luck, as in Agresti and Coull (1998)


@dataclass(frozen=True)
class Sample:
    """How the rows were drawn."""

    weights: Array
    cluster: Array | None  # numbered from 0, perhaps with gaps. Without it, each row is a cluster
    heaviest: float  # what a row that was not seen might weigh
    confidence: float

    @cached_property
    def is_uneven(self) -> bool:
        return bool((self.weights < self.heaviest).any())

    @cached_property
    def is_heavy(self) -> Array:
        return self.weights >= self.heaviest / 2

    @property
    def is_plain(self) -> bool:
        return self.cluster is None and not self.is_uneven

    def totals(self, values: Array) -> Array:
        return values if self.cluster is None else np.bincount(self.cluster, values)

    def weighs_by(self, labels: Array) -> bool:
        """Whether rows with the same label, a whole number, have the same weight, if any."""
        each = np.zeros(int(labels.max()) + 1)
        np.maximum.at(each, labels := labels.astype(int).ravel(), self.weights)
        return bool((each[labels] == self.weights).all(where=self.weights > 0))

    def only(self, rows: Array, cancel: bool = False) -> "Sample":
        """Some rows. If their weights `cancel`, an unseen row among them weighs what they do."""
        weights, cluster = self.weights[rows], None if self.cluster is None else self.cluster[rows]
        heaviest = weights.max(initial=0) if cancel else self.heaviest
        return Sample(weights, cluster, heaviest, self.confidence)

    def follows(self, labels: Array, other: Array) -> bool:
        """With no mistakes, weights by class look like weights by prediction: assume neither."""
        return self.is_uneven and self.weighs_by(labels) and not self.weighs_by(other)

    def of_prediction(self, rows: Array, truth: Array) -> "Sample":
        """Heavier rows were thinned by their score, if their classes have lighter rows too."""
        heavier = self.weights > self.weights[rows].max(initial=0)
        by_score = np.isin(truth[heavier], truth[~heavier & (self.weights > 0)]).all()
        return self.only(rows, bool(by_score) or self.follows(rows, truth))

    def in_batches(self, mistakes: Array) -> bool:
        """Whether most clusters hold none of these rows, while most of the rows have company."""
        counts = self.totals(mistakes & (self.weights > 0))[self.totals(self.weights) > 0]
        return bool(2 * np.sum(counts == 1) < counts.sum() and np.median(counts) == 0)

    def class_sizes(self, truth: Array) -> Array:
        """How many equal rows or clusters each class that has any is worth, by Kish's formula."""
        from scipy.sparse import csr_array

        rows, classes = np.nonzero(truth) if truth.ndim == 2 else (np.arange(len(truth)), truth)
        units = rows if self.cluster is None else self.cluster[rows]
        shape = classes.max(initial=0) + 1, len(truth)
        totals = csr_array((self.weights[rows], (classes, units)), shape)
        sums, squares = totals.sum(axis=1), (totals**2).sum(axis=1)
        return sums[sums > 0] ** 2 / squares[sums > 0]


def read_sample(
    columns: dict[str, Any], weight: Any = None, cluster: Any = None, confidence: float = 0.95
) -> Sample:
    check_confidence(confidence)
    check_same_order(**columns, weight=weight, cluster=cluster)
    name, first = next(iter(columns.items()))
    weights = np.ones(len(first)) if (given := as_weights(weight, **columns)) is None else given
    if cluster is not None:
        ids = as_column(cluster, "cluster")
        check_same_length(**{name: first}, cluster=ids)
        is_numbered = ids.dtype.kind == "i" and 0 <= ids.min() <= ids.max() < len(ids)
        numbers = ids.astype(np.intp, copy=False) if is_numbered else positions(ids, distinct(ids))
        cluster = numbers if np.bincount(numbers).max() > 1 else None
    return Sample(weights, cluster, weights.max(), confidence)


@dataclass(frozen=True)
class Spread:
    sample: Sample
    estimate: float
    pulls: Array  # one for each row
    nudges: Array  # what one more row of each extreme kind, at the heaviest weight, would add
    parts: tuple[Any, ...] = (True,)  # the sets of rows that it needs, such as the two classes
    bounds: tuple[float, float] = (0, 1)
    method: str = "delta method, logit scale"
    class_sizes: Any = ()  # for an average over classes
    bias: float = 0  # it matters in such an average: many classes shrink the noise, but not this
    worst: float = math.nan  # what a whole cluster that was not seen might score

    @cached_property
    def clusters(self) -> list[int]:
        """How many hold rows of each part."""
        present = self.sample.weights > 0
        return [int(np.count_nonzero(self.sample.totals(present & part))) for part in self.parts]

    @cached_property
    def equal_clusters(self) -> float:
        """How many of one size they are worth, by Kish's formula."""
        sizes = (self.sample.totals(self.sample.weights * part) for part in self.parts)
        return float(min(each.sum() ** 2 / np.sum(each**2) for each in sizes))

    @cached_property
    def squares(self) -> Array:
        """Each cluster's term in the variance: the usual one on plain rows, DeLong's for an AUC.

        Otherwise Mancl and DeRouen's (2001), as a large cluster draws the estimate towards itself.
        """
        sample, pulls = self.sample, np.zeros(1)
        for part, rows in zip(self.parts, self.clusters, strict=True):
            sizes = None if sample.is_plain else sample.totals(sample.weights * part)
            kept = math.sqrt(1 - 1 / rows) if sizes is None else 1 - sizes / sizes.sum()
            pulls = pulls + sample.totals(self.pulls * part) / kept
        return pulls[sample.totals(sample.weights) > 0] ** 2

    @cached_property
    def variance(self) -> float:
        variance = float(self.squares.sum()) if min(self.clusters) > 1 else math.nan
        return 0.0 if variance < ROUNDING_NOISE**2 else variance

    @cached_property
    def freedom(self) -> float:
        """Pan and Wall (2002): the degrees of freedom are few if a few clusters pull most."""
        noise = len(self.squares) * self.squares.var(ddof=1)  # the variance's own variance
        estimated = 2 * self.variance**2 / noise if noise else math.inf
        return min(estimated, min(self.clusters) - 1)

    @np.errstate(over="ignore")
    def limits(self, confidence: float) -> tuple[float, float]:
        """Student's t, on a scale that stretches the finite bounds to infinity: logit, or log."""
        from scipy.special import expit, logit, stdtrit

        (lowest, highest), above = self.bounds, self.estimate - self.bounds[0]
        if not (self.variance > 0 and lowest < self.estimate < highest):
            return math.nan, math.nan
        margins = stdtrit(self.freedom, (1 + confidence) / 2) * self.variance**0.5 * np.r_[-1, 1]
        if lowest == -math.inf:
            return tuple(self.estimate + margins)
        if highest == math.inf:
            return tuple(lowest + above * np.exp(margins / above))
        share = above / (highest - lowest)
        return tuple(lowest + above / share * expit(logit(share) + margins / above / (1 - share)))

    def interval(self) -> Interval:
        note, confidence = self.lacking(), self.sample.confidence
        low, high = (math.nan, math.nan) if note else map(float, self.limits(confidence))
        return Interval(float(self.estimate), low, high, confidence, self.method, note)

    def lacking(self) -> str:
        """Why these rows cannot support an interval, if that is so. It never alters one."""
        unit = "rows" if self.sample.cluster is None else "clusters"
        if math.isnan(self.estimate):
            return "the metric is 0/0 on these rows"
        if min(self.clusters) < 2:
            return f"it rests on one row or cluster: label more {unit}"
        # The degrees of freedom count every cluster, however small.
        is_estimated = unit == "clusters" and self.variance > 0
        if is_estimated and self.equal_clusters < min(2 * FEWEST, min(self.clusters) / 3):
            return "a few large clusters hold most of the rows: label more of that size"
        if np.less(self.class_sizes, FEWEST - ROUNDING_NOISE).sum() > len(self.class_sizes) / 5:
            return f"over a fifth of the classes have fewer than {FEWEST} {unit}: label more {unit}"
        low, high = self.limits(0.95)  # so that the answer is the same at every confidence
        if math.isnan(low):
            return f"all {unit} fare alike, so they show no spread: label more {unit}"
        # With a bias of half a standard error, a 95% interval holds 92%.
        if len(self.class_sizes) >= FEWEST and abs(self.bias) > math.sqrt(self.variance) / 2:
            return "the classes are so many and so small that their average is biased: label more"
        nudged = np.clip(self.estimate + UNSEEN * self.nudges, *self.bounds)
        if (nudged < low).any() or (nudged > high).any():
            which = "of the rows that weigh most" if self.sample.is_uneven else unit
            return f"two more mistakes would overturn it: label more {which}"
        moved = self.estimate + (self.worst - self.estimate) / (min(self.clusters) + 1)
        if moved < low or moved > high:
            return "one more cluster of mistakes would overturn it: label more clusters"
        return ""

    def correlation(self, other: "Spread") -> float:
        """With another estimate from the same rows, or from the same clusters."""
        x, y = self.sample.totals(self.pulls), other.sample.totals(other.pulls)
        known = self.variance > 0 and other.variance > 0
        return x[: len(y)] @ y[: len(x)] / math.sqrt(x @ x * (y @ y)) if known else 0


def mean_of(values: Array, sample: Sample, extremes: Any = (0, 1), among: Any = True) -> Spread:
    """The mean of per-row values. A row that was not seen may have any of the `extremes`."""
    weights = sample.weights * among
    total = weights.sum() or math.nan
    mean = np.sum(weights * values) / total
    nudges = (np.array(extremes) - mean) * sample.heaviest / (total + sample.heaviest)
    return Spread(sample, mean, weights * (values - mean) / total, nudges, (among,))
