"""A paper exam, from its versions to its marks."""

import html

import pytest

from fourfold import bank
from fourfold.cli import main
from fourfold.homework.grading.results import right_answer
from fourfold.homework.key import read_key
from tests.homework.classroom import Classroom, ExamRoom, snapshot

QUESTIONS = """\
from fourfold.exercises import Calculation
from fourfold.homework import Ask
own = Ask(Calculation(prompt="Three of four cost $5 or $6?", answer=0.75), points=2, minutes=1)
questions = [own, "f1_from_counts", "highest_f1", "macro_f1", "auc_by_pairs", "brier_by_hand"]
"""


@pytest.fixture
def room(tmp_path):
    (file := tmp_path / "own.py").write_text(QUESTIONS, encoding="utf-8")
    return ExamRoom(tmp_path, ["00123", "123", "c"], "--questions", str(file), name="exam")


@pytest.mark.parametrize("minutes", [20, 50])
def test_the_default_paper_is_new_fits_the_time_and_suits_a_pencil(tmp_path, minutes):
    room = ExamRoom(tmp_path, ["a"], "--minutes", str(minutes))
    key = read_key(room.folder)
    topics = [bank.TOPICS[part.topic] for part in key.parts]
    assert all(topic.pencil for topic in topics)
    assert minutes - 4 <= sum(topic.minutes for topic in topics) <= minutes
    assert {part.topic for part in key.parts}.isdisjoint(bank.topics_for(range(1, 10)))
    assert any(question.figure for question in key.versions["A"])
    assert any("matrix" in question.text for question in key.versions["A"])
    for versions in zip(*key.versions.values(), strict=True):
        possible = len(getattr(versions[0], "options", "ABCD"))
        assert len({right_answer(question, None) for question in versions}) >= min(possible, 3)
    papers, answers = (
        html.unescape((room.folder / name).read_text("utf-8"))
        for name in ("papers.html", "key.html")
    )
    assert papers.count("<section") == 4 * len(topics)
    assert "data:image/svg" in papers
    for mistake in (m for paper in key.versions.values() for q in paper for m in q.mistakes):
        assert mistake.name in answers
        assert mistake.message not in papers


def test_typed_answers_get_marks_named_mistakes_and_an_upload(room):
    slip = read_key(room.folder).versions["B"][1].mistakes[0]
    room.sit("00123", "B", version="b", q1="15 out of 20", q2=f"{slip.answer:.3f}", q3="-")
    room.sit("123", "D", q1="0,75")
    rows = [row | {"id": row["id"].lstrip("0")} for row in room.rows("answers.csv")]
    room.save_rows(rows, name="answers.csv", delimiter=";")  # as Excel may
    assert [(row["status"], row["total"]) for row in room.regrade().values()] == [
        ("incomplete", "5"),
        ("graded", "7"),
        ("missing", ""),
    ]
    assert f"<b>{slip.name}.</b>" in room.feedback("00123")
    assert slip.name in (room.folder / "summary.html").read_text("utf-8")
    assert [(r["id"], r["exam"]) for r in room.rows("upload.csv")] == [("00123", "5"), ("123", "7")]
    before = snapshot(room.folder)
    room.regrade()
    assert snapshot(room.folder) == before


@pytest.mark.parametrize(
    ("cells", "said"),
    [
        ({"version": ""}, "no version. '' is not one of A, B, C, D"),
        ({"version": "E"}, "no version. 'E' is not"),
        ({"q1": "0.7?5"}, "unclear. q1 reads '0.7?5'"),
        ({"q1": "04-Mar"}, "unclear. q1 reads"),
        ({"q1": "3/4/2026"}, "unclear. q1 reads"),
        ({"q1": "NaN"}, "unclear. q1 reads"),
        ({"q1": "#VALUE!"}, "unclear. q1 reads"),
        ({"q3": "A or B"}, "unclear. q3 reads"),
        ({f"q{n}": "" for n in range(1, 7)}, "unclear. No answers are typed"),
    ],
)
def test_what_cannot_be_read_is_reported_and_never_scored_0(room, capsys, cells, said):
    room.sit("c", "A", **cells)
    assert room.regrade()["c"]["total"] == ""
    assert f"c (학생 3): {said}" in capsys.readouterr().out
    assert not room.rows("upload.csv")


