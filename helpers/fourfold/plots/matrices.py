"""Confusion matrices as pictures. The actual class is always in the rows."""

from collections.abc import Sequence
from typing import Any, Literal

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from fourfold.confusion import Counts, Matrix
from fourfold.display import COLOURS, LAYOUT, TEXT_ON, as_count, as_decimal
from fourfold.metrics import ratio
from fourfold.plots.style import axes_or_new, describe
from fourfold.plots.text import as_written

NAMES = ("negative", "positive")


def plot_counts(
    counts: Counts, ax: Axes | None = None, names: Sequence[Any] = NAMES, title: str = ""
) -> None:
    """The four outcomes. `names` are the negative class and then the positive one."""
    ax = axes_or_new(ax, 3.6, 3.0)
    outcome_cells(ax, names)
    write_counts(ax, counts)
    ax.set_title(title, **as_written([title]))
    describe(ax, f"A confusion matrix with {counts_in_words(counts)}.")


def plot_matrix(
    matrix: Matrix,
    ax: Axes | None = None,
    normalise: Literal["rows", "columns"] | None = None,
    title: str = "",
) -> None:
    """Any number of classes, as counts or as shares of each row or column."""
    if normalise not in (None, "rows", "columns"):
        raise ValueError(f'normalise is {normalise!r}. Use "rows", "columns" or None.')
    side = max(3.2, 1.2 + 0.42 * len(matrix.labels))
    ax = axes_or_new(ax, side + 0.3, side)
    values = matrix.table
    if normalise:
        values = ratio(values, values.sum(axis=1 if normalise == "rows" else 0, keepdims=True))
    darkest = 1 if normalise else max(values.max(), 1)
    ax.imshow(values, cmap="Greys", vmin=0, vmax=darkest, aspect="auto")
    for (row, column), value in np.ndenumerate(values):
        text = "–" if np.isnan(value) else as_decimal(value) if normalise else as_count(value)
        colour = "white" if value > 0.55 * darkest else "black"
        ax.text(column, row, text, color=colour, ha="center", va="center")
    label_matrix_axes(ax, matrix.labels)
    ax.set_title(title, **as_written([title]))
    shares = f", as shares of its {normalise}" if normalise else ""
    describe(
        ax,
        f"A confusion matrix of {len(matrix.labels)} classes{shares}. "
        f"{matrix.accuracy:.0%} of the cases are on the diagonal.",
    )


def outcome_cells(ax: Axes, names: Sequence[Any] = NAMES) -> None:
    """The empty table: four named, coloured cells."""
    for (row, column), outcome in np.ndenumerate(LAYOUT):
        corner = (column - 0.5, row - 0.5)
        ax.add_patch(Rectangle(corner, 1, 1, facecolor=COLOURS[outcome], edgecolor="white", lw=2))
        ax.text(column, row - 0.22, outcome, color=TEXT_ON[outcome], ha="center", va="center")
    label_matrix_axes(ax, names)


def write_counts(ax: Axes, counts: Counts) -> None:
    """The numbers in the cells of `outcome_cells`."""
    for (row, column), count in np.ndenumerate(counts.table):
        colour = TEXT_ON[LAYOUT[row][column]]
        ax.text(column, row + 0.18, as_count(count), color=colour, size="x-large", ha="center")


def label_matrix_axes(ax: Axes, labels: Sequence[Any]) -> None:
    names, end = [str(label) for label in labels], len(labels) - 0.5
    ax.set_xticks(range(len(names)), names, **as_written(names))
    ax.set_yticks(range(len(names)), names, **as_written(names))
    ax.set(xlim=(-0.5, end), ylim=(end, -0.5), xlabel="Predicted", ylabel="Actual")
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)


def counts_in_words(counts: Counts) -> str:
    return ", ".join(f"{name.upper()} {as_count(count)}" for name, count in vars(counts).items())
