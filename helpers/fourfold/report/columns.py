"""The same checked columns, whether they came as arrays, a DataFrame or a file."""

import io
from collections.abc import Mapping
from dataclasses import dataclass
from os import PathLike
from typing import Any

import numpy as np
import pandas as pd

from fourfold.labels import Array, as_labels, as_scores, check_same_length, listed
from fourfold.predictions import LABEL_ROLES, SCORE_ROLES, read_predictions
from fourfold.predictions.classes import refuse_ids, refuse_too_many
from fourfold.sheets import find_column

FILE_OPTIONS = ("classes", "decimal", "encoding", "worksheet")
USUAL_HEADERS = {
    "truth": ("truth", "actual", "y_true"),
    "pred": ("pred", "predicted", "y_pred"),
    "score": ("score", "y_score", "probability"),
}


@dataclass(frozen=True)
class Columns:
    values: dict[str, Array]  # by role: truth, pred, score, pred2, score2, group
    headers: dict[str, str]  # for those that have a name of their own
    notes: list[str]


def gather(data: Any, given: Mapping[str, Any], reading: Mapping[str, Any]) -> Columns:
    given = {role: value for role, value in given.items() if value is not None}
    is_file = isinstance(data, str | PathLike | io.IOBase)
    if unknown := [name for name in reading if not (is_file and name in FILE_OPTIONS)]:
        kind = "a file" if is_file else "arrays or a DataFrame"
        raise ValueError(f"{unknown[0]!r} is not an option for {kind}. See help(evaluate).")
    if is_file:
        return _from_file(data, given, reading)
    if isinstance(data, pd.DataFrame) and data.shape[1] > 1:
        return _from_table(data, given)
    if "truth" in given or any(isinstance(value, str) for value in given.values()):
        raise ValueError(
            "The first argument holds the actual labels, so give the other columns as arrays "
            "too, without truth=. To name columns, pass the whole DataFrame first."
        )
    return _checked({"truth": data, **given}, {}, [])


def _from_file(source: Any, given: Mapping[str, Any], reading: Mapping[str, Any]) -> Columns:
    if arrays := [role for role, name in given.items() if not isinstance(name, str)]:
        raise ValueError(f"With a file, {arrays[0]}= must be the name of one of its columns.")
    # A column called "predicted" may well belong to another model than the one named.
    unnamed = {"pred": None, "score": None} if given.keys() & {"pred", "score"} else {}
    table = read_predictions(source, **{**unnamed, **given, **reading})
    values = {role: table[role].to_numpy() for role in table}
    return Columns(values, table.attrs["headers"], table.attrs["notes"])


def _from_table(table: pd.DataFrame, given: Mapping[str, Any]) -> Columns:
    usual = {
        role: found[0]
        for role, names in USUAL_HEADERS.items()
        if role not in given and (found := [h for name in names if (h := find_column(table, name))])
    }
    if given.keys() & {"pred", "score"}:
        usual = {role: name for role, name in usual.items() if role == "truth"}
    elif "headers" in table.attrs:  # from read_predictions
        usual |= {role: role for role in table.attrs["headers"] if role in table}
    named = usual | dict(given)
    available = f"The columns are {listed(list(table.columns), most=20)}."
    if "truth" not in named:
        raise ValueError(f"Say which column holds the actual labels, with truth=. {available}")
    values, headers = dict(named), {}
    for role, name in named.items():
        if isinstance(name, str | int):
            if (header := find_column(table, str(name))) is None:
                raise ValueError(f"There is no column {name!r}. {available}")
            values[role] = table[header]
            headers[role] = str(table.attrs.get("headers", {}).get(header, header))
    return _checked(values, headers, table.attrs.get("notes", []) if "truth" in table else [])


def _checked(given: Mapping[str, Any], headers: dict[str, str], notes: list[str]) -> Columns:
    if not given.keys() & {"pred", "score"}:
        raise ValueError("Give the predicted labels (pred=), the scores (score=), or both.")
    values = {}
    for role, column in given.items():
        if isinstance(column, pd.Series) and isinstance(column.name, str):
            headers.setdefault(role, column.name)
        name = f"Column {headers[role]!r}" if role in headers else role
        if role in SCORE_ROLES:
            values[role] = as_scores(column, name)
        elif role in LABEL_ROLES:
            values[role] = as_labels(column, name)
        elif np.ndim(column) == 1:
            rows = pd.Series(column)  # categories stay groups, even if they are numbers
            values[role] = rows.to_numpy(object if rows.dtype == "category" else None)
        else:
            raise ValueError("group must have one value for each row.")
    check_same_length(**values)
    labels = [
        pd.Series(values[role], name=headers.get(role, role))
        for role in LABEL_ROLES
        if role in values
    ]
    refuse_too_many(labels)
    refuse_ids(labels)
    return Columns(values, headers, list(notes))
