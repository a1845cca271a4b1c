"""The first page: the decision in a sentence, the figures behind it, and the gravest cautions."""

import math
from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from fourfold._base.columns import Array
from fourfold.confusion import Counts
from fourfold.report.parts import (
    Finding,
    Measure,
    Section,
    Table,
    amount,
    counted,
    is_withheld,
    share,
)
from fourfold.report.sections.comparison import leader, standing
from fourfold.report.study import Study

MOST = 3  # models, weak classes, and cautions
# The kinds of finding that are cautions, gravest first. The first few matter for a rival too.
SUSPECT = ["row-numbers", "reversed", "constant-scores", "one-class", "perfect", "perfect-ranking"]
SUSPECT += ["needs-threshold", "never-predicted", "no-valid-answer"]
CAUTIONS = [*SUSPECT, "near-chance", "few-positives", "few-negatives", "weak-group", "no-interval"]
CAUTIONS += ["near-baseline", "few-rows", "weak-classes", "labels-disagree", "hard-labels"]
Rate = tuple[str, str, Array, Array]  # a measure's name and label; the hits, and out of which rows


class FirstPage(NamedTuple):
    decision: str
    reasons: str
    figures: Table
    cautions: list[Finding]


def first_page(study: Study, sections: Mapping[str, Section]) -> FirstPage:
    measures = [each for section in sections.values() for each in section.measures]
    findings = [each for section in sections.values() for each in section.findings]
    metric, merits = study.accuracy_name, {n: study.share(x) for n, x in study.right.items()}
    if study.counts:
        kept = [name for name in study.promises if name in study.thresholds] or study.counts
        merits = {name: -study.cost(study.counts[name]) for name in kept}
        metric = "Cost per case" if study.cost_is_not_accuracy else metric
    best = leader(merits) if merits else ""
    models = sorted(merits, key=lambda name: (name != best, -merits[name], name))[:MOST]
    figures, gaps = _figures(study, models, measures)
    findings += [
        Finding("no-interval", f"A rate above has no interval, because {x}.") for x in gaps
    ]
    if study.choices.is_priced or study.promises:  # then accuracy is not the aim
        findings = [each for each in findings if each.kind != "near-baseline"]
    grave = [x for x in findings if x.kind in (CAUTIONS if x.model in ("", best) else SUSPECT)]
    cautions = sorted(grave, key=lambda x: (CAUTIONS.index(x.kind), x.text))
    rivals = () if study.promises and best not in study.thresholds else merits  # no lead to judge
    reasons = [standing(best, metric, measures, rivals, f"The lead of “{best}”")]
    reasons += [study.choices.ASSURANCE] * (best in study.promises and best in study.thresholds)
    decision = _decision(study, best)
    if study.has_both_sides and (study.counts or not best):
        decision += _on_thresholds(study, best)
        reasons.append(study.costs_in_words)
    return FirstPage(decision, " ".join(reasons).strip(), figures, cautions[:MOST])


def _figures(study: Study, models: list[str], measures: list[Measure]) -> tuple[Table, set[str]]:
    """A column for each model, the best first; and the reasons for any missing interval."""
    values = {(x.model, x.name, x.label): x.value for x in measures if not x.group}
    cells, gaps = defaultdict[str, list[str]](list), set()
    for name in models:
        if study.thresholds:
            cells["Going by"].append(study.rule(name))
        for what, (measure, label, hits, among) in _rates(study, name, models[0]).items():
            value = values[name, measure, label]
            text = f"{amount(study.cases(hits & among))} of {amount(study.cases(among))}"
            if is_withheld(value):
                text += f"\n{share(value.estimate)} (no interval)"
                gaps.add(value.note)
            elif not math.isnan(value.width):
                text += f"\n{share(value.estimate)} ({share(value.low)} to {share(value.high)})"
            cells[what].append(text)
        if study.counts:
            what = "Cost of the mistakes" if study.choices.has_costs else "Mistakes"
            cells[what].append(amount(study.cost(study.counts[name])))
    header = ["", *([] if study.models == ["model"] else models)]
    return Table(header, [[what, *row] for what, row in cells.items()]), gaps


