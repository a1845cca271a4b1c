"""The line that an answer cell prints, which is all that the grader takes from a notebook.

It is plain text because that is the one kind of output that every notebook editor keeps.
Everything here is version 1 of a stored format: add to it, but never change what it computes.
"""

import hashlib
import re
from typing import NamedTuple

VERSION = 1
HANDOUT_CODE = r"hw-[0-9a-f]{12}"
NO_ANSWER = "no answer yet"

_RECEIPT = re.compile(
    rf"Question (\d{{1,3}}): (?:recorded (\S{{1,30}})|{NO_ANSWER}) +"
    rf"\[v(\d{{1,3}}) ({HANDOUT_CODE}) ([0-9a-f]{{8}})\]"
)
_ASSIGNMENT = re.compile(r"([\w\s,()]+)=(?!=)")
_NAME_IN_USE = re.compile(r"(?<![\w.])[^\W\d]\w*+(?!\s*+=(?!=))")


class Receipt(NamedTuple):
    question: int
    answer: str  # "" for none yet
    handout: str
    fingerprint: str
    version: int = VERSION

    def __str__(self) -> str:
        state = f"recorded {self.answer}" if self.answer else NO_ANSWER
        stamp = f"[v{self.version} {self.handout} {self.fingerprint}]"
        return f"Question {self.question}: {state}      {stamp}"


def receipts_in(text: str) -> list[Receipt]:
    return [
        Receipt(int(question), answer, handout, fingerprint, int(version))
        for question, answer, version, handout, fingerprint in _RECEIPT.findall(text)
    ]


def code_lines(cell: str) -> list[str]:
    """A cell's lines, without comments or blank lines."""
    lines = (line.partition("#")[0].strip() for line in cell.splitlines())
    return [line for line in lines if line]


def fingerprints(cells: list[str]) -> list[str]:
    """For each cell, a digest of its text and of the earlier `name = …` lines that it rests on.

    The student's kernel takes it over the cells that were run, and the grader over the cells that
    were saved. If the two differ, something was edited and not run again.
    """
    origins: dict[str, str] = {}
    found = []
    for cell in cells:
        fingerprint = _digest()
        for line in code_lines(cell):
            assignment = _ASSIGNMENT.match(line)
            used = _NAME_IN_USE.findall(line, assignment.end() if assignment else 0)
            origin = _digest("".join(line.split()), *(origins.get(name, "") for name in used))
            if assignment and assignment[1].count("(") == assignment[1].count(")"):
                origins.update(dict.fromkeys(re.findall(r"\w+", assignment[1]), origin))
            fingerprint = _digest(fingerprint, origin)
        found.append(fingerprint)
    return found


def _digest(*parts: str) -> str:
    return hashlib.sha256("".join(parts).encode(errors="replace")).hexdigest()[:8]
