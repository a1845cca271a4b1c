"""A pen that draws like matplotlib's Axes, but into SVG, in a moment and with numpy alone.

It has only a few of the Axes' methods and options, and raises on any other. So a function that
draws with a pen can be handed real Axes instead, and gives the same picture. A mark's
`gid` becomes its class: one named for an outcome is dimmed when a metric ignores that outcome.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from html import escape
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from fourfold._base.columns import Array
from fourfold.plots.theme import in_theme

SIZES = {"small": 0.833, "medium": 1, "large": 1.2, "x-large": 1.44}
ANCHORS = {"left": "start", "center": "middle", "right": "end"}
# How far the first baseline lies below y, in ems: for one line, and less for each further line.
DROPS = {"top": (0.76, 0), "center": (0.28, 0.6), "center_baseline": (0.38, 0.6)}
DROPS |= {"baseline": (0, 1.2), "bottom": (-0.21, 1.2)}
DASHES = {"-": (), "--": (3.7, 1.6), "-.": (6.4, 1.6, 1, 1.6), ":": (1, 1.65), "o": ()}
CAPS = {"projecting": "square", "butt": "butt", "round": "round"}
WEIGHTS = {"normal": "", "bold": ' font-weight="700"'}

Box = tuple[float, float, float, float]  # x, y, width and height, in points from the top left


@dataclass(frozen=True)
class Panel:
    """Where one Axes lies in its figure, and the figure's style."""

    box: Box  # with its labels
    area: Box  # inside its limits
    xlim: tuple[float, float]
    ylim: tuple[float, float]
    font_size: float = 10
    line_width: float = 2


class Pen:
    transAxes = "axes"
    has_caption = False

    def __init__(self, panel: Panel) -> None:
        self.panel = panel
        self._marks: list[tuple[float, str]] = []

    def svg(self) -> str:
        """All that has been drawn, for an <svg> element whose units are the figure's points."""
        return "".join(mark for _, mark in sorted(self._marks, key=lambda mark: mark[0]))

    def get_xlim(self) -> tuple[float, float]:
        return self.panel.xlim

    def get_ylim(self) -> tuple[float, float]:
        return self.panel.ylim

    def plot(
        self,
        x: ArrayLike,
        y: ArrayLike,
        style: str = "-",
        /,
        *,
        color: str,
        lw: float | None = None,
        ls: str = "-",
        marker: Array | None = None,
        ms: float = 6,
        mec: str | None = None,
        mew: float = 1,
        alpha: float = 1,
        drawstyle: str = "default",
        solid_capstyle: str = "projecting",
        clip_on: bool = True,
        zorder: float = 2,
        gid: str = "",
    ) -> None:
        """A line with gaps at NaN; dots if `style` is "o"; or with ls="", the outline `marker`."""
        points, width = self.place(x, y), self.panel.line_width if lw is None else lw
        dashes = " ".join(f"{part * width:g}" for part in _known(style, DASHES))
        if _known((ls, marker is None), {("-", True): style == "o", ("", False): True}):
            paint = _paint(color, mec or color, mew, alpha, gid)
            return self._stamp(points, ms, marker, paint, clip_on, zorder)
        if _known(drawstyle, {"default": False, "steps-pre": True}):
            twice = np.repeat(points, 2, axis=0)
            points = np.column_stack([twice[:-1, 0], twice[1:, 1]])
        ends = f'stroke-linecap="{_known(solid_capstyle, CAPS)}"'
        ends = f'stroke-dasharray="{dashes}"' if dashes else ends
        line = f'<path d="{_path(points)}" {_paint("none", color, width, alpha, gid)} {ends}/>'
        return self._add(line, clip_on, zorder)

    def axvline(self, x: float, *, color: str, lw: float) -> None:
        self.plot([x, x], self.panel.ylim, color=color, lw=lw)

    def vlines(self, x: Array, low: Array, high: Array, *, color: Any, lw: Any) -> None:
        """Upright lines. `color` and `lw` may be given for each."""
        ends = np.hstack([self.place(x, low), self.place(x, high)])
        paints = (_paint("none", ink, width, 1) for _, ink, width in np.broadcast(x, color, lw))
        lines = map('<path d="M{0[0]:.1f} {0[1]:.1f}V{0[3]:.1f}" {1}/>'.format, ends, paints)
        self._add("".join(lines), True, 2)

    def scatter(
        self, x: Array, y: Array, s: Array, *, color: str, clip_on: bool = True, zorder: float = 1
    ) -> None:
        """Dots of several sizes. `s` is the square of each one's width."""
        paint = _paint(color, color, 1, 1)
        self._stamp(self.place(x, y), np.sqrt(s), None, paint, clip_on, zorder)

    def fill(
        self, x: ArrayLike, y: ArrayLike, *, color: str, lw: float, alpha: float = 1, gid: str = ""
    ) -> None:
        outline = _path(self.place(x, y))
        self._add(f'<path d="{outline}" {_paint(color, color, lw, alpha, gid)}/>', True, 1)

    def fill_between(self, x: Array, y1: Array, y2: ArrayLike = 0, **look: Any) -> None:
        self.fill(np.r_[x, x[::-1]], np.r_[y1, np.broadcast_to(y2, len(x))[::-1]], **look)

    def text(
        self,
        x: float,
        y: float,
        text: str,
        *,
        color: str = "black",
        size: str = "medium",
        weight: str = "normal",
        ha: str = "left",
        va: str = "baseline",
        transform: Any = None,
        backgroundcolor: str = "none",
        gid: str = "",
    ) -> None:
        """`text` as it is written, never as markup or mathematics."""
        ((x, y),) = self.place(x, y, _known(transform, {None: False, self.transAxes: True}))
        em, (drop, rise) = self.panel.font_size * _known(size, SIZES), _known(va, DROPS)
        look = f'font-size="{em:g}" text-anchor="{_known(ha, ANCHORS)}" paint-order="stroke"'
        look += f" {_paint(color, backgroundcolor, 6, 1, gid)}{_known(weight, WEIGHTS)}"
        for number, line in enumerate(text.split("\n") if np.isfinite(x + y) else []):
            baseline = y + em * (drop - rise * text.count("\n") + 1.2 * number)
            self._add(
                f'<text x="{x:.1f}" y="{baseline:.1f}" {look}>{escape(line)}</text>', False, 3
            )

    def annotate(self, text: str, xy: Any, xytext: Any, *, textcoords: str, **look: Any) -> None:
        _known(textcoords, {"offset points": None})
        x, y = np.add(xy, np.multiply(xytext, per_point(self)))
        self.text(x, y, text, **look)

    def place(self, x: ArrayLike, y: ArrayLike, as_shares: bool = False) -> Array:
        """Where these lie, in the figure's points."""
        points = np.column_stack([x, y]).astype(float)
        if not as_shares:
            low, high = np.transpose([self.panel.xlim, self.panel.ylim])
            points = (points - low) / (high - low)
        left, top, width, height = self.panel.area
        return points * (width, -height) + (left, top + height)

    def _stamp(
        self, points: Array, widths: Any, marker: Array | None, paint: str, clip: bool, z: float
    ) -> None:
        stamps = np.column_stack([points, np.broadcast_to(widths, len(points)) / 2])
        shape = None if marker is None else marker / np.abs(marker).max() * (1, -1)
        shapes = (
            f'<circle cx="{x:.1f}" cy="{y:.1f}" r="{radius:.3g}"/>'
            if shape is None
            else f'<path d="{_path(shape * radius + (x, y))}"/>'
            for x, y, radius in stamps[np.isfinite(stamps).all(axis=1)].tolist()
        )
        self._add(f"<g {paint}>{''.join(shapes)}</g>", clip, z)

    def _add(self, mark: str, clip: bool, zorder: float) -> None:
        if clip:  # an inner <svg> hides what leaves it, and unlike a clip path it needs no id
            window = 'x="{0}" y="{1}" width="{2}" height="{3}" viewBox="{0} {1} {2} {3}"'
            mark = f'<svg {window.format(*self.panel.area)} overflow="hidden">{mark}</svg>'
        self._marks.append((zorder, mark))


