"""Taking what a learner types in an answer's cell as it was meant, with no harm to later cells.

Python cannot read `answer = 75%`, and may misread `2^5` or `1.440`. The checker gets them as text.

`precision = 0.9` is a natural way to begin an answer, but a later cell may call `precision`. So
after an answer's cell has run, any name that the notebook was already using gets its value back.
"""

import builtins
import re
import sys
from functools import reduce
from typing import Any

from fourfold.checker import Exercise, Feedback, Function
from fourfold.checker.answers import as_number
from fourfold.checker.exercise import show
from fourfold.checker.typed import other_reading
from fourfold.exercises.practising import Review, Sitting, remember_lesson_answer

_CALL = re.compile(r"^[^#\n]*?([\w.]+)\.(?:check|hint|solution)\(", re.MULTILINE)
_ANSWER = re.compile(r"^(answer *= *)([^#\n]*[^#\s])", re.MULTILINE)
_NOT_PYTHON = re.compile(r"[%^,=÷×−–£€$]|\d +[a-z\d]")
_CURLY = re.compile(r"""(#.*|"[^"\n]*"|'[^'\n]*')|[“‘]([^“”‘’\n]*)[”’]""")
_UNBOUND = object()


class AnswerCells:
    """Watches a notebook's `names`. IPython calls `before` and `after` around every cell."""

    def __init__(self, names: dict[str, Any]) -> None:
        self._names = names
        self._earlier = dict(names)
        self._learners: dict[str, Any] = {}  # what earlier answers set, which later ones may change

    def as_meant(self, lines: list[str]) -> list[str]:
        """The cell with straight quotes, and with quotes round a number that is not Python's."""
        source = "".join(lines)
        if not (exercises := self._exercises_in(source, self._names)):
            return lines
        if not any(isinstance(getattr(e, "expected", None), list) for e in exercises):
            source = _ANSWER.sub(_as_text, source)
        return _CURLY.sub(lambda found: found[1] or repr(found[2]), source).splitlines(True)

    def before(self, info: Any) -> None:
        self._earlier = dict(self._names)

    def after(self, result: Any) -> None:
        earlier, self._earlier = self._earlier, {}  # or deleted data would stay in memory
        exercises = self._exercises_in(result.info.raw_cell, earlier) if result else []
        if not exercises:
            return
        asked_for = {e.reference.__name__ for e in exercises if isinstance(e, Function)}
        taken = [name for name in self._changed(earlier) if name not in {"answer", *asked_for}]
        if names := ", ".join(f"`{name}`" for name in taken if self._restore(name, earlier)):
            note = f"Other cells rely on {names}, so your change stays in this one."
            show(Feedback("note", note))
        error = result.error_before_exec or result.error_in_exec
        if advice := _advice(error, exercises[0]):
            show(Feedback("unreadable", advice))

    def _exercises_in(self, source: str, earlier: dict[str, Any]) -> list[Any]:
        called = [
            reduce(lambda owner, name: getattr(owner, name, None), rest, earlier.get(first))
            for first, *rest in (path.split(".") for path in _CALL.findall(source))
        ]
        return [thing for thing in called if _is_exercise(thing)]

    def _changed(self, earlier: dict[str, Any]) -> list[str]:
        return [
            name
            for name, value in self._names.items()
            if value is not earlier.get(name, _UNBOUND)
            and not name.startswith("_")
            and not _is_exercise(value)
        ]

    def _restore(self, name: str, earlier: dict[str, Any]) -> bool:
        if name in earlier and earlier[name] is not self._learners.get(name, _UNBOUND):
            self._names[name] = earlier[name]
        elif hasattr(builtins, name):
            del self._names[name]
        else:
            self._learners[name] = self._names[name]
            return False
        return True


def _as_text(line: re.Match[str]) -> str:
    is_two_ways = line[2].replace(".", "").isdigit() and other_reading(line[2]) != line[2]
    is_number = (is_two_ways or _NOT_PYTHON.search(line[2])) and as_number(line[2]) is not None
    return f"{line[1]}{line[2]!r}" if is_number else line[0]


def _advice(error: BaseException | None, exercise: Any) -> str:
    if isinstance(error, NameError) and (name := error.name):
        if len(name) == 1 or name.casefold() in getattr(exercise, "choices", ()):
            return f'A letter or a word needs quotes, as in `"{name}"`.'
        return f"Nothing is called `{name}` yet. Check the spelling, or run the cell that sets it."
    if isinstance(error, SyntaxError) and not isinstance(exercise, Function):
        return 'Put words, a percentage or a decimal comma in quotes, as in `"25%"` or `"0,25"`.'
    if isinstance(error, TypeError) and "^" in str(error):
        return "In Python a power is `**`, not `^`."
    return ""


def _is_exercise(thing: Any) -> bool:
    return isinstance(thing, Exercise | Review | Sitting)


def watch_answer_cells() -> None:
    """Outside a notebook there is nothing to watch."""
    if "IPython" in sys.modules and (shell := sys.modules["IPython"].get_ipython()):
        Exercise.listeners.append(remember_lesson_answer)
        cells = AnswerCells(shell.user_ns)
        shell.input_transformers_cleanup.append(cells.as_meant)
        shell.events.register("pre_run_cell", cells.before)
        shell.events.register("post_run_cell", cells.after)
