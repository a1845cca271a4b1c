"""Whether an answer equals an expected value, whatever types the learner used."""

from typing import Any

import numpy as np

from fourfold.answers import as_number, is_rounding_of
from fourfold.confusion import Counts


def is_blank(answer: Any) -> bool:
    """Whether the stub's `...` is still in the answer."""
    if isinstance(answer, dict):
        answer = list(answer.values())
    return any(map(is_blank, answer)) if isinstance(answer, list | tuple) else answer is ...


def matches(answer: Any, expected: Any) -> bool:
    answer, expected = plain(answer), plain(expected)
    if isinstance(expected, dict):
        if not isinstance(answer, dict):
            return False
        answer = {str(key).casefold(): value for key, value in answer.items()}
        return len(answer) == len(expected) and all(
            matches(answer.get(str(key).casefold()), value) for key, value in expected.items()
        )
    if isinstance(expected, list):
        return (
            isinstance(answer, list)
            and len(answer) == len(expected)
            and all(map(matches, answer, expected))
        )
    if expected is None:
        return answer is None
    if isinstance(expected, str):
        return isinstance(answer, str) and answer.strip().casefold() == expected.casefold()
    number = float(answer) if isinstance(answer, bool) else as_number(answer)
    return number is not None and is_rounding_of(number, float(expected))


def from_percentages(answer: Any, expected: Any) -> Any:
    """The answer with 60 read as 0.6 wherever a share is expected."""
    if isinstance(answer, dict) and isinstance(expected, dict):
        return {key: from_percentages(value, expected.get(key)) for key, value in answer.items()}
    number = as_number(answer)
    is_share = isinstance(expected, float) and 0 < expected < 1
    return number / 100 if is_share and number and number > 1 else answer


def plain(value: Any) -> Any:
    """The same value in Python's own dicts, lists and numbers."""
    if isinstance(value, Counts):
        value = vars(value)
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, np.floating):
        return as_number(value)
    if isinstance(value, np.generic):
        return value.item()
    if hasattr(value, "__array__"):
        array = np.asarray(value)
        return [plain(item) for item in array] if array.ndim else plain(array[()])
    return [plain(item) for item in value] if isinstance(value, list | tuple) else value


def shown(value: Any) -> str:
    """A value as a learner would type it."""
    if isinstance(value, Counts):
        return repr(value)
    value = plain(value)
    if isinstance(value, list):
        return f"[{', '.join(map(shown, value))}]"
    return repr(round(value, 4)) if isinstance(value, float) else repr(value)
