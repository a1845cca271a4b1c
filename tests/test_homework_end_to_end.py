"""A class is set its homework, does it in real kernels, and is graded."""

import json
import re
import shutil
from pathlib import Path

import nbformat
import pytest
from homework_classroom import Classroom, cell, fill_in, right_answers, typed
from nbclient import NotebookClient

from fourfold.cli import main

FROZEN = Path(__file__).parent / "fixtures" / "homework-v1"


def execute(notebook):
    notebook = nbformat.reads(json.dumps(notebook), 4)
    nbformat.validate(notebook)
    return NotebookClient(notebook, timeout=120, allow_errors=True).execute()


def last_output(notebook):
    return notebook["cells"][-1]["outputs"][0]["text"]


def test_every_kind_of_student_gets_the_right_grade_and_diagnosis(tmp_path, capsys):
    room = Classroom(tmp_path, ["00123", "rounded", "mistaken", "copied", "blank", "hasty", "away"])
    students = room.students
    mistakes = [q.mistakes[n % 3] for n, q in enumerate(students["mistaken"].questions)]
    answers = {
        "00123": right_answers(students["00123"]),
        "rounded": {
            n: typed(q.answer.lower() if q.kind == "choice" else round(q.answer, 2))
            for n, q in enumerate(students["rounded"].questions, 1)
        },
        "mistaken": {n: typed(mistake.value) for n, mistake in enumerate(mistakes, 1)},
        "copied": right_answers(students["00123"]),
        "blank": {},
        "hasty": right_answers(students["hasty"]) | {2: "B", 3: "0,62"},
    }
    done = {id_: execute(fill_in(room.handout(id_), given)) for id_, given in answers.items()}
    cell(done["hasty"], 5)["source"] = "homework.answer(5, 0.123)"
    for number, notebook in enumerate(done.values()):
        room.hand_in(f"upload {number}/homework.ipynb", nbformat.writes(notebook).encode())

    assert last_output(done["00123"]) == last_output(done["mistaken"])
    assert "All 10 answers are recorded" in last_output(done["mistaken"])
    assert last_output(done["hasty"]) == "Recorded 8 of 10. Still to do: 2, 3.\n"

    rows = room.grade()
    pairs = zip(students["00123"].questions, students["copied"].questions, strict=True)
    luck = sum(theirs.answer == mine.answer for theirs, mine in pairs)
    assert luck <= 3
    assert {id_: (row["status"], row["total"]) for id_, row in rows.items()} == {
        "00123": ("graded", "10"),
        "rounded": ("graded", "10"),
        "mistaken": ("graded", "0"),
        "copied": ("graded", str(luck)),
        "blank": ("blank", "0"),
        "hasty": ("not re-run", ""),
        "away": ("missing", ""),
    }
    assert [rows["hasty"][f"q{n}"] for n in range(1, 7)] == ["1", "", "", "1", "", "1"]
    assert "would be right for 00123" in rows["copied"]["note"]
    assert "00123" not in room.feedback("copied")
    assert rows["mistaken"]["note"] == rows["rounded"]["note"] == ""

    sections = room.feedback("mistaken").split("<section")[1:]
    questions = students["mistaken"].questions
    for section, question, mistake in zip(sections, questions, mistakes, strict=True):
        assert f"<b>{mistake.name}.</b>" in section
        assert question.working in section
        assert f"{question.lesson}.ipynb" in section
    assert "Reread" not in room.feedback("rounded")
    assert "The answer is" not in room.feedback("hasty") + room.feedback("blank")

    summary = (room.folder / "summary.html").read_text(encoding="utf-8")
    for row, mistake in zip(summary.split('scope="row"')[1:], mistakes, strict=True):
        assert re.search(rf"<b>[12]</b> {re.escape(mistake.name)}", row)
        assert 'aria-label="Blank: 1"' in row
    assert 'aria-label="Right: 3"' in summary.split('scope="row"')[1]
    assert "학생" not in summary

    printed = capsys.readouterr().out
    for line in ("blank (학생 5): blank", "hasty (학생 6): not re-run", "away (학생 7): missing"):
        assert line in printed


@pytest.fixture
def frozen(tmp_path):
    """Written by the first release. Never regenerate it: users' folders will not be."""
    return shutil.copytree(FROZEN, tmp_path / "homework")


def grade_frozen(folder):
    assert main(["grade", str(folder), str(folder / "submissions")]) == 0
    return (folder / "grades.csv").read_text(encoding="utf-8-sig").splitlines()


def test_version_1_is_graded_as_it_always_was(frozen):
    assert grade_frozen(frozen) == (FROZEN / "grades.csv").read_text("utf-8-sig").splitlines()
    for name in ("grades.csv", "last-run.json"):
        (frozen / name).unlink()
    assert grade_frozen(frozen)[1].startswith("00123,학생 1,0,1,1,1,0,1,4,incomplete,")
    page = (frozen / "feedback" / "00123.html").read_text(encoding="utf-8")
    assert "Swapped precision and recall" in page


def test_a_version_1_handout_still_runs_and_its_class_can_grow(frozen, tmp_path):
    path = frozen / "submissions" / "00123.json"
    path.write_text(nbformat.writes(execute(json.loads(path.read_bytes()))), encoding="utf-8")
    (tmp_path / "late.csv").write_text("id\n00124\n", encoding="utf-8")
    assert main(["assign", str(tmp_path / "late.csv"), str(frozen)]) == 0
    _, early, late = grade_frozen(frozen)
    assert early.startswith("00123,학생 1,0,1,1,1,0.5,1,4.5,incomplete,")
    assert late.startswith("00124,,,,,,,,,missing,")
