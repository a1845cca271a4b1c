"""One question as it was set for one student: enough to show it, mark it and explain it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from random import Random
from typing import NamedTuple

LETTERS = "ABCD"
GAP = 0.02  # rounding to two places moves each of two values by less than half of this
SMALLEST_ANSWER = 0.1  # below this, two decimals are too coarse to count as sensibly rounded


class Mistake(NamedTuple):
    value: float | str
    name: str  # the same for every student, so that the class summary can count it
    message: str


@dataclass(frozen=True, kw_only=True)
class Question:
    kind: str  # "count", "number" or "choice"
    prompt: str  # Markdown
    answer: float | str
    working: str
    mistakes: list[Mistake]
    code: str = ""  # the data as Python, for the answer cell
    title: str = ""
    lesson: str = ""

    def is_fair(self) -> bool:
        """Whether two decimals will do, and tell the right answer and every mistake apart."""
        values = [self.answer, *(mistake.value for mistake in self.mistakes)]
        if self.kind == "choice":
            return len(set(values)) == len(values)
        apart = all(abs(float(a) - float(b)) >= GAP for a, b in combinations(values, 2))
        return apart and float(self.answer) > SMALLEST_ANSWER


class Option(NamedTuple):
    """A sentence or a table's row. `why` explains it, and `mistake` names it if it is wrong."""

    shown: str | Sequence[object]
    why: str
    mistake: str = ""


def calculation(
    prompt: str, answer: float, working: str, *mistakes: Mistake, code: str = ""
) -> Question:
    kind = "count" if isinstance(answer, int) else "number"
    return Question(
        kind=kind, prompt=prompt, answer=answer, working=working, mistakes=[*mistakes], code=code
    )


def judgement(rng: Random, prompt: str, *options: Option, columns: Sequence[str] = ()) -> Question:
    """The options are shuffled. With `columns`, each is a row of a table."""
    lettered = dict(zip(LETTERS, rng.sample(options, len(options)), strict=True))
    if columns:
        listing = table(columns, [(f"**{key}**", *row.shown) for key, row in lettered.items()])
    else:
        listing = "\n".join(f"- **{key}.** {option.shown}" for key, option in lettered.items())
    (right,) = (key for key, option in lettered.items() if not option.mistake)
    return Question(
        kind="choice",
        prompt=f"{prompt}\n\n{listing}",
        answer=right,
        working=lettered[right].why,
        mistakes=[Mistake(key, o.mistake, o.why) for key, o in lettered.items() if o.mistake],
    )


def table(columns: Sequence[object], rows: Sequence[Sequence[object]]) -> str:
    lines = [columns, [":--", *["--:"] * (len(columns) - 1)], *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)


def share(rng: Random, low: int, high: int) -> float:
    """A whole number of hundredths, from `low` to `high`."""
    return rng.randint(low, high) / 100
