import numpy as np
import pytest
from scipy import stats

from fourfold.metrics import precision
from fourfold.uncertainty import safe_threshold

rng = np.random.default_rng(0)
Y = rng.random(2000) < 0.3
SCORES = 2.5 * Y + rng.normal(size=2000)


def test_a_promise_of_recall_is_the_first_threshold_whose_exact_limit_clears_it():
    counts = safe_threshold(Y, SCORES, min_recall=0.9).counts
    one_fewer, chosen = (
        stats.binomtest(found, counts.positives, alternative="greater").proportion_ci(0.95).low
        for found in (counts.tp - 1, counts.tp)
    )
    assert one_fewer < 0.9 < chosen


@pytest.mark.parametrize("design", [{}, {"cluster": np.arange(2000) // 4}, {"weight": 1 + Y}])
def test_a_promise_of_precision_has_a_margin_but_no_more(design):
    promise = safe_threshold(Y, SCORES, min_precision=0.8, **design)
    assert 0.81 < precision(promise.counts) < 0.86
    assert promise.method.startswith("selection with guaranteed risk")


def test_the_steps_of_the_search_for_precision_share_the_risk():
    counts = safe_threshold(Y, SCORES, min_precision=0.8).counts
    flagged = counts.tp + counts.fp
    chosen, one_more = (stats.binom.sf(counts.tp - 1, n, 0.8) for n in (flagged, flagged + 1))
    assert chosen < 0.05 / np.ceil(np.log2(2000)) < one_more


def test_more_confidence_takes_more_margin():
    usual, surer = (safe_threshold(Y, SCORES, min_recall=0.8, confidence=c) for c in (0.9, 0.99))
    assert surer.threshold < usual.threshold


@pytest.mark.parametrize("design", [{}, {"weight": np.full(40, 1000)}])
@pytest.mark.parametrize("wanted", [{"min_recall": 0.9}, {"min_precision": 0.9}, {"min_recall": 1}])
def test_twenty_positives_are_too_few_however_well_ranked(wanted, design):
    promise = safe_threshold([0] * 20 + [1] * 20, range(40), **wanted, **design)
    assert np.isnan(promise.threshold)
    assert "the rows are too few" in promise.note


@pytest.mark.parametrize("y", [np.arange(100) % 2 == 0, np.zeros(100)])
def test_a_precision_out_of_reach_is_said_to_be(y):
    assert "no threshold reaches" in safe_threshold(y, range(100), min_precision=0.9).note


@pytest.mark.parametrize(
    ("wanted", "message"),
    [
        ({}, "either"),
        ({"min_recall": 0.9, "min_precision": 0.9}, "either"),
        ({"min_recall": 90}, "min_recall is 90"),
    ],
)
def test_a_bad_promise_is_refused(wanted, message):
    with pytest.raises(ValueError, match=message):
        safe_threshold(Y, SCORES, **wanted)


@pytest.mark.parametrize(("clusters", "is_promised"), [(8, False), (12, True)])
def test_a_promise_of_recall_needs_ten_clusters(clusters, is_promised):
    promise = safe_threshold(Y, SCORES, min_recall=0.8, cluster=np.arange(2000) % clusters)
    assert np.isfinite(promise.threshold) == is_promised
    assert ("clusters are too few" in promise.note) != is_promised
