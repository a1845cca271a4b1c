"""The form's controls, in one look, and the part of it that chooses a file."""

import io
from collections.abc import Callable
from pathlib import Path
from typing import Any

import ipywidgets as widgets

from fourfold.report.page import piece

NOTHING = ("–", "")
# Jupyter drops a larger message on its way from the browser, so Python never hears of it.
UPLOAD_ADVICE = (
    "Upload takes up to 200 MB, or 10 MB if JupyterLab was not opened by “fourfold start”. If the "
    "name beside it does not change, the file was too large: drag it into JupyterLab's file list "
    "instead, then type its name here and press Enter."
)
UPLOADED = " (uploaded)"


class FilePicker:
    """A path to type, or an upload that stays in memory. `changed` is told of each new file."""

    def __init__(self, path: str, changed: Callable[[], None]) -> None:
        self.changed = changed
        self.uploads: dict[str, bytes] = {}
        self.path = text_box("File", "name or path", path)
        self.path.observe(self._announce, "value")
        self.row = row(self.path)
        self._renew_button()
        self.widget = widgets.VBox([self.row, widgets.HTML(piece("advice", UPLOAD_ADVICE))])

    @property
    def name(self) -> Path:
        return Path(self._typed().removesuffix(UPLOADED))

    def source(self) -> str | io.BytesIO:
        typed = self._typed()
        return io.BytesIO(self.uploads[typed]) if typed in self.uploads else typed

    def _typed(self) -> str:
        return self.path.value.strip().strip('"')  # Windows copies a path in quotes

    def _announce(self, change: object = None) -> None:
        self._renew_button()
        self.changed()

    def _receive(self, change: Any) -> None:
        (file,) = change["new"]
        shown = file["name"].strip(' "') + UPLOADED
        self.uploads = {shown: bytes(file["content"])}
        if self.path.value == shown:
            self._announce()
        self.path.value = shown

    def _renew_button(self) -> None:
        """A button that was given too large a file never sends another."""
        used = self.row.children[1:]
        self.upload = widgets.FileUpload(accept=".csv,.tsv,.txt,.xlsx,.xls,.ods")
        self.upload.observe(self._receive, "value")
        self.row.children = (self.path, self.upload)
        for button in used:
            button.close()


def look() -> dict[str, Any]:
    return {"style": {"description_width": "165px"}, "layout": widgets.Layout(width="360px")}


def text_box(label: str, hint: str, value: str = "") -> Any:
    return widgets.Text(
        value, description=label, placeholder=hint, continuous_update=False, **look()
    )


def choice_box(label: str) -> Any:
    return widgets.Dropdown(options=[NOTHING], description=label, **look())


def row(*children: Any) -> Any:
    return widgets.HBox(children, layout=widgets.Layout(flex_flow="row wrap"))
