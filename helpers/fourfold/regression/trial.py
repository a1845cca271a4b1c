"""One run of a notebook for testing: every cell, then every control."""

import json
from dataclasses import dataclass, field
from pathlib import Path

from nbformat import NotebookNode

from fourfold.regression import running


@dataclass
class Trial:
    """What happened. The keys are the cells' positions in the notebook."""

    outputs: dict[int, list[NotebookNode]] = field(default_factory=dict)
    failures: dict[int, str] = field(default_factory=dict)  # the first one ends the run
    broken_controls: dict[int, str] = field(default_factory=dict)
    slow_controls: dict[int, str] = field(default_factory=dict)


def run_trial(notebook: NotebookNode, path: Path, timeout: int) -> Trial:
    trial = Trial()
    fresh, control_counts = {}, {}
    with running.new_kernel(path.parent, timeout) as kernel:
        for index, cell in enumerate(notebook.cells):
            try:
                if running.is_runnable(cell):
                    fresh[index] = kernel.run(cell)
                    control_counts[index] = int(kernel.call("controls", "group()"))
            except running.CellFailed as failure:
                trial.failures[index] = str(failure)
                break
        trial.outputs = {index: running.outputs_of(cell) for index, cell in fresh.items()}
        if not trial.failures:
            _sweep(kernel, control_counts, trial)
    return trial


def _sweep(kernel: running.Kernel, control_counts: dict[int, int], trial: Trial) -> None:
    for group, (index, count) in enumerate(control_counts.items()):
        for member in [*range(count), None] if count > 1 else range(count):
            try:
                outcome = json.loads(kernel.call("controls", f"sweep({group}, {member})"))
            except running.CellFailed as failure:
                trial.broken_controls[index] = str(failure)
                return
            if "error" in outcome:
                trial.broken_controls[index] = outcome["error"]
                break
            if outcome["tried"] < outcome["planned"]:
                trial.slow_controls[index] = f"{outcome['tried']} of {outcome['planned']}"
