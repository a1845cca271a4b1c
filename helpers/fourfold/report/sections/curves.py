"""How well the scores rank the rows, and whether they are the scores they seem to be."""

import numpy as np
from matplotlib.axes import Axes

from fourfold.curves import average_precision, roc_auc, sweep
from fourfold.plots.curves import plot_pr, plot_roc
from fourfold.plots.text import shortened
from fourfold.report.parts import Picture, Section
from fourfold.report.study import Ranking, Study
from fourfold.uncertainty import Interval, auc_interval, bootstrap_interval

LESSON_FOR = {"labels-disagree": 6, "perfect-ranking": 13}


def curves(study: Study) -> Section | None:
    if not study.rankings or not study.has_both_sides:
        return None
    section = Section("PR and ROC curves", [7, 8])
    legends = shortened(list(study.rankings), 20) if len(study.models) > 1 else [""]
    named = dict(zip(legends, (each.curve for each in study.rankings.values()), strict=True))

    def draw(left: Axes, right: Axes) -> None:
        plot_pr(named, left)
        plot_roc(named, right)

    section.parts.append(Picture(draw, (8.0, 3.7), panels=2))
    section.tabulate(
        {
            name: {
                "Average precision": bootstrap_interval(average_precision, ranking.curve),
                "ROC AUC": auc_interval(study.actual, ranking.scores),
            }
            for name, ranking in study.rankings.items()
        }
    )
    section.parts.append(
        f"Random scores would give an average precision of about {study.actual.mean():.3g}, the "
        "share of positives, and an AUC of 0.5."
    )
    for name, ranking in study.rankings.items():
        for kind, text in _doubts(study, name, ranking, section.measures[name, "ROC AUC"]).items():
            section.find(kind, study.about(name, text), LESSON_FOR.get(kind, 8))
    return section


def _doubts(study: Study, name: str, ranking: Ranking, auc: Interval) -> dict[str, str]:
    negative, positive = study.sides
    if ranking.distinct == 1:
        return {"constant-scores": "Every row has the same score, so the scores rank nothing."}
    if ranking.distinct == len(ranking.scores) >= 20 and _counts_up(ranking):
        return {
            "row-numbers": "The scores are consecutive whole numbers, one for each row. Unless "
            "they are a model's ranking, an id or the row number was chosen as the score."
        }
    doubts = {}
    if ranking.distinct == 2:
        doubts["hard-labels"] = (
            "The scores take only two values, so they look like hard labels. The curves then have "
            "a single real point. Save predict_proba or decision_function, not predict."
        )
    flagged = study.labels[name] == study.positive if name in study.labels else None
    if flagged is not None and ranking.distinct > 2 and _is_confidence(ranking, flagged):
        return {
            "confidence": "No score is below 0.5, and both predicted classes have high ones. They "
            "look like the confidence in whichever class was predicted, but the curves need the "
            f"probability of “{positive}”. Use 1 − score where “{negative}” was predicted."
        }
    if auc.high < 0.5 or auc.estimate <= 0.25:
        doubts["reversed"] = (
            f"The scores seem reversed: AUC is {auc.brief()}, so high scores go with "
            f"“{negative}”, not “{positive}”. Check the positive class, and which column of "
            "predict_proba was saved."
        )
    elif not auc.low > 0.5:
        doubts["near-chance"] = (
            f"AUC is {auc.brief()}: these rows do not show that the scores beat chance."
        )
    elif auc.estimate == 1 and ranking.distinct > 2:
        doubts["perfect-ranking"] = (
            "Every positive outscores every negative. Check that the model could not see the "
            "answers."
        )
    elif flagged is not None and len(study.classes) == 2 and _overlap(ranking, flagged) > 0.02:
        doubts["labels-disagree"] = (
            "No threshold on the scores gives the predicted labels. The matrix describes the "
            "labels and the curves describe the scores: check that they come from one model."
        )
    return doubts


def _counts_up(ranking: Ranking) -> bool:
    return bool((np.diff(ranking.curve.thresholds[1:]) == -1).all())


def _overlap(ranking: Ranking, flagged: np.ndarray) -> float:
    """0 if every flagged row outscores every other, up to 0.5 if the scores say nothing."""
    agreement = np.nan_to_num(roc_auc(sweep(flagged, ranking.scores)), nan=1)
    return float(min(agreement, 1 - agreement))


def _is_confidence(ranking: Ranking, flagged: np.ndarray) -> bool:
    lowest = ranking.curve.thresholds[-1]
    return ranking.is_probability and lowest >= 0.5 and _overlap(ranking, flagged) > 0.02
