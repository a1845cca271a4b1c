"""How an audit's budget is split between the flagged cases and the passed ones."""

import numpy as np
from matplotlib.lines import Line2D

from fourfold.confusion import Counts
from fourfold.explorers.controls import slider, steps
from fourfold.explorers.explorer import PHONE, Explorer, caption, explorer_axes
from fourfold.metrics import precision, ratio, recall
from fourfold.plots.pen import Pen
from fourfold.plots.style import GREEN, GREY, PURPLE, chart_axes

AUDITS = 2000  # enough for the typical errors to be steady
SHOWN = 80


def explore_audit(truth: Counts) -> Explorer:
    """Many audits of one system, whose true counts are known."""
    figure, (ax,) = explorer_axes(1, size=(PHONE, 4.0))
    true_precision, true_recall = precision(truth), recall(truth)
    sides = max(true_precision - 0.2, 0), 1.01
    chart_axes(ax, "Estimated precision", "Estimated recall", xlim=sides)
    ax.axvline(true_precision, color=GREEN, lw=1.2)
    ax.axhline(true_recall, color=GREEN, lw=1.2)
    key = [
        Line2D([], [], color=GREEN, lw=1.2, label="the truth"),
        Line2D([], [], color=PURPLE, ls="", marker="o", ms=5, label="an audit, weighted"),
        Line2D([], [], color=GREY, ls="", marker="o", ms=3, label="the same, not weighted"),
    ]
    ax.legend(handles=key, loc="lower left")
    flagged, passed = truth.tp + truth.fp, truth.fn + truth.tn

    def draw(pens: list[Pen], share: float, budget: int) -> str:
        (pen,) = pens
        rng = np.random.default_rng(0)
        of_flagged = min(round(share * budget), flagged)
        of_passed = min(budget - of_flagged, passed)
        tp = rng.hypergeometric(truth.tp, truth.fp, of_flagged, AUDITS)
        fn = rng.hypergeometric(truth.fn, truth.tn, of_passed, AUDITS)
        precisions, found = tp / of_flagged, tp * flagged / of_flagged
        recalls = ratio(found, found + fn * passed / of_passed)
        pen.plot(precisions[:SHOWN], ratio(tp, tp + fn)[:SHOWN], "o", ms=3, color=GREY, alpha=0.6)
        pen.plot(precisions[:SHOWN], recalls[:SHOWN], "o", ms=5, color=PURPLE, alpha=0.6)
        return caption(
            pen,
            f"{of_flagged} flagged, {of_passed} passed. Typical error: recall "
            f"{np.nanstd(recalls):.3f}, precision {np.std(precisions):.3f}.",
        )

    return Explorer(
        figure,
        draw,
        "Each dot is one audit's precision and recall. Sliders split the budget of labels.",
        share=slider("Share spent on flagged cases", 0.95, 0.05, 0.95, 0.05),
        budget=steps("Labels", 500, (100, 200, 500, 1000)),
    )
