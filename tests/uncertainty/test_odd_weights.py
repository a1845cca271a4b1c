"""Weights of zero, weights that only seem to cancel, and the rounding that weights bring."""

from functools import partial

import numpy as np
import pytest
from scipy import stats

from fourfold import uncertainty as un
from fourfold.averaging import macro
from fourfold.calibration import log_loss
from fourfold.curves import average_precision, roc_auc
from fourfold.metrics import accuracy, balanced_accuracy, mcc, precision, recall

ROW = np.arange(200)
Y = ROW < 100
NOISE = np.tile(stats.norm.ppf(np.linspace(0.01, 0.99, 100)), 2)
SCORES = 2 * Y + NOISE
MACRO_RECALL = partial(macro, recall)


@pytest.mark.parametrize(
    "weight",
    [np.where(Y, 1, 50 + ROW % 2), np.where(Y, 1, 50) * (ROW != 150), (1 + 49 * ~Y) * (ROW > 0)],
    ids=["two rates of thinning", "a negative of no weight", "a positive of no weight"],
)
def test_a_weight_that_only_one_class_has_does_not_cancel_in_precision(weight):
    assert "weigh most" in un.metric_interval(precision, Y, SCORES > 2.4, weight=weight).note
    assert np.isnan(un.safe_threshold(Y, SCORES, min_precision=0.7, weight=weight).threshold)


def test_rows_of_no_weight_do_not_stop_the_other_weights_cancelling():
    present, flagged = ROW % 10 > 0, SCORES > 1
    for call, weight in [
        (partial(un.metric_interval, recall, Y, flagged), np.where(Y, 1, 500)),
        (partial(un.auc_interval, Y, SCORES), np.where(Y, 1, 500)),
        (partial(un.metric_interval, precision, Y, flagged), np.where(flagged, 1, 500)),
    ]:
        assert call(weight=weight * present).width == pytest.approx(call(weight=present).width)


def test_a_class_of_no_weight_has_no_auc():
    assert np.isnan(un.auc_interval(Y, SCORES, weight=3 * Y).estimate)


def test_rows_of_no_weight_do_not_set_how_sure_a_mistake_is():
    probabilities = np.r_[1 / (1 + np.exp(2 - 2 * SCORES)), np.zeros(300)]
    actual, weight = np.r_[Y, np.zeros(300)], np.arange(500) < 200
    assert un.loss_interval(log_loss, actual, probabilities, weight=weight).width > 0


def test_no_recall_is_promised_from_an_audit_that_found_no_mistake():
    promise = un.safe_threshold(Y, 9 * Y + NOISE, min_recall=0.8, weight=np.where(Y, 1, 50))
    assert np.isnan(promise.threshold)


@pytest.mark.parametrize("area", [roc_auc, average_precision])
def test_a_perfect_ranking_scores_exactly_one(area):
    for weight in np.random.default_rng(0).lognormal(size=(30, 200)):
        assert un.area_interval(area, Y, 9 * Y + NOISE, weight=weight).estimate == 1


def test_models_that_differ_only_within_a_class_rank_the_classes_alike():
    for weight in np.random.default_rng(0).lognormal(size=(30, 200)):
        shuffled = np.where(SCORES > 2.33, 9 - NOISE, SCORES)
        assert un.compare_aucs(Y, SCORES, shuffled, weight=weight).p_value == 1


def test_a_stratum_that_lies_below_the_threshold_does_not_matter_to_precision():
    weight, flagged = np.where(SCORES > 1, 1 + (SCORES < 2), 200), SCORES > 1
    alone = un.share_interval(Y[flagged], weight=weight[flagged])
    assert un.metric_interval(precision, Y, flagged, weight=weight) == alone
    assert alone.width > 0


def test_weights_by_class_leave_balanced_accuracy_and_macro_recall_alone():
    flagged, weight = SCORES > 1, np.where(Y, 1, 500)
    for call in [
        partial(un.metric_interval, balanced_accuracy, Y, flagged),
        partial(un.average_interval, MACRO_RECALL, Y, flagged),
    ]:
        assert call(weight=weight).width == pytest.approx(call().width, rel=0.05)


def test_a_thinned_negative_cannot_turn_out_to_be_a_costly_positive():
    actual, noise = np.tile(Y, 5), np.tile(NOISE, 5)
    probabilities = 1 / (1 + 50 * np.exp(2 - 2 * (2 * actual + noise)))
    found = un.loss_interval(log_loss, actual, probabilities, weight=np.where(actual, 1, 50))
    assert found.width > 0


@pytest.mark.parametrize("metric", [accuracy, mcc])
@pytest.mark.parametrize(("giants", "is_given"), [(2, False), (5, False), (12, True)])
def test_a_few_giant_clusters_are_not_fifty(metric, giants, is_given):
    cluster = np.arange(50).repeat([1000] * giants + [10] * (50 - giants))
    actual, right = np.random.default_rng(0).random((2, len(cluster))) < [[0.5], [0.8]]
    found = un.metric_interval(metric, actual, actual == right, cluster=cluster)
    assert ("large clusters" not in found.note) == (found.width > 0) == is_given


def test_a_cluster_of_no_weight_is_not_a_second_cluster():
    found = un.share_interval(ROW % 4 > 0, cluster=Y, weight=Y)
    assert "one row or cluster" in found.note


def test_a_class_is_worth_less_if_a_few_of_its_rows_weigh_most():
    weight = np.where(ROW < 8, 100, 1)
    found = un.average_interval(MACRO_RECALL, ROW % 4, (ROW + ROW // 4 % 2) % 4, weight=weight)
    assert "fewer than 5" in found.note


@pytest.mark.parametrize("weight", [0.1, 0.3, 0.7, 1.1, 1.9])
def test_five_rows_of_any_weight_are_five_rows(weight):
    truth = ROW[:20] % 4
    guess = np.where(ROW[:20] < 6, (truth + 1) % 4, truth)
    assert un.average_interval(MACRO_RECALL, truth, guess, weight=np.full(20, weight)).width > 0


def test_an_unseen_miss_is_ranked_as_low_as_the_heavy_rows():
    actual, scores = np.tile(Y, 4), np.tile(1.2 * Y + NOISE, 4)
    lowest, anywhere = ~actual & (scores < -1.3), ~actual & (np.arange(800) % 10 == 0)
    assert "weigh most" in un.auc_interval(actual, scores, weight=1 + 9 * lowest).note
    assert un.auc_interval(actual, scores, weight=1 + 9 * anywhere).width > 0
