import numpy as np
import pytest
from tools.coverage_study import as_scores, cases, measure, true_average_precision

from fourfold.curves import average_precision, roc_auc, sweep


def test_the_populations_have_the_stated_true_values():
    rng = np.random.default_rng(0)
    actual, noise = rng.random(400_000) < 0.05, rng.normal(size=400_000)
    assert roc_auc(sweep(actual, as_scores(actual, noise, 0.9, 3))) == pytest.approx(0.9, abs=0.005)
    measured = average_precision(sweep(actual, as_scores(actual, noise, 0.97)))
    assert measured == pytest.approx(true_average_precision(0.05, 0.97), abs=0.01)


@pytest.mark.parametrize(
    ("result", "usual", "ours"),
    [
        ("recall, model 95% right", "*plain bootstrap*", "`bootstrap_interval`"),
        ("AUC 0.97", "*textbook DeLong*", "`auc_interval`"),
        ("AUC 0.97 − 0.9", "*textbook DeLong*", "`compare_aucs`"),
    ],
)
def test_the_defaults_hold_with_five_positives_where_the_usual_method_fails(result, usual, ours):
    by_method = {case[1]: case for case in cases(0.05) if case[0] == result}
    assert measure(by_method[usual], 100, 0.05, trials=200)[0] < 0.85
    assert measure(by_method[ours], 100, 0.05, trials=200)[0] > 0.93


def test_macro_f1_holds_with_many_small_classes():
    (case,) = (case for case in cases(0.05) if case[0] == "macro f1, 20 classes")
    assert measure(case, 100, 0.05, trials=60)[0] > 0.88
