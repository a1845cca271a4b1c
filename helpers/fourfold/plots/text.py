"""Drawing users' labels as they were written."""

from collections.abc import Iterable
from typing import Any


def as_written(labels: Iterable[object]) -> dict[str, Any]:
    """Text properties under which these labels draw literally."""
    return {"parse_math": False}
