"""The lines of a figure's record: writing numbers with a tolerance, and comparing two records."""

import difflib
import math
from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from numpy.typing import ArrayLike

TOLERANCE = 0.001  # of the values' size, or of the axis if that is shorter: under a pixel
LISTED_IN_FULL = 16


def numbers(name: str, values: ArrayLike, axis_length: float = np.inf) -> Iterator[str]:
    """A short array in full; a long one as a sample, and sums that move if any value does."""
    flat = np.ma.masked_array(values, dtype=float).filled(np.nan).ravel()
    if not flat.size:
        return
    finite = np.isfinite(flat)
    known = flat[finite] if finite.any() else np.zeros(1)
    scale = max(np.ptp(known), min(np.abs(known).max(), axis_length), 1e-9)
    tolerance = float(f"{scale * TOLERANCE:.1g}")
    decimals = max(0, 1 - int(np.floor(np.log10(tolerance))))

    def listed(items: Iterable[float]) -> str:
        return " ".join(f"{round(float(item), decimals) + 0.0:.12g}" for item in items)

    if flat.size <= LISTED_IN_FULL:
        yield f"{name} ≈ {listed(flat)} ±{tolerance:g}"
        return
    sample = flat[np.arange(7) * (flat.size - 1) // 6]
    # Weights of mixed sign let rounding noise cancel, while one moved value shows in full.
    phase = np.arange(flat.size, dtype=float) ** 2 % 1009
    filled = np.where(finite, flat - known.mean(), scale)
    sums = [known.mean(), filled @ np.cos(phase), filled @ np.sin(phase)]
    yield f"{name} ({flat.size} values) ≈ {listed(sample)} sums {listed(sums)} ±{tolerance:g}"


def changed_lines(stored: Sequence[str], new: Sequence[str]) -> list[str]:
    """The lines of two records that disagree, each stored line above its new one."""
    names = [[_name(line) for line in lines] for lines in (stored, new)]
    matcher = difflib.SequenceMatcher(None, names[0], names[1], autojunk=False)
    changes = []
    for _, start, end, new_start, new_end in matcher.get_opcodes():
        before, after = stored[start:end], new[new_start:new_end]
        if len(before) != len(after):
            changes += [f"  stored: {line}" for line in before]
            changes += [f"  new:    {line}" for line in after]
            continue
        for old, fresh in zip(before, after, strict=True):
            if not _agree(old, fresh):
                changes += [f"  stored: {old}", f"  new:    {fresh}"]
    return changes


def _name(line: str) -> str:
    return line if '"' in line else line.partition(" ≈ ")[0]


def _agree(stored: str, new: str) -> bool:
    if stored == new:
        return True
    if _name(stored) != _name(new):
        return False
    before, after = (
        [float(word.lstrip("±")) for word in line.partition(" ≈ ")[2].split() if word != "sums"]
        for line in (stored, new)
    )
    tolerance = max(before.pop(), after.pop())
    return len(before) == len(after) and all(
        math.isclose(old, fresh, abs_tol=tolerance) or (math.isnan(old) and math.isnan(fresh))
        for old, fresh in zip(before, after, strict=True)
    )
