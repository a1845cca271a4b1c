"""What a report is made of. All the text here is plain: page.py escapes it."""

import io
import math
import warnings
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product
from typing import Any, NamedTuple

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from fourfold._base.display import as_count, as_decimal
from fourfold.plots.style import STYLE, alt_text
from fourfold.report.study import Study
from fourfold.uncertainty import Interval

SIDE_BY_SIDE = 4  # models in a table's columns, or curves in a picture
MOST_CLASSES_LISTED = 200
Draw = Callable[[Axes], None]
Columns = Mapping[str, Sequence[Interval]]


@dataclass(frozen=True)
class Finding:
    """Something that the numbers show. `kind` stays the same when the wording changes."""

    kind: str
    text: str
    lesson: int | None = None
    model: str = ""  # if it is about one
    advice: str = ""  # the end of the text, which is for whoever runs the report


@dataclass(frozen=True)
class Table:
    header: Sequence[str]
    rows: Sequence[Sequence[str]]  # the first cell of each names the row
    prose: bool = False  # words, not figures


@dataclass(frozen=True, eq=False)
class Picture:
    """Each of `draws` is given a panel of its own, the first time that the picture is needed."""

    draws: Sequence[Draw]
    size: tuple[float, float]  # of a panel, in inches

    @property
    def width(self) -> int:
        return round(100 * self.size[0] * len(self.draws))

    @cached_property
    def png_and_alt(self) -> tuple[bytes, str]:
        with matplotlib.rc_context(STYLE), warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph .* missing")  # a finding says so, once
            figure = Figure((self.width / 100, self.size[1]))
            for place, draw in enumerate(self.draws, 1):
                draw(figure.add_subplot(1, len(self.draws), place))
            # Small print needs the extra dots.
            figure.savefig(file := io.BytesIO(), format="png", dpi=100 if self.size[1] < 6 else 160)
        return file.getvalue(), alt_text(figure)


class Measure(NamedTuple):
    model: str
    name: str
    value: Interval
    label: str = ""  # the class or tag, if it is for one
    group: str = ""
    p_value: float = math.nan


@dataclass
class Section:
    study: Study
    title: str
    lessons: Sequence[int]
    parts: list[str | Table | Picture] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    measures: list[Measure] = field(default_factory=list)
    tests: dict[str, str] = field(default_factory=dict)  # the method, by what it was used for

    def say(self, text: str, model: str = "") -> None:
        self.parts.append(self.study.about(model, text))

    def find(
        self, kind: str, text: str, lesson: int = 0, model: str = "", advice: str = ""
    ) -> None:
        text = self.study.about(model, f"{text} {advice}".strip())
        self.findings.append(Finding(kind, text, lesson or None, model, advice))

    def tabulate(self, by_model: Mapping[str, Mapping[str, Interval]], label: str = "") -> None:
        """Add a table with a column for each model, or a row if there are many."""
        for model, values in by_model.items():
            self.measures += [Measure(model, *each, label) for each in values.items()]
        names = list(dict.fromkeys(name for values in by_model.values() for name in values))
        rows = [["", *(f"{name} for “{label}”" if label else name for name in names)]]
        for model, values in by_model.items():
            cells = [written(values[name]) if name in values else "" for name in names]
            rows.append(["Value" if model == "model" else model, *cells])
        header, *body = zip(*rows, strict=True)
        if len(by_model) > SIDE_BY_SIDE:  # a narrow cell then breaks only before its brackets
            header, *body = (tuple(x.replace(" to ", "\xa0to\xa0") for x in row) for row in rows)
        self.parts.append(Table(header, body))

    def by_class(
        self, model: str, values: Columns, places: Sequence[int], merit: Any, merit_name: str
    ) -> None:
        """Add a table with a row for each of these classes or tags, or for the weakest."""
        study, header = self.study, ["Tag" if self.study.has_tags else "Class", "Rows", *values]
        for at, key in product(places, values):
            self.measures.append(Measure(model, key, values[key][at], str(study.classes[at])))
        if len(places) > MOST_CLASSES_LISTED:
            self.say(f"These are the {MOST_CLASSES_LISTED} with the lowest {merit_name}.")
            places = sorted(places, key=merit.item)[:MOST_CLASSES_LISTED]
        names = [[str(study.classes[at]), f"{study.sizes[at]:,}"] for at in places]
        cells = [[written(column[at]) for column in values.values()] for at in places]
        self.parts.append(Table(header, list(map(list.__add__, names, cells))))

    def draw_each(self, draws: Sequence[Draw], size: tuple[float, float] = (4.0, 3.7)) -> None:
        self.parts += [Picture(pair, size) for pair in in_batches(draws, 2)]

    @property
    def gaps(self) -> list[str]:
        """The reason for every interval that was withheld."""
        names: dict[str, dict[str, None]] = defaultdict(dict)
        for each in self.measures:
            if is_withheld(each.value):
                names[each.value.note][each.name] = None
        return [
            f"Where {joined(list(which), 'or')} has no interval, that is because {note}."
            for note, which in names.items()
        ]


def is_withheld(value: Interval) -> bool:
    return bool(value.note) and math.isnan(value.width) and not math.isnan(value.estimate)


def written(value: Interval) -> str:
    asked = value.note or not math.isnan(value.width)
    return value.brief() if asked else as_decimal(value.estimate, 3)


def in_batches(items: Sequence[Any], size: int) -> list[Sequence[Any]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


def share(value: float) -> str:
    """A percentage that never rounds a few rows to none, or nearly all to all."""
    if 0 < value < 0.0005:
        return "under 0.1%"
    return "over 99.9%" if 0.9995 <= value < 1 else f"{value:.1%}"


def amount(value: float) -> str:
    """A cost or a count, which weights can make fractional."""
    is_short = value < 1e8 and math.isclose(value, round(value, 2), rel_tol=1e-12)
    return f"{value:,.10g}" if is_short else as_count(value)


def joined(names: Sequence[str], word: str = "and") -> str:
    return f" {word} ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def quoted(labels: Sequence[Any], most: int = 5) -> str:
    more = [f"{len(labels) - most:,} more"] if len(labels) > most else []
    return joined([*(f"“{label}”" for label in labels[:most]), *more])


def counted(number: float, thing: str = "row") -> str:
    return f"{amount(number)} {thing}" + ("" if number == 1 else "es" if thing[-1] == "s" else "s")
