"""The coverage study's populations, and the ways in which test sets are drawn from them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

import numpy as np
from numpy.random import Generator
from scipy.special import expit, logit, ndtr, ndtri

from fourfold._base.columns import Array
from fourfold.confusion import Counts

QUANTILES = ndtri((np.arange(100_000) + 0.5) / 100_000)


@dataclass(frozen=True)
class Model:
    """Calibrated probabilities with this true AUC, where `share` of the population is positive."""

    auc: float
    share: float

    @property
    def shift(self) -> float:
        return float(ndtri(self.auc) * np.sqrt(2))

    def scores(self, actual: Array, noise: Array) -> Array:
        return expit(logit(self.share) + self.shift * (noise + self.shift * (actual - 0.5)))

    def counts(self, threshold: float) -> Counts:
        """The population's, as shares."""
        cut = (logit(threshold) - logit(self.share)) / self.shift + self.shift / 2
        tp, fp = self.share * ndtr(self.shift - cut), (1 - self.share) * ndtr(-cut)
        return Counts(tp=tp, fp=fp, fn=self.share - tp, tn=1 - self.share - fp)


@cache
def true_value(measure: Callable[..., float], model: Model) -> float:
    """A function of (y_true, probabilities, weight=) on a fine grid of the population."""
    actual = np.repeat([True, False], len(QUANTILES))
    weight = np.where(actual, model.share, 1 - model.share)
    return measure(actual, model.scores(actual, np.tile(QUANTILES, 2)), weight=weight)


@dataclass(frozen=True)
class Rows:
    """`noise` has standard normal columns, which become the scores of models or classes."""

    model: Model
    actual: Array
    noise: Array
    design: dict[str, Any]

    @cached_property
    def scores(self) -> Array:
        return self.model.scores(self.actual, self.noise[:, 0])

    @property
    def flags(self) -> Array:
        return self.scores >= self.model.share

    def rival(self, auc: float) -> Array:
        """The scores of another model, whose noise correlates with this one's at 0.7."""
        noise = self.noise[:, :2] @ [0.7, np.sqrt(0.51)]
        return Model(auc, self.model.share).scores(self.actual, noise)


@dataclass(frozen=True)
class Design:
    clusters: int
    size: int = 1  # the mean number of rows in a cluster
    unequal: bool = False  # lognormal sizes: the largest of 40 has about 14% of the rows
    close: bool = True  # a cluster's rows share their class, and their noise correlates at 0.8
    weights: str = ""
    share: float = 0.3
    giants: int = 0  # so many of the clusters have 1,000 rows

    def draw(self, rng: Generator, auc: float) -> Rows:
        sizes = np.full(self.clusters, self.size)
        if self.unequal:
            sizes = np.ceil(self.size * rng.lognormal(-0.5, 1, self.clusters)).astype(int)
        sizes[: self.giants] = 1000
        cluster, related = np.arange(self.clusters).repeat(sizes), 0.8 if self.close else 0.2
        shared = rng.normal(size=(self.clusters, 4))[cluster]
        noise = np.sqrt(related) * shared + np.sqrt(1 - related) * rng.normal(size=shared.shape)
        actual = (shared if self.close else noise)[:, 3] < ndtri(self.share)
        model, chance = Model(auc, self.share), np.ones(len(cluster))
        if self.weights == "audit":  # every flagged row is checked, and one in 20 of the others
            chance[~Rows(model, actual, noise, {}).flags] = 1 / 20
        if self.weights == "strata":  # one in 20, one in 4 or all, as the score rises
            odds = logit(Rows(model, actual, noise, {}).scores) - logit(self.share)
            chance = np.array([1 / 20, 1 / 4, 1])[np.digitize(odds, [-1, 1])]
        if self.weights == "by class":
            chance[~actual] = 1 / 20
        if self.weights == "uneven":
            chance = np.minimum(rng.lognormal(-1, 1, len(cluster)), 1)
        kept = rng.random(len(cluster)) < chance
        design: dict[str, Any] = {"weight": 1 / chance[kept]} if self.weights else {}
        design |= {"cluster": cluster[kept]} if self.size > 1 else {}
        return Rows(model, actual[kept], noise[kept], design)


DESIGNS = {
    "plain rows": [*map(Design, (30, 100, 1000, 10_000)), Design(300, share=0.05)],
    "10 to 20 clusters": [
        Design(10, 2, close=False),
        Design(10, 1000, close=False),
        Design(20, 10),
        Design(20, 50, unequal=True, close=False),
    ],
    "40 to 200 clusters": [
        Design(40, 100),
        Design(40, 10, unequal=True),
        Design(40, 20, unequal=True, close=False, weights="uneven"),
        Design(200, 2),
        Design(200, 10, unequal=True),
    ],
    "giant clusters": [Design(50, 10, close=False, giants=giants) for giants in (2, 5, 10)],
    "audits": [
        Design(1500, weights="audit"),
        Design(10_000, weights="audit", share=0.05),
        Design(4000, weights="strata", share=0.1),
    ],
    "samples by class": [
        Design(600, weights="by class"),
        Design(4000, weights="by class", share=0.05),
    ],
}
