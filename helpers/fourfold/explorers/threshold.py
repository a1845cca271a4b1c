"""One threshold, moving across several views of the same scores."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from matplotlib.axes import Axes

from fourfold._base.display import as_count, as_decimal
from fourfold.confusion import Counts
from fourfold.curves import Curve
from fourfold.explorers.controls import Control, slider
from fourfold.explorers.explorer import PHONE, Explorer, caption, draggable, explorer_axes
from fourfold.metrics import Metric, accuracy, f1, false_positive_rate, precision, recall
from fourfold.plots.curves import mark_point, plot_pr, plot_roc
from fourfold.plots.histogram import Histogram
from fourfold.plots.matrices import NAMES, outcome_cells, write_counts
from fourfold.plots.pen import Pen
from fourfold.plots.scores import draw_histogram, draw_threshold, histogram_axes
from fourfold.plots.shares import draw_shares, share_axes

# A view draws its still part, and returns the function that draws and announces the rest.
Mover = Callable[[Pen, float, Counts], str]
View = Callable[[Axes, Curve, Sequence[Any]], Mover]

METRICS = {"accuracy": accuracy, "precision": precision, "recall": recall, "F1": f1}


def scores_view(ax: Axes, curve: Curve, names: Sequence[Any]) -> Mover:
    histogram = Histogram.of(curve)
    histogram_axes(ax, histogram, names)
    draggable(ax, "threshold")

    def move(pen: Pen, threshold: float, counts: Counts) -> str:
        draw_histogram(pen, histogram, threshold, counts)
        draw_threshold(pen, threshold, f"‹ {threshold:g} ›")
        return f"{as_count(counts.tp + counts.fp)} flagged"

    return move


def matrix_view(ax: Axes, curve: Curve, names: Sequence[Any]) -> Mover:
    outcome_cells(ax, names)
    return lambda pen, _, counts: write_counts(pen, counts)


def metrics_view(ax: Axes, curve: Curve, names: Sequence[Any]) -> Mover:
    share_axes(ax)
    return lambda pen, _, counts: draw_shares(pen, METRICS, counts)


def roc_view(ax: Axes, curve: Curve, names: Sequence[Any]) -> Mover:
    plot_roc(curve, ax)
    return _moving_dot(ax, curve, {"FPR": false_positive_rate, "TPR": recall})


def pr_view(ax: Axes, curve: Curve, names: Sequence[Any]) -> Mover:
    plot_pr(curve, ax)
    return _moving_dot(ax, curve, {"recall": recall, "precision": precision})


def _moving_dot(ax: Axes, curve: Curve, coordinates: dict[str, Metric]) -> Mover:
    x, y = coordinates.values()
    draggable(ax, "threshold", lambda stops: (x(curve.at_each(stops)), y(curve.at_each(stops))))

    def move(pen: Pen, _: float, counts: Counts) -> str:
        mark_point(pen, x(counts), y(counts), grip=True)
        return caption(pen, in_words(coordinates, counts))

    return move


def in_words(metrics: Mapping[str, Metric], counts: Counts) -> str:
    return ", ".join(f"{name} {as_decimal(metric(counts))}" for name, metric in metrics.items())


VIEWS: dict[str, View] = {
    "scores": scores_view,
    "matrix": matrix_view,
    "metrics": metrics_view,
    "roc": roc_view,
    "pr": pr_view,
}


def explore_threshold(
    curve: Curve,
    start: float | None = None,
    names: Sequence[Any] = NAMES,
    views: Sequence[str] = ("scores", "matrix", "metrics"),
) -> Explorer:
    """A threshold slider over `views`: any of scores, matrix, metrics, roc and pr."""
    if not views or not set(views) <= set(VIEWS):
        raise ValueError(f"views is {views!r}. Give a list of some of {list(VIEWS)}.")
    if len(views) == 4:
        figure, axes = explorer_axes(2, 2, size=(PHONE, 5.6))
    else:
        widths = [{"scores": 1.5, "metrics": 0.9}.get(view, 1) for view in views]
        width = min(9.0, max(PHONE, 3.2 * sum(widths))) if len(views) > 1 else 4.4
        size = width, 3.6 if "metrics" in views else 3.2
        figure, axes = explorer_axes(len(views), size=size, width_ratios=widths)
    movers = [VIEWS[view](ax, curve, names) for view, ax in zip(views, axes, strict=True)]

    def draw(pens: list[Pen], threshold: float) -> str:
        counts = curve.at(threshold)
        said = (move(pen, threshold, counts) for move, pen in zip(movers, pens, strict=True))
        return "; ".join(said) + "."

    description = f"A threshold slider moves these views: {', '.join(views)}."
    return Explorer(figure, draw, description, threshold=threshold_slider(curve, start))


def threshold_slider(curve: Curve, start: float | None = None) -> Control:
    """Round steps from "flag everybody" at the left end to "flag nobody" at the right."""
    low, high = curve.thresholds[[-1, 1]]
    exponent = math.floor(math.log10(((high - low) or abs(high) or 1) / 40))
    step = 10.0**exponent
    first = math.floor(low / step)
    last = math.floor(_tidy(high / step)) + 1
    value = (first + last) // 2 * step if start is None else start
    ends = _tidy(first * step), _tidy(last * step)
    return slider("Threshold", _tidy(value), *ends, _tidy(step), f".{max(0, -exponent)}f")


def _tidy(value: float) -> float:
    """0.30000000000000004 as 0.3."""
    return float(f"{value:.14g}")
