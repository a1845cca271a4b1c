import ast
import json
import re
import subprocess
import sys

import pytest

from fourfold.cli import main
from fourfold.homework.key import read_key
from tests.homework.classroom import Classroom, cell, fill_in, right, run_all


def assign(tmp_path, roster, *options, folder="homework"):
    path = tmp_path / "roster.csv"
    path.write_bytes(roster if isinstance(roster, bytes) else roster.encode())
    return main(["assign", str(path), str(tmp_path / folder), *options])


def handouts(folder):
    return {path.name: path.read_bytes() for path in (folder / "handout").iterdir()}


@pytest.mark.parametrize(
    ("roster", "options"),
    [
        ("id,name\n00123,학생 1\n1E5,학생 2\n", ()),
        ("\ufeffClass list\r\n\r\nName; ID ;email\r\n학생 1; 00123;\r\n;;\r\n학생 2;1E5;\r\n", ()),
        ("id\tname\n00123\t학생 1\n1E5\t학생 2".encode("cp949"), ("--encoding", "cp949")),
    ],
)
def test_a_roster_is_read_as_people_save_it(tmp_path, roster, options):
    assert assign(tmp_path, roster, *options) == 0
    students = read_key(tmp_path / "homework").students
    assert [(s.id, s.name) for s in students] == [("00123", "학생 1"), ("1E5", "학생 2")]
    assert set(handouts(tmp_path / "homework")) == {"00123.ipynb", "1E5.ipynb"}


@pytest.mark.parametrize(
    ("roster", "cause"),
    [
        ("id\na\nb\na\n", "line 4, column 'id': the id 'a' is also on line 2"),
        ("id,name\n,Student 1\n", "line 2, column 'id': this row has no id"),
        ("number,name\n1,Student 1\n", "no column 'id'"),
        ("id\na\n---\n", "no letter or digit"),
        ("id,name\n", "lists no students"),
        ("id\n2.02E+11\n", "turned into a number"),
        ("id,name\na,Student 1\nTotal,1\n", "looks like a total"),
        ("id\n" + "x" * 201, "at most 200 characters"),
        pytest.param("id\n" + "\n".join(map(str, range(5001))), "over 5,000 rows", id="long"),
    ],
)
def test_a_bad_roster_is_refused_before_anything_is_written(tmp_path, capsys, roster, cause):
    assert assign(tmp_path, roster) == 1
    assert cause in capsys.readouterr().err
    assert not (tmp_path / "homework").exists()


def test_file_names_are_safe_and_distinct_everywhere(tmp_path):
    ids = [
        "ab",
        "AB",
        "a/b",
        "a\\b",
        "a_b",
        "../up",
        "CON",
        "nul.x",
        "x.",
        ".x",
        "x" * 200,
        "학번1",
    ]
    room = Classroom(tmp_path, ids, "--lessons", "1")
    names = list(handouts(room.folder))
    assert len({name.casefold() for name in names}) == len(ids)
    for name in names:
        assert re.fullmatch(r"\w[\w.-]{,60}\.ipynb", name)
        assert name.partition(".")[0].upper() not in ("CON", "NUL")
    assert {"ab.ipynb", "a_b.ipynb", "학번1.ipynb"} <= set(names)
    for id_ in ids:
        room.hand_in(f"{room.students[id_].file}.ipynb", room.solved(id_))
    assert [row["total"] for row in room.grade().values()] == ["2"] * len(ids)


def test_running_again_adds_late_students_and_changes_nothing_else(tmp_path):
    room = Classroom(tmp_path, ["a", "b", "c"], "--lessons", "10-13")
    (room.folder / "handout" / "a.ipynb").write_text("edited by the teacher", encoding="utf-8")
    files, students = handouts(room.folder), room.students
    (room.folder / "handout" / "b.ipynb").unlink()
    room.assign({"late": "", "a": "학생 1"})
    assert files.items() < handouts(room.folder).items()
    assert students.items() <= room.students.items()
    assert "for late" in str(run_all(room.class_notebook("late"))).replace("questions are ", "")
    titles = [re.findall(r"## \d.*?\\n", json.dumps(room.handout(id_))) for id_ in ("b", "late")]
    assert titles[0] == titles[1] != []