def test_a_point_that_may_mark_thousands_is_held_if_that_would_earn_the_mark(tmp_path):
    own = QUESTIONS.replace("answer=0.75", "answer=1440")
    (file := tmp_path / "own.py").write_text(own, encoding="utf-8")
    room = ExamRoom(tmp_path, ["a", "b", "c"], "--questions", str(file))
    for id_, typed in zip("abc", ("1.440", "1,440", "1.441"), strict=True):
        room.sit(id_, "A", q1=typed)
    assert [row["total"] for row in room.regrade().values()] == ["", "7", "5"]


@pytest.mark.parametrize("blanks", [(), range(3, 7)], ids=["a full paper", "two answers"])
def test_a_mistyped_version_is_held_until_it_is_corrected(room, blanks):
    left = {f"q{n}": "—" for n in blanks}
    room.sit("c", "A", version="C", **left)
    row, earned = room.regrade()["c"], str(7 - len(left))
    assert (row["status"], row["total"], room.rows("upload.csv")) == ("unclear", "", [])
    assert f"but {earned} as A. Check the version" in row["note"]
    room.edit("c", q2="0.5")  # for working, which the right answer then overtakes
    room.regrade()
    room.sit("c", "A", version="Version A", **left)
    assert room.regrade()["c"]["total"] == earned


def test_the_teacher_can_insist_on_a_version(room):
    room.sit("c", "A", version="C")
    room.edit("c", total="2")
    room.regrade()
    assert [row["exam"] for row in room.rows("upload.csv")] == ["2"]


def test_a_paper_half_marked_by_hand_and_an_excused_one(room):
    room.edit("123", q1="2", q2="1", q3="0", q5="1")
    room.edit("c", total="excused")
    room.sit("c", "A", **{f"q{n}": "-" for n in range(1, 7)})
    assert room.regrade()["123"]["note"] == "Type points, or 0, under q4, q6."
    assert room.feedback("c").split("</h1>")[1].count("<p") == 1
    assert "You are excused" in room.feedback("c")


def test_points_can_be_typed_instead_or_as_well(room, capsys):
    room.edit("00123", q1="1.5", **{f"q{n}": "1" for n in range(2, 7)})
    room.edit("123", total="4")
    room.edit("c", q1="1")
    room.sit("c", "A")
    assert [row["total"] for row in room.regrade().values()] == ["6.5", "4", "6"]
    assert "For you to look at" not in capsys.readouterr().out
    assert "1.5 / 2" in room.feedback("00123")
    assert "ask your teacher" not in room.feedback("00123") + room.feedback("123")


def test_a_late_student_is_added_and_nothing_typed_or_printed_changes(room):
    room.sit("c", "A", q2="-")
    papers = (room.folder / "papers.html").read_bytes()
    room.assign(["late"], "--questions", str(room.root / "own.py"))
    room.sit("late", "B")
    assert [row["total"] for row in room.regrade().values()] == ["", "", "6", "7"]
    assert (room.folder / "papers.html").read_bytes() == papers


def test_what_would_spoil_an_exam_is_refused(room, tmp_path, capsys):
    homework = Classroom(tmp_path / "other", ["a"], "--lessons", "1").folder
    roster, own = room.root / "roster.csv", ["--questions", room.root / "own.py"]
    before = snapshot(room.folder)
    for cause, *command in (
        ("are set", "exam", roster, room.folder, *own, "--versions", 2),
        ("holds an exam", "assign", roster, room.folder),
        ("holds homework", "exam", roster, homework),
        ("answers.csv", "grade", room.folder, room.inbox),
        ("take 23 minutes", "exam", roster, tmp_path / "short", *own, "--minutes", 20),
        ("1 to 26", "exam", roster, tmp_path / "none", "--versions", 0),
    ):
        assert main(list(map(str, command))) == 1
        assert cause in capsys.readouterr().err
    assert snapshot(room.folder) == before


def test_answers_pasted_out_of_step_with_their_rows_are_refused(room, capsys):
    first, second, third = room.rows("answers.csv")
    room.save_rows([first, second | {"id": "c"}, third | {"id": "123"}], name="answers.csv")
    assert main(["grade", str(room.folder)]) == 1
    assert "The row of 'c' has feedback/123.html" in capsys.readouterr().err
