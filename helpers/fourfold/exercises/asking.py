"""Which questions a review, the check-up and the final test ask, in a notebook or on the web."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from fourfold import bank
from fourfold._base.lessons import CORE, LESSONS, TITLES
from fourfold.checker import Exercise, Feedback
from fourfold.exercises.answer_log import Answer, answer_to

OFFERED = [number for number in range(len(LESSONS)) if bank.topics_of(number)]
LESSON_WEIGHT = 1 / 8  # that of a mistake which has been avoided three times


class Asked(NamedTuple):
    topic: str
    question: Exercise
    reviewing: str = ""  # the mistake that brought it back
    seed: int = 0  # with which `ask_seeded` draws it again

    @property
    def lesson(self) -> int:
        return bank.TOPICS[self.topic].lesson

    @property
    def traps(self) -> set[str]:
        ids = (mistake.id for mistake in getattr(self.question, "mistakes", ()))
        return {self.topic, self.reviewing, *ids} - {""}

    def answer(self, feedback: Feedback, unaided: bool = True) -> Answer | None:
        """A right answer counts against a mistake only at the first try, with no help."""
        return answer_to(self.lesson, feedback, self.topic, sorted(self.traps) if unaided else ())


def ask(topic: str, rng: Random) -> Asked:
    return Asked(topic, bank.draw(topic, rng))


def ask_seeded(topic: str, seed: int) -> Asked:
    return ask(topic, Random(seed))._replace(seed=seed)


def lessons_done(answers: Sequence[Answer]) -> list[int]:
    """Those with an answer. A reader who has given none gets the core."""
    return sorted({answer.lesson for answer in answers} & {*OFFERED}) or list(CORE)


def weak_points(answers: Sequence[Answer]) -> dict[str, tuple[int, float]]:
    """Each mistake's lesson and weight: 1 when it is made, and half as much each time it is not."""
    points = {}
    for answer in answers:
        for mistake in answer.about:
            if not answer.right and answer.lesson in OFFERED:
                points[mistake] = answer.lesson, 1.0
            elif mistake in points:
                points[mistake] = points[mistake][0], points[mistake][1] / 2
    return points


def review_question(answers: Sequence[Answer], rng: Random, last_topic: str = "") -> Asked:
    """Draw a mistake or a lesson by its weight, then a fresh question on it."""
    pool = [(mistake, *point) for mistake, point in weak_points(answers).items()]
    pool += [("", lesson, LESSON_WEIGHT) for lesson in lessons_done(answers)]
    ((mistake, lesson, _),) = rng.choices(pool, [weight for *_, weight in pool])
    topics = bank.topics_of(lesson)
    topics = sorted(rng.sample(topics, len(topics)), key=last_topic.__eq__)
    # Some mistakes can be made in only some of a topic's settings, and some in no topic at all.
    drawn = (
        ask_seeded(topic, rng.getrandbits(32)) for topic in topics for _ in range(5) if mistake
    )
    found = next((asked for asked in drawn if mistake in asked.traps), None)
    return (found or ask_seeded(topics[0], rng.getrandbits(32)))._replace(reviewing=mistake)


def check_up_questions(rng: Random) -> list[Asked]:
    """One of the quickest questions on each core lesson."""
    shuffled = (rng.sample(topics, len(topics)) for topics in map(bank.topics_of, CORE))
    return [ask(min(topics, key=lambda t: bank.TOPICS[t].minutes), rng) for topics in shuffled]


def final_test_questions(rng: Random) -> list[Asked]:
    """One question on each lesson."""
    return [ask(rng.choice(bank.topics_of(lesson)), rng) for lesson in OFFERED]


def result(questions: Sequence[Asked], verdicts: Sequence[Feedback], final: bool) -> str:
    """A check-up's or a final test's result by lesson, as Markdown."""
    known, unknown = ("Right", "Work on it") if final else ("Skip it", "Read it")
    rows, to_work_on = ["| Question | Lesson | Result |", "|--:|:--|:--|"], []
    for number, (asked, verdict) in enumerate(zip(questions, verdicts, strict=True), 1):
        stem = LESSONS[asked.lesson]
        outcome = known if verdict.status == "right" else f"**{unknown}**"
        blank = "" if verdict.status in ("right", "wrong") else " (no answer)"
        rows.append(f"| {number} | [{stem[:2]} {TITLES[stem]}]({stem}.ipynb) | {outcome}{blank} |")
        if verdict.status == "wrong":
            name = verdict.mistake.name if verdict.mistake else bank.TOPICS[asked.topic].title
            working = " ".join(asked.question.solution_markdown().split("\n\n")[0].split())
            to_work_on.append(
                f"- **Question {number} (lesson {stem[:2]}). {name}.** {verdict.message} {working}"
            )
    score = f"**{sum(v.status == 'right' for v in verdicts)} of {len(verdicts)} right.**"
    mistakes = ["", "**Mistakes to work on**", "", *to_work_on] if to_work_on else []
    return "\n".join([score, "", *rows, *mistakes])
