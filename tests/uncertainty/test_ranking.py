"""The pulls on an area, and its trial mistakes, against changing the rows and measuring again."""

import numpy as np
import pytest
from sklearn.metrics import average_precision_score, roc_auc_score

from fourfold import uncertainty as un
from fourfold.curves import average_precision, roc_auc
from fourfold.uncertainty.areas import class_areas
from fourfold.uncertainty.ranking import Ranking, ranked
from fourfold.uncertainty.spread import UNSEEN, read_sample

rng = np.random.default_rng(0)
TAGS = rng.random((401, 3)) < 0.3
SCORES = 1.5 * TAGS + rng.normal(size=TAGS.shape)
Y, A = TAGS[:, 0], SCORES[:, 0]
WEIGHT = rng.choice([1, 3], size=len(Y))
each_area = pytest.mark.parametrize(
    ("name", "measure"), [("auc", roc_auc_score), ("ap", average_precision_score)]
)


def ranking(tags, scores, weight=None):
    columns = map(ranked, np.atleast_2d(tags.T), np.atleast_2d(scores.T))
    return Ranking(read_sample({"tags": tags}, weight), *columns)


@each_area
@pytest.mark.parametrize("columns", [0, slice(None)], ids=["one column", "pooled"])
def test_a_rows_pull_is_the_slope_in_its_weight(name, measure, columns):
    tags, scores = TAGS[:, columns], SCORES[:, columns].round(1)
    found = getattr(ranking(tags, scores, WEIGHT), name)()
    for row in range(6):
        more = WEIGHT * (1 + 1e-6 * (np.arange(len(Y)) == row))
        change = measure(tags, scores, average="micro", sample_weight=more) - found.estimate
        assert found.pulls[row] == pytest.approx(change / 1e-6, abs=1e-8)


@each_area
def test_a_trial_mistake_is_a_row_scored_like_the_other_class(name, measure):
    found = getattr(ranking(Y, A), name)()
    added = [measure(np.r_[Y, truth], np.r_[A, np.median(A[truth != Y])]) for truth in (1, 0)]
    assert found.nudges == pytest.approx(np.subtract(added, found.estimate), rel=0.03)


def test_a_trial_mistake_cannot_take_the_auc_past_its_own_place():
    found = ranking(Y, A, np.where(np.arange(len(Y)) == Y.argmin(), 1e6, 1)).auc()
    assert found.estimate + found.nudges[0] == pytest.approx(0.5, abs=1e-3)


def test_with_thinned_negatives_the_trial_mistake_is_one_at_the_top():
    weight = np.where(Y, 1, 20)
    found = ranking(Y, A, weight).ap()
    topped = average_precision_score(np.r_[Y, 0], np.r_[A, 99], sample_weight=np.r_[weight, 20])
    assert found.estimate + UNSEEN * found.nudges[1] == pytest.approx(topped)


def test_the_bias_of_average_precision_is_near_what_random_scores_show():
    drawn = [ranking(np.arange(200) < 20, x).ap() for x in rng.spawn(1)[0].random((300, 200))]
    excess = np.mean([each.estimate for each in drawn]) - 0.1
    assert np.mean([each.bias for each in drawn]) == pytest.approx(excess, rel=0.3)
    assert ranking(Y, Y + A / 100).ap().bias == 0


def test_narrow_floats_rank_as_wide_ones_do():
    assert un.auc_interval(Y, A.astype("f2")) == un.auc_interval(Y, A.astype("f2").astype(float))


def test_clustered_rows_never_get_delongs_interval():
    cluster = np.arange(len(Y)) // 2
    found = un.auc_interval(Y, A, cluster=cluster)
    assert found.method.startswith("Obuchowski")
    assert found.delong is None
    assert un.compare_aucs(Y, A, A + SCORES[:, 1], cluster=cluster).delong is None


def test_each_columns_auc_is_as_it_would_be_alone():
    found = class_areas(TAGS, SCORES)
    for at in range(3):
        assert found[roc_auc, at] == un.auc_interval(TAGS[:, at], SCORES[:, at])
    assert found[roc_auc, "micro"].method == "delta method, logit scale"


@pytest.mark.parametrize("area", [roc_auc, average_precision])
def test_with_no_tag_present_an_average_is_undefined(area):
    assert "0/0" in un.area_interval(area, TAGS & False, SCORES).note
