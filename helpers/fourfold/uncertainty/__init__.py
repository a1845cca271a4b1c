"""How far a result might move on another test set, and whether two models really differ."""

from fourfold.uncertainty.bootstrap import bootstrap_interval
from fourfold.uncertainty.delong import AucComparison, auc_interval, compare_aucs
from fourfold.uncertainty.interval import Interval
from fourfold.uncertainty.proportions import Disagreements, mcnemar, proportion_interval

__all__ = [
    "AucComparison",
    "Disagreements",
    "Interval",
    "auc_interval",
    "bootstrap_interval",
    "compare_aucs",
    "mcnemar",
    "proportion_interval",
]
