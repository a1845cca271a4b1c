"""The checks on a notebook as a whole. Each yields a cell's position and what is wrong with it."""

from collections.abc import Iterator
from pathlib import Path

from nbformat import NotebookNode

from fourfold.regression import prose
from fourfold.regression.links import broken_links
from fourfold.regression.running import is_runnable, markers
from fourfold.regression.trial import Trial

Problems = Iterator[tuple[int, str]]


def stored_in_order(notebook: NotebookNode) -> Problems:
    previous = 0
    for index, cell in enumerate(notebook.cells):
        if not is_runnable(cell):
            continue
        if cell.execution_count is None:
            yield index, "It was stored cleared, or was never run, so there is nothing to compare."
            return
        if cell.execution_count <= previous:
            order = f"[{cell.execution_count}], below a cell numbered [{previous}]"
            yield index, f"It was run out of order: it is numbered {order}."
            return
        previous = cell.execution_count


def links_lead_somewhere(notebook: NotebookNode, path: Path) -> Problems:
    for index, cell in enumerate(notebook.cells):
        if cell.cell_type == "markdown" and (lines := broken_links(cell, path)):
            yield index, "\n  ".join(["It has a broken link:", *lines])


def numbers_are_results(notebook: NotebookNode, trial: Trial) -> Problems:
    sources: list[str] = []
    outputs: list[NotebookNode] = []
    for index, cell in enumerate(notebook.cells):
        if cell.cell_type == "code":
            sources.append(cell.source)
            # Where outputs are not compared, the text can only be held to the stored ones.
            compared = index in trial.outputs and markers(cell)["check"]
            outputs += trial.outputs[index] if compared else cell.outputs
    shown = prose.numbers_shown(sources, outputs)
    for index, cell in enumerate(notebook.cells):
        if cell.cell_type == "markdown" and (lines := prose.unsupported(cell.source, shown)):
            heading = "Its text quotes a number that is in neither the outputs nor the code:"
            yield index, "\n  ".join([heading, *lines])


def controls_hold(trial: Trial) -> Problems:
    for index, error in trial.broken_controls.items():
        yield index, f"Its explorer fails when a control is moved.\n{error}"
