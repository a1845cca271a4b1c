"""The mechanism behind every explorer: controls, and a picture that follows them.

Drawing a whole figure takes too long to follow a slider. So the parts that stay still are drawn
once, and each frame paints only the moving parts over a copy of them.
"""

import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import ipywidgets as widgets
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image


class Explorer:
    """Show `figure` under `controls`. On each change, `draw(**values)` adds the moving parts.

    `draw` may add lines, patches and text to the figure's axes. They are removed again after each
    frame. It must leave limits, ticks and titles alone: those belong to the still part.
    """

    def __init__(
        self, figure: Figure, draw: Callable[..., None], description: str, **controls: Any
    ) -> None:
        self.figure, self.draw, self.description = figure, draw, description
        self.controls = controls
        self.canvas = FigureCanvasAgg(figure)
        self.canvas.draw()
        self.background = self.canvas.copy_from_bbox(figure.bbox)
        figure.set_layout_engine("none")
        for ax in figure.axes:
            ax.set_autoscale_on(False)

        self.image = widgets.Image(format="png")
        self.image.layout = widgets.Layout(max_width="100%", align_self="flex-start")
        row = widgets.HBox(list(controls.values()), layout=widgets.Layout(flex_flow="row wrap"))
        self.widget = widgets.VBox([row, self.image])
        self.repaint()
        for control in controls.values():
            control.observe(self.repaint, "value")

    def repaint(self, change: object = None) -> None:
        self.canvas.restore_region(self.background)
        with self._moving_parts() as artists:
            for artist in sorted(artists, key=Artist.get_zorder):
                self.figure.draw_artist(artist)
        self.image.value = _as_png(self.canvas)

    @contextmanager
    def frame(self) -> Iterator[Figure]:
        """The whole figure as it looks now, to save or inspect."""
        with self._moving_parts():
            yield self.figure

    @contextmanager
    def _moving_parts(self) -> Iterator[list[Artist]]:
        still = set(self._artists())
        try:
            self.draw(**{name: control.value for name, control in self.controls.items()})
            yield [artist for artist in self._artists() if artist not in still]
        finally:
            for artist in set(self._artists()) - still:
                artist.remove()

    def _artists(self) -> list[Artist]:
        return [artist for ax in self.figure.axes for artist in ax.get_children()]

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        # A stored notebook keeps only the picture, so it reads well before it is run.
        still = {"image/png": bytes(self.image.value), "text/plain": repr(self)}
        return self.widget._repr_mimebundle_() | still, {"image/png": {"alt": self.description}}

    def __repr__(self) -> str:
        return f"Explorer: {self.description}"


def explorer_axes(
    columns: int, rows: int = 1, size: tuple[float, float] = (8.0, 3.4), **grid: Any
) -> tuple[Figure, list[Axes]]:
    """A figure that pyplot does not know of, so that the notebook does not show it twice."""
    figure = Figure(figsize=size, dpi=100, layout="constrained", facecolor="white")
    return figure, list(figure.subplots(rows, columns, squeeze=False, **grid).flat)


def slider(label: str, value: float, low: float, high: float, step: float, form: str = "") -> Any:
    """A slider of whole numbers if `step` is an int. `form` formats the readout, as in ".0%"."""
    whole = isinstance(step, int)
    return (widgets.IntSlider if whole else widgets.FloatSlider)(
        value=value,
        min=low,
        max=high,
        step=step,
        description=label,
        readout_format=form or ("d" if whole else ".2f"),
        **control_look(),
    )


def control_look() -> dict[str, Any]:
    """Room for a control's whole label, and a track long enough to aim on."""
    return {"style": {"description_width": "initial"}, "layout": widgets.Layout(width="380px")}


def reserve_caption(ax: Axes) -> None:
    """Keep room above these axes for `caption`."""
    ax.set_title(" ")


def caption(ax: Axes, text: str) -> None:
    """A title that can change from frame to frame."""
    ax.text(0.5, 1.03, text, transform=ax.transAxes, ha="center", size="medium", parse_math=False)


def _as_png(canvas: FigureCanvasAgg) -> bytes:
    file = io.BytesIO()
    picture = Image.frombuffer("RGBA", canvas.get_width_height(), canvas.buffer_rgba())
    picture.convert("RGB").save(file, "png", compress_level=1)
    return file.getvalue()
