"""What every section starts from: each model's answers and curve, under the user's choices."""

import math
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from fourfold._base.columns import Array
from fourfold._base.display import short_threshold
from fourfold._base.settings import as_cut
from fourfold.confusion import Counts, count_outcomes
from fourfold.costs import Decision, best_threshold, total_cost
from fourfold.curves import Curve
from fourfold.predictions.pipeline import Predictions
from fourfold.report.choices import PROBABILITY, Choices, Span, span_of
from fourfold.report.unseen import cost_on_unseen_rows
from fourfold.uncertainty import Interval, Promise, safe_threshold
from fourfold.uncertainty.ranking import Ranking


def as_matrix(tags: Array) -> Array:
    """A lone column would be read as two classes. Twice over, every average is that tag's own."""
    return tags.repeat(2, axis=1) if tags.shape[1:] == (1,) else tags


@dataclass(frozen=True, eq=False)
class Scoring:
    """A model's scores for the positive class."""

    scores: Array
    curve: Curve
    levels: Ranking
    auc: Interval
    ap: Interval

    @property
    def distinct(self) -> int:
        return len(self.curve.thresholds) - 1


@dataclass(frozen=True, eq=False)
class Study(Predictions):
    rankings: dict[str, Scoring]
    class_scores: dict[str, Array]  # a column for each tag, or each of three or more classes
    choices: Choices = field(default_factory=Choices)

    @property
    def has_tags(self) -> bool:
        return self.truth.ndim == 2

    @property
    def design(self) -> dict[str, Any]:
        """For every interval and test, which chooses its method by these."""
        return {"weight": self.weight, "cluster": self.cluster}

    def design_of(self, rows: Array) -> dict[str, Any]:
        return {name: None if each is None else each[rows] for name, each in self.design.items()}

    def share(self, rows: Any) -> Any:
        return np.average(rows, axis=0, weights=self.weight)

    def cases(self, rows: Array) -> float:
        """How many cases these rows, or the tags ticked in them, stand for."""
        return float(np.sum(rows if self.weight is None else self.weight @ rows))

    def members(self, place: int, labels: Array | None = None) -> Array:
        """The rows of one class or tag, by the actual labels or by these."""
        labels = self.truth if labels is None else labels
        return labels[:, place] if self.has_tags else labels == place

    @cached_property
    def shares(self) -> Array:
        return np.array([self.share(self.members(at)) for at in range(len(self.classes))])

    @cached_property
    def actual(self) -> Array:
        """Whether each row is of the positive class."""
        return self.truth == self.positive

    @cached_property
    def sizes(self) -> Array:
        """Each class's rows, whatever their weights."""
        return np.array([np.count_nonzero(self.members(at)) for at in range(len(self.classes))])

    @cached_property
    def has_both_sides(self) -> bool:
        return 0 < self.share(self.actual) < 1 if self.positive is not None else False

    @property
    def sides(self) -> tuple[str, str]:
        """The names of the negative and the positive class."""
        assert self.positive is not None
        name = str(self.classes[self.positive])
        negative = self.classes[1 - self.positive] if len(self.classes) == 2 else f"not {name}"
        return str(negative), name

    @cached_property
    def spans(self) -> dict[str, Span]:
        """For each model whose scores a threshold can cut."""
        ranked = {name: ranking.scores for name, ranking in self.rankings.items()}
        return {n: span_of(s) for n, s in (self.class_scores if self.has_tags else ranked).items()}

    @cached_property
    def promises(self) -> dict[str, Promise]:
        return {
            name: safe_threshold(self.actual, ranking.scores, **self.choices.floor, **self.design)
            for name, ranking in self.rankings.items()
            if self.choices.floor
        }

    @cached_property
    def thresholds(self) -> dict[str, float]:
        """For each model whose scores are cut. The others keep their labels, if they have any."""
        if self.promises:
            found = {name: promise.threshold for name, promise in self.promises.items()}
            return {name: cut for name, cut in found.items() if not math.isnan(cut)}
        usual = [
            n for n, span in self.spans.items() if span == PROBABILITY and n not in self.labels
        ]
        return dict.fromkeys(usual, 0.5) | dict(self.choices.thresholds)

    @cached_property
    def flagged(self) -> dict[str, Array]:
        """Each model's yes or no on the positive class. No valid answer flags nothing."""
        if self.positive is None:
            return {}
        every = {name: labels == self.positive for name, labels in self.labels.items()}
        every |= {name: self._cut(name, self.rankings[name].scores) for name in self.thresholds}
        return {name: every[name] for name in self.models if name in every}

    def abstains(self, name: str) -> bool:
        """Whether a model of two classes gives neither on some rows, so four counts will not do."""
        return len(self.classes) == 2 and name in self.answers and self.answers[name].max() > 1

    def uncleared(self, name: str) -> Array:
        """The rows not called negative: no valid answer is a miss for the negative class too."""
        return self.flagged[name] | (self.abstains(name) and self.answers[name] > 1)

    def in_effect(self, name: str) -> Array:
        """Yes or no for accuracy and for costs, in which no valid answer is the wrong one."""
        return self.flagged[name] | (self.uncleared(name) & ~self.actual)

    def count(self, flagged: Array) -> Counts:
        return count_outcomes(self.actual, flagged, weight=self.weight)

    @cached_property
    def counts(self) -> dict[str, Counts]:
        return {name: self.count(self.in_effect(name)) for name in self.flagged}

    @cached_property
    def answers(self) -> dict[str, Array]:
        """Labels over all the classes, where the positive class's four counts do not tell all."""
        if self.has_tags:
            strays = [(0, 0), (0, len(self.strays))]
            cut = {n: np.pad(self._cut(n, self.class_scores[n]), strays) for n in self.thresholds}
            every = self.labels | cut
            return {name: every[name] for name in self.models if name in every}
        classes, labelled = len(self.classes), [n for n in self.models if n in self.labels]
        if classes <= 2 and self.positive is not None:
            labelled = [name for name in labelled if self.strays and name not in self.thresholds]
        return {name: np.minimum(self.labels[name], classes) for name in labelled}  # strays as one

    @cached_property
    def right(self) -> dict[str, Array]:
        """Which rows each model gets right: over all the classes, if it predicts them all."""
        right = {name: flagged == self.actual for name, flagged in self.flagged.items()}
        for name, answers in self.answers.items():
            right[name] = (answers == self.truth).reshape(len(answers), -1).all(axis=1)
        return right

    @property
    def cost_is_not_accuracy(self) -> bool:
        return self.choices.is_priced or len(self.classes) > 2

    @property
    def costs_in_words(self) -> str:
        text = "A miss costs {fn_cost:,.10g} and a false alarm {fp_cost:,.10g}."
        text = text if self.choices.has_costs else "No costs were given, so each mistake costs 1."
        if any(map(self.abstains, self.flagged)):
            text += " No valid answer costs as much as the wrong one."
        return text.format(**self.choices.prices)

    def cost(self, counts: Counts) -> float:
        return float(total_cost(counts, **self.choices.prices))

    @cached_property
    def flagging_costs(self) -> Array:
        """What flagging each row adds to the bill: a false alarm, or one miss fewer."""
        return np.where(self.actual, -float(self.choices.fn_cost), self.choices.fp_cost)

    @cached_property
    def without_a_model(self) -> dict[str, Counts]:
        everybody = np.ones_like(self.actual)
        return {"nobody": self.count(~everybody), "everybody": self.count(everybody)}

    @cached_property
    def cheapest(self) -> dict[str, tuple[Decision, float]]:
        """Each model's cheapest threshold on these rows, and its cost under cross-validation."""
        nobody, found = self.cost(self.without_a_model["nobody"]), {}
        costs = self.flagging_costs * (1 if self.weight is None else self.weight)
        for name, ranking in self.rankings.items():
            added = cost_on_unseen_rows(ranking.levels, costs)
            found[name] = best_threshold(ranking.curve, **self.choices.prices), nobody + added
        return found

    @property
    def accuracy_name(self) -> str:
        return "Exact match" if self.has_tags else "Accuracy"

    @property
    def scored_class(self) -> str:
        """The positive class, if figures from its scores must be told from the other classes'."""
        return self.sides[1] if self.class_scores else ""

    def about(self, model: str, sentence: str) -> str:
        """Says which model a sentence is about, if there are several."""
        return f"{model}: {sentence}" if model and len(self.models) > 1 else sentence

    def rule(self, name: str) -> str:
        """A threshold that was worked out is rounded, as far as it flags the same rows."""
        if (cut := self.thresholds.get(name)) is None:
            return "the predicted labels"
        text = f"{cut:.10g}" if isinstance(cut, int | float) else str(cut)
        if name in self.promises:
            scores = self.rankings[name].scores
            text = short_threshold(float(cut), scores.max(initial=-np.inf, where=scores < cut))
        return f"scores of {text} or more"

    def _cut(self, name: str, scores: Array) -> Array:
        return scores >= as_cut(self.thresholds[name], scores)
