"""What every kind of exercise has: a prompt, and check(answer), hint() and solution()."""

import ast
import inspect
import textwrap
from abc import ABC, abstractmethod
from base64 import b64encode
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar

from fourfold.checker.feedback import Feedback

NO_ANSWER = Feedback("unattempted", "Put your answer between the brackets: `.check(answer)`.")
NO_HINT = "There is no hint for this one. Try an answer, or look at the solution."
_MISSING: Any = object()


@dataclass(kw_only=True, repr=False)
class Exercise(ABC):
    prompt: str  # Markdown
    code: str = ""  # lines of Python that hold the data which the prompt speaks of
    figure: str = ""  # an SVG picture that the prompt speaks of, with its alt text in <desc>
    hints: Sequence[str] = ()
    hints_given: int = field(default=0, init=False, compare=False)
    listeners: ClassVar[list[Callable[["Exercise", Feedback], None]]] = []  # told of each verdict

    @property
    def text(self) -> str:
        """Everything that the learner is asked, as Markdown."""
        return textwrap.dedent(self.prompt).strip("\n")

    def check(self, answer: Any = _MISSING) -> None:
        """Say whether the answer is right and, if it is not, what went wrong."""
        self.show_verdict(answer)  # and return nothing, which a notebook would show again

    def show_verdict(self, answer: Any = _MISSING) -> Feedback:
        # `fourfold test` holds the notebook's text to what is noted here.
        asked = {"fourfold": {"prompt": self.text, "code": self.code}}
        show(feedback := NO_ANSWER if answer is _MISSING else self.judge(answer), metadata=asked)
        for listener in self.listeners:
            listener(self, feedback)
        return feedback

    # These two take an answer and ignore it, because people change only the word "check".
    def hint(self, answer: Any = None) -> None:
        """Show the hints so far, and one more each time."""
        self.hints_given += 1
        more = "\nAsk again for another." if self.hints_given < len(self.hints) else ""
        show(Feedback("hint", "\n".join(self.hints[: self.hints_given]) + more or NO_HINT))

    def solution(self, answer: Any = None) -> None:
        """Show a worked answer."""
        worked = self.solution_markdown()
        show({"text/markdown": worked, "text/plain": worked}, raw=True)

    @abstractmethod
    def judge(self, answer: Any) -> Feedback: ...

    @abstractmethod
    def solution_markdown(self) -> str: ...

    def _repr_markdown_(self) -> str:
        picture = b64encode(self.figure.encode()).decode()
        words = self.figure.partition("<desc>")[2].partition("</desc>")[0]
        figure = picture and f"![{words}](data:image/svg+xml;base64,{picture})"
        code = self.code and f"```python\n{self.code.strip()}\n```"
        return "\n\n".join(filter(None, [self.text, figure, code]))

    def __repr__(self) -> str:
        return "An exercise. Call its .check(answer), .hint() or .solution()."


def show(shown: object, **options: Any) -> None:
    from IPython.display import display  # the web edition has no IPython

    display(shown, **options)


def body_of(function: Callable[..., Any]) -> str:
    """A function's source without its first line, which is what a solution shows."""
    source = textwrap.dedent(inspect.getsource(function))
    if function.__name__ == "<lambda>":
        raise ValueError("A solution shows its function's source. Write that function with `def`.")
    (definition,) = ast.parse(source).body
    assert isinstance(definition, ast.FunctionDef)
    lines, first = source.splitlines(keepends=True), definition.body[0].lineno - 1
    while lines[first - 1].lstrip().startswith("#"):
        first -= 1
    return textwrap.dedent("".join(lines[first:]))
