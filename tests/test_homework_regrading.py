"""grades.csv in a spreadsheet, and what becomes of a teacher's edits."""

import csv
import re
from pathlib import Path

import pytest
from homework_classroom import Classroom

from fourfold.cli import main


@pytest.fixture
def room(tmp_path):
    room = Classroom(tmp_path, ["00123", "123", "1E5"], "--lessons", "3")
    room.hand_in("x.ipynb", room.solved("00123", {1: "0"}))
    room.hand_in("y.ipynb", room.solved("123"))
    room.grade()
    return room


def snapshot(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_grading_twice_changes_nothing(room):
    before = snapshot(room.folder)
    room.grade()
    assert snapshot(room.folder) == before


def test_no_cell_is_a_formula_and_no_name_is_markup(tmp_path):
    names = {"=1+1": "+1+1", "@a": "-1+1", "b": "x;=1+1", "c": "<i>학생</i> *1*"}
    room = Classroom(tmp_path, names, "--lessons", "1")
    room.hand_in("=2+2.ipynb", room.solved("c"))
    room.grade()
    path = room.folder / "grades.csv"
    content = path.read_bytes()
    assert content.startswith(b"\xef\xbb\xbfid,name,q1,q2,total,status,")
    for separator in ",;":
        for row in csv.reader(content.decode().splitlines(), delimiter=separator):
            assert not any(re.match(r"\s*[-=+@]", cell) for cell in row)
    assert b"<i>" not in (room.folder / "feedback" / "c.html").read_bytes()
    assert not re.search(r"<i>|\*1\*", room.handout("c")["cells"][0]["source"])
    room.grade()
    assert path.read_bytes() == content


def test_edited_points_reach_the_total_and_the_feedback(room):
    room.edit("00123", q1="0.5", note="spoke after class")
    for _ in range(2):
        row = room.grade()["00123"]
        assert (row["q1"], row["total"], row["note"]) == ("0.5", "1.5", "spoke after class")
    assert "<b>1.5</b> out of 2" in room.feedback("00123")
    assert "spoke after class" not in room.feedback("00123")
    room.edit("00123", total="1")  # a late penalty, which happens to give the grader's own total
    assert room.grade()["00123"]["total"] == "1"


def test_an_edit_outlasts_new_results_until_it_is_taken_back(room, capsys):
    room.edit("1E5", total="0")
    room.grade()
    room.hand_in("z.ipynb", room.solved("1E5"))
    row = room.grade()["1E5"]
    assert (row["q1"], row["total"], row["status"]) == ("1", "0", "graded")
    assert "total stays at your '0'; the grader gives '2'" in capsys.readouterr().out
    room.edit("1E5", total="2")
    room.grade()
    room.hand_in("z.ipynb", room.solved("1E5", {1: "0"}))
    assert room.grade()["1E5"]["total"] == "1"


@pytest.mark.parametrize(
    ("style", "half"),
    [({}, "0.5"), ({"delimiter": ";"}, "0,5"), ({"encoding": "cp1252"}, "0.50")],
    ids=["CSV UTF-8", "continental", "plain CSV"],
)
def test_edits_survive_what_excel_does_to_the_file(room, style, half, capsys):
    first, second, third = (row | {"Comment": ""} for row in room.rows())
    first |= {"id": "123", "q1": half, "Comment": "see me, please"}
    second |= {"q1": "1.00"}
    third |= {"id": "1.00E+05", "status": "excused"}
    room.save_rows([third, second, first, {"name": "mean", "total": "1.5"}], **style)
    saved = (room.folder / "grades.csv").read_bytes()
    room.grade()
    assert [(r["id"], r["name"], r["total"], r["status"], r["Comment"]) for r in room.rows()] == [
        ("1E5", "학생 3", "", "excused", ""),
        ("123", "학생 2", "2", "graded", ""),
        ("00123", "학생 1", "1.5", "graded", "see me, please"),
        ("", "mean", "1.5", "", ""),
    ]
    assert "Kept 2 cells" in capsys.readouterr().out
    assert (room.folder / "backups" / "grades-1.csv").read_bytes() == saved


def test_deleted_rows_and_columns_come_back(room):
    room.save_rows([{"id": "00123", "total": "2"}])
    assert [row["total"] for row in room.grade().values()] == ["2", "2", ""]
    assert room.rows()[0]["q1"] == "0"


def test_edits_survive_the_loss_of_the_last_run(room):
    room.edit("00123", q1="1")
    (room.folder / "last-run.json").unlink()
    assert room.grade()["00123"]["total"] == "2"


def test_a_folder_of_late_work_leaves_the_other_grades_alone(room):
    room.hand_in("late/z.ipynb", room.solved("1E5"))
    rows = room.grade(room.inbox / "late")
    assert [row["total"] for row in rows.values()] == ["1", "2", "2"]


@pytest.mark.parametrize(
    ("spoil", "encoding", "cause"),
    [
        (lambda rows: [*rows, rows[0]], "utf-8", "two rows for feedback/00123.html"),
        (lambda rows: [{"id": "1.00E+05"}], "utf-8", "'feedback' is gone"),
        (lambda rows: rows, "cp949", "not UTF-8"),
    ],
)
def test_grades_that_cannot_be_merged_are_left_untouched(room, capsys, spoil, encoding, cause):
    room.save_rows(spoil(room.rows()), encoding)
    before = snapshot(room.folder)
    assert main(["grade", str(room.folder), str(room.inbox)]) == 1
    assert cause in capsys.readouterr().err
    assert snapshot(room.folder) == before


def test_grades_that_are_open_in_excel_give_a_clear_error(room, capsys, monkeypatch):
    def locked(*_):
        raise PermissionError

    before = snapshot(room.folder)
    monkeypatch.setattr(Path, "replace", locked)
    assert main(["grade", str(room.folder), str(room.inbox)]) == 1
    assert "open in Excel" in capsys.readouterr().err
    assert snapshot(room.folder) == before


def test_edited_feedback_is_kept_and_the_new_page_goes_elsewhere(room, capsys):
    page, new = room.folder / "feedback/00123.html", room.folder / "regraded/feedback/00123.html"
    edited = page.read_bytes().replace(b"</h1>", b"</h1><p>Come and see me.</p>")
    page.write_bytes(edited)
    room.grade()
    assert not new.exists()
    room.hand_in("x.ipynb", room.solved("00123"))
    room.grade()
    assert page.read_bytes() == edited
    assert "<b>2</b> out of 2" in new.read_text(encoding="utf-8")
    assert str(new) in capsys.readouterr().out
