"""A cell's outputs in the form that is stored, and in the form that is compared."""

import copy
import itertools
import re
from collections.abc import Sequence

from nbformat import NotebookNode
from nbval.plugin import coalesce_streams

from fourfold.regression.pictures import PICTURE_TYPES, record_of

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"

# Text that differs on every run and says nothing about the result.
NOISE = [
    (re.compile(r"(?<= at )0x[0-9a-fA-F]{6,}"), "0x…"),  # an object's address
    (re.compile(r'(?<=["#])T_[0-9a-f]{5}'), "T_…"),  # the id of a styled pandas table
    (re.compile(r"\S*ipykernel_\d+[/\\]\d+\.py"), "<cell>"),  # where a warning came from
]


def storable(outputs: Sequence[NotebookNode]) -> list[NotebookNode]:
    """Neighbouring streams joined, and no widget views: without a kernel they show an error."""
    cleaned = []
    for _, run in itertools.groupby(copy.deepcopy(outputs), lambda output: output.output_type):
        # Whether stdout or stderr arrives first is a matter of timing.
        cleaned += coalesce_streams(sorted(run, key=lambda output: output.get("name", "")))
    for output in cleaned:
        output.get("data", {}).pop(WIDGET_VIEW, None)
    return cleaned


def comparable(output: NotebookNode) -> NotebookNode:
    """An output without its noise. Pictures are blanked, to be compared by their content."""
    plain = copy.deepcopy(output)
    for part in ("metadata", "execution_count", "traceback"):
        plain.pop(part, None)
    texts = plain.get("data", plain)
    for kind, text in texts.items():
        if kind in PICTURE_TYPES or (kind == "application/pdf" and record_of(output)):
            texts[kind] = "a picture"
        elif isinstance(text, str):
            for pattern, replacement in NOISE:
                texts[kind] = pattern.sub(replacement, texts[kind])
    return plain


def as_text(outputs: Sequence[NotebookNode], every_form: bool) -> str:
    """Comparable outputs as a person would read them, or in every form and to the last space."""
    parts = []
    for output in outputs:
        forms = output.get("data", output)
        if every_form:
            for kind, form in sorted(forms.items()):
                parts += [f"{kind}: {line!r}" for line in str(form).splitlines(keepends=True)]
        elif output.output_type == "error":
            parts.append(f"{output.ename}: {output.evalue}")
        else:
            readable = (forms.get(kind) for kind in ("text", "text/markdown", "text/plain"))
            parts.append(next(filter(None, readable), "").rstrip("\n"))
    return "\n".join(parts) or "(no output)"
