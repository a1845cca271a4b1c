"""Several models on the same rows."""

import math
from collections.abc import Iterable, Mapping
from itertools import combinations
from typing import Any

from fourfold.report.parts import Measure, Section, Table, counted, quoted, share, written
from fourfold.report.study import Study
from fourfold.uncertainty import Comparison, compare_all_aucs, compare_shares, holm
from fourfold.uncertainty.comparisons import paired_t
from fourfold.uncertainty.interval import as_p_value


def comparison(study: Study) -> Section | None:
    if len(study.models) < 2:
        return None
    many = len(study.models) > 2
    section = Section(study, "The models compared" if many else "The two models compared", [9, 12])
    right, accuracy, label = study.right, study.accuracy_name, ""
    if len(study.classes) > 2 and len(study.answers) < len(right):  # some predict only one class
        right = {name: flagged == study.actual for name, flagged in study.flagged.items()}
        label = study.sides[1]
    elif study.answers.keys() & study.rankings.keys() & study.thresholds.keys():
        section.say("Accuracy here is over all the classes, and does not follow the threshold.")
    if len(right) == 2:
        (a, right_a), (b, right_b) = right.items()
        only = right_a & ~right_b, right_b & ~right_a
        first, second = (counted(rows.sum()) for rows in only)
        if study.weight is not None:
            first, second = (f"{share(study.share(rows))} of the cases" for rows in only)
        section.say(f"Only “{a}” is right on {first}, and only “{b}” on {second}.")
    tests: dict[str, dict[tuple[str, str], Any]] = {}
    merits = {accuracy: {name: study.share(rows) for name, rows in right.items()}}
    if len(names := list(study.rankings)) > 1 and study.has_both_sides:
        scores = [ranking.scores for ranking in study.rankings.values()]
        found = compare_all_aucs(study.actual, scores, **study.design)
        tests["ROC AUC"] = {(names[a], names[b]): result for (a, b), result in found.items()}
        merits["ROC AUC"] = {name: each.auc.estimate for name, each in study.rankings.items()}
    for a, b in combinations(right, 2):
        tests.setdefault(accuracy, {})[a, b] = compare_shares(right[a], right[b], **study.design)
    for a, b in combinations(study.counts if study.cost_is_not_accuracy else (), 2):
        tests.setdefault("Cost per case", {})[a, b] = _compare_costs(study, a, b)
    rows, verdicts = [], []
    for metric, results in tests.items():
        p_values = holm([each.p_value for each in results.values()]).tolist()
        for ((a, b), test), p in zip(results.items(), p_values, strict=True):
            gap, whose = test.difference, label * (metric == accuracy)
            section.measures.append(Measure(f"{a} − {b}", metric, gap, whose, p_value=p))
            section.tests[f"the difference in {metric}"] = test.method
            rows.append([f"{metric}: {a} minus {b}", written(gap), as_p_value(p)])
        if metric in merits:
            best, what = leader(merits[metric]), "AUC" if "AUC" in metric else metric.lower()
            lead = standing(best, metric, section.measures, merits[metric])
            verdicts.append(f"“{best}” comes first in {what}. {lead}")
    if not rows:
        section.say("A comparison needs scores from two models, or labels from two.")
        return section
    text = "The tests compare the models row by row: overlapping intervals decide nothing."
    if many:
        text += " Each p-value has Holm's correction for testing every pair; the intervals do not."
    section.parts += [Table(["", "Difference", "Paired test"], rows), text]
    section.find("comparison", " ".join(verdicts), 12)
    return section


def leader(merits: Mapping[str, float]) -> str:
    """Ties go by name, so that the order in which the models were given decides nothing."""
    return max(sorted(merits), key=lambda name: round(merits[name], 12))


def standing(
    best: str,
    metric: str,
    measures: Iterable[Measure],
    models: Iterable[str],
    lead: str = "Its lead",
) -> str:
    """What the paired tests make of the best model's lead. A withheld test says nothing of it."""
    p_values = {each.model: each.p_value for each in measures if each.name == metric}
    rivals: dict[str, list[str]] = {}
    for name in sorted(set(models) - {best}):
        p = p_values.get(f"{best} − {name}", p_values.get(f"{name} − {best}", math.nan))
        verdict = "is more than luck explains" if p < 0.05 else "could be luck"
        rivals.setdefault("cannot be tested here" if math.isnan(p) else verdict, []).append(name)
    return " ".join(f"{lead} over {quoted(names)} {verdict}." for verdict, names in rivals.items())


def _compare_costs(study: Study, a: str, b: str) -> Comparison:
    gaps = study.flagging_costs * (study.in_effect(a).astype(float) - study.in_effect(b))
    dearest = max(study.choices.prices.values())
    return paired_t(gaps, extremes=(-dearest, dearest), **study.design)