def per_point(ax: Any) -> tuple[float, float]:
    """How far one point to the right, and one point up, go on a pen's or real Axes' scales.

    It varies a little with the fonts, so use it to choose a size, never to place a mark.
    """
    width, height = ax.panel.area[2:] if isinstance(ax, Pen) else ax.bbox.size * 72 / ax.figure.dpi
    (left, right), (bottom, top) = ax.get_xlim(), ax.get_ylim()
    return (right - left) / width, (top - bottom) / height


def _path(points: Array) -> str:
    points = points.round(1)
    finite = np.isfinite(points.sum(axis=1))
    moved = np.r_[True, (points[1:] != points[:-1]).any(axis=1)][: len(points)]
    joined = np.r_[False, finite[:-1]][: len(points)]
    steps = zip(joined[finite & moved].tolist(), points[finite & moved].tolist(), strict=True)
    return "".join(f"{'L' if join else 'M'}{x:g} {y:g}" for join, (x, y) in steps)


def _paint(fill: str, stroke: str, width: float, alpha: float, gid: str = "") -> str:
    for colour in (fill, stroke):
        if not re.fullmatch(r"#[0-9A-Fa-f]{6}([0-9A-Fa-f]{2})?|white|black|none", colour):
            raise ValueError(f"The pen does not know the colour {colour!r}. Write it as #RRGGBB.")
    paint = f"fill:{in_theme(fill)};stroke:{in_theme(stroke)};stroke-width:{width:g}"
    paint += "" if alpha == 1 else f";fill-opacity:{alpha:g};stroke-opacity:{alpha:g}"
    return f'style="{paint}"' + (f' class="{escape(gid)}"' if gid else "")


def _known(option: Any, meanings: Mapping[Any, Any]) -> Any:
    if option not in meanings:
        raise ValueError(f"The pen does not know {option!r}. Use one of {list(meanings)}.")
    return meanings[option]
