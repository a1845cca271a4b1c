"""A condition that a report must meet, such as "recall>=0.9"."""

import math
import operator
import re
from typing import Any, NamedTuple

from fourfold._base.display import listed
from fourfold.report.typed import number

SIGNS = {">=": operator.ge, "<=": operator.le, ">": operator.gt, "<": operator.lt}
SHORT_NAMES = {"auc": "roc auc", "ap": "average precision", "brier": "brier score"}


class Verdict(NamedTuple):
    requirement: str
    model: str
    value: float
    met: bool

    def __str__(self) -> str:
        value = "no such figure or limit" if math.isnan(self.value) else f"{self.value:.6g}"
        return f"{'Met' if self.met else 'NOT MET'}: {self.requirement} ({self.model} has {value})"


class Requirement(NamedTuple):
    text: str
    metric: str  # perhaps after "model:"
    column: str
    sign: str
    bound: float

    @classmethod
    def read(cls, text: str) -> "Requirement":
        if not (parts := re.fullmatch(r"(.+?)(?:\.(low|high))?\s*([<>]=?)([^<>]+)", text)):
            raise ValueError(
                f'{text!r} is not a requirement. Write one like "recall>=0.9", with the quotation '
                "marks, or the shell takes > to mean a file."
            )
        return cls(text, parts[1], parts[2] or "estimate", parts[3], number(parts[4], "require"))

    def judge(self, report: Any) -> list[Verdict]:
        """For the model named, or else for each. A figure that is undefined meets nothing."""
        models, metric, table = report.study.models, self.metric, report.metrics
        if named := [model for model in models if metric.startswith(f"{model}:")]:
            models, metric = named[:1], metric[len(named[0]) + 1 :]
        table = table[table["model"].isin(report.study.models)]
        rows = table[table["metric"] == metric.strip()]
        rows = table[table["metric"].map(_key) == _key(metric)] if rows.empty else rows
        if rows["metric"].nunique() != 1:
            raise ValueError(
                f"There is no single figure called {metric.strip()!r}. "
                f"The report has {listed(list(table['metric'].unique()), most=40)}."
            )
        found = dict(zip(rows["model"], rows[self.column], strict=True))
        # An average that is 0.9 on paper may be 0.8999999999999999 in floats.
        values = {model: round(float(found.get(model, math.nan)), 12) for model in models}
        meets = SIGNS[self.sign]
        return [Verdict(self.text, model, v, meets(v, self.bound)) for model, v in values.items()]


def _key(name: str) -> str:
    key = " ".join(re.sub(r"[“”\"']", "", name).replace("_", " ").casefold().split())
    return SHORT_NAMES.get(key, key)
