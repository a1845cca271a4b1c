"""Figures: plain functions from computed values to matplotlib axes."""

from fourfold.plots.bars import plot_bars
from fourfold.plots.curves import plot_pairs, plot_pr, plot_roc
from fourfold.plots.matrices import plot_counts, plot_matrix
from fourfold.plots.pictures import plot_digits, plot_people
from fourfold.plots.scores import plot_cases, plot_scores, plot_trade_off
from fourfold.plots.side_by_side import compare_counts, plot_one_vs_rest
from fourfold.plots.style import panels, use_course_style

__all__ = [
    "compare_counts",
    "panels",
    "plot_bars",
    "plot_cases",
    "plot_counts",
    "plot_digits",
    "plot_matrix",
    "plot_one_vs_rest",
    "plot_pairs",
    "plot_people",
    "plot_pr",
    "plot_roc",
    "plot_scores",
    "plot_trade_off",
    "use_course_style",
]
