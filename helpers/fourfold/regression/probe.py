"""The part that runs inside a notebook's kernel: it attaches a record to each figure shown."""

import platform
import zlib
from typing import Any

import matplotlib
import numpy
from IPython.core.getipython import get_ipython
from matplotlib import font_manager, ft2font
from matplotlib.figure import Figure

from fourfold.regression import controls
from fourfold.regression.drawing import describe_figure, keep_contours_whole


def install() -> None:
    shell: Any = get_ipython()
    format_plainly = shell.display_formatter.format
    renderer = _renderer()

    def format_with_record(shown: object, *args: Any, **kwargs: Any) -> tuple[Any, Any]:
        data, metadata = format_plainly(shown, *args, **kwargs)
        if any(kind.startswith("image/") for kind in data) and (lines := _describe(shown)):
            metadata = {**metadata, "fourfold": {"figure": lines, "renderer": renderer}}
        return data, metadata

    shell.display_formatter.format = format_with_record
    keep_contours_whole()
    controls.watch()


def _describe(shown: Any) -> list[str] | None:
    if isinstance(shown, Figure):
        return describe_figure(shown)
    if hasattr(shown, "controls") and hasattr(shown, "frame"):  # an explorer
        with shown.frame() as figure:
            return describe_figure(figure)
    return None


def _renderer() -> str:
    """A checksum of everything outside the notebook that decides a figure's pixels."""
    facts = [
        *(matplotlib.__version__, ft2font.__freetype_version__, numpy.__version__),
        *(platform.system(), platform.machine(), platform.python_version()),
        sorted(font_manager.get_font_names()),
        sorted(
            (name, str(value)) for name, value in dict.items(matplotlib.rcParams) if "." in name
        ),
    ]
    return f"{zlib.crc32(repr(facts).encode()):08x}"
