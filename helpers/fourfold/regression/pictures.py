"""The record stored with each figure, and whether two pictures show the same thing."""

import base64
import io
import zlib

from nbformat import NotebookNode
from PIL import Image

from fourfold.regression.record import changed_lines

RECORD_VERSION = 1
PICTURE_TYPES = ("image/png", "image/jpeg", "image/svg+xml")
MOST_LINES_SHOWN = 12


def checksum(text: str) -> str:
    return f"{zlib.crc32(text.encode(errors='replace')):08x}"


def picture_of(output: NotebookNode) -> str | None:
    data = output.get("data", {})
    return next((data[kind] for kind in PICTURE_TYPES if kind in data), None)


def record_of(output: NotebookNode) -> NotebookNode | None:
    """The output's record, unless it is of another format or was made for another picture."""
    record = output.get("metadata", {}).get("fourfold")
    if not isinstance(record, NotebookNode) or record.get("version") != RECORD_VERSION:
        return None
    return record if record.get("picture") == _picture_checksum(output) else None


def seal_record(output: NotebookNode, source: str) -> None:
    """Tie a record fresh from the kernel to its picture, and to the code that drew it."""
    if record := output.get("metadata", {}).get("fourfold"):
        picture = _picture_checksum(output)
        record.update(version=RECORD_VERSION, picture=picture, source=checksum(source))


def _picture_checksum(output: NotebookNode) -> str:
    return checksum("".join((picture_of(output) or "").split()))  # editors re-wrap base64


def picture_difference(stored: NotebookNode, new: NotebookNode) -> str | None:
    before, after = record_of(stored), record_of(new)
    if before and after:
        changes = changed_lines(before.figure, after.figure)
        if len(changes) > MOST_LINES_SHOWN:
            changes[MOST_LINES_SHOWN:] = [f"  and {len(changes) - MOST_LINES_SHOWN} more lines"]
        return "\n".join(["The figure's content changed.", *changes]) if changes else None
    if same_pixels(stored, new):
        return None
    if not after:
        return "The picture's pixels changed."
    if "fourfold" in stored.metadata:
        return (
            "The stored picture is not the one that its code draws, or that its record describes."
        )
    return (
        "The figure's pixels differ from the stored picture's. That picture was saved without a "
        "record of its content\n(as JupyterLab saves it), so a real change cannot be told from a "
        "difference between machines.\nLook at the figure. Refreshing stores the record."
    )


def same_pixels(stored: NotebookNode, new: NotebookNode) -> bool:
    pictures = [picture_of(stored) or "", picture_of(new) or ""]
    if pictures[0] == pictures[1]:
        return True
    try:
        first, second = (Image.open(io.BytesIO(base64.b64decode(text))) for text in pictures)
        pixels = [(image.size, image.convert("RGBA").tobytes()) for image in (first, second)]
        return pixels[0] == pixels[1]
    except (ValueError, OSError):  # damaged, or SVG
        return False
