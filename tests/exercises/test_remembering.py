"""Progress, review, the check-up and the final test."""

import shutil
import sys
from collections import Counter
from pathlib import Path
from random import Random
from types import ModuleType

import nbformat
import pytest

from fourfold._base.lessons import CORE, LESSONS, TITLES
from fourfold._base.locations import course_folder
from fourfold.checker import Feedback, Question
from fourfold.exercises import asking
from fourfold.exercises.answer_log import Answer, Progress
from fourfold.exercises.practising import Practice, Review, Sitting

FROZEN = Path(__file__).parents[1] / "fixtures" / "progress-v1.jsonl"
SLIP = Answer(1.0, 4, False, ("plain_mean_for_F1",))


@pytest.fixture(autouse=True)
def notebook(monkeypatch):
    monkeypatch.setitem(sys.modules, "__main__", ModuleType("notebook"))


def right(question):
    return question.right if isinstance(question, Question) else question.expected


def test_the_first_format_is_read(tmp_path):
    answers = Progress(Path(shutil.copy(FROZEN, tmp_path))).answers
    assert asking.lessons_done(answers) == [4, 16]
    assert asking.weak_points(answers) == {"plain_mean_for_F1": (4, 0.5), "lesson16": (16, 1)}


def test_two_notebooks_share_a_file_and_reading_makes_none(tmp_path):
    path = tmp_path / ".fourfold" / "progress.jsonl"
    one, other = Progress(path), Progress(path)
    assert one.answers == []
    assert not path.parent.exists()
    one.add(SLIP)
    path.write_text(path.read_text().rstrip())  # as an editor may leave it
    other.add(later := SLIP._replace(at=2.0))
    assert one.answers == Progress(path).answers == [SLIP, later]


@pytest.mark.parametrize("content", [b"{", b"\xff\xfe", b'{"version": 2}', b"[]", b"my notes"])
def test_a_damaged_file_is_left_alone_and_stops_nothing(tmp_path, displayed, content):
    (path := tmp_path / "progress.jsonl").write_bytes(content)
    progress = Progress(path)
    progress.add(SLIP)
    assert progress.answers == [SLIP]
    (note,) = displayed
    assert "left as it is" in note.message
    for use in (progress.save, progress.load):
        with pytest.raises(ValueError, match="cannot be used as a progress file"):
            use(path)
    assert path.read_bytes() == content


def test_the_damaged_line_is_named_and_so_is_a_missing_file(tmp_path):
    (path := tmp_path / "progress.jsonl").write_bytes(SLIP.line.encode() + b"\xff" + b"\n")
    with pytest.raises(ValueError, match="line 2 is damaged"):
        Progress(None).load(path)
    with pytest.raises(FileNotFoundError, match="no file called"):
        Progress(None).load(tmp_path / "absent.jsonl")


def test_a_file_that_cannot_be_written_stops_nothing(tmp_path, displayed):
    (tmp_path / "taken").touch()
    progress = Progress(tmp_path / "taken" / "progress.jsonl")
    progress.add(SLIP)
    assert progress.answers == [SLIP]
    assert "cannot be used" in displayed[0].message


def test_progress_moves_to_another_folder_and_loading_twice_adds_nothing(tmp_path):
    here, there = Progress(None), Progress(tmp_path / "there.jsonl")
    here.load(FROZEN)
    there.add(SLIP)
    for _ in range(2):
        here.save(tmp_path / "copy.jsonl")
        there.load(tmp_path / "copy.jsonl")
    assert Progress(tmp_path / "there.jsonl").answers == [SLIP, *here.answers]


def test_review_brings_a_mistake_back_and_less_often_as_it_is_avoided():
    answers, rng, counts = [SLIP, Answer(2.0, 16, True, ())], Random(0), []
    for time in range(3, 7):
        drawn = [asking.review_question(answers, rng) for _ in range(120)]
        back = [asked for asked in drawn if asked.reviewing]
        assert {asked.lesson for asked in drawn} == {4, 16}
        assert all(SLIP.about[0] in {m.id for m in asked.question.mistakes} for asked in back)
        counts.append(len(back))
        answers.append(Answer(time, 4, True, SLIP.about))
    assert counts[0] > 80 > 60 > counts[-1] > 0
    assert asking.weak_points([*answers, SLIP]) == {"plain_mean_for_F1": (4, 1)}


