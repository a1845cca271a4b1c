"""An exercise whose answer is a value: a number or a word, or a list or dict of them."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any

from fourfold.checker.answers import as_number, is_near, is_rounding_of, read_number
from fourfold.checker.exercise import Exercise, body_of
from fourfold.checker.feedback import UNATTEMPTED, Feedback, Mistake, diagnosed
from fourfold.checker.matching import (
    from_percentages,
    is_blank,
    matches,
    plain,
    shown,
    with_keys_of,
)
from fourfold.checker.typed import TWO_WAYS, other_reading

CLOSE = "That is close. Check the arithmetic, round only at the end, and give more digits."


@dataclass(kw_only=True, repr=False)
class Calculation(Exercise):
    answer: Any  # the value, or a function that works it out, whose source is then the solution
    meaning: str = ""  # what the right answer tells us
    mistakes: Sequence[Mistake] = ()
    also_right: Sequence[Any] = ()  # what other sound methods give
    leeway: float | None = None  # how far out a number may be, in place of the rule for rounding

    @property
    def expected(self) -> Any:
        return plain(self.answer() if callable(self.answer) else self.answer)

    @property
    def choices(self) -> list[str]:
        """The words to choose among, if the answer is a word for each of several things."""
        values = self.expected.values() if isinstance(self.expected, dict) else []
        return sorted({*values}) if all(isinstance(value, str) for value in values) else []

    def judge(self, answer: Any) -> Feedback:
        if is_blank(answer):
            return _unfinished(answer)
        expected = self.expected
        typed = with_keys_of(expected, plain(answer))
        if self._is_right(as_shares := from_percentages(typed, expected), expected):
            return Feedback("right", self.meaning)
        if self._is_right(from_percentages(other_reading(typed), expected), expected):
            return Feedback("unreadable", f"{TWO_WAYS} Write it like `2500` or `2.5`.")
        # Naming a mistake needs less exactness than being right.
        close = Mistake("rounded_too_early_or_too_far", expected, CLOSE)
        for mistakes, same in (
            (self.mistakes, self._resembles),
            ([close], _is_close),
            (self.mistakes, _is_to_two_places),
        ):
            for reading, mistake in product((typed, as_shares), mistakes):
                if matches(reading, mistake.answer, same):
                    return diagnosed(mistake)
        try:
            self._check_form(typed, expected)
        except ValueError as flaw:
            return Feedback("unreadable", str(flaw))
        hint = (
            f"For help, write `.{'hint' if self.hints else 'solution'}()` in place of `.check()`."
        )
        return Feedback("wrong", self._first_difference(as_shares, expected), in_notebook=hint)

    def _is_right(self, answer: Any, expected: Any) -> bool:
        return any(matches(answer, right, self._will_do) for right in (expected, *self.also_right))

    def _will_do(self, given: float, exact: float) -> bool:
        if self.leeway is None:
            return is_rounding_of(given, exact)
        return abs(given - exact) <= self.leeway + 1e-12

    def _resembles(self, given: float, mistaken: float) -> bool:
        if self.leeway:
            return abs(given - mistaken) < 2 * self.leeway
        return is_near(given, mistaken)

    def _check_form(self, answer: Any, expected: Any) -> None:
        """Raise a ValueError if the answer is not the kind of thing that was asked for."""
        if isinstance(expected, dict):
            if not isinstance(answer, dict) or answer.keys() != expected.keys():
                raise ValueError(f"Give a dict with the keys `{list(expected)}`.")
            for key, value in expected.items():
                self._check_form(answer[key], value)
        elif isinstance(expected, list) and not isinstance(answer, list):
            raise ValueError(f"Give a list of {len(expected)} items.")
        elif isinstance(expected, int | float):
            read_number(answer)
        elif self.choices and not any(matches(answer, word) for word in self.choices):
            words = " or ".join(f"`{word!r}`" for word in self.choices)
            raise ValueError(f"Answer each one with {words}.")

    def _first_difference(self, answer: Any, expected: Any) -> str:
        """What can be said of an unknown wrong answer without giving the right one away."""
        if isinstance(expected, dict):
            wrong = [k for k in expected if not matches(answer[k], expected[k], self._will_do)]
            return f"Look again at {_listed(wrong)}."
        if isinstance(expected, list):
            if len(answer) != len(expected):
                return f"Give a list of {len(expected)} items."
            pairs = zip(answer, expected, strict=True)
            index = [matches(a, b, self._will_do) for a, b in pairs].index(False)
            return f"Look again at item {index + 1}, `{shown(answer[index])}`."
        number = as_number(answer)
        return f"It is not `{shown(answer if number is None else number).removesuffix('.0')}`."

    def solution_markdown(self) -> str:
        if not callable(self.answer):
            return f"The answer is `{shown(self.answer)}`. {self.meaning}"
        code = re.sub(r"^return ", "answer = ", body_of(self.answer), flags=re.MULTILINE)
        return f"```python\n{code}```\n\nThat gives `{shown(self.expected)}`. {self.meaning}"


def _is_close(given: float, exact: float) -> bool:
    is_rounded = given in (float(f"{exact:.1g}"), float(f"{exact:.2g}"))
    return math.isclose(given, exact, rel_tol=0.1) and (is_rounded or abs(given - exact) < 0.01)


def _is_to_two_places(given: float, exact: float) -> bool:
    return math.isclose(given, round(given, 2)) and abs(given - exact) <= 0.005 + 1e-12


def _unfinished(answer: Any) -> Feedback:
    blanks = [key for key in answer if is_blank(answer[key])] if isinstance(answer, dict) else []
    if blanks and len(blanks) < len(answer):
        return Feedback("unattempted", f"Still to fill in: {_listed(blanks)}.")
    return UNATTEMPTED


def _listed(keys: list[Any]) -> str:
    return ", ".join(f"`{key}`" for key in keys)
