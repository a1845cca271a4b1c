"""One tag's threshold, and what it does to the averages over all the tags."""

from collections.abc import Mapping

import numpy as np

from fourfold.averaging import macro, micro
from fourfold.confusion import Counts
from fourfold.curves import Curve
from fourfold.explorers.controls import menu, steps
from fourfold.explorers.explorer import Explorer, caption, draggable, explorer_axes
from fourfold.metrics import accuracy, f1
from fourfold.plots.bars import Bar, bar_axes, draw_bars, pooled
from fourfold.plots.curves import mark_point
from fourfold.plots.pen import Pen
from fourfold.plots.style import GREY, INK, PURPLE, TINT, chart_axes, draw_box

AVERAGES = ["micro F1", "macro F1", "per-label accuracy"]
POINTER = np.array([(0, 1), (0.9, -0.6), (-0.9, -0.6), (0, 1)])


def explore_tag_threshold(curves: Mapping[str, Curve], start: float = 0.5) -> Explorer:
    """`curves` has one curve of probabilities for each tag. The other tags stay at `start`."""
    tags = list(curves)
    rows = [*tags, *AVERAGES]
    figure, (chart, bars) = explorer_axes(2, size=(8.0, max(3.2, 0.5 + 0.29 * len(rows))))
    chart_axes(chart, "Its threshold", "Its F1")
    draggable(chart, "threshold")
    bar_axes(bars, rows, "F1 of each tag, and the averages")
    bars.axhline(len(tags) - 0.5, color=GREY, lw=0.6)
    bars.set_title("▲ marks where each started", size="medium")
    control = steps("Its threshold", start, [step / 50 for step in range(1, 50)], ".2f")
    stops = list(control.values)
    tables = np.array([curve.at_each(stops).table for curve in curves.values()])

    lines = {tag: f1(curve.at_each(stops)) for tag, curve in curves.items()}

    def counts_at(places: list[int]) -> Counts:
        (tn, fp), (fn, tp) = np.moveaxis(tables[range(len(tags)), :, :, places], 0, -1)
        return Counts(tp=tp, fp=fp, tn=tn, fn=fn)

    first = counts_at([control.position] * len(tags))
    started = np.r_[f1(first), micro(f1, first), macro(f1, first), micro(accuracy, first)]

    def draw(pens: list[Pen], tag: str, threshold: float) -> str:
        (chart, bars), row = pens, tags.index(tag)
        counts = counts_at([stops.index(threshold if name == tag else start) for name in tags])
        draw_box(bars, (0, 1.3), (row - 0.5, row + 0.55), PURPLE, alpha=2 * TINT)
        shares: list[Bar] = [(f1, counts[index]) for index in range(len(tags))]
        said = draw_bars(
            bars, rows, [*shares, pooled(f1, counts), macro(f1, counts), pooled(accuracy, counts)]
        )
        bars.plot(started, np.arange(len(rows)) + 0.42, ls="", marker=POINTER, ms=6, color=INK)
        chart.plot(stops, lines[tag], color=INK)
        chart.plot(start, started[row] - 0.03, ls="", marker=POINTER, ms=9, color=INK)
        mark_point(chart, threshold, f1(counts[row]), grip=True)
        change = f"{tag}: F1 {f1(counts[row]):.2f}, from {started[row]:.2f} at {start:g}"
        return f"{caption(chart, change)}. {said}."

    return Explorer(
        figure,
        draw,
        "A slider sets one tag's threshold; bars show each tag's F1 and the averages.",
        tag=menu("Tag", tags),
        threshold=control,
    )