def test_a_rerun_that_would_confuse_the_class_is_refused(tmp_path, capsys):
    assert assign(tmp_path, "id\n00123\n") == 0
    assert assign(tmp_path, "id\n123\n") == 1
    assert assign(tmp_path, "id\n00123\n", "--lessons", "1-4") == 1
    key = tmp_path / "homework" / "key.json"
    for content in ("{", '{"version": 1}', '{"version": 99}'):
        key.write_text(content, encoding="utf-8")
        assert assign(tmp_path, "id\n00123\n") == 1
    key.unlink()
    assert assign(tmp_path, "id\n00123\n") == 1
    causes = ["assigned to '00123'", "covers lessons", "damaged", "damaged", "newer", "no key.json"]
    for line, cause in zip(capsys.readouterr().err.splitlines(), causes, strict=True):
        assert cause in line


def test_an_id_and_the_source_do_not_give_the_key(tmp_path):
    for folder in ("one", "two"):
        assert assign(tmp_path, "id\n00123\n", folder=folder) == 0
    one, two = read_key(tmp_path / "one"), read_key(tmp_path / "two")
    assert len(one.seed) == 64
    assert one.students[0].questions != two.students[0].questions
    (text,) = (content.decode() for content in handouts(tmp_path / "one").values())
    assert one.seed not in text
    for question in one.students[0].questions:
        assert (
            json.dumps(question.judge(right(question)).message, ensure_ascii=False)[1:-1]
            not in text
        )


@pytest.mark.parametrize("lessons", ["0", "14", "5-2", "one", "1,,2", ""])
def test_lessons_that_do_not_exist_are_refused(tmp_path, capsys, lessons):
    with pytest.raises(SystemExit):
        assign(tmp_path, "id\na\n", "--lessons", lessons)
    assert "from 1 to " in capsys.readouterr().err


@pytest.mark.parametrize(
    ("number", "answer", "shown"),
    [
        (1, "3 / 4", "recorded 0.75 "),
        (1, "'62%'", "recorded 0.62 "),
        (1, "__import__('numpy').float32(0.67)", "recorded 0.67 "),
        (2, "'(b)'", "recorded B "),
        (1, "__import__('numpy').array([0.5])", "recorded 0.5 "),
        (1, "123456789012", "recorded 123456789012 "),
        (2, "'model c'", "recorded C "),
        (2, "b", "recorded B "),
        (1, "B", "NOT recorded. Give one number"),
        (1, "'0,62'", "recorded 0.62 "),
        (1, "'15 out of 20'", "recorded 0.75 "),
        (1, "'66.667%'", "recorded 0.66667 "),
        (1, "1.234", "recorded 1.234 "),
        (1, "'1.440'", "NOT recorded. Its comma or point may mark thousands"),
        (1, "'1,440'", "NOT recorded. Its comma or point may mark thousands"),
        (1, "'1 1/2'", "NOT recorded. Give one number"),
        (1, "True", "NOT recorded"),
        (1, "...", "no answer yet"),
        (1, "0,62", "NOT recorded. Give one number"),
        (1, "float('nan')", "NOT recorded"),
        (1, "[1, 2]", "NOT recorded"),
        (2, "0.5", 'NOT recorded. Give one of "A", "B", "C", "D"'),
    ],
)
def test_a_student_sees_what_was_recorded(tmp_path, number, answer, shown):
    room = Classroom(tmp_path, ["a"], "--lessons", "3")
    notebook = run_all(fill_in(room.handout("a"), {number: answer}))
    assert cell(notebook, number)["outputs"][0]["text"].startswith(f"Question {number}: {shown}")


def test_a_handout_needs_neither_fourfold_nor_a_python_later_than_3_9(tmp_path):
    handout = Classroom(tmp_path, ["a"], "--lessons", "3").handout("a")
    _, carrying, _ = ast.parse(handout["cells"][1]["source"]).body
    carried = carrying.value.args[0].value
    ast.parse(carried, feature_version=(3, 9))
    imported = set(re.findall(r"(?m)^ *(?:from|import) (\w+)", carried))
    assert imported - sys.stdlib_module_names == {"IPython"}


def test_adding_the_commands_imports_nothing_heavy():
    code = "import sys, fourfold.cli.homework; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_edits_to_the_class_notebook_outlast_a_late_student(tmp_path, capsys):
    room = Classroom(tmp_path, ["a"], "--lessons", "3")
    path = room.folder / "class.ipynb"
    assert len(json.loads(path.read_bytes())["cells"][1]["source"].splitlines()) == 4
    path.write_bytes(edited := path.read_bytes().replace(b"# Homework:", b"# Due on Friday:"))
    room.assign(["a"])
    assert path.read_bytes() == edited
    assert "class.ipynb is as it was" in capsys.readouterr().out
    room.assign(["late"])
    assert b"Due on Friday" in path.read_bytes()
    assert room.grade(room.hand_in("x.ipynb", room.solved_in_class("late")))["late"]["total"] == "2"
