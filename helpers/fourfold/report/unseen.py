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
    levels, cluster = np.empty(len(flagging_costs), int), ranking.sample.cluster
    levels[ranking.columns[0].rows] = 1 + ranking.cells[0] // 2  # 0 flags nobody
    rng, width, unit = np.random.default_rng(0), levels.max() + 1, abs(flagging_costs).max() or 1
    # Folds are dealt by what the rows hold, so that their order in the file changes nothing.
    content = rng.random(width)[levels] * (2 + flagging_costs / unit)
    units = content if cluster is None else np.bincount(cluster, content)
    folds = np.empty(len(units), int)
    folds[units.argsort()] = rng.permutation(len(units)) % FOLDS
    folds = folds if cluster is None else folds[cluster]
    bills = np.bincount(folds * width + levels, flagging_costs, FOLDS * width)
    bills = bills.reshape(FOLDS, width).cumsum(axis=1)
    whole = bills.sum(axis=0)
    return float(sum(bill[((whole - bill) / unit).round(7).argmin()] for bill in bills))
