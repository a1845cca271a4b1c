"""The mechanism behind every explorer: controls, and a picture that follows them.

matplotlib takes too long to follow a slider. So it draws only the parts that stay still, once,
and each frame is a little SVG, made by a pen and laid over them.
"""

import io
import json
from base64 import b64encode
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from html import escape
from itertools import groupby
from typing import Any
from weakref import WeakKeyDictionary

import ipywidgets as widgets
import matplotlib
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.transforms import Bbox

from fourfold._base.columns import Array
from fourfold.explorers.controls import Control
from fourfold.explorers.scene import Scene
from fourfold.explorers.widgets import WIDGET_VIEW, Picture, control_widget, stand_in, with_readout
from fourfold.plots.pen import Box, Panel, Pen
from fourfold.plots.text import as_written
from fourfold.plots.theme import inline_svg

PHONE = 6.4  # inches: the widest row of panels whose text is 10 pixels high on a phone
# An explorer may be made under one style and shown under another.
KEPT_STYLE: Any = ("font.family", "font.size", "text.color", "text.hinting", "lines.linewidth")

# From a control's values to where each lies on a chart. None is a direction that does not matter.
Places = Callable[[Array], tuple[Any, Any]]
_DRAGS: WeakKeyDictionary[Axes, dict[str, Places]] = WeakKeyDictionary()


class Explorer:
    """Show `figure` under `controls`. On each change, `draw(pens, **values)` adds the moving parts.

    `draw` gets a pen for each of the figure's axes, and returns a sentence with the numbers that it
    drew. A control is a `Control`, or any widget with a value if a notebook is its only home.
    """

    def __init__(
        self, figure: Figure, draw: Callable[..., str], description: str, **controls: Any
    ) -> None:
        self.figure, self.description = figure, description
        self._style: Any = {name: matplotlib.rcParams[name] for name in KEPT_STYLE}
        plain = {name: c for name, c in controls.items() if isinstance(c, Control)}
        self.scene = Scene(draw, [], plain)
        self.controls = controls | {name: control_widget(c) for name, c in plain.items()}
        for control in self.controls.values():
            control.observe(self.repaint, "value")
        sliders = {name: c for name, c in plain.items() if c.kind == "slider"}
        shown = self.controls | {n: with_readout(self.controls[n], c) for n, c in sliders.items()}
        self.row = widgets.HBox(list(shown.values()), layout={"flex_flow": "row wrap"})
        self.picture = Picture()
        self.picture.on_msg(self._answer)
        self._last_moved: Any = next(iter(self.controls.values()), None)
        self.widget = widgets.VBox([self.row, self.picture])
        self._make_room_for_captions()
        self.lay_out()

    def _make_room_for_captions(self) -> None:
        """The layout must allow for them, so the first frame is tried out before there is one."""
        box = (0, 0, 300, 300)
        pens = {ax: Pen(Panel(box, box, ax.get_xlim(), ax.get_ylim())) for ax in self.figure.axes}
        self.scene.draw(list(pens.values()), **self._values())
        for ax in (ax for ax, pen in pens.items() if pen.has_caption and not ax.get_title()):
            ax.set_title(" ")

    def lay_out(self) -> None:
        """Arrange the figure at its present size, and fix it so for the frames to come."""
        _keep_as_written(self.figure.findobj(Text))
        self.figure.draw_without_rendering()
        self.figure.set_layout_engine("none")
        self.scene.panels[:] = [_panel(ax) for ax in self.figure.axes]
        self.repaint()
        self.picture.html = self.html()

    def repaint(self, change: Any = None) -> None:
        self._last_moved = change.owner if change else self._last_moved
        self.picture.frame = self.scene.frame(**self._values())._asdict()

    def html(self) -> str:
        """The picture as it is now, for static/picture.js to move."""
        panels, sentence = self.scene.frame(**self._values())
        cells = zip(self.figure.axes, self.scene.panels, panels, strict=True)
        rows = groupby(cells, key=lambda cell: cell[1].box[1])
        inside = "".join(f"<div>{''.join(self._cell(*c) for c in row)}</div>" for _, row in rows)
        return (
            f'<div class="fourfold-picture" role="img" aria-label="{escape(sentence)}" '
            f'translate="no" style="--scale: {self.figure.dpi / 72:.3f}">{inside}</div>'
        )

    @contextmanager
    def frame(self) -> Iterator[Figure]:
        """The whole figure as it looks now, to save or inspect: `draw` gets its axes as pens."""
        still = self._artists()
        try:
            with matplotlib.rc_context(self._style):
                self.scene.draw(self.figure.axes, **self._values())
                _keep_as_written([new for new in self._artists() - still if isinstance(new, Text)])
                yield self.figure
        finally:
            for artist in self._artists() - still:
                artist.remove()

    def _cell(self, ax: Axes, panel: Panel, moving: str) -> str:
        """One panel: what stays still, what moves over it, and where each control can be put."""
        x, y, width, height = panel.box
        corner = x, self.figure.get_figheight() * 72 - y - height
        crop = Bbox.from_bounds(*np.divide([*corner, width, height], 72))
        for other in self.figure.axes:
            other.set_visible(other is ax)
        still = inline_svg(self.figure, f"{self.description}{panel}", bbox_inches=crop)
        for other in self.figure.axes:
            other.set_visible(True)
        drags = [self._drag(panel, *drag) for drag in _DRAGS.get(ax, {}).items()]
        return (
            f'<div style="--width: {width}" data-drags="{escape(json.dumps(drags))}">{still}'
            f'<svg class="moving" viewBox="{x} {y} {width} {height}">{moving}</svg></div>'
        )

    def _drag(self, panel: Panel, name: str, places: Places) -> dict[str, Any]:
        if name not in self.scene.controls:
            raise ValueError(f"{name!r} is draggable, but is not a slider of this explorer.")
        x, y = places(np.array(self.scene.controls[name].values))
        points = Pen(panel).place(y if x is None else x, x if y is None else y)
        across, down = np.nan_to_num(points, nan=1e6).round(1).T.tolist()  # undefined is far away
        return {"name": name, "x": None if x is None else across, "y": None if y is None else down}

    def _answer(self, _: object, moves: dict[str, int], buffers: object) -> None:
        """The picture has been dragged to these positions, or with none, is at rest."""
        self.picture.send([] if moves else list(self._ahead()))
        for name, position in moves.items():
            self.controls[name].value = self.scene.controls[name].values[position]

    def _ahead(self) -> Iterator[dict[str, Any]]:
        """The frames one key press away, so that the browser need not wait for them."""
        now = self._values()
        for name, control in self.scene.controls.items():
            if self.controls[name] is self._last_moved and now[name] in control.values:
                at = control.values.index(now[name])
                for near in {at - 1, at + 1} & set(range(len(control.values))):
                    value = control.values[near]
                    trait, to = ("value", value) if control.step else ("index", near)
                    frame = self.scene.frame(**now | {name: value})._asdict()
                    yield {"id": self._last_moved.model_id, "trait": trait, "to": to, **frame}

    def _values(self) -> dict[str, Any]:
        values = {name: control.value for name, control in self.controls.items()}
        return values | {name: c.settled(values[name]) for name, c in self.scene.controls.items()}

    def _artists(self) -> set[Artist]:
        return {artist for ax in self.figure.axes for artist in ax.get_children()}

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        # A stored notebook keeps only the picture, so it reads well before it is run.
        with self.frame(), matplotlib.rc_context({"savefig.bbox": None}):
            self.figure.savefig(file := io.BytesIO(), format="png", dpi=self.figure.dpi)
        png = file.getvalue()
        stand_in(
            f'<img src="data:image/png;base64,{b64encode(png).decode()}" '
            f'alt="{escape(self.description)}" width="{self.figure.bbox.width:.0f}">'
        )
        view = {"model_id": self.widget.model_id, "version_major": 2, "version_minor": 0}
        forms = {WIDGET_VIEW: view, "image/png": png, "text/plain": repr(self)}
        return forms, {"image/png": {"alt": self.description}}

    def __repr__(self) -> str:
        return f"Explorer: {self.description}"


