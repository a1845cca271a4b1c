"""Two models on the same rows."""

import math

from fourfold.report.parts import Section, Table, counted
from fourfold.report.study import Study
from fourfold.uncertainty import compare_aucs
from fourfold.uncertainty.interval import as_p_value
from fourfold.uncertainty.proportions import Disagreements


def comparison(study: Study) -> Section | None:
    if len(study.models) < 2:
        return None
    section = Section("The two models compared", [9, 12])
    a, b = study.models
    rows, verdicts = [], []
    if len(study.rankings) == 2 and study.has_both_sides:
        result = compare_aucs(study.actual, study.rankings[a].scores, study.rankings[b].scores)
        gap, p = result.difference, result.p_value
        section.measures[f"{a} − {b}", "ROC AUC"] = gap
        rows.append(["ROC AUC (DeLong's test)", gap.brief(), as_p_value(p)])
        verdicts.append(_verdict(study, "AUC", gap.estimate, p))
    right = study.right
    if len(study.matrices) == 1:  # only one of them predicts every class
        right = {name: each.flagged == study.actual for name, each in study.decisions.items()}
    if len(right) == 2:
        split = Disagreements(int((right[a] & ~right[b]).sum()), int((right[b] & ~right[a]).sum()))
        lead = (split.only_a - split.only_b) / len(study.truth)
        rows.append(["Accuracy (McNemar's test)", f"{lead:z.3f}", as_p_value(split.p_value)])
        verdicts.append(_verdict(study, "accuracy", lead, split.p_value))
        section.parts.append(
            f"There are {counted(split.only_a)} that only {a} gets right, and {split.only_b:,} "
            f"that only {b} does."
        )
    if not rows:
        section.parts.append("A comparison needs scores from both models, or labels from both.")
        return section
    section.parts += [
        Table(["", f"{a} minus {b}", "Paired test"], rows),
        "The tests compare the models row by row. Whether their separate intervals overlap "
        "decides nothing.",
    ]
    section.find("comparison", " ".join(verdicts), 12)
    return section


def _verdict(study: Study, metric: str, lead: float, p: float) -> str:
    if math.isnan(p) or p >= 0.05:
        return f"These rows do not show which model has the higher {metric} ({as_p_value(p)})."
    winner = study.models[0 if lead > 0 else 1]
    return f"“{winner}” has the higher {metric}, by more than luck explains ({as_p_value(p)})."
