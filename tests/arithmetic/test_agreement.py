import numpy as np
import pytest
from sklearn.metrics import cohen_kappa_score

from fourfold.agreement import cohen_kappa, corrected_rate
from fourfold.confusion import Counts, count_matrix, count_outcomes
from fourfold.curves import sweep
from fourfold.uncertainty import corrected_rate_interval

JUDGE = Counts(tp=60, fn=40, fp=10, tn=90)


@pytest.mark.parametrize("weight", [None, np.arange(300) % 7])
@pytest.mark.parametrize(("count", "classes"), [(count_outcomes, 2), (count_matrix, 4)])
def test_kappa_matches_scikit_learn(weight, count, classes):
    a, noise = np.random.default_rng(0).integers(classes, size=(2, 300))
    b = np.where(np.arange(300) % 3, a, noise // 2)
    expected = cohen_kappa_score(a, b, sample_weight=weight)
    assert cohen_kappa(count(a, b, weight=weight)) == pytest.approx(expected)


def test_kappa_at_every_threshold():
    assert cohen_kappa(sweep([0, 0, 1, 1], [1, 2, 3, 4]).counts).tolist() == [0, 0.5, 1, 0.5, 0]


def test_kappa_is_undefined_when_both_always_say_the_same():
    assert np.isnan(cohen_kappa(count_outcomes([1, 1], [1, 1])))


@pytest.mark.parametrize(("judged", "true"), [(0.35, 0.5), (0.2, 0.2), (0.05, 0), (0.9, 1)])
def test_the_corrected_rate(judged, true):
    assert corrected_rate(judged, JUDGE) == pytest.approx(true)


@pytest.mark.parametrize(
    ("judged", "counts", "message"),
    [
        (0.5, Counts(tp=50, fn=50, fp=50, tn=50), "not show that the judge beats chance"),
        (0.5, Counts(tp=53, fn=47, fp=48, tn=52), "not show that the judge beats chance"),
        (0.5, Counts(tp=10, fn=90, fp=90, tn=10), "not show that the judge beats chance"),
        (0.5, Counts(tp=50, fn=0, fp=50, tn=0), "not show that the judge beats chance"),
        (0.5, Counts(tp=50, fn=5, fp=0, tn=0), "both classes"),
        (0.5, count_outcomes([0, 1], [0, 1], weight=[99, 99]), "plain counts"),
        (41, JUDGE, "judged_rate is 41"),
    ],
)
def test_what_cannot_be_corrected_is_refused(judged, counts, message):
    with pytest.raises(ValueError, match=message):
        corrected_rate(judged, counts)


def rows_of(rated, flagged, positives, found, negatives, cleared):
    sizes = [found, positives - found, negatives - cleared, cleared]
    return np.arange(rated) < flagged, *np.repeat([[1, 1, 0, 0], [1, 0, 1, 0]], sizes, axis=1)


# Lang and Reiczigel 2014, Preventive Veterinary Medicine 113:13.
@pytest.mark.parametrize(
    ("study", "limits"),
    [
        ((11284, 4060, 179, 178, 359, 358), (0.349, 0.372)),
        ((2971, 51, 33, 32, 20, 20), (0, 0.053)),
        ((509, 51, 41, 23, 195, 187), (0.037, 0.195)),
    ],
)
def test_the_published_intervals(study, limits):
    interval = corrected_rate_interval(*rows_of(*study))
    assert (interval.low, interval.high) == pytest.approx(limits, abs=5e-4)
    assert interval.method == "Lang–Reiczigel"


def test_copies_in_clusters_are_no_more_evidence():
    rows = rows_of(500, 175, 200, 120, 200, 180)
    copies = [column.repeat(5) for column in rows]
    ids = {"cluster": np.arange(2500) // 5, "labelled_cluster": np.arange(2000) // 5}
    plain, clustered = corrected_rate_interval(*rows), corrected_rate_interval(*copies, **ids)
    assert clustered.estimate == pytest.approx(plain.estimate) == 0.5
    assert clustered.width == pytest.approx(plain.width, rel=0.15)


@pytest.mark.parametrize("design", [{}, {"labelled_weight": np.full(200, 1000)}])
def test_the_interval_refuses_a_judge_no_better_than_chance(design):
    with pytest.raises(ValueError, match="not show that the judge beats chance"):
        corrected_rate_interval(*rows_of(500, 250, 100, 53, 100, 52), **design)


@pytest.mark.parametrize("design", [{}, {"weight": np.ones(1000)}])
def test_a_rate_that_the_judge_could_not_have_given_gets_no_interval(design):
    rows = rows_of(1000, 10, 200, 180, 200, 140)
    assert "no true rate fits" in corrected_rate_interval(*rows, **design).note
