"""An exercise as HTML. It runs during the build, and in the browser for a freshly drawn one."""

import ast
import re
import zlib
from collections.abc import Callable
from dataclasses import replace
from random import Random
from typing import Any

import mistune
import numpy as np
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from fourfold import bank
from fourfold.checker import Calculation, Exercise, Question
from fourfold.exercises import asking, practising
from fourfold.exercises.answer_log import read_log
from fourfold.site.in_browser import verdict
from fourfold.site.packing import pack, unpack

FIGURE = r"(?m)^!\[.*\]\(data:image/svg.*"
TEMPLATES = Environment(
    loader=PackageLoader(__package__), autoescape=True, undefined=StrictUndefined, trim_blocks=True
)


def described(
    exercise: Exercise, names: dict[str, Any], remember: Any, stub: str = ""
) -> dict[str, Any]:
    """What its form shows. `names` are the variables that the reader may use."""
    drawing = f'<div class="drawing">{" ".join(exercise.figure.split())}</div>'  # so it is themed
    prompt = re.sub(
        FIGURE, lambda image: drawing if exercise.figure else image[0], exercise._repr_markdown_()
    )
    found: dict[str, Any] = {"prompt": prompt, "text": exercise.text}
    found |= {"hints": list(exercise.hints), "solution": exercise.solution_markdown(), "stub": stub}
    if isinstance(exercise, Question):
        found["options"] = [
            (key, option.text, verdict(exercise.judge(key), remember))
            for key, option in exercise.options.items()
        ]
    if isinstance(exercise, Calculation):
        # Its answer goes as a value, since the working may need pandas.
        exercise = replace(exercise, answer=(expected := exercise.expected))
        boxes = expected if isinstance(expected, dict) else {"": expected}
        is_flat = all(isinstance(value, int | float | str) for value in boxes.values())
        if is_flat and len(ast.parse(stub).body) <= 1:
            found |= {"boxes": list(map(str, boxes)), "choices": exercise.choices}
    return found | {"packed": pack((exercise, names, remember))}


def form(it: dict[str, Any], prose: Callable[[str], Any], between: Any = ()) -> Markup:
    """The options that a prompt lists become buttons."""
    prompt = it["prompt"]
    for key in (key for key, text, _ in it.get("options", []) if text):
        prompt = re.sub(rf"(?m)^- \*\*{re.escape(key)}\.\*\* .*(\n(?!- ).+)*", "", prompt)
    template = TEMPLATES.get_template("exercise.html")
    return Markup(template.render(it=it, prompt=prompt, prose=prose, between=between))


def drawn(asked: asking.Asked, names: dict[str, Any], **more: Any) -> Markup:
    data: dict[str, Any] = {}
    exec(asked.question.code, {"np": np}, data)
    it = described(asked.question, {"np": np} | names | data, asked.answer)
    it["practice"] = f"practice/{asked.topic}/{asked.seed}/{asked.reviewing}"  # see `another`
    return form(it | {"version": zlib.crc32(it["text"].encode())} | more, _prose)


def another(
    asker: str, lessons: list[int], names: str, text_on_show: str, log: str, key: str
) -> str:
    """The question kept under `key`, or one from `practice` or `review` that is not on show."""
    if (kept := re.fullmatch(r"practice/(\w+)/(\d+)/(.*)", key)) and kept[1] in bank.TOPICS:
        asked = asking.ask_seeded(kept[1], int(kept[2]))
        return drawn(asked._replace(reviewing=kept[3]), unpack(names))
    practising.progress.add(*read_log(log))
    ask = getattr(practising, asker)
    while ask(*lessons).text == text_on_show:
        pass
    return drawn(ask.latest, unpack(names))


def paper(final: bool, number: int) -> list[Markup]:
    """A check-up or a final test. A stored answer belongs to the text of its question."""
    draw = asking.final_test_questions if final else asking.check_up_questions
    keys = f"paper/{final:d}/{number}"
    return [
        drawn(one, {}, exam=True, key=f"{keys}/{zlib.crc32(one.question.text.encode())}")
        for one in draw(Random(number))
    ]


def mark(final: bool, packed: list[str], typed: list[str]) -> dict[str, Any]:
    questions = [unpack(one)[2].__self__ for one in packed]
    given = [q.question.judge(t.strip() or ...) for q, t in zip(questions, typed, strict=True)]
    result = _prose(asking.result(questions, given, final))
    return {"result": result, "verdicts": [*map(verdict, given, (q.answer for q in questions))]}


def _prose(markdown: str) -> str:
    """Plainer than markup.prose, which needs more than the browser has."""
    html = str(mistune.html(markdown))
    return html.replace("<code", '<code translate="no"').replace('.ipynb"', '.html"')
