import math
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fourfold.checker import Calculation, Mistake, Option, Question
from fourfold.checker.answers import as_number, is_rounding_of


@pytest.mark.parametrize(
    "typed",
    [0.6, np.float32(0.6), np.array([0.6]), Fraction(3, 5), Decimal("0.6"), "3/5", " 60 % ", ".6"],
)
def test_a_number_reads_the_same_in_any_form(typed):
    assert as_number(typed) == 0.6


@pytest.mark.parametrize("typed", [None, ..., True, "six", "", "1/0", "1e999999999", [1, 2], 1j])
def test_other_things_are_not_numbers(typed):
    assert as_number(typed) is None


def test_undefined_is_nan():
    assert math.isnan(as_number("Undefined"))
    assert is_rounding_of(math.nan, math.nan)
    assert not is_rounding_of(0, math.nan)


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        *(
            (text, 0.75)
            for text in ("0,75", "0,750", "75 percent", "75 per cent", "“0.75”", "0.75.")
        ),
        *((text, 0.75) for text in ("15 out of 20", "15 ÷ 20", "3 in 4", "15/20 = 0.75 = 75%")),
        *((text, 0.75) for text in ("recall = 15/(15+5)", "=3/4", "0,5 × 1,5", "50% of 1.5")),
        *((text, 12300) for text in ("12,300", "12 300", "12_300", "1.23e4", "123 x 100")),
        ("1-(31/32)^20", 1 - (31 / 32) ** 20),
        *((text, 114) for text in ("£114", "114 pounds", "£ 114.00", "114£", "£120 - £6 = £114")),
        *((text, -888) for text in ("-€888", "€−888", "-888 euros", "-888,00 €", "profit = -€888")),
        *((text, 1050) for text in ("$1,050", "1_050", "£10 x 105", "10 pounds x 105", "10 · 105")),
        ("1,200 of 1,600", 0.75),
        ("2^5", 32),
        ("2/3 ≈ 0.67", 2 / 3),
        ("300/1,200", 0.25),
        ("0,05", 0.05),
        ("66,7 %", 0.667),
        ("−0.5", -0.5),
        ("1,234.5", 1234.5),
        ("1e-05", 0.00001),
    ],
)
def test_a_number_is_read_as_people_write_it(typed, value):
    assert as_number(typed) == pytest.approx(value)
    assert Calculation(prompt="", answer=value).judge(typed).status == "right"


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("15/20 = 0.8", "sides differ"),
        ("1/0", "divides by zero"),
        ("66,667", "thousands or decimals"),
        ("1" * 600, "too long"),
        *((t, "one number") for t in ("1 1/2", "3, 4", "0.7 or 0.8", "9^9^9^9", "3:1", "1,2,3")),
        *((t, "one number") for t in ("12€50", "2 pounds 500", "67p", "£2k", "£", "a loss of €8")),
        *((t, "one number") for t in ("0.5 of 30", "3/4 of 20", "0·67")),
        *((t, "one number") for t in ("open('x')", (0, 75), 10**400, "(-1)^0.5", "\0", "True")),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_cannot_be_read_is_not_called_wrong(typed, why):
    feedback = Calculation(prompt="", answer=2 / 3).judge(typed)
    assert feedback.status == "unreadable"
    assert repr(feedback).startswith("I could not read that.")
    assert why in feedback.message


@pytest.mark.parametrize(
    ("typed", "exact", "status"),
    [
        *((typed, 1440, "unreadable") for typed in ("1.440", "£1.440", "2.880 / 2")),
        *((typed, 1.44, "unreadable") for typed in ("1,440", "144,000%")),
        ({"cost": "-1.440", "share": "0.125"}, {"cost": -1440.0, "share": 0.125}, "unreadable"),
        (["1.440"], [1440], "unreadable"),
        ("1,440", 1440, "right"),
        ("1.440", 1.44, "right"),
        *((typed, 2.5, "wrong") for typed in ("1.440", "1,440")),  # whichever was meant
        *((typed, 1440, "wrong") for typed in ("1.44", "1.4400", 1.440)),
        ("0.440", 440, "wrong"),
    ],
)
def test_a_number_is_asked_about_if_only_its_other_reading_is_right(typed, exact, status):
    slip = Mistake("in_thousands", 1.44, "That is in thousands.")
    assert Calculation(prompt="", answer=exact, mistakes=[slip]).judge(typed).status == status


