"""Figures: plain functions from computed values to matplotlib axes."""

from fourfold.plots.bars import plot_bars
from fourfold.plots.calibration import compare_reliability, plot_reliability
from fourfold.plots.costs import plot_costs
from fourfold.plots.curves import plot_pairs, plot_pr, plot_roc
from fourfold.plots.intervals import plot_intervals
from fourfold.plots.matrices import plot_counts, plot_matrix
from fourfold.plots.pictures import plot_digits, plot_people
from fourfold.plots.scores import plot_cases, plot_scores, plot_trade_off
from fourfold.plots.side_by_side import compare_counts, plot_one_vs_rest
from fourfold.plots.style import panels, use_course_style

__all__ = [
    "compare_counts",
    "compare_reliability",
    "panels",
    "plot_bars",
    "plot_cases",
    "plot_costs",
    "plot_counts",
    "plot_digits",
    "plot_intervals",
    "plot_matrix",
    "plot_one_vs_rest",
    "plot_pairs",
    "plot_people",
    "plot_pr",
    "plot_reliability",
    "plot_roc",
    "plot_scores",
    "plot_trade_off",
    "use_course_style",
]
