"""Thresholds, invalid answers, weights and withheld intervals; and what order must not change."""

import json
import math
import re
import sys
from dataclasses import replace
from itertools import permutations

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.figure import Figure
from sklearn import metrics as sk

from fourfold.cli import main
from fourfold.report import evaluate
from fourfold.report.unseen import cost_on_unseen_rows
from fourfold.uncertainty import Comparison, Interval
from fourfold.uncertainty.ranking import Ranking, ranked
from fourfold.uncertainty.spread import read_sample
from tests.report.helpers import NOISE, P, Y, estimates, finding, kinds, rows_of, words_of

pytestmark = pytest.mark.usefixtures("no_pictures")
quick = settings(max_examples=6, deadline=None, derandomize=True, database=None)
TABLE = pd.DataFrame({"actual": Y, "a": P, "b": (P + NOISE) / 2, "c": P.round(1)})[:240]
TABLE = TABLE.assign(w=1 + np.arange(240) % 3, id=np.arange(240) // 4, site=np.arange(240) % 2)


def test_one_threshold_is_for_every_model():
    report = evaluate(Y, score={"a": 100 * P, "b": 90 * NOISE}, threshold=50)
    assert report.study.thresholds == {"a": 50, "b": 50}


@pytest.mark.parametrize(("rival", "cut"), [(4 * P - 2, 0.3), (300 + 550 * P, 0.3), (100 * P, 50)])
def test_models_on_different_scales_need_a_threshold_each(rival, cut):
    for scores in permutations({"a": P, "b": rival}.items()):
        with pytest.raises(ValueError, match="a number for each"):
            evaluate(Y, score=dict(scores), threshold=cut)


def one_way_round(metrics):
    """Every figure by name, with each comparison's models in alphabetical order."""
    found = {}
    for row in metrics:
        models = row["model"].split(" − ")
        sign = 1 if models == sorted(models) else -1
        low, high = (row["low"], row["high"])[::sign]
        for key, x in {"estimate": row["estimate"], "low": low, "high": high}.items():
            found[*sorted(models), row["metric"], key] = math.nan if x is None else sign * x
        found[*sorted(models), row["metric"], "p"] = row["p_value"] or math.nan
    return pytest.approx(found, nan_ok=True, abs=1e-9)


@quick
@given(st.permutations("abc"), st.sampled_from([{}, {"weight": "w", "cluster": "id"}]))
def test_the_order_of_the_models_changes_nothing(order, design):
    one, other = (
        evaluate(TABLE, score={n: n for n in names}, threshold=0.3, fn_cost=4, **design)
        for names in ("abc", order)
    )
    assert one_way_round(one.metrics.to_dict("records")).expected == one_way_round(
        other.metrics.to_dict("records")
    )
    assert finding(one, "comparison") == finding(other, "comparison")
    assert one.first_page == other.first_page


def test_the_order_of_the_flags_changes_nothing(tmp_path, capsys):
    TABLE.to_csv(tmp_path / "t.csv")
    flags, results = ["--score=a", "--threshold=0.3", "--score=b"], []
    for order in permutations(flags):
        assert main(["report", str(tmp_path / "t.csv"), "--json", *order]) == 0
        results.append(one_way_round(json.loads(capsys.readouterr().out)["metrics"]))
    assert all(each.expected == results[0] for each in results)


@quick
@given(st.integers(0, 99), st.sampled_from([{}, {"weight": "w"}, {"cluster": "id"}]))
def test_the_order_of_the_rows_changes_no_estimate_and_no_cost(seed, design):
    one, other = (
        evaluate(table, score="c", score2="b", group="site", fn_cost=3, **design)
        for table in (TABLE, TABLE.sample(frac=1, random_state=seed))
    )
    assert one.metrics.estimate.tolist() == pytest.approx(other.metrics.estimate.tolist())
    assert finding(one, "threshold-chosen-here") == finding(other, "threshold-chosen-here") != ""


@quick
@given(
    st.integers(0, 99),
    st.sampled_from([["cat", "dog"], ["cat", "dog", "fox"]]),
    st.sampled_from([None, 0.8]),
)
def test_one_name_has_one_figure(seed, classes, threshold):
    rng = np.random.default_rng(seed)
    truth, pred = rng.choice(classes, 90), rng.choice([*classes, "tie"], 90)
    report = evaluate(truth, pred, rng.random(90), positive="cat", threshold=threshold)
    seen = {}
    for section in report.sections.values():
        for each in section.measures:
            same = seen.setdefault((each.name, each.label, each.group), each.value.estimate)
            assert each.value.estimate == pytest.approx(same)


@pytest.mark.filterwarnings("ignore:y_pred contains classes")
@pytest.mark.parametrize("weight", [None, 1 + NOISE])
@pytest.mark.parametrize("positive", ["cat", "dog"])
def test_no_valid_answer_is_a_miss_and_nobodys_false_alarm(positive, weight):
    names = np.array(["cat", "dog"])
    truth, pred = names[Y], np.where(NOISE < 0.4, "tie", names[(P > 0.5).astype(int)])
    report = evaluate(truth, pred, positive=positive, weight=weight, group=0 * Y)
    options, labels = {"sample_weight": weight}, sorted(names, key=positive.__ne__)
    precision, recall, f1, _ = sk.precision_recall_fscore_support(
        truth, pred, labels=labels, **options
    )
    expected = {"Precision": precision[0], "Recall": recall[0], "Specificity": recall[1]}
    expected |= {f"{name} where group is “0”": value for name, value in expected.items()}
    expected |= {
        f"Precision for “{positive}”": precision[0],
        "Negative predictive value": precision[1],
        "F1": f1[0],
        "Accuracy": sk.accuracy_score(truth, pred, **options),
        "Balanced accuracy": sk.balanced_accuracy_score(truth, pred, **options),
        "MCC": sk.matthews_corrcoef(truth, pred, **options),
    }
    assert {name: estimates(report)[name] for name in expected} == pytest.approx(expected)


def test_a_table_that_ignores_the_threshold_says_so():
    truth = np.where(Y, "cat", np.where(NOISE < 0.5, "dog", "fox"))
    models = {"pred": {"a": truth, "b": truth[::-1]}, "score": {"a": P, "b": NOISE}}
    report = evaluate(truth, **models, positive="cat", threshold=0.9, group=Y)
    for section in "classes", "comparison", "groups":
        assert "does not follow the threshold" in words_of(report, section)
    assert estimates(report, "a")["Recall for “cat”"] == sk.recall_score(Y, P >= 0.9)


def test_the_comparison_opens_with_weighted_shares():
    a, b = [0] * 3 + [1] * 7, [1] * 3 + [0] + [1] * 6
    report = evaluate([1] * 10, {"a": a, "b": b}, weight=[1, 1, 1, 11] + [1] * 6)
    assert "“a” is right on 55.0% of the cases, and only “b” on 15.0%" in words_of(
        report, "comparison"
    )


def test_weights_that_add_up_to_one_still_give_counts():
    report = evaluate(Y, P >= 0.5, weight=np.full(2000, 1 / 2000))
    assert f"in {Y[P >= 0.5].sum()} of {Y.sum()} cases" in words_of(report, "outcomes")
    assert "scaled" in finding(report, "reading")


def test_the_cross_validated_cost_is_weighted():
    """Weighting the positives is the same as pricing a miss."""
    priced, weighted = (
        evaluate(Y, score=P, **options).study.cheapest["model"][1]
        for options in ({"fn_cost": 9}, {"weight": 1 + 8 * Y})
    )
    assert priced == pytest.approx(weighted)
    assert priced > 1.4 * evaluate(Y, score=P).study.cheapest["model"][1]


def unseen(scores, costs, cluster=None):
    ranking = Ranking(read_sample({"scores": scores}, cluster=cluster), ranked(costs < 0, scores))
    return cost_on_unseen_rows(ranking, costs)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("scores", "miss"), [(P[:100], 3.0), (-P[:100], 0.25), (P[:100], 0)])
