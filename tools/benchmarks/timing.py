"""Measuring and printing, shared by the benchmarks."""

import timeit
import tracemalloc
from collections.abc import Callable


def seconds(work: Callable[[], object], repeats: int = 5) -> float:
    """The best of several runs: the others include whatever else the machine was doing."""
    return min(timeit.repeat(work, number=1, repeat=repeats))


def peak_megabytes(work: Callable[[], object]) -> float:
    """The most memory that `work` holds at once, numpy's arrays included."""
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1] / 1e6
    finally:
        tracemalloc.stop()


def print_ratio(name: str, ours: float, theirs: float, target: float) -> None:
    print(
        f"{name}: {ours * 1000:,.1f} ms against {theirs * 1000:,.1f} ms, "
        f"{theirs / ours:,.1f}× (target {target:g}×)"
    )
