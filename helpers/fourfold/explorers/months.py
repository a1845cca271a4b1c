"""One model and one threshold, followed from month to month."""

from collections.abc import Mapping
from itertools import groupby
from statistics import mean

from fourfold.confusion import Counts
from fourfold.explorers.controls import Control
from fourfold.explorers.explorer import Explorer, draggable, explorer_axes
from fourfold.metrics import false_positive_rate, precision, prevalence, recall, selection_rate
from fourfold.plots.curves import LINE_STYLES
from fourfold.plots.pen import Pen
from fourfold.plots.scores import draw_threshold, threshold_axes
from fourfold.plots.shares import draw_shares, share_axes
from fourfold.plots.style import QUIET, RULE, chart_axes

LINES = {
    "recall": recall,
    "FPR": false_positive_rate,
    "precision": precision,
    "prevalence": prevalence,
}
SHARES = LINES | {"selection rate": selection_rate}


def explore_months(months: Mapping[str, Counts]) -> Explorer:
    """A few metrics over time, and the counts that make them up in one month."""
    names, tables, places = list(months), list(months.values()), range(1, len(months) + 1)
    figure, (chart, bars) = explorer_axes(2, size=(8.0, 4.0), width_ratios=[1.6, 1])
    for (name, metric), (colour, dashes) in zip(LINES.items(), LINE_STYLES, strict=False):
        chart.plot(places, list(map(metric, tables)), dashes, color=colour, label=name)
    for is_empty, run in groupby(places, lambda place: not tables[place - 1].total):
        if is_empty and (gap := list(run)):
            chart.axvspan(gap[0] - 0.5, gap[-1] + 0.5, color=RULE, lw=0)
            chart.text(
                mean(gap), 0.5, "no cases", color=QUIET, rotation=90, ha="center", va="center"
            )
    chart_axes(chart, "Month", "Share", xlim=(0.5, len(months) + 0.5))
    chart.set_xticks(places[::4], names[::4])
    chart.legend(loc="lower right", ncols=2)
    threshold_axes(chart)
    draggable(chart, "month", lambda _: (places, None))
    share_axes(bars)

    def draw(pens: list[Pen], month: str) -> str:
        chart, bars = pens
        place, counts = names.index(month) + 1, months[month]
        draw_threshold(chart, place, f"‹ {month} ›")
        for metric, (colour, _) in zip(LINES.values(), LINE_STYLES, strict=False):
            chart.plot(place, metric(counts), "o", ms=9, color=colour, mec="white")
        return f"{month}: {draw_shares(bars, SHARES, counts)}."

    month = Control("Month", names, names[0])
    return Explorer(figure, draw, "A slider moves through a model's months.", month=month)
