"""Labels that may not be classes. A wrong guess would change every figure, so these ask.

Each list of columns has the actual labels first.
"""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd

from fourfold._base.columns import Array
from fourfold._base.display import listed
from fourfold._files.header import HEADER_WITHIN, name_key
from fourfold.predictions.cells import Cells, as_text, cell_error
from fourfold.predictions.roles import USUAL_HEADERS
from fourfold.predictions.spelling import is_near_miss, label_key, plain_form, split_tags

SPREADSHEET_ERROR = re.compile(r"#(N/A|NV|[A-Z/0]+[!?])|#{3,}|Err:\d+")
MISSING_MARKS = {"na", "n/a", "n.a.", "<na>", "nan", "none", "null", "(null)", "\\n", "nil"}
MISSING_MARKS |= {"missing", "undefined", "(blank)", "?", "-", "--", "–", "—", "."}
NUMBER = re.compile(r"[-+−]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)? ?%?", re.IGNORECASE)
TOTAL = re.compile(
    r"((grand|sub) ?)?(totals?|sum|average|avg|mean|count|summe|gesamt|합계|총계|소계|평균) ?:?",
    re.IGNORECASE,
)
FREE_TEXT = "If it is a model's free text, list the real classes in labels=."


def is_missing(text: str) -> bool:
    return not text or text.casefold() in MISSING_MARKS or bool(SPREADSHEET_ERROR.fullmatch(text))


def refuse_totals(columns: Sequence[pd.Series], vouched: Sequence[str]) -> None:
    """A row of totals under 0/1 labels would otherwise pass for one more class."""
    for column in columns:
        for value in column.iloc[-3:]:
            if isinstance(value, str) and TOTAL.fullmatch(value.strip()) and value not in vouched:
                rows = np.any([each.isin([value]) for each in columns], axis=0)
                if rows.sum() == 1:
                    problem = (
                        "looks like a row of totals, not a prediction. Delete the row or, if it "
                        f"really is a prediction, pass classes=[{value!r}]."
                    )
                    raise cell_error(column, rows, problem)


def refuse_data_as_header(table: pd.DataFrame, labels: Sequence[pd.Series]) -> None:
    """With many classes, a first row's labels may not come again until far down the file."""
    for name, top in table.head(HEADER_WITHIN).items():
        above_numbers = not is_number(str(name)) and all(is_number(as_text(x)) for x in top)
        if above_numbers or name_key(str(name)) in map(name_key, chain(*USUAL_HEADERS.values())):
            return  # that is a header
    headers = {column.name for column in labels}
    if again := headers.intersection(cell for column in labels for cell in column.unique()):
        raise ValueError(
            f"The file seems to have no header: {min(again)!r} is in the rows below, too. "
            "Add a first line that names the columns. If it has one, rename that column."
        )


def refuse_ids(labels: Sequence[Cells]) -> None:
    """A short file's ids stay under the limit, but the other columns do not share them."""
    found = [set(map(label_key, each.counts)) for each in labels]
    for (column, counts, _), own in zip(labels, found, strict=True):
        shared = max((len(own & other) for other in found if other is not own), default=0)
        if len(own) >= max(10, 0.9 * len(column)) and shared < len(own) / 3:
            raise ValueError(
                f"Column {column.name!r} has {len(own):,} different values in {len(column):,} "
                f"rows ({listed(list(counts), most=3)}). Is it an id, not a class? {FREE_TEXT}"
            )


def refuse_missing(labels: Sequence[Cells], vouched: Sequence[str]) -> None:
    """A row needs its actual class. A missing prediction is only a wrong one."""
    truth = labels[0]
    for text in truth.counts:
        if not is_missing(text) or (text and text in vouched):
            continue
        if text.casefold() not in MISSING_MARKS:
            problem = "is not a label. Fill in missing values, or delete the row."
            tags = " If it is a row with no tags, say what stands between tags, as in tags=';'."
            raise truth.error(text, problem if text else problem + tags)
        if set(truth.counts) != {"+", "-"}:
            problem = "may stand for a missing value. If so, fill it in or delete the row. "
            raise truth.error(text, problem + _vouch(text))


def is_number(text: str) -> bool:
    return NUMBER.fullmatch(plain_form(text)) is not None


def _is_fraction(text: str) -> bool:
    return is_number(text) and not re.fullmatch(r"-?\d+(,000)*", plain_form(text))


