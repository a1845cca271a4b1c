"""Intervals for metrics of the four counts: for two classes, for each of many, and on average."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from fourfold import metrics
from fourfold._base.columns import Array, distinct, positions
from fourfold._base.labels import class_order, paired_labels, positive_class
from fourfold._base.rows import Labels, is_matrix, paired_tags
from fourfold.confusion import Counts, count_matrix
from fourfold.metrics import Metric
from fourfold.uncertainty.interval import Interval
from fourfold.uncertainty.proportions import proportion_interval, share_of
from fourfold.uncertainty.spread import Sample, Spread, read_sample

TN, FP, FN, TP = range(4)  # 2 * actual + flagged
STEP = 1e-4  # of a count, for a numerical derivative
SHARES: dict[Metric, tuple[list[int], list[int]]] = {  # the hits, and the rest of the whole
    metrics.accuracy: ([TP, TN], [FP, FN]),
    metrics.prevalence: ([TP, FN], [FP, TN]),
    metrics.selection_rate: ([TP, FP], [FN, TN]),
    metrics.precision: ([TP], [FP]),
    metrics.recall: ([TP], [FN]),
    metrics.specificity: ([TN], [FP]),
    metrics.false_positive_rate: ([FP], [TN]),
    metrics.negative_predictive_value: ([TN], [FN]),
    metrics.f1: ([TP], [FP, FN]),  # this share is Jaccard's J, and F1 is 2J / (1 + J)
}


def metric_interval(
    metric: Metric, y_true: ArrayLike, y_pred: ArrayLike, positive: Any = None, **design: Any
) -> Interval:
    """Any metric of the four counts, for two classes."""
    truth, guess, classes = paired_labels(y_true, y_pred)
    positive = positive_class(classes, positive)
    sample = read_sample({"y_true": y_true, "y_pred": y_pred}, **design)
    tally = Tally((truth == positive)[:, None], (guess == positive)[:, None], 1, sample)
    return tally.interval(metric, 0)


def class_intervals(
    metric: Metric, y_true: ArrayLike, y_pred: ArrayLike, labels: Labels = None, **design: Any
) -> list[Interval]:
    """One for each of `labels`, or each class in sorted order, or each column of 0/1 tags."""
    tally = read_tally(y_true, y_pred, labels, design)
    return [tally.interval(metric, at) for at in range(tally.classes)]


def average_interval(
    average: Metric | Sequence[Metric],
    y_true: ArrayLike,
    y_pred: ArrayLike,
    labels: Labels = None,
    **design: Any,
) -> Any:
    """An average over classes or tags, such as lambda c: macro(f1, c). A list gives a list."""
    tally = read_tally(y_true, y_pred, labels, design)
    if isinstance(average, Sequence):
        return [tally.spread(each).interval() for each in average]
    return tally.spread(average).interval()


@dataclass(frozen=True)
class Tally:
    """A column for each tag, or one of classes numbered from 0, where `classes` is any other."""

    truth: Array
    guess: Array
    classes: int
    sample: Sample

    def outcomes(self, at: int) -> Array:
        if self.truth.ndim == 1:
            return np.uint8(2) * (self.truth == at) + (self.guess == at)
        return np.uint8(2) * self.truth[:, at] + self.guess[:, at]

    @cached_property
    def cells(self) -> Array:
        """The weight of TN, FP, FN and TP, in a column for each class."""
        weights, size = self.sample.weights, self.classes
        if self.truth.ndim == 2:
            return np.array([np.bincount(self.outcomes(at), weights, 4) for at in range(size)]).T
        wrong = weights * (self.truth != self.guess)
        rows = (self.guess, wrong), (self.truth, wrong), (self.truth, weights - wrong)
        cells = np.array([np.bincount(*each, size)[:size] for each in rows])
        return np.vstack([np.maximum(weights.sum() - cells.sum(axis=0), 0), cells])

    @cached_property
    def sizes(self) -> Array:
        return self.sample.class_sizes(self.truth)

    @cached_property
    def unseen(self) -> Array:
        """What one more row in each cell may weigh: with weights by class, no more than its own."""
        sample, most = self.sample, np.full(self.cells.shape, self.sample.heaviest)
        if self.truth.size == len(sample.weights) and sample.follows(self.truth, self.guess):
            for at in range(self.classes):
                actual = self.outcomes(at) >= FN
                most[[FP, FN], at] = [sample.weights[x].max(initial=0) for x in (~actual, actual)]
        return most

    def interval(self, metric: Metric, at: int) -> Interval:
        """That of one class or tag."""
        sample, cells = self.sample, self.cells[:, at]
        if metric not in SHARES:
            actual, flagged = np.divmod(self.outcomes(at)[:, None], 2)
            return Tally(actual, flagged, 1, sample).spread(lambda c: metric(c[..., 0])).interval()
        hits, rest = SHARES[metric]
        if sample.is_plain:  # the counts are enough, which is quicker
            k, others = (round(cells[each].sum() / sample.heaviest) for each in (hits, rest))
            found = proportion_interval(k, k + others, confidence=sample.confidence)
        else:
            rows = np.isin(outcomes := self.outcomes(at), hits + rest)
            truth, guess = (x if x.ndim == 1 else x[:, at] for x in (self.truth, self.guess))
            if {*hits, *rest} in ({TP, FN}, {TN, FP}):
                sample = sample.only(rows, sample.follows(truth, guess))
            else:
                sample = sample.only(rows) if rest[1:] else sample.of_prediction(rows, truth)
            found = share_of(np.isin(outcomes[rows], hits), sample).interval()
        if metric is not metrics.f1:
            return found
        estimate, low, high = (2 * j / (1 + j) for j in (found.estimate, found.low, found.high))
        method = f"{found.method}, by way of Jaccard's index"
        return replace(found, estimate=estimate, low=low, high=high, method=method)

    @np.errstate(all="ignore")
    def spread(self, metric: Metric) -> Spread:
        cells, sample, weights = self.cells, self.sample, self.sample.weights
        if np.ndim(estimate := metric(counts_of(cells))):
            raise ValueError("The metric gave several values. Average them, as with macro(f1, c).")

        def changes(added: Array) -> Array:
            """What it does to the metric to add each of these to its own count, one at a time."""
            found = np.empty(cells.shape)
            for at in range(self.classes):
                turns = cells[:, None].repeat(4, axis=1)
                turns[..., at] += np.diag(added[:, at])
                found[:, at] = metric(counts_of(turns)) - estimate
            return found

        steps = np.where(cells > 0, STEP * cells, np.inf)
        up, down = changes(STEP * cells), changes(-STEP * cells)
        slopes = (up - down) / (2 * steps)
        if self.truth.ndim == 2:
            each = sum(slopes[self.outcomes(at), at] for at in range(self.classes))
        else:
            _, fp, fn, tp = np.pad(slopes - slopes[TN], [(0, 0), (0, 1)])
            truth, guess = self.truth, self.guess
            each = np.where(truth == guess, tp[truth], fn[truth] + fp[guess])
        pulls = weights * (each - np.average(each, weights=weights))
        nudges = changes(self.unseen)[[FP, FN]][:, cells[FP:].any(axis=0)]
        corners = np.array(list(product([0, 1], repeat=4))).T[..., None] * cells.sum(axis=0)
        reach = metric(counts_of(corners))  # whatever the metric, these bound it
        bounds = np.fmin.reduce(reach), np.fmax.reduce(reach)
        found = Spread(sample, estimate, pulls, nudges, bounds=bounds)
        wrong = (self.truth != self.guess).reshape(len(weights), -1).any(axis=1)
        if (lone := replace(found, parts=(wrong,))).clusters == [1]:
            return lone  # its whole spread rests on one row or cluster
        # A micro average pools the classes, so it cannot tell uneven ones from even ones.
        uneven = cells * np.arange(1, cells.size + 1).reshape(cells.shape)
        even = uneven.mean(axis=1, keepdims=True).repeat(self.classes, axis=1)
        if np.isclose(metric(counts_of(uneven)), metric(counts_of(even)), 1e-12):
            return found
        # The bias is half of each count's second derivative, times that count's variance.
        bends = ((up + down) / steps**2 * cells)[FP:]
        bias = bends.sum() / 2 * np.average(weights, weights=weights)
        furthest = max(bounds, key=lambda bound: abs(bound - estimate))
        worst = furthest if sample.in_batches(wrong) else np.nan
        return replace(found, class_sizes=self.sizes, bias=bias, worst=worst)


def read_tally(
    y_true: ArrayLike, y_pred: ArrayLike, labels: Labels, design: dict[str, Any]
) -> Tally:
    sample = read_sample({"y_true": y_true, "y_pred": y_pred}, **design)
    if is_matrix(y_true):
        truth, guess = paired_tags(y_true, y_pred)
        return Tally(truth, guess, truth.shape[1], sample)
    truth, guess, classes = paired_labels(y_true, y_pred)
    order = class_order(distinct(truth), labels) if labels is not None else None
    order = order or count_matrix(truth, guess).labels
    places = positions(guess, list(dict.fromkeys([*order, *classes])))
    return Tally(positions(truth, order), np.minimum(places, len(order)), len(order), sample)


def counts_of(cells: Array) -> Counts:
    return Counts(tp=cells[TP], fp=cells[FP], tn=cells[TN], fn=cells[FN])
