"""The homework's commands. Imports wait until one is run, to keep `fourfold` quick."""

import argparse
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random
from typing import Any


def add_commands(commands: Any) -> None:
    for name, about in (
        ("assign", "write a different homework for each student"),
        ("exam", "write a paper exam in several versions"),
    ):
        command = commands.add_parser(name, help=about)
        add = command.add_argument
        add("roster", metavar="ROSTER", type=Path, help="a platform's export, or a column id")
        add("folder", metavar="DIR", type=Path, help="where it is kept")
        choose = command.add_mutually_exclusive_group().add_argument
        choose("--lessons", type=lesson_numbers, help="such as 1-4 or 6,8,10-13 (default: 1-9)")
        choose("--questions", metavar="FILE", type=Path, help="a Python file that lists them")
        add("--id", metavar="COLUMN", help="the roster's column of ids, which students will give")
        add("--name", metavar="COLUMN", help="the roster's column of names")
        add("--encoding", help="the roster's, if it is not UTF-8, such as cp949")
        add("--worksheet", metavar="NAME", help="the roster's, in a workbook with several")
        command.set_defaults(run=run_assign, is_exam=name == "exam")
    add("--versions", metavar="N", type=int, help="from 1 to 26 (default: 4)")
    add("--minutes", metavar="N", type=int, help="the time allowed (default: 50)")

    command = commands.add_parser("grade", help="grade homework, without running it, or an exam")
    add = command.add_argument
    add("folder", metavar="DIR", type=Path, help="the folder made by assign or exam")
    add("source", metavar="SUBMISSIONS", type=Path, nargs="?", help="a folder, zip or notebook")
    add("--encoding", help="that of a sheet that you saved, if it is not UTF-8; it is remembered")
    command.set_defaults(run=run_grade)

    command = commands.add_parser("term", help="join graded folders into a mark for the term")
    add = command.add_argument
    add("folders", metavar="DIR", type=Path, nargs="+", help="homework and exams, oldest first")
    add("--out", type=Path, required=True, help="the folder for the term's table and page")
    add("--weights", metavar="W", nargs="+", help="one for each folder (default: all alike)")
    add("--drop-lowest", metavar="N", type=int, default=0, help="of each student's homework")
    command.set_defaults(run=run_term)

    command = commands.add_parser("questions", help="list the questions that homework can ask")
    command.add_argument("name", metavar="NAME", nargs="?", help="show an example of this one")
    command.set_defaults(run=run_questions)


def lesson_numbers(text: str) -> list[int]:
    from fourfold.bank import TOPICS

    known = sorted({topic.lesson for topic in TOPICS.values()})
    lessons = set()
    for part in text.split(","):
        span = re.fullmatch(r"(\d+)(?:[-–](\d+))?", part.replace(" ", ""))
        first, last = (int(span[1]), int(span[2] or span[1])) if span else (0, 0)
        if not (found := {n for n in known if known[0] <= first <= n <= last <= known[-1]}):
            raise argparse.ArgumentTypeError(
                f"{part.strip()!r} is not a lesson with questions, or a range of them, from "
                f"{known[0]} to {known[-1]}. Write something like 1-4 or 6,8,10-13."
            )
        lessons |= found
    return sorted(lessons)


def run_assign(arguments: argparse.Namespace) -> None:
    from fourfold.homework.files import KEY
    from fourfold.homework.key import read_key
    from fourfold.homework.setting.assigning import assign
    from fourfold.homework.setting.exam import set_exam
    from fourfold.homework.setting.roster import read_roster

    folder = arguments.folder
    with _naming_flags():
        usual = read_key(folder).id_column if (folder / KEY).is_file() else ""
        how = {"encoding": arguments.encoding, "worksheet": arguments.worksheet}
        roster = read_roster(arguments.roster, arguments.id, arguments.name, usual, **how)
        given = (roster, folder, arguments.lessons, arguments.questions)
        if arguments.is_exam:
            print(*set_exam(*given, arguments.versions, arguments.minutes), sep="\n")
        else:
            print(*assign(*given), sep="\n")


def run_grade(arguments: argparse.Namespace) -> None:
    from fourfold.homework.grading.run import grade

    with _naming_flags():
        grade(arguments.folder, arguments.source, arguments.encoding)


def run_term(arguments: argparse.Namespace) -> None:
    from fourfold.homework.term import term

    weights = " ".join(arguments.weights or []).replace(",", " ").replace("%", " ").split()
    print(*term(arguments.folders, arguments.out, weights, arguments.drop_lowest), sep="\n")


def run_questions(arguments: argparse.Namespace) -> None:
    from fourfold.bank import TOPICS, draw

    if arguments.name in TOPICS:
        question = draw(arguments.name, Random())
        shown = [question.text, question.figure and "(A figure goes here.)", question.code]
        print(*filter(None, shown), question.solution_markdown(), sep="\n\n")
    elif arguments.name:
        raise ValueError(f"There is no {arguments.name!r}. `fourfold questions` lists them.")
    else:
        for name, topic in TOPICS.items():
            kind = "choice" if hasattr(draw(name, Random(0)), "options") else "number"
            how = f"{topic.minutes} min, {'pencil' if topic.pencil else 'Python'}"
            print(f"Lesson {topic.lesson:02}  {name:32} {kind}  {how}  {topic.title}")


@contextmanager
def _naming_flags() -> Iterator[None]:
    from fourfold._files.wording import with_flags

    try:
        yield
    except ValueError as error:
        raise ValueError(with_flags(str(error), ["encoding", "worksheet"])) from None
