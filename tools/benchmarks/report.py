"""From a CSV file to a saved report: `python -m tools.benchmarks.report [ROWS]`.

Each kind of report is timed at ROWS (a million unless given) and at a tenth of that. Two kinds are
also timed against pandas and scikit-learn, from the same file to the main estimates, with no
intervals, pictures or page, and no micro areas or top-k accuracy, which would double their time.
Each run has a fresh process, so that its peak memory is its own, and imports are not timed.
Linux only.
"""

import json
import re
import subprocess
import sys
import tempfile
import time
from itertools import cycle
from pathlib import Path
from statistics import median
from timeit import repeat
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import expit, softmax
from sklearn import metrics as sk

from fourfold.report import evaluate

BLOCK = 100_000
TURNS = 5
TWO_MODELS = {"pred": "predicted", "score": "a", "score2": "b", "group": "site"}
KINDS: dict[str, dict[str, Any]] = {
    "two classes": {"pred": "predicted", "score": "a", "positive": "spam"},
    "two models": TWO_MODELS | {"positive": "spam", "fn_cost": 5},
    "clusters": TWO_MODELS | {"positive": "spam", "fn_cost": 5, "cluster": "sender"},
    "ten classes": {"score": [f"p{digit}" for digit in range(10)]},
}


def write_file(path: Path, kind: str, rows: int) -> None:
    """The two models' scores are at full precision, so that no two are tied."""
    rng = np.random.default_rng(0)
    for start in range(0, rows, BLOCK):
        ids = np.arange(start, min(start + BLOCK, rows))
        if kind == "ten classes":
            digits = rng.integers(10, size=len(ids))
            scores = softmax(rng.normal(size=(len(ids), 10)) + 2.5 * np.eye(10)[digits], axis=1)
            block = {"actual": digits} | dict(
                zip(KINDS[kind]["score"], scores.T.round(9), strict=True)
            )
        else:
            spam = rng.random(len(ids)) < 0.2
            a, b = expit(3 * spam - 2 + rng.normal(size=(2, len(ids))) * 1.5)
            block = {"actual": np.where(spam, "spam", "ham"), "a": a, "b": b}
            block |= {"predicted": np.where(a >= 0.5, "spam", "ham")}
            block |= {"site": rng.choice(["north", "south", "east", "west"], len(ids))}
            block |= {"sender": ids // 10} if kind == "clusters" else {}
        pd.DataFrame({"id": ids} | block).to_csv(path, mode="a", header=start == 0, index=False)


def bare_two_classes(path: Path) -> None:
    table = pd.read_csv(path, usecols=["actual", "predicted", "a"])
    actual, flagged = ((table[name] == "spam").to_numpy() for name in ("actual", "predicted"))
    for of_labels in (
        sk.confusion_matrix,
        sk.accuracy_score,
        sk.precision_recall_fscore_support,
        sk.balanced_accuracy_score,
        sk.matthews_corrcoef,
    ):
        of_labels(actual, flagged)
    for of_scores in sk.roc_auc_score, sk.average_precision_score, sk.brier_score_loss, sk.log_loss:
        of_scores(actual, table["a"])


def bare_ten_classes(path: Path) -> None:
    table = pd.read_csv(path)
    actual, scores = table["actual"].to_numpy(), table[KINDS["ten classes"]["score"]].to_numpy()
    for of_labels in sk.confusion_matrix, sk.classification_report:
        of_labels(actual, scores.argmax(axis=1))
    for area in sk.roc_auc_score, sk.average_precision_score:
        area(np.eye(10, dtype=bool)[actual], scores, average=None)
    for loss in sk.brier_score_loss, sk.log_loss:
        loss(actual, scores)


RIVALS = {"two classes": (bare_two_classes, "1×"), "ten classes": (bare_ten_classes, "0.7×")}


def measure(path: Path, kind: str, who: str) -> dict[str, float]:
    start, cpu_start = time.perf_counter(), time.process_time()
    if who == "scikit-learn":
        RIVALS[kind][0](path)
    else:
        report = evaluate(path, **KINDS[kind])
        report.save(path.with_suffix(".html"))
    result = {"time": time.perf_counter() - start, "cpu": time.process_time() - cpu_start}
    status = Path("/proc/self/status").read_text(encoding="utf-8")
    result["peak"] = int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) * 1024 / 1e9
    if kind == "two models":
        slider, places = report.explore().controls["threshold"], cycle([0.2, 0.4, 0.6, 0.8])
        moves = repeat(lambda: setattr(slider, "value", next(places)), number=1, repeat=40)
        result["frame"] = 1000 * median(moves)
    return result


def run(name: str, path: Path, kind: str, who: str = "fourfold") -> dict[str, float]:
    command = [sys.executable, "-P", __file__, "--measure", str(path), kind, who]
    output = subprocess.check_output(command, stderr=subprocess.DEVNULL)
    result: dict[str, float] = json.loads(output)
    line = "{}: {time:.1f} s, of CPU {cpu:.1f} s, {peak:.2f} GB"
    line += "; explorer frame {frame:.0f} ms" if "frame" in result else ""
    print(line.format(name, **result), flush=True)
    return result


def ratios(name: str, one: dict[str, float], other: dict[str, float], target: str) -> None:
    time_ratio, cpu_ratio = (one[key] / other[key] for key in ("time", "cpu"))
    print(f"  {name}: {time_ratio:.2f}× the time, {cpu_ratio:.2f}× the CPU (target {target})")


def against_scikit_learn(path: Path, kind: str) -> None:
    """By turns, and the median of each: what fresh memory costs varies much from run to run."""
    names = "fourfold", "scikit-learn"
    turns = [[run(f"  {who}", path, kind, who) for who in names] for _ in range(TURNS)]
    ours, theirs = (
        {key: median(each[key] for each in runs) for key in ("time", "cpu")}
        for runs in zip(*turns, strict=True)
    )
    ratios("against scikit-learn", ours, theirs, RIVALS[kind][1])


def main(rows: int) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for kind in KINDS:
            results = []
            for size in (rows // 10, rows):
                (path := folder / "predictions.csv").unlink(missing_ok=True)
                write_file(path, kind, size)
                results.append(run(f"{kind}, {size:,} rows", path, kind))
            ratios("ten times the rows", results[1], results[0], "10×")
            if kind in RIVALS:
                against_scikit_learn(path, kind)


if __name__ == "__main__":
    if sys.argv[1:2] == ["--measure"]:
        print(json.dumps(measure(Path(sys.argv[2]), *sys.argv[3:])))
    else:
        main(int(sys.argv[1]) if sys.argv[1:] else 10**6)
