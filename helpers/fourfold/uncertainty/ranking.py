"""How far each row pulls the area under a curve."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from fourfold._base.columns import Array
from fourfold.uncertainty.spread import UNSEEN, Sample, Spread


class Column(NamedTuple):
    actual: Array
    rows: Array  # from the highest score down
    truth: Array  # `actual` in that order
    lows: Array  # minus the scores, likewise


def ranked(actual: Array, scores: Array) -> Column:
    rows = (lows := np.negative(scores, dtype=float)).argsort()
    return Column(actual, rows, actual[rows], lows[rows])


class Ranking:
    """One column of scores, or several pooled. Each score's cell is 2 × its level + its truth.

    Level 0 is the highest. Negatives between two positives' scores count alike, so share a level.
    """

    def __init__(self, sample: Sample, *columns: Column) -> None:
        cuts = np.unique(np.concatenate([*(x.lows[x.truth] for x in columns), [np.inf]]))
        self.sample, self.columns, self.cells, totals = sample, columns, [], np.zeros(4 * len(cuts))
        for _, rows, truth, lows in columns:
            above = cuts.searchsorted(lows)
            self.cells.append(cells := 4 * above + 2 * (cuts[above] == lows) + truth)
            np.add.at(totals, cells, sample.heaviest if sample.is_plain else sample.weights[rows])
        self.negatives, self.positives = totals.reshape(-1, 2).T
        self.fp, self.tp = self.negatives.cumsum(), self.positives.cumsum()
        self.parts: Any = (True,) if columns[1:] else (columns[0].actual, ~columns[0].actual)

    @np.errstate(invalid="ignore", divide="ignore")
    def auc(self) -> Spread:
        sample, positives, tp, fp = self.sample, self.positives, self.tp, self.fp
        if self.parts[1:] and sample.is_uneven and sample.weighs_by(self.parts[0]):  # they cancel
            even = replace(sample, weights=np.sign(sample.weights), heaviest=1)
            if (even.weights != sample.weights).any():
                return Ranking(even, *self.columns).auc()
        placed = 1 - (fp - self.negatives / 2) / fp[-1]  # the share of negatives below; a tie is ½
        auc = np.sum(positives * placed) / positives.sum()  # summed alike, so that 1 is exactly 1
        hit, alarm = (placed - auc) / tp[-1], ((tp - positives / 2) / tp[-1] - auc) / fp[-1]
        amid = 0.5  # where a miss is placed: lower if the heavy rows are, as in an audit
        if self.parts[1:] and sample.is_uneven:
            levels = self.cells[0][sample.is_heavy[self.columns[0].rows]] // 2
            amid = min(placed[levels].mean(), amid)
        found = self._spread(auc, hit, alarm, missed=(amid - auc) / tp[-1])
        author = "DeLong" if sample.is_plain else "Obuchowski with Mancl–DeRouen's correction"
        method = f"{author}, logit scale" if self.parts[1:] else found.method
        return replace(found, method=method, worst=0.5)

    @np.errstate(invalid="ignore", divide="ignore")
    def ap(self) -> Spread:
        positives, tp, fp = self.positives, self.tp, self.fp
        flagged, middle = np.maximum(tp + fp, np.finfo(float).tiny), fp.searchsorted(fp[-1] / 2)
        precision, share = tp / flagged, positives / flagged
        ap = np.sum(positives * precision) / positives.sum()
        alarm = -(share * precision)[::-1].cumsum()[::-1] / tp[-1]
        hit = alarm + (precision - ap + share[::-1].cumsum()[::-1]) / tp[-1]
        missed = hit[middle] + (tp[middle] / (tp[middle] + fp[-1] / 2) - precision[middle]) / tp[-1]
        # Each positive counts towards its own precision.
        bias = np.sum(share * (1 - precision)) / sum(x.truth.sum() for x in self.columns)
        found, sample = self._spread(ap, hit, alarm, missed), self.sample
        if self.parts[1:] and sample.weights.max(where=self.parts[0], initial=0) < sample.heaviest:
            # AP hangs on the few highest negatives, which thinning is likely to have left out.
            with_one_on_top = positives @ (tp / (flagged + sample.heaviest)) / tp[-1]
            found.nudges[1] = (with_one_on_top - ap) / UNSEEN
        return replace(found, bias=bias)

    def _spread(self, area: float, hit: Array, alarm: Array, missed: float) -> Spread:
        """`hit` and `alarm` are what a positive and a negative of weight 1 add at each level."""
        sample, tp = self.sample, self.tp
        by_cell, pulls = np.column_stack([alarm, hit]), np.zeros_like(sample.weights)
        for column, cells in zip(self.columns, self.cells, strict=True):
            np.add.at(pulls, column.rows, by_cell.take(cells))
        # A mistake is a row that scores as the median row of the other class does.
        mistakes = np.array([missed, alarm[tp.searchsorted(tp[-1] / 2)]])
        nudges = mistakes / (1 / sample.heaviest + 1 / np.array([tp[-1], self.fp[-1]]))
        return Spread(sample, area, sample.weights * pulls, nudges, self.parts)
