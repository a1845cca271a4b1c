"""How well the scores rank the rows, and whether they are the scores they seem to be."""

from collections.abc import Iterator

import numpy as np

from fourfold.plots.text import shortened
from fourfold.report.parts import SIDE_BY_SIDE, Section, in_batches
from fourfold.report.sections.class_curves import add_class_curves, draw_curves
from fourfold.report.study import Study

LESSON_FOR = {"labels-disagree": 6, "perfect-ranking": 13}


def curves(study: Study) -> Section | None:
    section = Section(study, "PR and ROC curves", [7, 8])
    for name, (low, high) in study.spans.items():
        if not any(name in cut for cut in (study.thresholds, study.promises, study.labels)):
            text = f"The scores run from {low:.4g} to {high:.4g}, so they have no usual cut-off."
            advice = "Give threshold= for the figures that need one."
            section.find("needs-threshold", text, 6, name, advice)
    if study.class_scores:
        add_class_curves(section, study)
    if study.rankings and study.has_both_sides:
        _add_positive_curves(section, study)
    return section if section.parts or section.findings else None


def _add_positive_curves(section: Section, study: Study) -> None:
    legends = shortened(list(study.rankings), 20) if len(study.models) > 1 else [""]
    if study.scored_class:
        section.say(f"“{study.scored_class}” against the rest:")
    for few in in_batches(list(zip(legends, study.rankings.values(), strict=True)), SIDE_BY_SIDE):
        draw_curves(section, {legend: each.curve for legend, each in few})
    by_model = {}
    for name, each in study.rankings.items():
        by_model[name] = {"Average precision": each.ap, "ROC AUC": each.auc}
        for kind, text, advice in _doubts(study, name):
            section.find(kind, text, LESSON_FOR.get(kind, 8), name, advice)
    section.tabulate(by_model, study.scored_class)
    section.say(
        f"Random scores would give an average precision of about {study.share(study.actual):.3g}, "
        "the share of positives, and an AUC of 0.5."
    )


def _doubts(study: Study, name: str) -> Iterator[tuple[str, str, str]]:
    (negative, positive), ranking = study.sides, study.rankings[name]
    scores, auc = ranking.scores, ranking.auc
    steps = np.diff(ranking.curve.thresholds[1:])
    if ranking.distinct == 2:
        text = "The scores take only two values, so they look like hard labels."
        yield "hard-labels", text, "Save predict_proba or decision_function, not predict."
    if ranking.distinct == 1:
        yield "constant-scores", "Every row has the same score, so the scores rank nothing.", ""
    elif ranking.distinct == len(scores) >= 20 and (steps == -1).all():
        text = "The scores are consecutive whole numbers, one for each row."
        yield "row-numbers", text, "Unless they are a ranking, an id was chosen as the score."
    elif auc.high < 0.5 or auc.estimate <= 0.25:
        text = f"The scores seem reversed: AUC is {auc.brief()}, so high scores go with "
        advice = "Check the positive class, and which column of predict_proba was saved."
        yield "reversed", text + f"“{negative}”, not “{positive}”.", advice
    elif auc.low <= 0.5:  # not if the interval was withheld
        text = f"AUC is {auc.brief()}: that interval does not rule out chance."
        yield "near-chance", text, ""
    elif auc.estimate == 1 and ranking.distinct > 2:
        text = "Every positive outscores every negative."
        yield "perfect-ranking", f"{text} Check that the model could not see the answers.", ""
    elif len(study.classes) == 2 and name in study.labels:
        said = study.labels[name]
        yes, no = scores[said == study.positive], scores[(said != study.positive) & (said < 2)]
        if len(yes) and len(no) and no.max() > yes.min():
            text = "No threshold on the scores gives the predicted labels."
            yield "labels-disagree", text, "Check that the two come from one model."
