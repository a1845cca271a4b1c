"""A threshold to move, and the two costs to type, on anyone's scores."""

from functools import lru_cache, partial
from typing import Any

import ipywidgets as widgets
import numpy as np
from scipy.optimize import isotonic_regression

from fourfold._base.display import short_threshold
from fourfold.costs import best_threshold, total_cost
from fourfold.curves import Curve
from fourfold.explorers.controls import steps
from fourfold.explorers.explorer import Explorer, caption, explorer_axes
from fourfold.explorers.threshold import matrix_view, metrics_view, scores_view, threshold_slider
from fourfold.explorers.widgets import control_look
from fourfold.plots.curves import mark_point
from fourfold.plots.pen import Pen
from fourfold.plots.style import INK
from fourfold.plots.text import shortened
from fourfold.report.choices import PROBABILITY

COSTS = {"fn_cost": "A miss costs", "fp_cost": "A false alarm costs"}
DEAREST = 4  # thresholds that cost many times the cheapest would flatten the rest of the line
NOTE: dict[str, Any] = {"ha": "center", "va": "top", "size": "small"}


def explore_own_costs(report: Any, model: str) -> Explorer:
    """What is set here is chosen for the report, and so for the page that it saves."""
    ranking, start = report.study.rankings[model], report.threshold(model)
    curve, names = ranking.curve, shortened(report.study.sides, 36)
    figure, (*axes, cost_ax) = explorer_axes(2, 2, size=(8.0, 5.6))
    views = (scores_view, matrix_view, metrics_view)
    movers = [view(ax, curve, names) for view, ax in zip(views, axes, strict=True)]
    is_probability = report.study.spans[model] == PROBABILITY
    even = threshold_slider(curve, 0.5 if start is None and is_probability else start)
    cuts = [x for x in (*even.values, *_ever_cheapest(curve)) if x <= 1 or not is_probability]
    slider = steps("Threshold", even.start, cuts, ".15g")
    # Only these thresholds are drawn, so a frame takes no longer for a million rows.
    stops = np.array(slider.values)
    stepped = curve.at_each(stops)
    cost_ax.set(xlim=stops[[0, -1]], ylim=(0, 1.25 * DEAREST), xlabel="Threshold")
    cost_ax.set(ylabel="Cost ÷ cheapest cost", yticks=range(DEAREST + 1))
    cheapest = lru_cache(maxsize=1)(partial(best_threshold, curve))

    def draw(pens: list[Pen], threshold: float, **prices: float) -> str:
        *panels, pen = pens
        counts = curve.at(threshold)
        said = [move(panel, threshold, counts) for move, panel in zip(movers, panels, strict=True)]
        if not any(prices.values()):
            return caption(pen, "Give one of the mistakes a cost")
        line, cost = total_cost(stepped, **prices), total_cost(counts, **prices)
        best = cheapest(**prices)
        unit = best.cost or max(prices.values())
        pen.plot(stops, line / unit, color=INK)
        if cost / unit <= pen.get_ylim()[1]:
            mark_point(pen, threshold, cost / unit)
        said.append(caption(pen, f"Total cost: {cost:,.10g}"))
        note = f"Cheapest on these rows: {best.cost:,.10g}\n({best.rule})"
        pen.text(0.5, 0.97, note, transform=pen.transAxes, backgroundcolor="#FFFFFFCC", **NOTE)
        return "; ".join(said) + "."

    boxes = {name: _cost_box(name, getattr(report.choices, name)) for name in COSTS}
    description = "A threshold moves the histogram, matrix, metrics and total cost together."
    explorer = Explorer(figure, draw, description, threshold=slider, **boxes)
    _share_choices(explorer, report, model)
    return explorer


def _ever_cheapest(curve: Curve) -> list[float]:
    """The corners of the ROC curve's convex hull: whatever the costs, one is the cheapest."""
    positives, rows = np.diff(curve.counts.tp), np.diff(curve.counts.tp + curve.counts.fp)
    rows = np.maximum(rows, np.finfo(float).tiny)  # a row may have no weight
    corners = isotonic_regression(positives / rows, weights=rows, increasing=False).blocks[1:-1]
    return [float(short_threshold(*curve.thresholds[at : at + 2].tolist())) for at in corners]


def _share_choices(explorer: Explorer, report: Any, model: str) -> None:
    controls, slider = explorer.controls, explorer.scene.controls["threshold"]
    before, following = report.choices, False

    def choose_threshold(change: Any) -> None:
        if following:
            return
        if change.new != slider.start:
            report.choose(threshold={model: change.new})
        elif before.floor:  # back at its start, the move is undone
            report.choose(**before.floor)
        else:
            report.choose(threshold={model: before.thresholds.get(model)})

    def choose_costs(change: Any) -> None:
        prices = {name: controls[name].value for name in COSTS}
        if not following and any(prices.values()):
            report.choose(**prices)

    def follow() -> None:
        nonlocal following
        following = True
        for name in COSTS:
            controls[name].value = getattr(report.choices, name)
        if report.threshold(model) in slider.values:
            controls["threshold"].value = report.threshold(model)
        following = False

    controls["threshold"].observe(choose_threshold, "value")
    for name in COSTS:
        controls[name].observe(choose_costs, "value")
    report.watchers.append(follow)


def _cost_box(name: str, value: float) -> Any:
    look = control_look() | {"layout": widgets.Layout(width="220px")}
    return widgets.BoundedFloatText(value, description=COSTS[name], max=max(1e12, value), **look)
