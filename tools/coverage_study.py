"""How often the 95% intervals hold the truth, how wide they are, and how often they are withheld.

Run it as `python -m tools.coverage_study`. It prints the table in docs/statistics.md, and then the
settings in which coverage stayed below 90% on a second and larger batch of test sets.
"""

import argparse
import re
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from scipy.special import ndtr, ndtri

from fourfold import uncertainty as un
from fourfold._base.columns import Array
from fourfold.averaging import macro
from fourfold.calibration import brier_score, log_loss
from fourfold.curves import average_precision, roc_auc, sweep
from fourfold.metrics import accuracy, balanced_accuracy, f1, mcc, precision, recall
from tools.coverage_designs import DESIGNS, Design, Model, Rows, true_value

AUCS = (0.8, 0.97)
SECOND_LOOK = 6  # times as many test sets
Result = tuple[float, un.Interval]  # the truth, and the interval


def of_counts(metric: Any, rows: Rows) -> Result:
    true = metric(rows.model.counts(rows.model.share))
    return true, un.metric_interval(metric, rows.actual, rows.flags, **rows.design)


def of_loss(loss: Any, rows: Rows) -> Result:
    found = un.loss_interval(loss, rows.actual, rows.scores, **rows.design)
    return true_value(loss, rows.model), found


def auc(spread: float, rows: Rows) -> Result:
    """The positives' scores are `spread` times as wide as the negatives'."""
    shift, noise = ndtri(rows.model.auc) * np.hypot(1, spread), rows.noise[:, 0]
    scores = np.where(rows.actual, shift + spread * noise, noise)
    return rows.model.auc, un.auc_interval(rows.actual, scores, **rows.design)


def area_of_rows(y_true: Array, scores: Array, weight: Array) -> float:
    return float(average_precision(sweep(y_true, scores, weight=weight)))


def ap(rows: Rows) -> Result:
    found = un.area_interval(average_precision, rows.actual, rows.scores, **rows.design)
    return true_value(area_of_rows, rows.model), found


def classes_of(rows: Rows, classes: int) -> Array:
    return (ndtr(rows.noise[:, 2]) * classes).astype(int)


def macro_f1(classes: int, rows: Rows) -> Result:
    """Classes of one size, each sometimes taken for the next."""
    truth, true = classes_of(rows, classes), rows.model.auc
    guess = (truth + (rows.noise[:, 1] > ndtri(true))) % classes
    return true, un.average_interval(partial(macro, f1), truth, guess, **rows.design)


def macro_area(area: Any, rows: Rows) -> Result:
    actual, model = classes_of(rows, 3)[:, None] == np.arange(3), Model(rows.model.auc, 1 / 3)
    own = np.random.default_rng(rows.noise[0].view(np.uint64)).normal(size=actual.shape)
    scores = model.scores(actual, (rows.noise[:, 1:2] + own) / np.sqrt(2))
    true = model.auc if area is roc_auc else true_value(area_of_rows, model)
    return true, un.area_interval(area, actual, scores, **rows.design)


def auc_lead(lead: float, rows: Rows) -> Result:
    rival = rows.rival(rows.model.auc - lead)
    return lead, un.compare_aucs(rows.actual, rows.scores, rival, **rows.design).difference


def equal_accuracies(rows: Rows) -> Result:
    rival = rows.rival(rows.model.auc) >= rows.model.share
    return 0, un.mcnemar(rows.actual, rows.flags, rival, **rows.design).difference


def equal_groups(rows: Rows) -> Result:
    group = rows.design.get("cluster", np.arange(len(rows.actual))) % 4 == 0
    return 0, un.compare_groups(rows.flags == rows.actual, group, **rows.design).difference


def corrected_rate(rows: Rows) -> Result:
    """The rows are the labelled sample, and the judge rates 1,000 others."""
    rng, share = np.random.default_rng(rows.noise[0].view(np.uint64)), rows.model.share
    judged = Design(1000, share=share).draw(rng, rows.model.auc).flags
    design = {f"labelled_{name}": each for name, each in rows.design.items()}
    try:
        return share, un.corrected_rate_interval(judged, rows.actual, rows.flags, **design)
    except ValueError:  # no better than chance on these rows
        return share, un.Interval(np.nan)