def test_each_fold_pays_at_the_threshold_that_suits_the_others(scores, miss):
    costs = np.where(Y[:100], -miss, float(miss > 0))
    cluster, expected = np.arange(100) % 5, 0  # five clusters make the five folds
    for out in (cluster == fold for fold in range(5)):
        cuts = sorted([2, *scores[~out]], reverse=True)
        best = min(cuts, key=lambda cut: costs[~out & (scores >= cut)].sum())
        expected += costs[out & (scores >= best)].sum()
    assert unseen(scores, costs, cluster) == expected


@pytest.mark.parametrize("cluster", [None, np.arange(200) // 2])
def test_the_folds_follow_neither_the_order_of_tied_rows_nor_the_unit_of_cost(cluster):
    for seed in range(100):
        rng = np.random.default_rng(seed)
        scores, costs = rng.integers(8, size=200), rng.choice([-1.0, 1.0], 200)
        expected, order = unseen(scores, costs, cluster), rng.permutation(200)
        shuffled = None if cluster is None else cluster[order]
        assert unseen(scores[order], costs[order], shuffled) == expected
        assert unseen(scores, costs / 10, cluster) == pytest.approx(expected / 10)


def test_the_lead_in_auc_does_not_go_by_average_precision():
    truth = [1, 1] + [0] * 8
    scores = {"steady": [8, 7, 9, 6, 5, 4, 3, 2, 1, 0], "bold": [9, 0, 8, 7, 6, 5, 4, 3, 2, 1]}
    report = evaluate(truth, score=scores)
    steady, bold = (estimates(report, name)["Average precision"] for name in scores)
    assert bold > steady
    assert "“steady” comes first in AUC" in finding(report, "comparison")


@pytest.mark.parametrize(("groups", "is_found"), [(2, True), (7, False), (20, False)])
def test_a_gap_must_be_wider_among_many_groups(groups, is_found):
    """The same 50 rows against the same others: Fisher's p is about 0.005 either way."""
    right = np.r_[np.arange(50) >= 13, np.arange(950) % 10 > 0] | (np.arange(1000) == 0)
    group = np.r_[np.zeros(50, int), 1 + np.arange(950) // 50 % (groups - 1)]
    assert ("weak-group" in kinds(np.ones(1000, int), right, group=group)) == is_found


def test_reliability_bars_allow_for_clusters():
    def widths(rows, **design):
        picture = evaluate(Y[rows], score=P[rows], **design).sections["calibration"].parts[0]
        picture.draws[0](ax := Figure().subplots())
        return np.array([np.ptp(bar[:, 1]) for bar in ax.collections[0].get_segments()])

    rows = np.arange(1000).repeat(10)
    assert widths(rows, cluster=rows) == pytest.approx(widths(np.arange(1000)), rel=0.5)


def test_costs_are_compared_row_by_row():
    report = evaluate(Y, {"a": P > 0.2, "b": P > 0.5}, fn_cost=5)
    paid = [np.where(Y, 5 * ~flagged, flagged) for flagged in (P > 0.2, P > 0.5)]
    gap = report.metrics.set_index("metric").loc["Cost per case"]
    assert gap.estimate == pytest.approx(np.mean(paid[0] - paid[1]))
    assert gap.high - gap.estimate == pytest.approx(
        1.96 * np.std(paid[0] - paid[1]) / 2000**0.5, 0.01
    )


def test_what_is_withheld_is_explained_and_is_no_verdict(monkeypatch):
    none = Interval(0.9, method="some", note="too few clusters hold a miss")
    test = Comparison(replace(none, estimate=0.1), math.nan)
    for place, result in {
        "preparing.interval_of_auc": none,
        "sections.comparison.compare_all_aucs": {(0, 1): test},
        "sections.comparison.compare_shares": test,
        "sections.balance.compare_shares": test,
    }.items():
        module, _, name = f"fourfold.report.{place}".rpartition(".")
        monkeypatch.setattr(sys.modules[module], name, lambda *_, found=result, **__: found)
    report = evaluate(Y, score={"a": P, "b": (P + NOISE) / 2})
    assert not {"near-chance", "near-baseline"} & {each.kind for each in report.findings}
    assert finding(report, "comparison").count("cannot be tested") == 2
    assert rows_of(report, "curves")["ROC AUC"][0] == "0.900 (no interval)"
    assert none.note in words_of(report, "curves")
    assert not re.search(r"\bnan\b|could be luck", report.to_html())
