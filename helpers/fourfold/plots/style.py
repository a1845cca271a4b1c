"""The look that all figures share, and their descriptions for readers who cannot see them."""

from typing import Any

import matplotlib.pyplot as plt
from cycler import cycler
from IPython import get_ipython
from IPython.core.pylabtools import print_figure
from matplotlib.axes import Axes
from matplotlib.figure import Figure

# Blue and orange are kept for the four outcomes, so lines use the rest of the palette.
INK, GREEN, PURPLE, GREY = "#222222", "#009E73", "#B8558F", "#777777"
LINE_COLOURS = (INK, GREEN, PURPLE, GREY)

STYLE: dict[Any, Any] = {
    "figure.dpi": 100,
    "figure.figsize": (4.6, 3.8),
    "figure.facecolor": "white",  # opaque, so that figures read the same in a dark theme
    "figure.constrained_layout.use": True,
    "font.size": 10,
    "axes.titlesize": 11,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.prop_cycle": cycler(color=LINE_COLOURS),
    "legend.frameon": False,
    "lines.linewidth": 2,
}


def use_course_style() -> None:
    """Give this notebook's figures the course's look, and alt text."""
    plt.switch_backend(plt.get_backend())  # the inline backend has settings of its own: load first
    plt.rcParams.update(STYLE)
    if shell := get_ipython():
        formatters = shell.display_formatter.formatters
        formatters["image/png"].for_type(Figure, _png_with_alt_text)


def panels(count: int, width: float = 4.0, height: float = 3.7) -> list[Axes]:
    """A figure with `count` axes side by side, each of this size in inches."""
    _, axes = plt.subplots(1, count, figsize=(width * count, height), squeeze=False)
    return list(axes[0])


def axes_or_new(ax: Axes | None, width: float = 4.6, height: float = 3.8) -> Axes:
    return ax or panels(1, width, height)[0]


def describe(ax: Axes, text: str) -> None:
    """Set what the figure's alt text says about these axes."""
    ax.set_label(text)


def alt_text(figure: Figure) -> str:
    return " ".join(filter(None, map(_description, figure.axes)))


def _description(ax: Axes) -> str:
    label = str(ax.get_label())
    if label:
        return "" if label == "<colorbar>" else label
    if not ax.get_xlabel():
        return ax.get_title()
    # A figure drawn by another library: say what its labels say.
    legend = ax.get_legend()
    lines = ": " + "; ".join(text.get_text() for text in legend.get_texts()) if legend else ""
    return f"A plot of {ax.get_ylabel()} against {ax.get_xlabel()}{lines}."


def _png_with_alt_text(figure: Figure) -> tuple[Any, dict[str, str]]:
    return print_figure(figure, "png", base64=True), {"alt": alt_text(figure)}
