"""Records a student's answers, and knows nothing of the right ones.

Each handout carries a copy of this file, with checker/typed.py written out where it is imported.
So it may use nothing else but IPython and Python 3.9's own library.
What it prints and digests is version 2 of a stored format: never change what it computes.
"""

from __future__ import annotations

import ast
import base64
import functools
import hashlib
import json
import math
import re
import unicodedata
import warnings
import zlib
from typing import Any

from fourfold.checker.typed import TWO_WAYS, other_reading, read_sides

NO_ID = "Type your id in the cell at the top, and run it."
RUN_ALL = "To show your own questions below, choose Run > Run All Cells (Runtime > Run all)."
OTHERS_SHOWN = f"The page still shows the questions of another id. {RUN_ALL}"
NO_ANSWER = "no answer yet"
_CHANGING = {"append", "extend", "insert", "remove", "pop", "sort", "reverse", "update", "add"}
_DEFINITIONS = (ast.FunctionDef, ast.ClassDef, ast.Lambda)
_SCOPES = (*_DEFINITIONS, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
_RUN_FIRST = ("generators", "args", "iter", "value")


class Unquoted(str):
    """A letter typed without quotation marks, which would otherwise stop Run All."""


class Homework:
    version = 2

    def __init__(self, handout: str, options: list[list[str]]) -> None:
        """`options` has the choices for each question, and none for a calculation."""
        self._handout, self._options = handout, dict(enumerate(options, 1))
        self._answers = dict.fromkeys(self._options, "")
        for letter in {key for keys in options for key in keys if re.fullmatch("[A-Za-z]", key)}:
            for typed in (letter.upper(), letter.lower()):
                _shell().user_ns.setdefault(typed, Unquoted(typed))

    def answer(self, question: int, value: Any = ..., *more: Any) -> None:
        """Record an answer. Running the cell again replaces it."""
        if not self._handout:
            return print(f"Question {question}: NOT recorded. {NO_ID}")
        if question not in self._answers:
            return print(f"NOT recorded. The questions are numbered 1 to {len(self._answers)}.")
        keys = self._options[question]
        text = "" if value is ... else _as_option(value, keys) if keys else _as_number(value)
        self._answers[question] = ""
        if not keys and isinstance(value, str) and other_reading(value) != value:
            advice = "Give it without quotation marks, like 2500 or 2.5."
            return print(f"Question {question}: NOT recorded. {TWO_WAYS} {advice}")
        if more or text is None:
            return print(f"Question {question}: NOT recorded. Give {wanted(keys)}.")
        self._answers[question] = text
        fingerprint = self._fingerprints(_shell().history_manager.input_hist_raw)[-1]
        state = f"recorded {text}" if text else NO_ANSWER
        print(f"Question {question}: {state}      [v{self.version} {self._handout} {fingerprint}]")
        if isinstance(value, Unquoted):
            print(f'A letter belongs in quotation marks. {value} was taken to mean "{text}".')

    def check(self) -> None:
        """Say which questions still lack an answer."""
        lacking = [str(question) for question, text in self._answers.items() if not text]
        total = len(self._answers)
        if not self._handout:
            print(NO_ID)
        elif lacking:
            print(f"Recorded {total - len(lacking)} of {total}. Still to do: {', '.join(lacking)}.")
        else:
            print(f"All {total} answers are recorded. Save the notebook, then hand it in.")

    def _fingerprints(self, cells: list[str]) -> list[str]:
        return fingerprints(cells)


class ClassHomework(Homework):
    """Everybody's questions, each set scrambled under its student's id."""

    def __init__(self, salt: str, phrases: str, sets: dict[str, str]) -> None:
        super().__init__("", [])
        self._salt, self._phrases, self._sets = salt, base64.b64decode(phrases), sets
        self._shown: dict[int, str] = {}  # the handout that each question on the page is from

    def start(self, typed: object) -> None:
        """Open the questions that were set for this id."""
        super().__init__("", [])
        for spelling in (str(typed).strip(), loosely(str(typed))):
            label, secret = lock(spelling, self._salt)
            if label in self._sets:
                packed = scrambled(base64.b64decode(self._sets[label]), secret)
                found = zlib.decompressobj(zdict=zlib.decompress(self._phrases)).decompress(packed)
                handout, options, self._texts, self._code = json.loads(found)
                super().__init__(handout, options)
                print(f"These questions are for {typed}. Is that your own id?   [{handout}]")
                return print(OTHERS_SHOWN if set(self._shown.values()) - {handout} else RUN_ALL)
        print(f"Nobody in this class has the id {typed!r}. Check it." if typed else NO_ID)

    def show(self, question: int) -> None:
        """Show a question, and define the names that hold its data."""
        from IPython.display import Markdown, display

        whose = f"\n\n<!-- {self._handout} -->"  # for the grader
        display(Markdown(self._texts[question - 1] + whose if self._handout else NO_ID))
        self._shown.update({question: self._handout} if self._handout else {})
        self.load(question)

    def answer(self, question: int, value: Any = ..., *more: Any) -> None:
        if self._handout and self._shown.get(question, self._handout) != self._handout:
            return print(f"Question {question}: NOT recorded. {OTHERS_SHOWN}")
        return super().answer(question, value, *more)

    def load(self, question: int) -> None:
        """Define the names that hold a question's data, which another question may have reused."""
        if self._handout:
            exec(self._code[question - 1], _shell().user_ns)


def loosely(id_: str) -> str:
    return unicodedata.normalize("NFKC", id_).strip().casefold()


def lock(id_: str, salt: str) -> tuple[str, bytes]:
    """The label of an id's questions, and the secret that unscrambles them."""
    stretched = hashlib.pbkdf2_hmac("sha256", id_.encode(), salt.encode(), 10_000)
    return stretched[:8].hex(), stretched[8:]


def scrambled(content: bytes, secret: bytes) -> bytes:
    stream = hashlib.shake_256(secret).digest(len(content))
    return bytes(byte ^ stream[place] for place, byte in enumerate(content))


def wanted(keys: list[str]) -> str:
    return f"one of {json.dumps(keys, ensure_ascii=False)[1:-1]}" if keys else "one number"


def _as_option(value: Any, keys: list[str]) -> str | None:
    typed = str(value).strip()
    spellings = (loosely(typed), loosely(re.sub(r"^\w+ (?=\w$)", "", typed.strip(" ()."))))
    return typed if typed in keys else next((k for k in keys if loosely(k) in spellings), None)


def _as_number(value: Any) -> str | None:
    if getattr(value, "size", 0) == 1 and hasattr(value, "flat"):
        value = value.flat[0]
    try:
        (number,) = filter(math.isfinite, read_sides(str(value)))
    except ValueError:
        return None
    return f"{number:.10g}" if abs(number) < 1e6 else f"{number:.17g}"


def _shell() -> Any:
    from IPython.core.getipython import get_ipython

    if get_ipython() is None:
        raise ValueError("Answers can only be recorded in a notebook. Open it in JupyterLab.")
    return get_ipython()


def fingerprints(cells: list[str]) -> list[str]:
    """For each cell, a digest of its answers' code and of every statement that they rest on.

    The student's kernel takes it over the cells that were run, and the grader over the cells that
    were saved. If the two differ, something was edited and not run again.
    """
    origins: dict[str, str] = {}
    read_when_called: dict[str, set[str]] = {}
    found = []
    for cell in cells:
        answers = []
        for shape, reads, writes, is_definition in _statements(cell):
            used, new = set[str](), set() if is_definition else reads
            while new:
                used |= new
                new = {name for each in new for name in read_when_called.get(each, ())} - used
            origin = digest(shape, *(origins.get(name, "") for name in sorted(used)))
            for name in writes - {"homework", "np"}:  # np.sort changes nothing
                origins[name], read_when_called[name] = origin, reads if is_definition else set()
            answers += [origin] if "homework" in reads else []
        found.append(digest(*answers))
    return found


def digest(*parts: str) -> str:
    return hashlib.sha256("".join(parts).encode(errors="replace")).hexdigest()[:8]


@functools.lru_cache(maxsize=256)
def _statements(cell: str) -> list[tuple[str, set[str], set[str], bool]]:
    found = []
    for statement in _parsed(cell):
        reads, writes = set[str](), set[str]()
        _follow(statement, reads, writes)
        defines = isinstance(getattr(statement, "value", statement), _DEFINITIONS)
        found.append((digest(ascii(_shape(statement))), reads, writes, defines))
    return found


def _parsed(cell: str) -> list[ast.stmt]:
    """Its statements, without IPython's %magics and !commands. A cell that cannot run has none."""
    for text in (cell, re.sub(r"(?m)^([ \t]*)(%time +|[%!].*)", r"\1", cell)):
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            try:
                return ast.parse(text.lstrip()).body
            except (SyntaxError, ValueError, MemoryError):
                continue
    return []


def _shape(node: Any) -> Any:
    """Like ast.dump, but without the empty fields that differ from one Python to the next."""
    if isinstance(node, list):
        return [_shape(item) for item in node if getattr(item, "value", None) != ""]
    if not isinstance(node, ast.AST):
        return node
    fields = [(name, _shape(v)) for name, v in ast.iter_fields(node) if v not in (None, [])]
    return type(node).__name__, fields


def _follow(node: ast.AST, reads: set[str], writes: set[str]) -> None:
    """Note the names that it gives a value, and those that it reads before it has done so."""
    if isinstance(node, ast.AugAssign):
        reads |= {n.id for n in ast.walk(node.target) if isinstance(n, ast.Name)} - writes
    inner = set(writes) if isinstance(node, _SCOPES) else writes
    for _, field in sorted(ast.iter_fields(node), key=lambda f: (*_RUN_FIRST, f[0]).index(f[0])):
        for child in field if isinstance(field, list) else [field]:
            if isinstance(child, ast.AST):
                _follow(child, reads, inner)
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
        reads |= {node.id} - writes
    elif isinstance(getattr(node, "ctx", None), ast.Store) or getattr(node, "attr", 0) in _CHANGING:
        while isinstance(node, (ast.Attribute, ast.Subscript)):
            node = node.value  # changing a part of something changes the whole
        writes.update([node.id] if isinstance(node, ast.Name) else [])
    elif isinstance(node, (ast.FunctionDef, ast.ClassDef, ast.arg)):
        writes.add(node.arg if isinstance(node, ast.arg) else node.name)