def refuse_scores(labels: Sequence[Cells], vouched: Sequence[str]) -> None:
    if any(map(_is_fraction, vouched)):
        return
    for cells in labels:
        if all(is_number(text) or is_missing(text) for text in cells.counts):
            for text in filter(_is_fraction, cells.counts):
                problem = "looks like a score, not a class. Pass it as score= instead. "
                raise cells.error(text, problem + _vouch(text))


def refuse_joined_tags(labels: Sequence[Cells], vouched: Sequence[str]) -> None:
    """Beside "a" and "b", "a;b" is two tags. A comma needs more proof, since names have them."""
    texts = {text for each in labels for text in each.counts}
    for separator, enough in {";": any, "|": any, ",": all}.items():
        uses = Counter(tag for text in texts for tag in set(split_tags(text, separator)))
        for cells in labels:
            for text in cells.counts:
                tags = split_tags(text, separator)
                if len(tags) > 1 and enough(uses[tag] > 1 for tag in tags) and text not in vouched:
                    problem = f"looks like several tags. If so, pass tags={separator!r}. If each "
                    raise cells.error(text, problem + "row has one class, list them in labels=.")


def refuse_rival_spellings(
    labels: Sequence[Cells], texts: Sequence[str], two_classes: bool
) -> None:
    """A stray "Spam" is "spam", but a model that predicts both "a" and "A" may mean two things."""
    mixed = [
        (cells, forms)
        for cells in labels
        if len(forms := {plain_form(text): text for text in texts if text in cells.counts}) > 1
    ]
    short = len(texts[0]) <= 2 or texts[0].isdecimal()
    if (len(mixed) > 1 and mixed[0][0] is labels[0]) or (mixed and short and not two_classes):
        cells, forms = mixed[0]
        usual, other, *_ = forms.values()
        raise cells.error(
            other,
            f"may or may not be the class {usual!r}. If they are one class, pass "
            f"classes=[{usual!r}]; if they are two, classes=[{usual!r}, {other!r}].",
        )


def refuse_strangers(labels: Sequence[Cells], names: Mapping[str, str]) -> None:
    """A column that never names an actual class probably has other names for them."""
    actual = {names[text] for text in labels[0].counts}
    for cells in labels[1:]:
        if list(cells.counts) == [""]:
            problem = "is all that it holds. If it has formulas, open and save the workbook first."
            raise cells.error("", problem)
        answers = [text for text in cells.counts if not is_missing(text)]
        if len(answers) > 1 and actual.isdisjoint(names[text] for text in cells.counts):
            raise cells.error(
                answers[0],
                f"is not among the labels of {labels[0].column.name!r} ({listed(sorted(actual))}): "
                "no label is in both. Write them the same way, or list the classes in labels=.",
            )


def refuse_other_coding(predicted: Array, classes: list[Any], strays: list[str]) -> None:
    """A stranger in regular use for each class that is never predicted: -1 and 1 for 0 and 1."""
    uses = dict(zip([*classes, *strays], np.bincount(predicted), strict=False))
    strangers = [text for text in strays if uses.get(text) and not is_missing(text)]
    unused = [label for label in classes if not uses.get(label)]
    if len(strangers) == len(unused) > 0 and min(map(uses.__getitem__, strangers)) >= 3:
        raise ValueError(
            f"The predictions have {listed(strangers)} but never {listed(unused)}. If those mean "
            "the same, write them the same way. If not, list the classes in labels=."
        )


def refuse_slips(labels: Sequence[Cells], names: Mapping[str, str], vouched: Sequence[str]) -> None:
    """A mistyped actual label would be a class of one row."""
    rows: Counter[str] = Counter()
    for each in labels:
        for text, count in each.counts.items():
            rows[names[text]] += count
    actual = {names[text] for text in labels[0].counts}
    common = [name for name, count in rows.most_common(100) if count >= 3 and name in actual]
    for text in labels[0].counts:
        for name in common if rows[names[text]] == 1 and text not in vouched else ():
            decorated = len(actual) == 3 and len(name) > 1 and name in text  # "spam (?)"
            if decorated or is_near_miss(label_key(text), label_key(name)):
                problem = f"appears once, and may be a slip for {name!r}. If so, correct it. "
                raise labels[0].error(text, problem + _vouch(text))


def _vouch(text: str) -> str:
    return f"If it is a class of its own, pass classes=[{text!r}]."