@pytest.mark.parametrize("typed", ["£75", "75 euros", "75 percent of 100"])
def test_a_number_with_a_unit_is_not_taken_for_a_percentage(typed):
    assert Calculation(prompt="", answer=0.75).judge(typed).status == "wrong"


@given(st.text("0123456789.,%^*/-+() =ex", max_size=12))
def test_no_text_makes_the_judge_raise(typed):
    feedback = Calculation(prompt="", answer=2 / 3).judge(typed)
    assert feedback.status in ("right", "wrong", "unreadable")


def question(prompt, **texts):
    options = {k: Option(text, k, "wrong" * i) for i, (k, text) in enumerate(texts.items())}
    return Question(prompt=prompt, options=options)


@pytest.mark.parametrize("typed", ["b", "B", " (b) ", "b.", "Model B", "Assistant B", "“b”"])
def test_a_choice_ignores_case_and_punctuation(typed):
    assert question("Which of the assistants?", a="", b="", c="").choice_in(typed) == "b"


@pytest.mark.parametrize("typed", ["ab", "not b", "a or b", "Model B"])
def test_a_choice_in_doubt_is_no_choice(typed):
    asked = question("Which is not so, this or that?", a="Model B wins", b="Model A wins")
    assert asked.judge(typed).status == "unreadable"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("AUC", None), ("AUC stays", "a"), ("Model A", "b"), ("Model C", None), ("option c", "c")],
)
def test_part_of_an_option_chooses_it_only_as_a_whole_clause(typed, meant):
    asked = question("Which model?", a="AUC stays, and AP falls", b="Model A", c="Neither")
    assert asked.choice_in(typed) == meant


@pytest.mark.parametrize(("typed", "exact"), [(0.7, 0.6897), (0.4, 0.436), (13000, 12800)])
def test_a_coarse_rounding_is_wrong_and_is_told_so(typed, exact):
    feedback = Calculation(prompt="", answer=exact).judge(typed)
    assert (feedback.status, feedback.mistake.id) == ("wrong", "rounded_too_early_or_too_far")


def test_a_choice_can_be_a_number():
    asked = question("How many?", **{"5": "", "10": ""})
    assert asked.choice_in(10) == asked.choice_in(10.0) == "10"


@pytest.mark.parametrize(
    ("typed", "exact"),
    [
        (0.67, 2 / 3),
        (0.666, 2 / 3),
        (0.08, 1 / 12),
        (0.7, 0.704),
        (0.13, 0.125),
        (384, 384.16),
        (0.12, 0.125),
        (0.0034, 0.003412),
        (-0.33, -1 / 3),
        (55.6 / 100, 5 / 9),
    ],
)
def test_sensible_roundings_pass(typed, exact):
    assert is_rounding_of(typed, exact)


@pytest.mark.parametrize(
    ("typed", "exact"),
    [
        (0.7, 2 / 3),
        (0.66, 2 / 3),
        (0.673, 2 / 3),
        (0, 0.004),
        (1, 0.98),
        (0.594, 0.6),
        (176.4, 176),
        (175 / 200, 0.88),
        (177 / 200, 0.88),
        (0.668, 2 / 3),
        (1234, 12.34),
        (12.31, 12.34),
        (0.003, 0.0034),
        (-0.67, 2 / 3),
    ],
)
def test_coarse_or_different_numbers_fail(typed, exact):
    assert not is_rounding_of(typed, exact)


@given(st.floats(0.1, 1000), st.integers(2, 8))
def test_any_rounding_to_two_places_or_more_passes(exact, places):
    assert is_rounding_of(round(exact, places), exact)
