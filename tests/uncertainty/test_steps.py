"""Small steps of the methods and guards, each on rows where leaving it out would show."""

from functools import partial

import numpy as np
import pytest
from scipy import stats

from fourfold import uncertainty as un
from fourfold.averaging import macro
from fourfold.calibration import brier_score, log_loss
from fourfold.costs import total_cost
from fourfold.curves import average_precision, roc_auc
from fourfold.metrics import f1, mcc, precision, recall, selection_rate

ROW = np.arange(200)
Y = ROW < 100
NOISE = np.tile(stats.norm.ppf(np.linspace(0.01, 0.99, 100)), 2)


def ends(interval):
    return interval.low, interval.high


def test_the_selection_rate_is_a_share_of_all_rows():
    assert un.metric_interval(selection_rate, Y, ROW < 30) == un.proportion_interval(30, 200)


def test_clusters_are_never_worth_more_than_their_rows():
    found = un.share_interval(7 + (ROW < 10) > ROW % 10, cluster=ROW // 10)
    assert ends(found) == pytest.approx(ends(un.proportion_interval(141, 200, method="exact")))


def test_unequal_clusters_with_no_mistake_count_by_kishs_formula():
    found = un.share_interval(np.ones(200), cluster=np.maximum(ROW // 10, 9))
    assert found.low == pytest.approx(0.025 ** (1 / (200**2 / (100**2 + 10 * 10**2))))


def test_clusters_of_one_row_are_plain_rows():
    assert un.share_interval(Y, cluster=ROW) == un.share_interval(Y)


def test_rows_of_no_weight_are_not_there():
    values, weight = np.r_[ROW / 200, np.zeros(200)] ** 9, np.r_[1 + ROW % 2, np.zeros(200)]
    without = un.share_interval(values[:200], weight=weight[:200])
    assert ends(un.share_interval(values, weight=weight)) == pytest.approx(ends(without))


def test_a_total_varies_as_the_mean_of_its_rows_does():
    flagged = ROW % 3 == 0
    total = un.metric_interval(partial(total_cost, fn_cost=1, fp_cost=1), Y, flagged)
    mean = un.share_interval(flagged != Y)
    assert total.width / 200 == pytest.approx(mean.width, rel=0.03)


def test_weights_by_prediction_do_not_cancel_in_f1():
    flagged = ROW < 120
    assert "weigh most" in un.metric_interval(f1, Y, flagged, weight=np.where(flagged, 1, 50)).note


def test_partial_marks_are_not_taken_for_coin_tosses():
    assert un.share_interval(0.4 + ROW / 1000).width < 0.02


def test_a_brier_score_of_many_classes_can_pass_one():
    wrong = np.eye(3)[(ROW + 1) % 3] * ROW[:, None] / 200
    found = un.loss_interval(brier_score, ROW % 3, wrong + (1 - ROW[:, None] / 200) / 3)
    assert 1 < found.low < found.high < 2


def test_delongs_limits_stay_within_one():
    assert un.auc_interval(Y[::10], (3 * Y + NOISE)[::10], textbook=True).high == 1


def test_both_models_need_ample_rows_for_delong():
    weak, strong = Y + NOISE, 3 * Y + NOISE
    for pair in [(weak, strong), (strong, weak)]:
        assert un.compare_aucs(Y, *pair).method.startswith("MOVER")


def test_a_class_with_no_rows_is_left_out_of_a_macro_area():
    tags, scores = np.c_[Y, Y & ~Y], np.c_[Y + NOISE, NOISE]
    found = un.area_interval(roc_auc, tags, scores)
    assert found.estimate == un.auc_interval(Y, Y + NOISE).estimate


def test_a_class_is_worth_its_clusters_not_its_rows():
    truth = ROW // 50
    guess = np.where(ROW % 5, truth, 0)
    average = partial(un.average_interval, partial(macro, recall), truth, guess)
    assert "fewer than 5 clusters" in average(cluster=ROW // 13).note
    scores = np.eye(4)[truth] + np.sin(ROW[:, None] * np.arange(1, 5))
    assert "fewer than 5" in un.area_interval(roc_auc, truth, scores, cluster=ROW // 13).note


def test_the_scale_of_the_weights_does_not_hide_a_bias():
    y = np.arange(100).repeat(6)
    guess = np.where(np.arange(600) % 7 < 4, y, np.random.default_rng(0).permutation(y))
    for scale in (1, 1000):
        found = un.average_interval(partial(macro, f1), y, guess, weight=np.full(600, scale))
        assert "biased" in found.note


def test_the_bias_of_one_average_precision_withholds_nothing():
    y = np.isin(np.arange(30), [0, 3, 9, 15, 21, 27])
    assert un.area_interval(average_precision, y, np.arange(30)).width > 0


@pytest.mark.parametrize("heavy", [0, 199], ids=["positive", "negative"])
@pytest.mark.parametrize("confidence", [0.95, 0.999999])
def test_one_more_mistake_as_heavy_as_the_heaviest_row(heavy, confidence):
    # The heavy row is ranked well and is right, so only a row like it that is not could show.
    scores = 4 * Y + NOISE
    scores[[0, 199]] = 9, -9
    design = {"weight": np.where(heavy == ROW, 30, 1), "confidence": confidence}
    probabilities = 1 / (1 + np.exp(4 - 2 * scores))
    for found in [
        un.auc_interval(Y, scores, **design),
        un.area_interval(roc_auc, np.c_[Y, ~Y], np.c_[scores, -scores], **design),
        un.area_interval(average_precision, Y, scores, **design),
        un.metric_interval(mcc, Y, scores > 2, **design),
        un.loss_interval(log_loss, Y, probabilities, **design),
        un.mcnemar(Y, scores > 2, scores > 2.2, **design).difference,
    ]:
        assert "rows that weigh most" in found.note


@pytest.mark.parametrize(("area", "sign"), [(roc_auc, 1), (roc_auc, -1), (average_precision, 1)])
def test_one_more_mistake_in_the_smaller_class(area, sign):
    """A sign of -1 swaps the classes, so that the mistake is a false alarm."""
    small = np.arange(2020) < 20
    scores = np.r_[np.linspace(1980, 2100, 20), np.arange(2000)]
    weight = np.where(np.arange(2020) == 19, 10, 1)
    found = un.area_interval(area, small == (sign == 1), sign * scores, weight=weight)
    assert "would overturn" in found.note


def test_few_mistakes_in_nearly_every_large_cluster_are_not_batches():
    row = np.arange(2000)
    assert un.share_interval(row % 100 > 1 + (row < 500), cluster=row // 100).low > 0.96


def test_batches_are_looked_for_among_a_groups_own_rows():
    row = np.arange(4000)
    right = ~((row < 400) & (row % 100 < 4) | (row >= 2000) & (row % 3 == 0))
    test = un.compare_groups(right, row < 2000, cluster=row // 100)
    assert "one more cluster" in test.difference.note


def test_a_promise_rests_on_what_the_clusters_are_worth():
    copies, scores = ROW.repeat(10), 2 * Y + NOISE
    plain = un.safe_threshold(Y, scores, min_recall=0.8).threshold
    clustered = un.safe_threshold(Y[copies], scores[copies], min_recall=0.8, cluster=copies)
    assert clustered.threshold == pytest.approx(plain, abs=0.05)


def test_weights_by_class_leave_a_promise_of_recall_alone():
    promise = partial(un.safe_threshold, Y, 2 * Y + NOISE, min_recall=0.8)
    assert promise(weight=np.where(Y, 1, 50)).threshold == promise().threshold


def test_an_audit_with_no_heavy_positive_promises_no_recall():
    scores = 5 * Y + NOISE
    weight = np.where(scores > 1, 1, 50)
    assert np.isnan(un.safe_threshold(Y, scores, min_recall=0.8, weight=weight).threshold)


def test_the_corrected_rate_follows_the_labelled_samples_design():
    flagged = Y ^ (ROW % 10 == 0)
    rate = partial(un.corrected_rate_interval, np.arange(1000) % 2 == 0, Y)
    assert rate(flagged, labelled_weight=np.where(Y, 1, 50)) == rate(flagged)
    audit = np.where(ROW < 110, 1, 50)
    assert "would overturn" in rate(ROW < 110, labelled_weight=audit).note


def test_a_judge_that_leans_one_way_in_a_whole_cluster_widens_the_corrected_rate():
    rate = partial(un.corrected_rate_interval, np.arange(9000) % 2 == 0, Y)
    flagged = np.where(Y, ROW % 100 >= 20, ROW % 100 >= 80)
    shared, apart = (rate(flagged, labelled_cluster=ids) for ids in (ROW % 100 // 2, ROW // 2))
    assert shared.width > 1.05 * apart.width


def test_clusters_of_unrelated_rows_cost_the_corrected_rate_little():
    rng = np.random.default_rng(0)
    rate = partial(un.corrected_rate_interval, rng.random(500) < 0.5, Y, Y ^ (ROW % 50 == 0))
    assert rate(cluster=np.arange(500) // 10).width == pytest.approx(rate().width, rel=0.2)


def test_an_audit_with_no_heavy_miss_cannot_rule_out_two():
    # One heavy miss would leave F1 inside the interval that the false alarms give it.
    actual, flagged = np.repeat([[1, 0, 0], [1, 1, 0]], [400, 100, 50], axis=1)
    assert (
        "two more" in un.metric_interval(f1, actual, flagged, weight=np.where(flagged, 1, 20)).note
    )
    assert un.metric_interval(f1, actual, flagged, weight=np.where(flagged, 1, 5)).width > 0


def test_an_audit_by_score_gives_precision_at_any_higher_threshold():
    scores = 2 * Y + NOISE
    weight = np.where(scores > 0, 1, 50)
    high = partial(un.metric_interval, precision, Y, scores > 1)
    assert high(weight=weight) == high()
    promise = partial(un.safe_threshold, Y, scores, min_precision=0.7)
    assert promise(weight=weight).threshold == promise().threshold


def test_flags_with_no_false_alarm_may_lack_a_thinned_negative():
    scores = 2 * Y + NOISE
    assert "weigh most" in un.metric_interval(precision, Y, scores > 2.4, weight=1 + 49 * ~Y).note


def test_the_bias_of_a_few_classes_withholds_nothing():
    truth, scores = np.arange(30) % 3, np.random.default_rng(1).random((30, 3))
    assert un.area_interval(average_precision, truth, scores).width > 0


@pytest.mark.parametrize("loss", [brier_score, log_loss])
def test_a_mistake_never_gives_the_right_class_more_than_the_wrong_one(loss):
    votes = 5 + np.random.default_rng(0).random((200, 10))
    assert un.loss_interval(loss, ROW % 10, votes / votes.sum(axis=1, keepdims=True)).width > 0


def test_a_sure_mistake_costs_a_whole_point_of_brier_score():
    # Two such mistakes would add 0.009 to the score, and the interval reaches 0.006 above it.
    found = un.loss_interval(brier_score, Y, np.abs(Y - np.where(ROW < 14, 0.35, 0.02)))
    assert found.note.endswith("overturn it: label more rows")


def test_listed_classes_with_no_rows_are_not_counted_as_tiny():
    guess = np.where(ROW % 5, 2 * Y, 2 * ~Y)
    assert un.average_interval(partial(macro, recall), 2 * Y, guess, [0, 1, 2]).width > 0


@pytest.mark.parametrize(("classes", "is_biased"), [(4, False), (5, True)])
def test_the_bias_counts_from_five_classes(classes, is_biased):
    scores = np.random.default_rng(1).random((10 * classes, classes))
    found = un.area_interval(average_precision, np.arange(10 * classes) % classes, scores)
    assert ("biased" in found.note) == is_biased


def test_a_macro_average_of_classes_that_fare_alike_is_not_taken_for_a_micro_one():
    truth = ROW[:40] % 10
    guess = np.where(ROW[:40] < 10, (truth + 1) % 10, truth)
    assert "fewer than 5" in un.average_interval(partial(macro, recall), truth, guess).note
