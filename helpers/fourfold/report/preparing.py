"""From checked predictions to a study: what each model's scores are scores of."""

from dataclasses import replace

import numpy as np

from fourfold._base.columns import Array
from fourfold._base.display import listed
from fourfold._base.rows import ROUNDING
from fourfold.curves import sweep
from fourfold.predictions.pipeline import Predictions
from fourfold.report.choices import PROBABILITY, span_of
from fourfold.report.study import Scoring, Study
from fourfold.uncertainty.areas import interval_of_auc
from fourfold.uncertainty.ranking import Ranking, ranked
from fourfold.uncertainty.spread import read_sample


def prepare(data: Predictions, classes_listed: bool) -> Study:
    two_classes, place = len(data.classes) <= 2 and data.truth.ndim == 1, data.positive
    if place is None and two_classes and (data.scores or not (classes_listed or data.strays)):
        raise ValueError(
            f"The labels are {listed(data.classes)}. Say which class you are looking for: add "
            f"{' or '.join(f'positive={label!r}' for label in data.classes)}."
        )
    labels, notes, weight, rankings = dict(data.labels), list(data.notes), data.weight, {}
    if weight is not None and (mean := weight[weight > 0].mean()) < 1 - 1e-9:
        weight = weight / mean  # shares of the whole would give “0.04 of 0.06 cases”
        notes.append("The weights average under 1, so for counts and costs they are scaled to 1.")
    for name, scores in data.scores.items():
        if scores.ndim == 2 and two_classes and are_class_probabilities(scores):
            scores = scores[:, place]
        elif scores.ndim == 2:
            if data.truth.ndim == 1:
                labels.setdefault(name, scores.argmax(axis=1))
            if place is None:
                continue
            scores = _lead(scores, place) if two_classes else scores[:, place]
        elif place is None and name in labels:
            notes.append("A single column of scores was left out: it needs one class (positive=).")
            continue
        elif place is None:
            raise ValueError(
                f"There are {len(data.classes):,} classes or tags ({listed(data.classes)}), but "
                "one score to a row. Name that class with positive=, or give a column for each."
            )
        curve = sweep(actual := data.truth == place, scores, weight=weight)
        sample = read_sample({"truth": actual}, weight, data.cluster)
        levels = Ranking(sample, ranked(actual, scores))
        areas = interval_of_auc(levels.auc()), levels.ap().interval()
        rankings[name] = Scoring(scores, curve, levels, *areas)
    return Study(
        **vars(replace(data, labels=labels, weight=weight, notes=list(dict.fromkeys(notes)))),
        rankings=rankings,
        class_scores={n: s for n, s in data.scores.items() if s.ndim == 2 and not two_classes},
    )


def are_class_probabilities(scores: Array) -> bool:
    return span_of(scores) == PROBABILITY and abs(scores.sum(axis=1) - 1).max() <= ROUNDING


def _lead(scores: Array, place: int) -> Array:
    """How far one of two logits is above the other. As one rises, the other should fall."""
    if span_of(scores) == PROBABILITY or np.cov(scores.T, bias=True)[0, 1] > 0:
        raise ValueError(
            "The two columns of scores look like two models, not a column for each class. Give "
            "each model its own score= (in Python, in a dict). If they are one model's, give the "
            "positive class's score minus the other's."
        )
    return scores[:, place] - scores[:, 1 - place]
