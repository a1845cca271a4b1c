"""An explorer's controls as plain data, which a notebook or a web page turns into its own."""

import math
from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from fourfold.checker.answers import as_number, read_number


@dataclass(frozen=True)
class Control:
    label: str
    values: Sequence[Any]  # a slider's ascend, unless they are names
    start: Any
    form: str = ""  # of the readout, as in ".2f". Shares are decimals, so every box reads 0.5 alike
    kind: str = "slider"  # or "menu"
    step: float | None = None  # if the values are evenly spaced

    @property
    def position(self) -> int:
        return self.values.index(self.start)

    @property
    def texts(self) -> list[str]:
        return [self.text(value) for value in self.values]

    def plain(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in ("label", "kind", "texts", "position")}

    def text(self, value: Any) -> str:
        """The readout. A value that was put between two steps is not passed off as one of them."""
        text = format(value, self.form)
        between = self.step and not math.isclose(read_number(text), value, rel_tol=1e-13)
        return f"{value:.6g}" if between else text

    def settled(self, value: Any) -> Any:
        """A slider's 0.30000000000000004 as the 0.3 it shows, so that a score of 0.3 is flagged."""
        on_a_step = self.step and abs(self._nearest(value) - value) < self.step / 1000
        return self._nearest(value) if on_a_step else value

    def read(self, typed: str) -> Any:
        """The value nearest to what was typed in the readout, or None if there is none."""
        if isinstance(self.start, str):
            return typed.strip() if typed.strip() in self.values else None
        number = as_number(typed)
        return None if number is None or math.isnan(number) else self._nearest(number)

    def _nearest(self, number: float) -> Any:
        place = bisect(self.values, number)
        return min(self.values[max(place - 1, 0) : place + 1], key=lambda near: abs(near - number))


def slider(
    label: str, start: float, low: float, high: float, step: float, form: str = ""
) -> Control:
    """Even steps, of whole numbers if `step` is an int. `form` formats the readout."""
    start = min(max(start, low), high)
    if isinstance(step, int):
        return Control(
            label, range(int(low), int(high) + 1, step), int(start), form or ",", step=step
        )
    first, stride = Decimal(str(low)), Decimal(str(step))
    values = {float(first + stride * place) for place in range(round((high - low) / step) + 1)}
    return Control(label, sorted(values | {float(start)}), float(start), form or ".2f", step=step)


def steps(label: str, start: float, values: Sequence[float], form: str = ",g") -> Control:
    """A slider over these values, however they are spaced."""
    return Control(label, sorted({*values, start}), start, form)


def menu(label: str, values: Sequence[str]) -> Control:
    return Control(label, values, values[0], kind="menu")
