"""What the cheapest threshold costs on rows that had no part in choosing it."""

import numpy as np

from fourfold._base.columns import Array
from fourfold.uncertainty.ranking import Ranking

FOLDS = 5


def cost_on_unseen_rows(ranking: Ranking, flagging_costs: Array) -> float:
    """Each fifth of the rows, or clusters, pays at the threshold that is cheapest on the rest.

    `flagging_costs` is what flagging each row adds to the bill: less than 0 for a positive.
    The result is likewise what is added to the cost of flagging nobody.
    """
    rows, cluster = ranking.columns[0].rows, ranking.sample.cluster
    levels, costs = 1 + ranking.cells[0] // 2, flagging_costs[rows]  # level 0 flags nobody
    width, unit = levels.max() + 1, abs(costs).max() or 1
    # Folds are dealt by what the rows hold, so that their order in the file changes nothing.
    # Unlike clusters never tie in a sum of sines, as they would in a plain sum.
    content = levels + costs / (4 * unit)
    units = content if cluster is None else np.bincount(cluster[rows], np.sin(content))
    folds = np.empty(len(units), int)
    folds[units.argsort(kind="stable")] = np.random.default_rng(0).permutation(len(units)) % FOLDS
    folds = folds if cluster is None else folds[cluster[rows]]
    bills = np.bincount(folds * width + levels, costs, FOLDS * width).reshape(FOLDS, width)
    whole = bills.cumsum(axis=1, out=bills).sum(axis=0)
    return float(sum(bill[((whole - bill) / unit).round(7).argmin()] for bill in bills))