def promise(metric: Any, target: float, rows: Rows) -> Result:
    """A promise is the interval from the target to 1."""
    wanted: dict[str, Any] = {f"min_{metric.__name__}": target}
    threshold = un.safe_threshold(rows.actual, rows.scores, **wanted, **rows.design).threshold
    if np.isnan(threshold):
        return np.nan, un.Interval(np.nan)
    return metric(rows.model.counts(threshold)), un.Interval(target, target, 1)


CASES: dict[str, Callable[[Rows], Result]] = {
    "Recall": partial(of_counts, recall),
    "Precision": partial(of_counts, precision),
    "Accuracy": partial(of_counts, accuracy),
    "F1": partial(of_counts, f1),
    "Balanced accuracy": partial(of_counts, balanced_accuracy),
    "MCC": partial(of_counts, mcc),
    "AUC": partial(auc, 1),
    "AUC, unequal spread": partial(auc, 2),
    "Average precision": ap,
    "Brier score": partial(of_loss, brier_score),
    "Log loss": partial(of_loss, log_loss),
    "Macro F1, 3 classes": partial(macro_f1, 3),
    "Macro F1, 20 classes": partial(macro_f1, 20),
    "Macro AUC": partial(macro_area, roc_auc),
    "Macro AP": partial(macro_area, average_precision),
    "Two equal AUCs": partial(auc_lead, 0),
    "AUCs 0.07 apart": partial(auc_lead, 0.07),
    "Two equal accuracies": equal_accuracies,
    "Two equal groups": equal_groups,
    "Corrected rate": corrected_rate,
    "Promised recall of 0.8": partial(promise, recall, 0.8),
    "Promised precision of 0.6": partial(promise, precision, 0.6),
}


def trials_of(cases: list[str], design: Design, auc: float, trials: int, seed: int = 0) -> Array:
    """For each case and test set: whether the interval held the truth, and its width or NaN."""
    rng = np.random.default_rng([design.clusters, design.size, round(auc * 100), seed])
    results = []
    for _ in range(trials):
        rows = design.draw(rng, auc)
        found = (CASES[case](rows) for case in cases)
        results.append([(each.low <= true <= each.high, each.width) for true, each in found])
    return np.swapaxes(results, 0, 1)


def summary(results: Array) -> tuple[float, float, float]:
    """Coverage and mean width among the intervals given, and the share withheld."""
    given = results[~np.isnan(results[:, 1])]
    held, width = given.mean(axis=0) if len(given) else (np.nan, np.nan)
    return held, width, 1 - len(given) / len(results)


def second_look(case: str, design: Design, auc: float, first: Array) -> Array:
    """Some of many settings fall below 90% by luck, so those are tried again, afresh."""
    if not summary(first)[0] < 0.9:
        return first
    return trials_of([case], design, auc, SECOND_LOOK * len(first), seed=1)[0]


def cell(first: list[Array], second: list[Array]) -> str:
    """The worst coverage is that of the settings in which most intervals are given."""
    held, width, withheld = summary(np.concatenate(first))
    worst = min((each for each, _, gone in map(summary, second) if gone < 0.5), default=np.nan)
    return f"{held * 100:.0f} ({worst * 100:.0f}), {width:.2f}, {withheld:.0%}".replace("nan", "–")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=100, help="test sets in each setting")
    parser.add_argument("--only", default="", help="a pattern for the names of the rows")
    args = parser.parse_args()
    cases = [case for case in CASES if re.search(args.only, case)]
    settings = [(design, auc) for kind in DESIGNS.values() for design in kind for auc in AUCS]
    first = {
        (case, *setting): found
        for setting in settings
        for case, found in zip(cases, trials_of(cases, *setting, args.trials), strict=True)
    }
    second = {key: second_look(*key, found) for key, found in first.items()}
    print("| | " + " | ".join(DESIGNS) + " |\n|---|" + "--:|" * len(DESIGNS))
    for case in cases:
        kinds = ([(case, d, auc) for d in kind for auc in AUCS] for kind in DESIGNS.values())
        cells = (cell([first[k] for k in keys], [second[k] for k in keys]) for keys in kinds)
        print(f"| {case} | " + " | ".join(cells) + " |")
    for (case, design, auc), found in second.items():
        held, _, withheld = summary(found)
        if held < 0.9:
            print(f"{case}: {held:.1%}, with {withheld:.0%} withheld, at AUC {auc}, {design}")


if __name__ == "__main__":
    main()
