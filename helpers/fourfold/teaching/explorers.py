"""Explorers for a lecture, where a picture is built up while the room watches."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from fourfold._base.display import as_decimal
from fourfold._base.labels import positives_and_scores
from fourfold._base.settings import as_cut
from fourfold.confusion import Counts
from fourfold.curves import Curve, sweep
from fourfold.explorers.controls import slider
from fourfold.explorers.explorer import Explorer, caption, draggable, explorer_axes
from fourfold.explorers.threshold import in_words
from fourfold.metrics import false_positive_rate, precision, recall
from fourfold.plots.curves import draw_pr, draw_roc, mark_point, pr_axes, roc_axes
from fourfold.plots.matrices import NAMES, counts_in_words, outcome_cells, write_counts
from fourfold.plots.pen import Pen
from fourfold.plots.scores import case_axes, draw_cases, draw_quarters, draw_threshold

CAPTIONS = {
    "matrix": {"precision": precision, "recall": recall},
    "pr": {"precision": precision, "recall": recall},
    "roc": {"FPR": false_positive_rate, "TPR": recall},
}
PLANES = {"pr": (recall, precision), "roc": (false_positive_rate, recall)}


def explore_sweep(
    y_true: ArrayLike,
    scores: ArrayLike,
    view: Literal["matrix", "pr", "roc"],
    start: float = 1.0,
    names: Sequence[Any] = NAMES,
) -> Explorer:
    """A few cases scored in tenths, beside their matrix or their curve as far as the threshold."""
    if view not in CAPTIONS:
        raise ValueError(f"view is {view!r}. Give one of {list(CAPTIONS)}.")
    actual, values = positives_and_scores(y_true, scores, None)
    if values.min() < 0 or values.max() >= 1:
        raise ValueError("The slider runs from 0 to 1. Give scores from 0 to below 1.")
    curve = sweep(actual, values)
    figure, (cases, result) = explorer_axes(2, width_ratios=[1.5, 1])
    case_axes(cases, names, 0.05, 0.95)
    draggable(cases, "threshold", lambda stops: (stops - 0.05, None))
    if view == "matrix":
        outcome_cells(result, names)
    else:
        (pr_axes if view == "pr" else roc_axes)(result)
        x, y = PLANES[view]
        draggable(result, "threshold", lambda at: (x(curve.at_each(at)), y(curve.at_each(at))))

    def draw(pens: list[Pen], threshold: float) -> str:
        cases, result = pens
        counts = curve.at(threshold)
        # Just left of the threshold, because a score equal to it is flagged.
        draw_quarters(cases, threshold - 0.05, 0.5)
        draw_cases(cases, actual, values, threshold, size=19)
        draw_threshold(cases, threshold - 0.05, f"‹ {threshold:.1f} ›")
        if view == "matrix":
            write_counts(result, counts)
        else:
            _draw_so_far(result, curve, threshold, view)
        return f"{counts_in_words(counts)}; {caption(result, in_words(CAPTIONS[view], counts))}."

    threshold = slider("Threshold", start, 0.1, 1, 0.1, ".1f")
    description = f"A threshold slider moves over {len(values)} cases, beside the {view} view."
    return Explorer(figure, draw, description, threshold=threshold)


def _draw_so_far(pen: Pen, curve: Curve, threshold: float, view: str) -> None:
    passed = curve.thresholds >= as_cut(threshold, curve.thresholds)
    so_far = Curve(curve.thresholds[passed], curve.counts[passed])
    draw, (x, y) = draw_pr if view == "pr" else draw_roc, PLANES[view]
    if passed.sum() > 1:
        draw(pen, so_far)
    mark_point(pen, x(curve.at(threshold)), y(curve.at(threshold)), grip=True)


def reaching(curve: Curve, needed: float) -> Counts:
    """The counts at the highest threshold whose recall is at least `needed`."""
    return curve.counts[np.argmax(recall(curve.counts) >= needed)]


def explore_needed_recall(curves: Mapping[str, Curve], names: Sequence[Any] = NAMES) -> Explorer:
    """Each model's matrix, at the threshold where it finds the share that the slider asks for."""
    figure, axes = explorer_axes(len(curves), size=(3.2 * len(curves), 3.2))
    for ax in axes:
        outcome_cells(ax, names)

    def draw(pens: list[Pen], needed: float) -> str:
        said = []
        for pen, (name, curve) in zip(pens, curves.items(), strict=True):
            counts = reaching(curve, needed)
            title = caption(pen, f"{name}: precision {as_decimal(precision(counts))}")
            said.append(f"{title}, with {write_counts(pen, counts)}.")
        return " ".join(said)

    needed = slider("Recall needed", 0.9, 0.5, 0.95, 0.05)
    description = "A slider sets the recall that is needed, and each model's matrix follows."
    return Explorer(figure, draw, description, needed=needed)
