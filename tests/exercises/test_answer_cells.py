"""No name that a learner uses in an answer may break a later cell."""

import sys

import pytest
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from fourfold.checker import Exercise
from fourfold.checker.answers import as_number
from fourfold.exercises import asking, lesson_tour, practising
from fourfold.exercises.answer_cells import watch_answer_cells
from fourfold.exercises.answer_log import Progress

CHECK = "\nlesson04.by_hand.check(answer)"


@pytest.fixture
def run(displayed, monkeypatch):
    """Runs a cell in a notebook that has made lesson 04's imports, and gives its value."""
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])  # a shell replaces it
    shell = InteractiveShell(config=Config({"HistoryManager": {"enabled": False}}))
    monkeypatch.setattr("IPython.get_ipython", lambda: shell)
    monkeypatch.setattr(Exercise, "listeners", [])
    monkeypatch.setattr(practising, "progress", Progress(None))
    watch_answer_cells()
    shell.run_cell(
        "from fourfold.confusion import Counts\n"
        "from fourfold.exercises import lab, lesson01, lesson04\n"
        "from fourfold.metrics import precision, recall\n"
        "clinic = Counts(tp=30, fp=20, tn=40, fn=10)"
    )
    return lambda cell: shell.run_cell(cell).result


def test_the_solutions_own_names_leave_the_lesson_working(run, displayed):
    run("precision = 0.9; recall = 0.2; answer = 2*precision*recall/(precision+recall)" + CHECK)
    verdict, note = displayed
    assert verdict.status == "right"
    assert "`precision`, `recall`" in note.message
    assert run("precision(clinic), recall(clinic)") == (0.6, 0.75)


@pytest.mark.parametrize(
    "cell",
    [
        "clinic = answer = 0.5" + CHECK,
        "clinic = 0.5; answer = 1 / 0" + CHECK,
        "for clinic in range(2): answer = 1" + CHECK,
        "clinic = 0.5\nlesson04.by_hand.check(clinic)",
        "clinic = 0.5\nlesson04.by_hand.hint()",
        "round = sum = answer = 0.5" + CHECK,
        "def precision(counts): return 1\nlesson04.write_f1.check(precision)",
    ],
)
def test_any_name_in_use_is_put_back_every_time(run, cell):
    for _ in range(2):
        run(cell)
        assert run("round(sum([precision(clinic)]), 1)") == 0.6


def test_a_name_that_the_lesson_takes_over_later_becomes_the_lessons(run):
    run("f1 = answer = 0.33" + CHECK)
    run("from fourfold.metrics import f1")
    run("f1 = answer = 0.33" + CHECK)
    assert run("f1(clinic)") == pytest.approx(2 / 3)


def test_a_point_that_may_mark_thousands_is_asked_about(run, displayed):
    run("from fourfold.exercises import Calculation\ncost = Calculation(prompt='', answer=1440)")
    for typed in ("1.440", "1.44", "1,440"):
        run(f"answer = {typed}\ncost.check(answer)")
    assert [feedback.status for feedback in displayed] == ["unreadable", "wrong", "right"]


def test_a_learners_own_names_are_theirs_to_change(run, displayed):
    run("mine = answer = 1" + CHECK)
    run("mine = answer = 2" + CHECK)
    assert run("mine, answer") == (2, 2)
    assert [feedback.status for feedback in displayed] == ["wrong", "wrong"]


def test_a_function_can_be_mended_by_its_exercise_and_by_no_other(run):
    for value in (1, 2):
        run(f"def summary(*counts): return {value}\nlab.write_summary.check(summary)")
    run("summary = answer = summary()\nlab.baselines.check(answer)")
    assert run("summary()") == 2


def test_other_cells_change_what_they_like(run):
    run("clinic = 5  # unlike lesson04.by_hand.check(answer)")
    assert run("clinic") == 5


@pytest.mark.parametrize(
    "answer",
    ["33%", "0,33", "33 percent  # F1", "36 ÷ 110", "36/110 = 0.33", "6^2/110", "“0.33”", "36/110"],
)
def test_an_answer_that_is_not_python_is_read_as_meant(run, displayed, answer):
    run(f"answer = {answer}" + CHECK)
    assert [feedback.status for feedback in displayed] == ["right"]


@pytest.mark.parametrize("price", ["-€888", "-£888", "-$888", "-888 euros"])
def test_a_price_is_read(run, price):
    assert as_number(run(f"answer = {price}{CHECK}\nanswer")) == -888


def test_python_is_left_as_it_is(run):
    assert run("answer = 2^5\nanswer") == 7
    run("words = 'a “b”'; answer = 7 % 4 + len(words)" + CHECK)
    assert run("words, answer") == ("a “b”", 8)


@pytest.mark.parametrize(
    ("cell", "advice"),
    [
        ("answer = b\nlesson01.job_offer.check(answer)", 'needs quotes, as in `"b"`'),
        ("answer = precison(clinic)" + CHECK, "Nothing is called `precison`"),
        ("p = 0.9; answer = p^2" + CHECK, "a power is `**`"),
        ("answer = about a third" + CHECK, "in quotes"),
    ],
)
def test_an_error_gets_the_advice_that_fits_it(run, displayed, cell, advice):
    run(cell)
    (feedback,) = displayed
    assert feedback.status == "unreadable"
    assert advice in feedback.message


def test_a_mistake_in_the_tour_comes_back_in_review(run):
    run("from fourfold.exercises import lesson_tour")
    checks = {name: e for name, e in vars(lesson_tour).items() if isinstance(e, Exercise)}
    for name in checks:
        run(f"lesson_tour.{name}.check(lesson_tour.{name}.mistakes[0].answer)")
    points = asking.weak_points(practising.progress.answers)
    assert points.keys() == {check.mistakes[0].id for check in checks.values()}
    assert points["plain_mean_for_F1"] == (4, 1)


def test_a_lessons_verdicts_are_remembered_and_its_stubs_are_not(run):
    for answer in ("...", "'?'", "0.55", "0.9", "0.33"):
        run(f"answer = {answer}" + CHECK)
    assert [answer[1:] for answer in practising.progress.answers] == [
        (4, False, ("plain_mean_for_F1",)),
        (4, False, ("lesson04",)),
        (4, True, ()),
    ]
