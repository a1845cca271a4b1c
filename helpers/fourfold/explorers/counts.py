"""The four counts, each on a slider."""

import math
from collections.abc import Mapping

from fourfold.confusion import Counts
from fourfold.explorers.controls import slider
from fourfold.explorers.explorer import PHONE, Explorer, caption, explorer_axes
from fourfold.metrics import Metric
from fourfold.plots.matrices import counts_in_words, outcome_cells
from fourfold.plots.pen import Pen
from fourfold.plots.pictures import HEALTH, MOST_PER_CELL, draw_people
from fourfold.plots.shares import draw_shares, share_axes


def explore_counts(start: Counts, metrics: Mapping[str, Metric] | None = None) -> Explorer:
    """People in the table, over a bar for each of `metrics`."""
    if start.table.max() > MOST_PER_CELL:
        raise ValueError(f"The sliders go up to {MOST_PER_CELL}. Start from smaller counts.")
    if metrics:
        below = 0.75 * math.ceil(len(metrics) / 3)
        figure, axes = explorer_axes(1, 2, (PHONE, 4.1 + below), height_ratios=[3.2, below])
        share_axes(axes[1])
    else:
        figure, axes = explorer_axes(1, size=(5.6, 4.2))
    outcome_cells(axes[0], HEALTH)

    def draw(pens: list[Pen], **values: int) -> str:
        counts = Counts(**values)
        draw_people(pens[0], counts)
        flagged, wrong = counts.tp + counts.fp, counts.fp + counts.fn
        said = caption(pens[0], f"{counts.positives} ill, {flagged} flagged, {wrong} wrong results")
        if metrics:
            said += f"; {draw_shares(pens[1], metrics, counts)}"
        return f"{counts_in_words(counts)}; {said}."

    sliders = {
        name: slider(name.upper(), getattr(start, name), 0, MOST_PER_CELL, 1)
        for name in ("tn", "fp", "fn", "tp")
    }
    return Explorer(figure, draw, "Four sliders set the people in each cell.", **sliders)