def _rates(study: Study, name: str, best: str) -> dict[str, Rate]:
    if study.counts:
        (negative, positive), actual, flagged = study.sides, study.actual, study.flagged[name]
        label, cleared = positive if len(study.classes) > 2 else "", ~study.uncleared(name)
        return {
            f"“{positive}” cases found": ("Recall", label, flagged, actual),
            "Flags that are right": ("Precision", label, actual, flagged),
            f"“{negative}” cases cleared": ("Specificity", label, cleared, ~actual),
        }
    truth, said, right = study.truth, study.answers[name], study.right[name]
    what = "Cases with every tag right" if study.has_tags else "Cases given the right class"
    rates = {what: (study.accuracy_name, "", right, np.ones_like(right))}
    if study.has_tags:
        rates["Tags found"] = ("Micro recall", "", said, truth)
        rates["Tags given that are right"] = ("Micro precision", "", truth, said)

    def recall(at: int) -> tuple[float, str]:
        among, hits = study.members(at), study.members(at, study.answers[best])
        return study.cases(among & hits) / study.cases(among), str(study.classes[at])

    present = np.flatnonzero(study.shares).tolist()
    for at in sorted(present, key=recall)[: min(MOST, len(present) - 1)]:
        label, hits = str(study.classes[at]), study.members(at, said)
        rates[f"Among the hardest: “{label}” found"] = ("Recall", label, hits, study.members(at))
    return rates


def _decision(study: Study, best: str) -> str:
    if study.promises and best not in study.thresholds:
        note = min(promise.note for promise in study.promises.values())
        return f"No threshold can promise {study.choices.goal}: {note}."
    if not best:
        return "There is no decision yet: the scores need a threshold."
    who = "The model" if study.models == ["model"] else f"“{best}”"
    who += f", flagging {study.rule(best)}," if best in study.thresholds and study.counts else ""
    who += " does best as things stand. It" if len(study.right) > 1 else ""
    if study.promises:
        floor, name = f"{100 * max(study.choices.floor.values()):.6g}%", study.sides[1]
        here = f"Here it finds {_found(study, study.counts[best])}."
        if study.choices.min_recall is not None:
            return f"{who} promises to find at least {floor} of the “{name}” cases. {here}"
        return f"{who} promises that at least {floor} of the cases it flags are “{name}”. {here}"
    if not study.counts:
        right, baseline = study.share(study.right[best]), study.shares.max()
        guess = f"{share(baseline)} for always answering “{study.classes[study.shares.argmax()]}”"
        gain = f"against {guess}" if right > baseline else f"which is no better than the {guess}"
        gain = "with no tag missed or added" if study.has_tags else gain
        return f"{who} gets {share(right)} of the cases right, {gain}."
    cost = study.cost(study.counts[best])
    limit, whom = min((study.cost(x), whom) for whom, x in study.without_a_model.items())
    priced = study.choices.has_costs
    bill = f"mistakes that cost {amount(cost)}" if priced else counted(cost, "mistake")
    bill += f" on these {counted(study.cases(np.ones_like(study.actual)), 'case')}"
    if cost >= limit:
        return f"{who} makes {bill}, which is no better than flagging {whom} ({amount(limit)})."
    saving = f"{amount(limit - cost)} ({share(1 - cost / limit)}) {'less' if priced else 'fewer'}"
    return f"{who} makes {bill}, which is {saving} than flagging {whom}."


def _on_thresholds(study: Study, best: str) -> str:
    """Whether another threshold should be cheaper, or the one in use flatters itself."""
    if not study.rankings or study.promises or (best and not study.choices.has_costs):
        return ""
    name = leader({name: -unseen for name, (_, unseen) in study.cheapest.items()})
    choice, unseen = study.cheapest[name]
    expected = f"a cost of about {amount(float(f'{unseen:.3g}'))} on as many new cases"
    if not best or unseen < study.cost(study.counts[best]) * (1 - 1e-9):
        whose = f" with “{name}”" * (len(study.models) > 1)
        how = "But it should be cheaper" if best else "It should be cheapest"
        here = f"Here that would find {_found(study, choice.counts)}."
        return f" {how} to {choice.rule}{whose}, for {expected}. {here}"
    flatters = name == best and choice.counts == study.counts[best] and unseen > choice.cost
    return f" If the threshold was chosen on these rows, expect {expected}." * bool(flatters)


def _found(study: Study, counts: Counts) -> str:
    cases = f"{amount(counts.tp)} of the {amount(counts.positives)} “{study.sides[1]}” cases"
    return f"{cases}, with {counted(counts.fp, 'false alarm')}"
