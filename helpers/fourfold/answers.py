"""Reading a typed answer, and deciding whether it is the same as an expected one."""

import math
import re
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from numbers import Real
from typing import Any

import numpy as np


def as_number(answer: Any) -> float | None:
    """0.6, np.float32(0.6), Fraction(3, 5), "3/5" and "60%" are all 0.6. None if not a number."""
    if isinstance(answer, np.ndarray) and answer.size == 1:
        answer = answer.flat[0]
    if isinstance(answer, bool | np.bool_):
        return None
    if isinstance(answer, np.floating):
        return float(str(answer))  # keeps float32(0.67) at two decimals
    text = answer.strip().casefold().replace("−", "-") if isinstance(answer, str) else None
    if text in ("nan", "undefined"):
        return math.nan
    try:
        if text is not None:
            digits = text.removesuffix("%").replace(" ", "")
            if re.search(r"e[+-]?\d{4}", digits):  # Fraction would work out every digit
                return None
            return float(Fraction(digits) / (100 if text.endswith("%") else 1))
        return float(answer) if isinstance(answer, Real | Decimal) else None
    except (ValueError, ZeroDivisionError, OverflowError):
        return None


def as_choice(answer: Any, options: Iterable[str]) -> str | None:
    """The option meant by "b", "B" or "(b)". None if the answer names none of them."""
    typed = str(answer).strip(" ().").casefold().removesuffix(".0")
    return next((option for option in options if option.casefold() == typed), None)


def is_rounding_of(given: float, exact: float) -> bool:
    """Whether `given` is `exact`, or a sensible rounding of it.

    Sensible is two decimals or more (three digits, for a number above 10) and within 5%.
    From three decimals on, cutting the digits off is as good as rounding them.
    """
    if not (math.isfinite(given) and math.isfinite(exact)):
        return given == exact or (math.isnan(given) and math.isnan(exact))
    if math.isclose(given, exact, rel_tol=1e-6, abs_tol=1e-12):
        return True
    typed_places = len(f"{given:.12f}".rstrip("0").partition(".")[2])
    places = max(typed_places, 2 if abs(exact) < 10 else 1 if abs(exact) < 100 else 0)
    last_digit = 10.0**-places
    error = abs(given - exact)
    cut_off = places >= 3 and abs(given) < abs(exact) and error < last_digit * (1 - 1e-6)
    return (error <= last_digit / 2 + 1e-12 or cut_off) and error <= 0.05 * abs(exact)
