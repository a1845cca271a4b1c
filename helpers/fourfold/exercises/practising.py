"""Practice, review, the check-up and the final test, as a notebook offers them."""

import os
import re
import sys
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Any

from fourfold import bank
from fourfold.checker import Exercise, Feedback
from fourfold.checker.exercise import show
from fourfold.exercises import asking
from fourfold.exercises.answer_log import Progress, answer_to
from fourfold.exercises.asking import OFFERED, Asked


class Review:
    """review() is a fresh question, most likely on a mistake that you have made.

    .check(answer), .hint() and .solution() are about the latest question.
    """

    def __init__(self, progress: Progress) -> None:
        self._progress, self._random = progress, Random()
        self.latest: Asked | None = None

    def __call__(self) -> Exercise:
        last_topic = self.latest.topic if self.latest else ""
        return self._put(asking.review_question(self._progress.answers, self._random, last_topic))

    def _put(self, asked: Asked) -> Exercise:
        self.latest, self._unaided = asked, True
        return _with_its_data(asked.question)

    def check(self, *answer: Any) -> None:
        verdict = self.question.show_verdict(*answer)
        if self.latest and (entry := self.latest.answer(verdict, self._unaided)):
            self._progress.add(entry)
            self._unaided = False

    def hint(self, answer: Any = None) -> None:
        self.question.hint()
        self._unaided = False

    def solution(self, answer: Any = None) -> None:
        self.question.solution()
        self._unaided = False

    @property
    def question(self) -> Exercise:
        if self.latest is None:
            raise ValueError("There is no question yet. Run the cell that asks one first.")
        return self.latest.question

    def __repr__(self) -> str:
        return str(self.__doc__).partition("\n")[0]


class Practice(Review):
    """practice(3) is a new question on lesson 03, and practice() one on any lesson done."""

    def __init__(self, progress: Progress) -> None:
        super().__init__(progress)
        self._waiting: dict[tuple[int, ...], list[str]] = {}

    def __call__(self, *lessons: int | str) -> Exercise:
        numbers = tuple(map(_lesson_number, lessons or asking.lessons_done(self._progress.answers)))
        # Every topic has its turn before any comes again.
        if not self._waiting.get(numbers):
            topics = [topic for number in numbers for topic in bank.topics_of(number)]
            self._waiting[numbers] = self._random.sample(topics, len(topics))
        topic = self._waiting[numbers].pop()
        return self._put(asking.ask_seeded(topic, self._random.getrandbits(32)))


class Sitting:
    """.start() draws the questions, .ask(1) shows one, and .check(1, answer) notes your answer."""

    def __init__(self, progress: Progress, final: bool) -> None:
        self._progress, self._final = progress, final
        self._questions: list[Asked] = []

    def start(self, paper: int = 1) -> None:
        """A paper always has the same questions, which a saved notebook's answers still fit."""
        draw = asking.final_test_questions if self._final else asking.check_up_questions
        self._questions, self._marked = draw(Random(paper)), False
        self._verdicts = [Feedback("unattempted", "")] * len(self._questions)

    def ask(self, number: int) -> Exercise:
        return _with_its_data(self._question(number))

    def check(self, number: int, answer: Any) -> None:
        verdict = self._question(number).judge(answer)
        if self._marked or verdict.status not in ("right", "wrong"):
            show(replace(verdict, in_notebook="") if verdict.status == "wrong" else verdict)
        else:
            show(Feedback("note", f"Noted for question {number}. The result is at the end."))
        if not self._marked:
            self._verdicts[number - 1] = verdict

    def result(self) -> None:
        """After this the marks stand, and .check says at once whether an answer is right."""
        self._question(1)
        answers = [*filter(None, map(Asked.answer, self._questions, self._verdicts))]
        if answers and not self._marked:
            self._progress.add(*answers)
            self._marked = True
        text = asking.result(self._questions, self._verdicts, self._final)
        text = text if answers else "Answer the questions, then run this cell for your result."
        show({"text/markdown": text, "text/plain": text}, raw=True)

    def _question(self, number: int) -> Exercise:
        if not 1 <= number <= (last := len(self._questions)):
            raise ValueError(f"The questions are 1 to {last}." if last else "Run .start() first.")
        return self._questions[number - 1].question


def _with_its_data(question: Exercise) -> Exercise:
    exec(question.code, vars(sys.modules["__main__"]))  # as if the code shown had been run
    return question


def _lesson_number(lesson: int | str) -> int:
    if not str(lesson).isdecimal() or int(lesson) not in OFFERED:
        choose = f"Choose from {', '.join(map(str, OFFERED))}."
        raise ValueError(f"There are no practice questions on lesson {lesson!r}. {choose}")
    return int(lesson)


def lesson_of(exercise: Exercise) -> int | None:
    """The lesson that an exercise is in or, for a check in the tour, that teaches it."""
    for name, module in list(sys.modules.items()):
        if home := re.fullmatch(r"fourfold\.exercises\.lesson(\d\d|_tour)", name):
            for called, thing in vars(module).items():
                if thing is exercise:
                    return module.TAUGHT_IN[called] if home[1] == "_tour" else int(home[1])
    return None


def remember_lesson_answer(exercise: Exercise, feedback: Feedback) -> None:
    if (lesson := lesson_of(exercise)) is not None and (answer := answer_to(lesson, feedback)):
        progress.add(answer)


_FILE = os.environ.get("FOURFOLD_PROGRESS", ".fourfold/progress.jsonl")
progress = Progress(Path(_FILE).absolute() if _FILE else None)
practice, review = Practice(progress), Review(progress)
check_up, final_test = Sitting(progress, final=False), Sitting(progress, final=True)
