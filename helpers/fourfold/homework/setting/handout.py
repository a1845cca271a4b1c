"""The notebooks that students get. They hold the questions, and nothing about their answers."""

import base64
import functools
import hashlib
import json
import re
import string
import zlib
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from importlib.resources import files
from typing import Any

from fourfold.checker import Exercise, Question
from fourfold.homework import recorder
from fourfold.homework.files import as_notebook
from fourfold.homework.key import Key, Student
from fourfold.homework.markup import DOLLAR, for_notebook
from fourfold.homework.receipts import MAX_BYTES, SETUP_TITLE

Cell = dict[str, Any]

HIDDEN = {"jupyter": {"source_hidden": True}, "cellView": "form"}  # for Jupyter, and for Colab


def handout_notebook(key: Key, student: Student) -> bytes:
    questions = student.questions
    setup = _setup("Homework", student.handout, list(map(_options, questions)))
    cells = []
    for number, question in enumerate(questions, 1):
        text = for_notebook(replace(question, code="")._repr_markdown_())
        cells += [
            _text(f"question-{number}", f"{_heading(key, number)}\n\n{text}"),
            _answer_cell(number, question.code.strip(), recorder.wanted(_options(question))),
        ]
    return _notebook(key, f"For **{_as_plain_text(str(student))}**.", [setup, *cells])


def class_notebook(key: Key, existing: bytes = b"") -> bytes:
    """Only the folded cell of an `existing` one is replaced, so the teacher's edits are kept."""
    setup = _setup("ClassHomework", *_sealed(key))
    if len(setup["source"]) > MAX_BYTES / 2:
        raise ValueError(
            f"These questions come to {len(setup['source']) / 1e6:,.0f} MB in all, and the limit "
            f"is {MAX_BYTES / 2e6:g} MB. Give each student less data, or split the class."
        )
    with suppress(ValueError, LookupError, TypeError):
        notebook = json.loads(existing)
        (old,) = (c for c in notebook["cells"] if "".join(c["source"]).startswith(SETUP_TITLE))
        if "".join(old["source"]) == setup["source"]:
            return existing
        old["source"] = setup["source"]
        return json.dumps(notebook, ensure_ascii=False, indent=1).encode()
    cells = [
        setup,
        _text(
            "who", f"Type your id ({_as_plain_text(key.id_column)}) between the quotation marks."
        ),
        _code("start", 'homework.start("")'),
    ]
    for number, versions in enumerate(zip(*(s.questions for s in key.students), strict=True), 1):
        load = f"homework.load({number})  # the data above" if any(q.code for q in versions) else ""
        wanted = {recorder.wanted(_options(question)) for question in versions}
        cells += [
            _text(f"question-{number}", _heading(key, number)),
            _code(f"show-{number}", f"homework.show({number})"),
            _answer_cell(number, load, wanted.pop() if len(wanted) == 1 else "your answer"),
        ]
    return _notebook(key, "Type your id below to get your own questions.", cells)


def _sealed(key: Key) -> tuple[str, str, dict[str, str]]:
    """What ClassHomework opens: a salt, the wording that the sets share, and the sets."""

    def asked(student: Student) -> list[Any]:
        questions = student.questions
        texts = [for_notebook(q._repr_markdown_()) for q in questions]
        return [list(map(_options, questions)), texts, [q.code.strip() for q in questions]]

    salt = hashlib.sha256(f"salt {key.seed}".encode()).hexdigest()[:32]
    # Only lines that several sets have, and no number: nothing that is one student's own.
    blanked = (re.sub(r"\d", "0", json.dumps(asked(student))) for student in key.students[:30])
    lines = Counter(line for each in blanked for line in dict.fromkeys(re.split(r'"|\\n', each)))
    phrases = "\\n".join(line for line, sets in reversed(lines.most_common()) if sets > 1).encode()
    alike = Counter(recorder.loosely(student.id) for student in key.students)
    sets = {}
    for student in key.students:
        loose = recorder.loosely(student.id)
        label, secret = recorder.lock(loose if alike[loose] == 1 else student.id, salt)
        packer = zlib.compressobj(9, zdict=phrases)
        packed = packer.compress(json.dumps([student.handout, *asked(student)]).encode())
        sets[label] = base64.b64encode(recorder.scrambled(packed + packer.flush(), secret)).decode()
    # Sorted, because the roster's order would say whose set is whose.
    return salt, base64.b64encode(zlib.compress(phrases)).decode(), dict(sorted(sets.items()))


def _options(question: Exercise) -> list[str]:
    return list(question.options) if isinstance(question, Question) else []


def _heading(key: Key, number: int) -> str:
    part = key.parts[number - 1]
    heading = f"## {number}. {for_notebook(part.title)}"
    if all(each.points == 1 for each in key.parts):
        return heading
    return f"{heading} ({part.points:g} point{'' if part.points == 1 else 's'})"


def _setup(kind: str, *arguments: Any) -> Cell:
    before, after = re.split(r"from fourfold\.checker\.typed .*", _resource("recorder.py"))
    # In a namespace of its own, so that no name which a student chooses can break it.
    return _code(
        "setup",
        f"{SETUP_TITLE}\n_given, _recorder = {arguments!r}, {{}}\n"
        f"exec({before + _resource('typed.py', 'checker') + after!r}, _recorder)\n"
        f"homework = _recorder[{kind!r}](*_given)",
        **HIDDEN,
    )


def _answer_cell(number: int, before: str, wanted: str) -> Cell:
    source = f"{before}\n\nhomework.answer({number}, ...)  # {wanted}".lstrip()
    return _code(f"answer-{number}", source, tags=["raises-exception"])  # Run All goes on past it


def _notebook(key: Key, whose: str, cells: list[Cell]) -> bytes:
    opening = _resource("templates/opening.md").format(whose=whose, key=key, count=len(key.parts))
    closing = _text("closing", _resource("templates/closing.md"))
    check = _code("check", "homework.check()")
    return as_notebook([_text("opening", opening), *cells, closing, check])


@functools.cache
def _resource(name: str, package: str = "homework") -> str:
    return files(f"fourfold.{package}").joinpath(name).read_text(encoding="utf-8")


def _text(id_: str, source: str) -> Cell:
    metadata = {"editable": False, "deletable": False}
    return {"cell_type": "markdown", "id": id_, "metadata": metadata, "source": source}


def _code(id_: str, source: str, **metadata: Any) -> Cell:
    cell = {"cell_type": "code", "id": id_, "metadata": metadata | {"deletable": False}}
    return cell | {"source": source, "execution_count": None, "outputs": []}


def _as_plain_text(text: str) -> str:
    """So that nothing in a name is taken for Markdown, HTML or mathematics."""
    marks = set(string.punctuation) - set("()-,.")
    return "".join(DOLLAR if c == "$" else f"&#{ord(c)};" if c in marks else c for c in text)
