"""A pretend class for the homework tests."""

import contextlib
import csv
import html
import io
import json
from unittest import mock

from fourfold.cli import main
from fourfold.homework.key import read_key


def fill_in(notebook, answers):
    """Type `answers`, which maps question numbers to Python, in place of the dots."""
    for number, typed in answers.items():
        answer_cell = cell(notebook, number)
        answer_cell["source"] = answer_cell["source"].replace("...", typed)
    return notebook


def cell(notebook, number):
    return next(cell for cell in notebook["cells"] if cell["id"] == f"answer-{number}")


def typed(value):
    return json.dumps(value)


def right_answers(student):
    return {number: typed(q.answer) for number, q in enumerate(student.questions, 1)}


def run_all(notebook):
    """A quick stand-in for a kernel. test_homework_end_to_end.py uses real ones."""
    history, names = [], {}
    with mock.patch("fourfold.homework.answer_sheet._cells_run", lambda: history):
        for code in (cell for cell in notebook["cells"] if cell["cell_type"] == "code"):
            history.append(code["source"])
            with contextlib.redirect_stdout(io.StringIO()) as printed:
                exec(code["source"], names)
            stream = {"output_type": "stream", "name": "stdout", "text": printed.getvalue()}
            code.update(outputs=[stream] if stream["text"] else [], execution_count=len(history))
    return notebook


class Classroom:
    def __init__(self, root, ids, *options):
        self.root, self.folder, self.inbox = root, root / "homework", root / "inbox"
        self.inbox.mkdir()
        self.assign(ids, *options)

    def assign(self, ids, *options):
        """`ids` is a list, or a mapping from ids to names."""
        names = ids if isinstance(ids, dict) else {i: f"학생 {n}" for n, i in enumerate(ids, 1)}
        roster = self.root / "roster.csv"
        with roster.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([("id", "name"), *names.items()])
        with mock.patch("secrets.token_hex", lambda _: "the tests' seed"):
            assert main(["assign", str(roster), str(self.folder), *options]) == 0
        self.students = {student.id: student for student in read_key(self.folder).students}

    def handout(self, id_):
        path = self.folder / "handout" / f"{self.students[id_].file}.ipynb"
        return json.loads(path.read_bytes())

    def solved(self, id_, changes=None):
        answers = right_answers(self.students[id_]) | (changes or {})
        return run_all(fill_in(self.handout(id_), answers))

    def hand_in(self, name, content):
        path = self.inbox / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        return path

    def grade(self, source=None):
        assert main(["grade", str(self.folder), str(source or self.inbox)]) == 0
        return {row["id"]: row for row in self.rows()}

    def rows(self):
        with (self.folder / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    def save_rows(self, rows, encoding="utf-8-sig", **style):
        path = self.folder / "grades.csv"
        with path.open("w", encoding=encoding, errors="replace", newline="") as file:
            writer = csv.DictWriter(file, list(rows[0]), **style)
            writer.writeheader()
            writer.writerows(rows)

    def edit(self, id_, **cells):
        self.save_rows([row | cells if row["id"] == id_ else row for row in self.rows()])

    def feedback(self, id_):
        path = self.folder / "feedback" / f"{self.students[id_].file}.html"
        return html.unescape(path.read_text(encoding="utf-8"))
