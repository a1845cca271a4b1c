"""The luck of the test set: in an interval, and in the choice of a winner."""

import numpy as np
from matplotlib.lines import Line2D
from scipy.stats import binom

from fourfold._base.columns import Array
from fourfold.explorers.controls import menu, slider, steps
from fourfold.explorers.explorer import PHONE, Explorer, caption, explorer_axes
from fourfold.plots.curves import mark_point
from fourfold.plots.pen import Pen
from fourfold.plots.style import GREEN, GREY, INK, PURPLE, chart_axes
from fourfold.uncertainty.proportions import wilson_limits

TEST_SETS = 100
TRUE_ACCURACY = 0.8


def explore_sample_size() -> Explorer:
    """A hundred typical test sets for one model, each with its own 95% interval for the recall."""
    figure, (ax,) = explorer_axes(1, size=(PHONE, 3.6))
    chart_axes(ax, "", "Recall", xlim=(0, TEST_SETS + 1))
    ax.set_xlabel("Test set", loc="left")
    key = [Line2D([], [], color=GREEN), Line2D([], [], color=PURPLE, lw=3)]
    names = ["true recall", "interval that fails to hold it"]
    ax.legend(key, names, loc="upper right", bbox_to_anchor=(1, -0.1), borderaxespad=0, ncols=2)
    # Luck is spread evenly from worst to best, so the count shown is the long-run coverage.
    luck = np.random.default_rng(0).permutation(np.arange(TEST_SETS) + 0.5) / TEST_SETS
    x = np.arange(1, TEST_SETS + 1)

    def draw(pens: list[Pen], positives: int, truth: float, method: str) -> str:
        (pen,) = pens
        found = binom.ppf(luck, positives, truth)
        low, high = _limits(found, positives, method)
        holds = (low <= truth + 1e-9) & (truth - 1e-9 <= high)
        colours = np.where(holds, GREY, PURPLE).tolist()
        pen.vlines(x, low, high, color=colours, lw=np.where(holds, 1, 3))
        pen.plot(x[holds], found[holds] / positives, "o", ms=2.5, color=INK)
        pen.plot(x[~holds], found[~holds] / positives, "o", ms=5, color=PURPLE)
        pen.plot([0, TEST_SETS + 1], [truth, truth], color=GREEN)
        width = np.mean(high - low)
        return caption(pen, f"{holds.sum()} of {TEST_SETS} hold the truth; mean width {width:.2f}")

    return Explorer(
        figure,
        draw,
        "Intervals from a hundred test sets. They narrow as the number of positives grows.",
        positives=steps("Positives in each test set", 40, (5, 10, 20, 40, 80, 160, 320, 640)),
        truth=slider("True recall", 0.75, 0.5, 0.99, 0.01),
        method=menu("Interval", ["Wilson", "plain bootstrap"]),
    )


def explore_winner() -> Explorer:
    """Equally good models, each scored on the test set that picks the winner and on a fresh one."""
    figure, (ax,) = explorer_axes(1, size=(PHONE, 4.0))
    labels = "Accuracy on the test set that picked the winner", "Accuracy on a fresh test set"
    chart_axes(ax, *labels, xlim=(0.55, 1.01), ylim=(0.55, 1.01))
    ax.axvline(TRUE_ACCURACY, color=GREEN, lw=1.2, label="true accuracy")
    ax.axhline(TRUE_ACCURACY, color=GREEN, lw=1.2)
    ax.legend(loc="lower left")
    tried = (1, 2, 5, 10, 20, 50, 100, 200, 500)
    luck = np.random.default_rng(16).random((tried[-1], 2))  # its winners are near the average

    def draw(pens: list[Pen], models: int, rows: int) -> str:
        (pen,) = pens
        first, fresh = binom.ppf(luck[:models].T, rows, TRUE_ACCURACY) / rows
        winner = luck[:models, 0].argmax()
        pen.plot(first, fresh, "o", ms=4, color=GREY, alpha=0.6)
        mark_point(pen, first[winner], fresh[winner])
        usual = np.mean(1 - binom.cdf(np.arange(rows), rows, TRUE_ACCURACY) ** models)
        return caption(
            pen,
            f"This winner scored {first[winner]:.2f}, then {fresh[winner]:.2f}. "
            f"The average winner scores {usual:.2f}, then {TRUE_ACCURACY:.2f}.",
        )

    return Explorer(
        figure,
        draw,
        "The best of many equal models looks better than it is, until it meets fresh data.",
        models=steps("Models tried", 50, tried),
        rows=steps("Rows in each test set", 100, (50, 100, 200, 500, 1000, 10_000)),
    )


def _limits(found: Array, positives: int, method: str) -> Array:
    if method == "Wilson":
        return np.array(wilson_limits(found / positives, positives))
    # What resampling the rows would give with endless resamples.
    return binom.ppf([[0.025], [0.975]], positives, found / positives) / positives
