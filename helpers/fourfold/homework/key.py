"""The key: each student's questions, right answers and known mistakes, as they were set."""

from dataclasses import dataclass
from pathlib import Path

from fourfold.homework.files import damaged, read_record, write_record
from fourfold.homework.question import Mistake, Question

KEY_FILE = "key.json"
VERSION = 1


@dataclass
class Student:
    id: str
    name: str
    file: str  # without an extension; the id, unless that is unsafe as a file name
    handout: str  # the code inside the notebook
    questions: list[Question]

    def __str__(self) -> str:
        return f"{self.id} ({self.name})" if self.name else self.id


@dataclass
class Key:
    seed: str
    lessons: list[int]
    topics: list[str]
    students: list[Student]


def write_key(folder: Path, key: Key) -> None:
    students = [
        vars(student) | {"questions": [vars(question) for question in student.questions]}
        for student in key.students
    ]
    write_record(folder / KEY_FILE, VERSION, vars(key) | {"students": students})


def read_key(folder: Path) -> Key:
    path = folder / KEY_FILE
    if not path.is_file():
        raise ValueError(f"{folder} has no {KEY_FILE}. Name the folder made by `fourfold assign`.")
    record = read_record(path, VERSION)
    try:
        for student in record["students"]:
            student["questions"] = [
                Question(**fields | {"mistakes": [Mistake(*m) for m in fields["mistakes"]]})
                for fields in student["questions"]
            ]
        students = [Student(**student) for student in record["students"]]
        return Key(record["seed"], record["lessons"], record["topics"], students)
    except (KeyError, TypeError):
        raise damaged(path) from None
