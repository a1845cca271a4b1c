"""The pytest plugin: nbval's tests of each cell, and the checks that nbval lacks.

nbval collects the cells, reads their markers and compares their text. Running them is left to
nbclient, as in `fourfold refresh`, because nbval's own runner misreads a trailing `;`, `interact`
and `clear_output`.
"""

import difflib
import math
import os
import warnings
from collections.abc import Generator, Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import Any

import pytest
from nbformat import NotebookNode
from nbval.plugin import IPyNbCell, IPyNbFile, coalesce_streams

from fourfold.regression import checks, running
from fourfold.regression.files import read_notebook
from fourfold.regression.outputs import as_text, comparable, storable
from fourfold.regression.pictures import picture_difference, picture_of
from fourfold.regression.trial import Trial, run_trial

MOST_DIFF_LINES = 40


@pytest.hookimpl(wrapper=True)
def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> Generator[None, Any, Any]:
    """Take the place of nbval's collector, so that --nbval does not run a notebook twice."""
    collectors = yield
    if file_path.suffix != ".ipynb" or parent.config.option.nbval_lax:
        return collectors
    return [Notebook.from_parent(parent, path=file_path)]


class Notebook(IPyNbFile):
    def collect(self) -> Iterator[pytest.Item]:
        try:
            self.nb = read_notebook(self.path)
            running.require_python(self.nb, self.path)
        except (ValueError, OSError) as error:
            raise self.CollectError(str(error)) from None
        yield self._check("order", self._order)
        for index, cell in enumerate(self.nb.cells):
            if cell.cell_type == "code" and cell.source.strip():
                options = running.markers(cell)
                name = f"cell {index + 1}"
                yield Cell.from_parent(self, name=name, cell_num=index, cell=cell, options=options)
        yield self._check("controls", self._controls)
        yield self._check("numbers", self._numbers)
        yield self._check("links", self._links)

    def setup(self) -> None:
        self.setup_sanitize_files()

    @cached_property
    def trial(self) -> Trial:
        return run_trial(self.nb, self.path, math.ceil(self.config.option.nbval_cell_timeout))

    @property
    def shown_path(self) -> str:
        here = self.config.invocation_params.dir
        return os.fspath(self.path.relative_to(here) if here in self.path.parents else self.path)

    @property
    def refresh_command(self) -> str:
        plain = all(letter.isalnum() or letter in "_-./\\:" for letter in self.shown_path)
        return "fourfold refresh " + (self.shown_path if plain else f'"{self.shown_path}"')

    def report(self, problems: Iterable[tuple[int, str]], advice: str) -> None:
        """Fail, if there are problems, naming the notebook and cell of each."""
        if parts := [f"{self._place(index)}\n{text.rstrip()}" for index, text in problems]:
            pytest.fail("\n\n".join([*parts, advice]), pytrace=False)

    def _place(self, index: int) -> str:
        return f"{self.shown_path}, {running.cell_name(self.nb, index)}"

    def _check(self, name: str, check: Any) -> pytest.Item:
        return Check.from_parent(self, name=name, check=check)

    def _finished_trial(self) -> Trial:
        if self.trial.failures:
            pytest.skip("a cell failed")
        return self.trial

    def _order(self) -> None:
        advice = f"To run it from top to bottom and store the outputs: {self.refresh_command}"
        self.report(checks.stored_in_order(self.nb), advice)

    def _controls(self) -> None:
        trial = self._finished_trial()
        for index, share in trial.slow_controls.items():
            message = f"{self._place(index)} is slow, so only {share} positions were tried."
            warnings.warn(message, stacklevel=1)
        self.report(checks.controls_hold(trial), "Mend the code, or narrow the control's range.")

    def _numbers(self) -> None:
        advice = (
            "Correct the text, or print the result and run: " + self.refresh_command + "\n"
            "If a number is not a result, say so in its cell: <!-- not results: 25, 2024 -->"
        )
        self.report(checks.numbers_are_results(self.nb, self._finished_trial()), advice)

    def _links(self) -> None:
        self.report(checks.links_lead_somewhere(self.nb, self.path), "Correct the link.")


class Check(pytest.Item):
    def __init__(self, *, check: Any, **node: Any) -> None:
        super().__init__(**node)
        self._run = check

    def runtest(self) -> None:
        self._run()

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, f"{self.path.name}: {self.name}"


class Cell(IPyNbCell):
    repr_failure = pytest.Item.repr_failure
    reportinfo = Check.reportinfo

    def runtest(self) -> None:
        notebook, index = self.parent, self.cell_num
        if self.options["skip"]:
            pytest.skip("marked NBVAL_SKIP")
        if index in notebook.trial.failures:
            advice = f"Mend the cell. If its outputs then change, run: {notebook.refresh_command}"
            notebook.report([(index, notebook.trial.failures[index])], advice)
        if index not in notebook.trial.outputs:
            pytest.skip("an earlier cell failed")
        if self.cell.execution_count is None:
            pytest.skip("stored without outputs, which the check of order reports")
        if self.options["check"]:
            changes = self._changes(storable(self.cell.outputs), notebook.trial.outputs[index])
            advice = f"If the change is intended, accept it with: {notebook.refresh_command}"
            notebook.report([(index, change) for change in changes], advice)

    def _changes(self, stored: list[NotebookNode], new: list[NotebookNode]) -> Iterator[str]:
        before, after = (coalesce_streams(list(map(comparable, side))) for side in (stored, new))
        if not self.compare_outputs(after, before, skip_compare=("output_type", "name")):
            yield "\n".join(["Its output changed.", *_difference(before, after)])
        pictures = ([output for output in side if picture_of(output)] for side in (stored, new))
        for old, fresh in zip(*pictures, strict=False):
            if difference := picture_difference(old, fresh):
                yield difference


def _difference(stored: list[NotebookNode], new: list[NotebookNode]) -> list[str]:
    for every_form in (False, True):  # HTML is shown only if the plain text is the same
        before, after = (as_text(side, every_form).splitlines() for side in (stored, new))
        if lines := list(difflib.unified_diff(before, after, n=2))[3:]:
            break
    labels = {"-": "  stored: ", "+": "  new:    ", " ": " " * 10}
    shown = [labels[line[0]] + line[1:300] if line[0] in labels else "  …" for line in lines]
    if len(shown) > MOST_DIFF_LINES:
        shown[MOST_DIFF_LINES // 2 : -MOST_DIFF_LINES // 2] = ["  …"]
    return shown
