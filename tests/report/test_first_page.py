import re
from datetime import date

import numpy as np
import pytest

from fourfold._base.locations import course_folder
from fourfold.report import evaluate
from fourfold.report.page import piece
from tests.report.helpers import NOISE, P, Y

pytestmark = pytest.mark.usefixtures("no_pictures")

ACTUAL = ["ill"] * 40 + ["well"] * 160
GOOD = [0.9] * 36 + [0.1] * 4 + [0.6] * 8 + [0.2] * 152
POOR = [0.9] * 20 + [0.1] * 20 + [0.6] * 2 + [0.2] * 158


def cells(page):
    return {name: [cell.split(" (")[0] for cell in rest] for name, *rest in page.figures.rows}


def test_the_cheaper_model_is_named_with_its_threshold_its_saving_and_its_counts():
    page = evaluate(ACTUAL, score={"old": POOR, "new": GOOD}, positive="ill", fn_cost=3).first_page
    assert page.decision == (
        "“new”, flagging scores of 0.5 or more, does best as things stand. It makes mistakes that "
        "cost 20 on these 200 cases, which is 100 (83.3%) less than flagging nobody. But it should "
        "be cheaper to flag scores of 0.9 or more with “new”, for a cost of about 12 on as many "
        "new cases. Here that would find 36 of the 40 “ill” cases, with 0 false alarms."
    )
    assert "“new” over “old” is more than luck explains. A miss costs 3" in page.reasons
    assert page.figures.header == ["", "new", "old"]
    assert cells(page)["“ill” cases found"] == ["36 of 40\n90.0%", "20 of 40\n50.0%"]
    assert cells(page)["Flags that are right"][0] == "36 of 44\n81.8%"
    assert cells(page)["“well” cases cleared"][0] == "152 of 160\n95.0%"


@pytest.mark.parametrize(
    ("truth", "options", "words"),
    [
        (ACTUAL, {"score": {"old": POOR, "new": GOOD}, "fp_cost": 4}, "“old”, flagging"),
        (ACTUAL, {"score": POOR, "fn_cost": 50}, "no better than flagging everybody (160)"),
        (
            ACTUAL,
            {"score": GOOD, "min_recall": 0.7},
            "at least 70% of the “ill” cases. Here it finds 36 of the 40 “ill” cases, with 0 false",
        ),
        (ACTUAL, {"score": GOOD, "min_precision": 0.8}, "80% of the cases it flags are “ill”"),
        (ACTUAL, {"score": GOOD, "min_precision": 0.99}, "No threshold can promise precision of"),
        (ACTUAL, {"score": np.multiply(GOOD, 9)}, "no decision yet"),
        (
            ACTUAL,
            {"pred": ["ill"] * 40 + ["?"] * 160},
            "160 mistakes on these 200 cases, which is no",
        ),
        (list("aaabc"), {"pred": list("aaabb")}, "80.0% of the cases right, against 60.0% for"),
        (list("aaabc"), {"pred": list("abcbb")}, "no better than the 60.0%"),
        (["a", "a;b", "b", ""], {"pred": ["a", "a", "b", ""], "tags": ";"}, "75.0% of the cases"),
    ],
)
def test_the_decision(truth, options, words):
    positive = "ill" if truth is ACTUAL else None
    assert words in evaluate(truth, positive=positive, **options).first_page.decision


def test_a_threshold_that_is_the_cheapest_here_comes_with_its_likely_cost():
    report = evaluate(Y, score=P, fn_cost=3)
    assert "But it should be cheaper to flag scores of" in report.first_page.decision
    report.choose(threshold=report.study.cheapest["model"][0].threshold)
    assert "If the threshold was chosen on these rows" in report.first_page.decision


def test_there_are_at_most_three_cautions_and_the_gravest_is_first():
    pred = np.where(NOISE[:40] < 0.2, 7, 0)
    report = evaluate(Y[:40], pred, 1 - P[:40], labels=[0, 1])
    assert len(report.findings) > 3
    kinds = [each.kind for each in report.first_page.cautions]
    assert kinds == ["reversed", "never-predicted", "no-valid-answer"]


@pytest.mark.parametrize("fn_cost", [1, 5])
def test_a_model_gains_nothing_by_giving_no_answer(fn_cost):
    models = {"fair": np.array(GOOD) > 0.5, "mute": [1] * 40 + [None] * 150 + [0] * 10}
    report = evaluate([1] * 40 + [0] * 160, models, fn_cost=fn_cost)
    page = report.first_page
    assert page.decision.startswith("“fair” does best")
    assert page.figures.rows[-1][1:] == [str(4 * fn_cost + 8), "150"]
    assert page.cautions[0].text.startswith("mute: There is no valid answer in 150 rows")
    gaps = report.metrics.query("measure == 'Cost per case'").estimate.tolist()
    assert gaps == pytest.approx([(28 - 150) / 200] if fn_cost == 5 else [])


def test_a_threshold_below_every_score_is_pointed_out():
    (caution, *_) = evaluate(
        ACTUAL, score=np.multiply(GOOD, 100), positive="ill", threshold=0.5
    ).first_page.cautions
    assert "It flags scores of 0.5 or more, and they run from 10 to 90." in caution.text


def test_a_rate_with_no_interval_says_why():
    page = evaluate(Y, Y * (P > 0.5), weight=1 + 99 * (P < 0.05) + NOISE, cluster=Y).first_page
    assert "has no interval, because" in " ".join(each.text for each in page.cautions)
    assert "nan" not in str(page.figures)


def test_the_saved_page_is_dated_has_no_links_and_names_methods_last(monkeypatch):
    monkeypatch.chdir(course_folder("notebooks"))
    page = evaluate(Y, score={"a": P**3, "b": NOISE}, group=NOISE > 0.5, title="Ours").to_html()
    assert re.search(f"<h2>Ours</h2>.*<time>.*{date.today().year}</time>", page, re.DOTALL)
    assert "href" not in page
    assert not re.search("Wilson|DeLong|McNemar|Fisher", page.split(">Methods<")[0])


def test_a_notebook_links_to_lessons_only_if_they_are_beside_it(monkeypatch, tmp_path):
    report = evaluate(Y, score=P**3)
    for folder, is_linked in (course_folder("notebooks"), True), (tmp_path, False):
        monkeypatch.chdir(folder)
        assert ('href="11_calibration.ipynb"' in piece("opening", report)) == is_linked
