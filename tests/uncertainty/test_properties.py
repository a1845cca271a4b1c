"""What any sound interval does, and where none can be given."""

from functools import partial

import numpy as np
import pytest
from scipy import stats

from fourfold import uncertainty as un
from fourfold.averaging import macro, micro
from fourfold.calibration import log_loss
from fourfold.costs import total_cost
from fourfold.curves import average_precision, roc_auc
from fourfold.metrics import f1, mcc, precision, recall, specificity
from fourfold.uncertainty.comparisons import paired_t


def rows(seed, size=3000):
    rng = np.random.default_rng(seed)
    y = rng.random(size) < 0.3
    a, b = 1 / (1 + np.exp(1 - 1.5 * y - rng.normal(size=(2, size))))
    return y, a, b, rng.lognormal(0, 0.5, size), rng.integers(size // 2, size=size)


CALLS = {
    "recall": lambda y, a, b, **more: un.metric_interval(recall, y, a > 0.5, **more),
    "f1": lambda y, a, b, **more: un.metric_interval(f1, y, a > 0.5, **more),
    "mcc": lambda y, a, b, **more: un.metric_interval(mcc, y, a > 0.5, **more),
    "macro": lambda y, a, b, **more: un.average_interval(partial(macro, f1), y, a > 0.5, **more),
    "auc": lambda y, a, b, **more: un.auc_interval(y, a, **more),
    "ap": lambda y, a, b, **more: un.area_interval(average_precision, y, a, **more),
    "loss": lambda y, a, b, **more: un.loss_interval(log_loss, y, a, **more),
    "aucs": lambda y, a, b, **more: un.compare_aucs(y, a, b, **more).difference,
    "mcnemar": lambda y, a, b, **more: un.mcnemar(y, a > 0.5, b > 0.5, **more).difference,
    "groups": lambda y, a, b, **more: un.compare_groups(y, a > b, **more).difference,
}
each_call = pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)
each_seed = pytest.mark.parametrize("seed", range(3))


def ends(interval):
    return interval.estimate, interval.low, interval.high


@each_call
@each_seed
def test_the_order_of_the_rows_changes_nothing(call, seed):
    y, a, b, weight, cluster = rows(seed)
    order = np.random.default_rng(seed).permutation(len(y))
    for design in ({}, {"weight": weight}, {"weight": weight, "cluster": cluster}):
        shuffled = call(y[order], a[order], b[order], **{k: v[order] for k, v in design.items()})
        assert ends(shuffled) == pytest.approx(ends(call(y, a, b, **design)), abs=1e-7)


@each_call
@each_seed
def test_equal_weights_give_the_plain_interval_and_nearly_equal_ones_nearly(call, seed):
    y, a, b, weight, _ = rows(seed, 500)
    plain = call(y, a, b)
    assert ends(call(y, a, b, weight=np.full(500, 0.7))) == pytest.approx(ends(plain))
    nearly = call(y, a, b, weight=1 + weight / 1000)
    assert ends(nearly) == pytest.approx(ends(plain), abs=plain.width / 10)


def test_equal_weights_scale_a_total():
    y, a, *_ = rows(0)
    cost = partial(un.metric_interval, partial(total_cost, fn_cost=5, fp_cost=1), y, a > 0.5)
    assert ends(cost(weight=np.full(len(y), 3))) == pytest.approx(3 * np.array(ends(cost())))


@each_seed
def test_weights_by_class_leave_recall_and_auc_alone(seed):
    y, a, b, _, cluster = rows(seed, 300)
    specific = partial(un.metric_interval, specificity, y, a > 0.5)
    for call in [specific, *(partial(CALLS[name], y, a, b) for name in ("recall", "auc", "aucs"))]:
        for ids in (None, cluster):
            weighted = call(weight=np.where(y, 1, 500), cluster=ids)
            assert ends(weighted) == pytest.approx(ends(call(cluster=ids)))


@pytest.mark.parametrize("size", [1, 5, 20, 137])
def test_one_more_mistake_never_raises_the_lower_end(size):
    lows = [un.share_interval(np.arange(size) >= wrong).low for wrong in range(size + 1)]
    assert (np.diff(lows) < 0).all()


@pytest.mark.parametrize(("patients", "scans"), [(5, 1000), (20, 10), (40, 1000)])
def test_with_no_mistake_each_cluster_counts_once(patients, scans):
    found = un.share_interval(np.ones(patients * scans), cluster=np.arange(patients).repeat(scans))
    assert ends(found) == pytest.approx((1, 0.025 ** (1 / patients), 1))


def test_an_audit_that_found_no_miss_gives_no_interval_for_recall():
    actual, flagged = np.repeat([[1, 0, 0], [1, 1, 0]], [200, 50, 100], axis=1)
    audit, by_class = np.where(flagged, 1, 50), np.where(actual, 1, 50)
    withheld = un.metric_interval(recall, actual, flagged, weight=audit)
    assert withheld.estimate == 1
    assert "label more of the rows that weigh most" in withheld.note
    assert un.metric_interval(recall, actual, flagged, weight=by_class).low > 0.97
    assert un.metric_interval(precision, actual, flagged, weight=audit).method == "Wilson"
    assert un.share_interval(flagged, among=actual, weight=audit).note == withheld.note