@pytest.mark.parametrize(("help_", "weight"), [(None, 0.5), ("hint", 1), ("solution", 1)])
def test_only_an_unaided_first_try_counts(displayed, help_, weight):
    progress = Progress(None)
    progress.add(SLIP._replace(about=("one_that_no_topic_has",)))
    review = Review(progress)
    while review() and not review.latest.reviewing:
        pass
    if help_:
        getattr(review, help_)()
    for answer in (..., "?", right(review.question), right(review.question)):
        review.check(answer)
    assert asking.weak_points(progress.answers) == {"one_that_no_topic_has": (4, weight)}


def test_the_verdict_that_is_shown_is_the_one_that_is_logged(displayed):
    progress = Progress(None)
    question = (review := Review(progress))()
    verdicts = [Feedback("wrong", ""), Feedback("right", "")]
    question.judge = lambda _: verdicts.pop()
    review.check(1)
    assert [answer.right for answer in progress.answers] == [True]


def test_practice_covers_the_lessons_done():
    progress = Progress(None)
    progress.load(FROZEN)
    practice = Practice(progress)
    assert {practice() and practice.latest.lesson for _ in range(12)} == {4, 16}


@pytest.mark.parametrize(
    ("final", "known", "unknown"), [(False, "Skip it", "Read it"), (True, "Right", "Work on it")]
)
def test_a_sitting_gives_nothing_away_until_its_result(displayed, final, known, unknown):
    sitting = Sitting(progress := Progress(None), final)
    sitting.start()
    sitting.result()
    again = Sitting(progress, final)
    again.start()
    assert again.ask(1) == sitting.ask(1)
    again.start(paper=2)
    assert again.ask(1) != sitting.ask(1)
    assert "Answer the questions" in displayed.pop()["text/plain"]
    mistake = sitting.ask(2).mistakes[0]
    sitting.check(1, sitting.ask(1).mistakes[0].answer)
    sitting.check(1, right(sitting.ask(1)))
    sitting.check(2, mistake.answer)
    sitting.check(3, "?")
    assert [feedback.status for feedback in displayed] == ["note"] * 3 + ["unreadable"]
    sitting.result()
    sitting.check(2, right(sitting.ask(2)))
    sitting.result()
    first, verdict, second = displayed[-3:]
    assert (first, verdict.status) == (second, "right")
    rows = first["text/markdown"].splitlines()
    assert rows[0] == f"**1 of {len(asking.OFFERED if final else CORE)} right.**"
    assert rows[4].endswith(f"(01_confusion_matrix.ipynb) | {known} |")
    assert rows[5].endswith(f"| **{unknown}** |")
    assert rows[6].endswith(f"| **{unknown}** (no answer) |")
    assert mistake.message in rows[-1]
    assert asking.weak_points(progress.answers) == {mistake.id: (2, 1)}


@pytest.mark.parametrize(("name", "lessons"), [("check_up", CORE), ("final_test", asking.OFFERED)])
def test_a_sittings_notebook_asks_every_question_once(name, lessons):
    cells = nbformat.read(course_folder("notebooks") / f"{name}.ipynb", 4).cells
    lines = Counter(line for cell in cells for line in cell.source.splitlines())
    numbers = range(1, len(lessons) + 2)
    for call in ("ask({})", "check({}, answer)"):
        assert [lines[f"{name}.{call.format(n)}"] for n in numbers] == [1] * len(lessons) + [0]


@pytest.mark.parametrize("stem", LESSONS)
def test_the_titles_are_the_lessons_own(stem):
    opening = nbformat.read(course_folder("notebooks") / f"{stem}.ipynb", 4).cells[0].source
    assert opening.splitlines()[0].endswith(TITLES[stem])
