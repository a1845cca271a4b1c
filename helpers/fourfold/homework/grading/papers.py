"""answers.csv: the version that each student sat, and their answers as the teacher typed them."""

import re
from pathlib import Path

from fourfold._files.safe_csv import Row, as_csv
from fourfold.homework.files import ANSWERS, checksum, write_over
from fourfold.homework.grading.gradebook import ROW_KEY, Book, read_rows, row_key
from fourfold.homework.grading.results import Result, is_right, score
from fourfold.homework.key import Key, Student

BY_HAND = "marked by hand"
_SPOILT = re.compile(r"(?i)\d+([-/.])\d+\1\d+|nan$|inf$")  # a spreadsheet makes a date of 3/4


def read_answers(folder: Path, key: Key, book: Book) -> list[Row]:
    """Its rows, once it has one for every student."""
    needed = ["id", "name", "version", *(f"q{n}" for n in range(1, len(key.parts) + 1)), ROW_KEY]
    columns, rows = read_rows(path := folder / ANSWERS, key, book.encoding, needed[2:-1])
    listed = {row[ROW_KEY] for row in rows}
    blank = [{"id": s.id, "name": s.name, ROW_KEY: row_key(s)} for s in key.students]
    if added := [row for row in blank if row[ROW_KEY] not in listed]:
        write_over(path, as_csv(columns or needed, rows + added))
    book.checksums[ANSWERS] = checksum(path.read_bytes())
    return rows


def paper_result(key: Key, student: Student, row: Row, edits: Row) -> Result:
    """It also gives the student the questions of their version."""
    typed = [row.get(f"q{n}", "").lstrip("'") for n in range(1, len(key.parts) + 1)]
    version = row.get("version", "").upper().removeprefix("VERSION").strip()
    student.questions = key.versions.get(version, [])
    if not any(typed) and any(re.fullmatch(r"q\d+|total", column) for column in edits):
        lacking = [
            f"q{n}" for n in range(1, len(typed) + 1) if not edits.keys() & {f"q{n}", "total"}
        ]
        return Result(BY_HAND, f"Type points, or 0, under {', '.join(lacking)}." if lacking else "")
    if not any(typed):
        return Result("unclear", "No answers are typed.") if version else Result("missing")
    if not student.questions:
        return Result("no version", f"{version!r} is not one of {', '.join(key.versions)}.")
    answers = ["" if cell in ("-", "–", "—") else cell for cell in typed]
    doubts = {
        number: f"reads {cell[:40]!r}, which could not be marked"
        for number, (question, cell) in enumerate(zip(student.questions, answers, strict=True), 1)
        if cell and (_SPOILT.match(cell) or question.judge(cell).status not in ("right", "wrong"))
    }
    notes = [f"q{number} {why}." for number, why in doubts.items()]
    # If a mistyped version has lowered the mark, then some other version gives a higher one.
    scores = {name: score(key, paper, answers) for name, paper in key.versions.items()}
    if scores[best := max(scores, key=scores.__getitem__)] > scores[version]:
        for n, (cell, other) in enumerate(zip(answers, key.versions[best], strict=True), 1):
            if is_right(other, cell) and not is_right(student.questions[n - 1], cell):
                doubts[n] = "fits another version of the paper"
        notes.append(
            f"It scores {scores[version]:g} as version {version}, but {scores[best]:g} as {best}. "
            f"Check the version on the paper. If it is {version}, type the total."
        )
    return Result.of(answers, doubts, notes)
