"""The same classifier, in populations where the positives are rarer or more common."""

from collections.abc import Mapping

import numpy as np

from fourfold.confusion import Counts, Value
from fourfold.curves import Curve, average_precision, roc_auc
from fourfold.explorers.controls import slider, steps
from fourfold.explorers.explorer import PHONE, Explorer, caption, draggable, explorer_axes
from fourfold.metrics import accuracy, prevalence, recall, specificity
from fourfold.plots.curves import (
    LINE_STYLES,
    draw_pr,
    draw_pr_chance,
    draw_roc,
    mark_point,
    pr_axes,
    roc_axes,
)
from fourfold.plots.matrices import outcome_cells, write_counts
from fourfold.plots.pen import Pen
from fourfold.plots.style import GREEN, INK, chart_axes


def at_prevalence(counts: Counts, share: Value, total: int = 1000) -> Counts:
    """The counts to expect from the same recall and specificity if `share` were positive."""
    positives, negatives = share * total, (1 - share) * total
    found, cleared = recall(counts), specificity(counts)
    return Counts(
        tp=found * positives,
        fn=(1 - found) * positives,
        tn=cleared * negatives,
        fp=(1 - cleared) * negatives,
    )


def explore_prevalence(test: Counts) -> Explorer:
    """The accuracy of a test, and of calling everyone healthy, as the disease gets rarer."""
    figure, (table, chart) = explorer_axes(2, size=(7.6, 3.2), width_ratios=[1, 1.3])
    outcome_cells(table, ["healthy", "ill"])
    table.set_title("The test, on 1,000 people")
    shares = np.linspace(0, 1, 2)
    chart.plot(shares, accuracy(at_prevalence(test, shares)), color=INK, label="the test")
    chart.plot(shares, 1 - shares, "--", color=GREEN, label="“everyone is healthy”")
    chart_axes(chart, "Prevalence", "Accuracy")
    draggable(chart, "share")
    chart.legend(loc="lower left")

    def draw(pens: list[Pen], share: float) -> str:
        table, chart = pens
        counts = at_prevalence(test, share)
        positives = round(counts.positives)
        tp, tn = round(counts.tp), round(counts.tn)
        people = Counts(tp=tp, fn=positives - tp, tn=tn, fp=1000 - positives - tn)
        chart.plot(share, 1 - share, "o", ms=9, color=GREEN)
        mark_point(chart, share, accuracy(counts), grip=True)
        scores = f"the test {accuracy(counts):.2f}, “everyone is healthy” {1 - share:.2f}"
        return f"{write_counts(table, people)}. Accuracy: {caption(chart, scores)}."

    share = slider("Prevalence", prevalence(test), 0, 1, 0.01)
    return Explorer(figure, draw, "A slider sets the prevalence of the disease.", share=share)


def explore_rarity(curves: Mapping[str, Curve]) -> Explorer:
    """ROC and PR curves as the positives get rarer, with each class's scores left as they are."""
    figure, (roc, pr) = explorer_axes(2, size=(PHONE, 3.4))
    roc_axes(roc)
    pr_axes(pr)
    lines = [roc.plot([], dashes, color=colour)[0] for colour, dashes in LINE_STYLES]
    roc.legend(lines[: len(curves)], list(curves), loc="lower right")

    def draw(pens: list[Pen], share: float) -> str:
        roc, pr = pens
        moved = {
            name: Curve(curve.thresholds, at_prevalence(curve.counts, share))
            for name, curve in curves.items()
        }
        for curve, style in zip(moved.values(), LINE_STYLES, strict=False):
            draw_roc(roc, curve, *style)
            draw_pr(pr, curve, *style)
        draw_pr_chance(pr, next(iter(moved.values())))
        said = []
        for pen, label, area in ((roc, "AUC", roc_auc), (pr, "AP", average_precision)):
            values = ", ".join(f"{name} {area(curve):.2f}" for name, curve in moved.items())
            said.append(caption(pen, f"{label}: {values}"))
        return ". ".join(said) + "."

    measured = prevalence(next(iter(curves.values())).counts[0])
    shares = (0.001, 0.002, 0.005, 0.01, 0.02, 0.1, 0.2, 0.3, 0.5)
    share = steps("Prevalence", measured, shares, ".3f")
    return Explorer(figure, draw, "Prevalence moves the PR curves but not the ROC.", share=share)