def explorer_axes(
    columns: int, rows: int = 1, size: tuple[float, float] = (8.0, 3.4), **grid: Any
) -> tuple[Figure, list[Axes]]:
    """A figure that pyplot does not know of, so that the notebook does not show it twice."""
    figure = Figure(figsize=size, dpi=100, layout="constrained", facecolor="white")
    return figure, list(figure.subplots(rows, columns, squeeze=False, **grid).flat)


def draggable(ax: Axes, control: str, places: Places = lambda values: (values, None)) -> None:
    """Let a drag on these axes set a control, to the value that lies nearest to the pointer."""
    _DRAGS.setdefault(ax, {})[control] = places


def caption(pen: Pen, text: str) -> str:
    """Write a title that can change from frame to frame, and return it."""
    pen.has_caption = True
    pen.text(0.5, 1.03, text, transform=pen.transAxes, ha="center")
    return text


def _keep_as_written(texts: list[Any]) -> None:
    for text in texts:
        text.set(**as_written([text.get_text()]))


def _panel(ax: Any) -> Panel:
    if {ax.get_xscale(), ax.get_yscale()} != {"linear"}:
        raise ValueError("The pen draws on linear axes. Plot logarithms, and label the ticks.")
    ax.set_autoscale_on(False)
    whole, scale = ax.figure.bbox, 72 / ax.figure.dpi

    def in_points(left: float, bottom: float, right: float, top: float) -> Box:
        box = (left, whole.y1 - top, right - left, top - bottom)
        x, y, width, height = (round(float(pixels * scale), 2) for pixels in box)
        return x, y, width, height

    # The figure is cut into boxes a point outside the labels of each column and each row.
    labelled = [(other.get_subplotspec(), other.get_tightbbox()) for other in ax.figure.axes]

    def left_of(column: int) -> float:
        edges = (box.x0 - 1 / scale for place, box in labelled if place.colspan.start == column)
        return min(edges, default=whole.x1) if column else 0

    def top_of(row: int) -> float:
        edges = (box.y1 + 1 / scale for place, box in labelled if place.rowspan.start == row)
        return max(edges, default=0) if row else whole.y1

    columns, rows = ax.get_subplotspec().colspan, ax.get_subplotspec().rowspan
    box = left_of(columns.start), top_of(rows.stop), left_of(columns.stop), top_of(rows.start)
    style = matplotlib.rcParams["font.size"], matplotlib.rcParams["lines.linewidth"]
    return Panel(in_points(*box), in_points(*ax.bbox.extents), ax.get_xlim(), ax.get_ylim(), *style)
