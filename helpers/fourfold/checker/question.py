"""An exercise whose answer is one of its options."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from fourfold.checker.answers import as_number
from fourfold.checker.exercise import Exercise
from fourfold.checker.feedback import UNATTEMPTED, Feedback, Mistake, diagnosed
from fourfold.checker.matching import is_blank
from fourfold.checker.typed import tidied


class Option(NamedTuple):
    text: str  # empty where the prompt itself shows the option, as a row of its table
    why: str
    mistake: str = ""  # the id of the mistake that leads here; the right option has none


@dataclass(kw_only=True, repr=False)
class Question(Exercise):
    options: Mapping[str, Option]

    def __post_init__(self) -> None:
        right = [key for key, option in self.options.items() if not option.mistake]
        if len(right) != 1:
            raise ValueError(
                f"Every option but the right one must name its mistake. Here {len(right)} of the "
                f"{len(self.options)} name none."
            )

    @property
    def right(self) -> str:
        return next(key for key, option in self.options.items() if not option.mistake)

    @property
    def mistakes(self) -> list[Mistake]:
        return [Mistake(o.mistake, key, o.why) for key, o in self.options.items() if o.mistake]

    @property
    def text(self) -> str:
        listing = [f"- **{key}.** {o.text}" for key, o in self.options.items() if o.text]
        return "\n".join([super().text, "", *listing]).rstrip()

    def judge(self, answer: Any) -> Feedback:
        if is_blank(answer):
            return UNATTEMPTED
        choice = self.choice_in(answer)
        if choice is None:
            choices = ", ".join(f'`"{key}"`' for key in self.options)
            return Feedback("unreadable", f"Answer with one of {choices}.")
        _, why, mistake = self.options[choice]
        return diagnosed(Mistake(mistake, choice, why)) if mistake else Feedback("right", why)

    def choice_in(self, answer: Any) -> str | None:
        """The option meant by "b", "(B)", "Assistant B" or its own words. None if in doubt."""
        typed = tidied(str(answer)).strip(" ().").removesuffix(".0").removeprefix("option ")
        found = [key for key in self.options if key.casefold() == typed][:1]
        found = found or self._said_in_full(answer) or self._begun_by(_words(str(answer)), typed)
        return found[0] if len(found) == 1 else None

    def _said_in_full(self, answer: Any) -> list[str]:
        words, number = _words(str(answer)), as_number(answer)
        return [
            key
            for key, (text, *_) in self.options.items()
            if words in (_words(text or key), _words(f"{key} {text}"))
            or (number is not None and number == as_number(text))
        ]

    def _begun_by(self, words: list[str], typed: str) -> list[str]:
        """By its first clause. "Model B" is option b only if that is no more than a label."""
        noun, _, letter = typed.rpartition(" ")
        nouns = f"model test team tool supplier {self.text.casefold()}"
        is_label = noun != "not" and noun.isalpha() and re.search(rf"\b{noun}s?\b", nouns)
        clauses = {k: _words(re.split(r"[,:;] ", o.text)[0] or k) for k, o in self.options.items()}
        return [
            key
            for key, clause in clauses.items()
            if clause == words or (is_label and clause == [letter] == [key.casefold()])
        ]

    def solution_markdown(self) -> str:
        explained = (f"- **{key}:** {option.why}" for key, option in self.options.items())
        return f"The answer is **{self.right}**.\n\n" + "\n".join(explained)


class Judgement(Question):
    """An exercise in which the learner works something out, then chooses what to do."""


def _words(text: str) -> list[str]:
    """Words and numbers, without the articles that people leave out."""
    text = re.sub(r"\b(?:an?|the|its) (?=\w)", "", text.casefold().replace("−", "-"))
    return re.findall(r"-?\d+(?:[.,/]\d+)*|\w+", text)
