"""From a CSV file to a saved report, at 10⁶ rows and 10⁷: `python -m tools.benchmarks.report`.

Each size runs in a fresh process, so that its peak memory is its own. Linux only.
"""

import itertools
import re
import statistics
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from fourfold.report import Report, evaluate

SAMPLE_ROWS, BLOCK = 3_000, 1_000_000


def write_file(path: Path, rows: int) -> None:
    """Two models with scores at full precision, so that no two are tied, and a group column."""
    rng = np.random.default_rng(0)
    for start in range(0, rows, BLOCK):
        size = min(BLOCK, rows - start)
        spam = rng.random(size) < 0.2
        a, b = 1 / (1 + np.exp(2 - 3 * spam - rng.normal(size=(2, size)) * 1.5))
        block = {
            "id": np.arange(start, start + size),
            "actual": np.where(spam, "spam", "ham"),
            "predicted": np.where(a >= 0.5, "spam", "ham"),
            "a": a,
            "b": b,
            "site": rng.choice(["north", "south", "east", "west"], size),
        }
        pd.DataFrame(block).to_csv(path, mode="a", header=start == 0, index=False)


def measure(path: Path) -> dict[str, float]:
    start, cpu_start = time.perf_counter(), time.process_time()
    columns: dict[str, Any] = {"pred": "predicted", "score": "a", "score2": "b", "group": "site"}
    report = evaluate(path, positive="spam", fn_cost=5, **columns)
    report.save(path.with_suffix(".html"))
    times = {"whole": time.perf_counter() - start, "cpu": time.process_time() - cpu_start}
    status = Path("/proc/self/status").read_text(encoding="utf-8")
    peak = int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) * 1024 / 1e9
    return times | {"peak": peak, "frame": _frame(report), "refusal": _refusal(path)}


def _frame(report: Report) -> float:
    slider = report.explore().controls["threshold"]
    places = itertools.cycle([0.2, 0.4, 0.6, 0.8])
    moves = [_timed(lambda: setattr(slider, "value", next(places))) for _ in range(40)]
    return statistics.median(moves)


def _refusal(path: Path) -> float:
    def pick_the_id() -> None:
        try:
            evaluate(path, truth="id", pred="predicted")
        except ValueError:
            return
        raise AssertionError("The id column was accepted.")

    return _timed(pick_the_id)


def _timed(work: Callable[[], None]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def main() -> None:
    results = []
    for rows in (SAMPLE_ROWS, 10**6, 10**7):
        with (
            tempfile.TemporaryDirectory() as folder,
            ProcessPoolExecutor(1, get_context("spawn")) as process,
        ):
            write_file(path := Path(folder, "predictions.csv"), rows)
            results.append(result := process.submit(measure, path).result())
            print(
                f"{rows:,} rows ({path.stat().st_size / 1e6:,.0f} MB): {result['whole']:.1f} s, "
                f"of CPU {result['cpu']:.1f} s, {result['peak']:.2f} GB; "
                f"explorer frame {result['frame'] * 1000:.0f} ms; "
                f"id column refused in {result['refusal']:.2f} s"
            )
    small, million, ten_million = results
    for name, key in {"time": "whole", "CPU time": "cpu"}.items():
        print(f"{name}, 10⁷ rows against 10⁶: {ten_million[key] / million[key]:.1f}× (target 10×)")
    print(f"frame, 10⁶ rows against a sample: {million['frame'] / small['frame']:.2f}× (target 1×)")


if __name__ == "__main__":
    main()
