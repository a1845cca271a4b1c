"""`fourfold report`. It exits with 1 if a requirement is not met, and with 2 for bad input."""

import argparse
import json
import math
import sys
from pathlib import Path
from typing import Any

from fourfold._files.wording import flag, with_flags

COLUMNS: dict[str, Any] = {"metavar": "COLUMN", "nargs": "+"}
MODELS: dict[str, Any] = COLUMNS | {"default": []}
LABELS: dict[str, Any] = {"metavar": "LABEL", "nargs": "+"}
NUMBER = {"metavar": "NUMBER"}
YES_OR_NO = {"type": str.title, "choices": ["True", "False"]}
OPTIONS: dict[str, tuple[str, dict[str, Any]]] = {
    "truth": ("the actual labels, or a column for each tag", COLUMNS),
    "pred": ("predicted labels, or a column for each tag; repeat it for each model", MODELS),
    "score": ("scores, or a column for each class or tag; repeat it for each model", MODELS),
    "positive": ("the class to be found", {"metavar": "LABEL"}),
    "labels": ("the classes; any other prediction is no valid answer", LABELS),
    "tags": ("what stands between several tags in one cell", {"metavar": "SEPARATOR"}),
    "group": ("break the results down by this column", {"metavar": "COLUMN"}),
    "weight": ("how many cases each row stands for", {"metavar": "COLUMN"}),
    "cluster": ("rows that share this id, such as a patient's, are related", {"metavar": "COLUMN"}),
    "threshold": ("cut the scores here", {"metavar": "[MODEL=]NUMBER", "nargs": "+"}),
    "min_precision": ("choose a threshold that should keep this precision on new rows", NUMBER),
    "min_recall": ("choose a threshold that should keep this recall on new rows", NUMBER),
    "fn_cost": ("what a miss costs (default: 1)", NUMBER),
    "fp_cost": ("what a false alarm costs (default: 1)", NUMBER),
    "title": ("the report's heading", {"metavar": "TEXT"}),
    "names": ("what to call the models (default: their columns)", LABELS | {"metavar": "NAME"}),
    "confidence": ("whether a score is the confidence in the predicted class", YES_OR_NO),
    "classes": ("doubtful names, such as NA, that really are classes", LABELS),
    "decimal": ("the decimal mark, . or ,", {"metavar": "MARK"}),
    "encoding": ("of a text file that is not UTF-8", {"metavar": "NAME"}),
    "worksheet": ("in a workbook with several", {"metavar": "NAME"}),
}


def report(arguments: argparse.Namespace) -> int:
    from fourfold.report import evaluate
    from fourfold.report.page import page_name
    from fourfold.report.requirements import Requirement

    try:
        requirements = [Requirement.read(text) for text in arguments.require]
        result = evaluate(arguments.file, **_options(arguments))
        verdicts = [verdict for each in requirements for verdict in each.judge(result)]
        page = arguments.out or (None if arguments.json else f"{page_name(arguments.file)}.html")
        saved = page and result.save(page)
    except (ValueError, OSError) as error:
        print(f"fourfold: {with_flags(str(error), [*OPTIONS, 'require'])}", file=sys.stderr)
        return 2
    if arguments.json:
        findings = [
            {"kind": f.kind, "text": with_flags(f.text, OPTIONS), "lesson": f.lesson}
            for f in result.findings
        ]
        content = {"title": result.title, "description": result.description, "findings": findings}
        content["metrics"] = list(map(_finite, result.metrics.to_dict("records")))
        content["requirements"] = [_finite(verdict._asdict()) for verdict in verdicts]
        print(json.dumps(content, indent=2))
    else:
        print(with_flags(repr(result), OPTIONS), end="\n\n")
    for line in [*verdicts, *([f"Saved {saved}."] if saved else [])]:
        print(line, file=sys.stderr if arguments.json else sys.stdout)
    return 0 if all(verdict.met for verdict in verdicts) else 1


def _options(arguments: argparse.Namespace) -> dict[str, Any]:
    from fourfold.report.typed import by_model, number

    given = {name: _gathered(name, getattr(arguments, name)) for name in OPTIONS}
    given["truth"] = _one_or_several(given["truth"] or [None])
    preds, scores = ([_one_or_several(x) for x in given.pop(role)] for role in ("pred", "score"))
    given |= by_model(preds, scores, given.pop("names") or ())[1]
    given["confidence"] = {"True": True, "False": False}.get(given["confidence"])
    for name in [name for name in given if OPTIONS[name][1] is NUMBER and given[name]]:
        given[name] = number(given[name], name)
    if typed := given["threshold"]:
        pairs = (text.rpartition("=") for text in typed)
        cuts = {model: number(text, "threshold") for model, _, text in pairs}
        if len(cuts) < len(typed) or ("" in cuts and typed[1:]):
            raise ValueError("Give threshold= one number, or MODEL=NUMBER for each model.")
        given["threshold"] = cuts.get("", cuts)
    return {name: value for name, value in given.items() if value is not None}


def _gathered(name: str, uses: list[Any] | None) -> Any:
    """A repeated flag adds a model, or adds to a list. It never replaces what was said before."""
    if not uses or OPTIONS[name][1] is MODELS:
        return uses
    if name in ("threshold", "labels", "classes", "names"):
        return [value for use in uses for value in use]
    if uses.count(uses[0]) < len(uses):
        raise ValueError(f"{name}= is given more than once. Keep the one that you mean.")
    return uses[0]


def _one_or_several(columns: list[Any]) -> Any:
    return columns if len(columns) > 1 else columns[0]


def _finite(row: dict[str, Any]) -> dict[str, Any]:
    """JSON has no NaN and no infinity."""
    return {k: None if isinstance(v, float) and not math.isfinite(v) else v for k, v in row.items()}


def add_commands(commands: Any) -> None:
    command = commands.add_parser(
        "report",
        help="evaluate a file of predictions, as a page or as JSON",
        usage="%(prog)s FILE [options]",
        epilog="Exit status: 0, or 1 if a requirement is not met, or 2 for bad input.",
    )
    command.add_argument(
        "file", metavar="FILE", type=Path, help="CSV, Excel, JSON Lines or Parquet"
    )
    command.add_argument("--out", metavar="PAGE", help="where to save (default: FILE-report.html)")
    command.add_argument("--json", action="store_true", help="print JSON; save only with --out")
    command.add_argument(
        "--require",
        metavar="TEST",
        action="append",
        default=[],
        help='such as "recall>=0.9", "recall.low>=0.8" or "MODEL: log loss<0.3"; may be repeated',
    )
    for name, (meaning, settings) in OPTIONS.items():
        command.add_argument(flag(name), help=meaning, action="append", **settings)
    command.set_defaults(run=report)