def test_with_no_mistakes_the_weights_are_not_taken_to_cancel():
    y = np.arange(300) < 200
    weight = np.where(y, 1, 50)
    assert un.metric_interval(recall, y, y, weight=weight).note
    assert un.auc_interval(y, y - np.arange(300) / 1000, weight=weight).note


def test_a_mistake_counts_as_often_as_a_clusters_rows_fail_together():
    y = np.arange(200) < 100
    scores = np.r_[np.linspace(0.98, 2, 100), np.linspace(0, 1, 100)]
    copies = np.arange(200).repeat(20)
    assert "would overturn" in un.auc_interval(y, scores).note
    assert "would overturn" in un.auc_interval(y[copies], scores[copies], cluster=copies).note


def test_rare_tags_withhold_the_macro_average_but_not_the_micro():
    rng = np.random.default_rng(0)
    tags = rng.random((5000, 40)) < np.r_[0.3, 0.2, np.full(38, 0.0004)]
    guess = tags ^ (rng.random(tags.shape) < 0.002)
    pooled, mean = un.average_interval([partial(micro, f1), partial(macro, f1)], tags, guess)
    assert 0 < pooled.width < 0.03
    assert "fewer than 5 rows" in mean.note


def test_two_clusters_that_disagree_give_no_interval_rather_than_0_to_1():
    right = np.arange(200) >= 60
    assert "less than one row" in un.share_interval(right, cluster=np.arange(200) // 100).note


def test_many_small_classes_bias_macro_f1_but_not_macro_recall():
    rng = np.random.default_rng(0)
    y = np.arange(300).repeat(8)
    guess = np.where(rng.random(len(y)) < 0.7, y, rng.permutation(y))
    biased, fair = un.average_interval([partial(macro, f1), partial(macro, recall)], y, guess)
    assert "biased" in biased.note
    assert fair.low < 0.7 < fair.high


def test_a_variance_that_rests_on_one_row_has_few_degrees_of_freedom():
    gaps = np.r_[1, np.zeros(99)]
    found = paired_t(gaps, (-1, 1)).difference
    assert found.high - found.estimate == pytest.approx(stats.t.ppf(0.975, 2) * 0.01, rel=0.02)


def test_many_small_classes_bias_macro_ap_but_not_macro_auc():
    tags = np.arange(300)[:, None] % 30 == np.arange(30)
    scores = tags + np.random.default_rng(0).normal(size=tags.shape)
    assert "biased" in un.area_interval(average_precision, tags, scores).note
    assert un.area_interval(roc_auc, tags, scores).width < 0.1


def test_one_mistake_gives_a_share_its_interval_but_cannot_show_the_spread_of_mcc():
    y, patient = np.arange(200) < 60, np.arange(200) // 10
    flagged = y & (np.arange(200) > 0)
    assert un.metric_interval(recall, y, flagged, cluster=patient).low > 0.8
    assert "one row or cluster" in un.metric_interval(mcc, y, flagged, cluster=patient).note


def test_mistakes_in_batches_are_withheld_but_scattered_ones_are_not():
    row = np.arange(2000)
    batches, scattered = (row < 400) & (row % 100 < 4), row % 250 == 0
    for wrong in (batches, scattered, row % 50 < 2):
        truth = row % 3
        found = [
            un.share_interval(~wrong, cluster=row // 100),
            un.share_interval(wrong, cluster=row // 100),
            un.average_interval(partial(macro, f1), truth, (truth + wrong) % 3, cluster=row // 100),
        ]
        assert ["one more cluster" in each.note for each in found] == [wrong is batches] * 3


def test_an_auc_near_one_needs_more_than_a_few_large_clusters():
    rng = np.random.default_rng(0)
    tags = rng.integers(3, size=(3000, 1)) == np.arange(3)
    scores, row = 2.5 * tags + rng.normal(size=tags.shape), np.arange(3000)
    for columns in [(tags[:, 0], scores[:, 0]), (tags, scores)]:
        few, many = (un.area_interval(roc_auc, *columns, cluster=row % n) for n in (10, 300))
        assert "one more cluster" in few.note
        assert many.width < 0.02


def test_ap_is_withheld_where_thinning_may_have_left_out_the_highest_negatives():
    y = np.arange(400) < 200
    scores = 2.5 * y + np.tile(stats.norm.ppf(np.linspace(0.01, 0.99, 200)), 2)
    ap = partial(un.area_interval, average_precision, y, scores)
    assert "rows that weigh most" in ap(weight=np.where(y, 1, 20)).note
    assert ap().width < 0.1


@pytest.mark.parametrize(("tiny", "is_given"), [(2, True), (3, False)])
def test_an_average_may_have_a_fifth_of_its_classes_tiny(tiny, is_given):
    y = np.arange(10).repeat([4] * tiny + [40] * (10 - tiny))
    guess = np.where(np.arange(len(y)) % 5 == 0, 9, y)
    assert (un.average_interval(partial(macro, recall), y, guess).width > 0) == is_given


def test_clusters_may_be_named_in_any_way():
    rng = np.random.default_rng(0)
    ids, right = rng.integers(40, size=400), rng.random(400) < 0.8
    plain = un.share_interval(right, cluster=ids)
    assert plain.method == "Korn–Graubard"
    for named in (3 * ids + 1, ids - 20, 1000 * ids, ids.astype(str), ids.astype(">i4")):
        found = un.share_interval(right, cluster=named)
        assert (found.low, found.high) == pytest.approx((plain.low, plain.high))
