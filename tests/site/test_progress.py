"""Review, the check-up and the final test on the site, and progress that moves as a file."""

import json

import pytest

from fourfold.checker import Question
from fourfold.exercises.answer_log import Answer, read_log
from fourfold.site.packing import unpack

pytest.importorskip("playwright", reason="the browser tests need Playwright")

from playwright.sync_api import expect

from tests.site.reader import check, verdict_on, visit

pytestmark = pytest.mark.slow

LOG = "localStorage['fourfold:/course/:progress']"


def logged(page):
    return read_log(page.evaluate(LOG) or "")


def give(form, right):
    """The right answer or a known mistake. Returns that mistake's id."""
    question = unpack(form.get_attribute("data-packed"))[0]
    mistake = question.mistakes[0]
    if isinstance(question, Question):
        form.locator(f"[value='{question.right if right else mistake.answer}']").click()
    else:
        form.get_by_role("textbox").fill(str(question.expected if right else mistake.answer))
        form.get_by_role("textbox").press("Enter")
    return mistake.id


def load(page, path):
    with page.expect_file_chooser() as choosing:
        page.get_by_role("button", name="Load from a file").click()
    choosing.value.set_files(path)
    return page.locator(".keeping [role=status]")


def test_review_asks_about_the_lesson_of_a_mistake_and_counts_only_unaided_answers(page):
    visit(page, "13_honest_evaluation")
    made = give(page.locator("form[data-key]:has(.options)").first, right=False)
    page.wait_for_function(LOG)
    assert [answer[1:] for answer in logged(page)] == [(13, False, (made,))]

    visit(page, "review")
    form = page.locator("form[data-text]")
    for with_a_hint in (False, True):
        if with_a_hint:
            form.get_by_role("button", name="Hint").click()
        give(form, right=True)
        assert verdict_on(form)[0] == "right"
        latest = logged(page)[-1]
        assert (latest.lesson, latest.right, not latest.about) == (13, True, with_a_hint)
        before = form.get_attribute("data-text")
        page.get_by_role("button", name="Another question").click()
        expect(form).not_to_have_attribute("data-text", before)


@pytest.mark.parametrize("name", ["03_precision_and_recall", "review"])
def test_a_practice_question_comes_back_with_its_work_until_it_is_solved(page, name):
    visit(page, name)
    task = page.locator(".task[data-request]").first
    form = task.locator("form[data-text]")
    asked = first = form.get_attribute("data-text")
    while asked == first or not form.get_by_role("textbox").count():
        task.get_by_role("button", name="Another question").click()
        expect(form).not_to_have_attribute("data-text", asked)
        asked = form.get_attribute("data-text")
    form.get_by_role("textbox").fill("12 / ")
    for button in ("Hint", "Scratch pad"):
        form.get_by_role("button", name=button).click()
    task.locator("textarea").fill("hits = 12")
    page.reload()
    assert form.get_attribute("data-text") == asked
    expect(form.get_by_role("textbox")).to_have_value("12 / ")
    expect(task.locator("textarea")).to_have_value("hits = 12")
    give(form, right=True)
    assert verdict_on(form)[0] == "right"
    assert logged(page)[-1].about == ()  # the hint is not forgotten
    key = form.get_attribute("data-practice")
    page.reload()
    assert form.get_attribute("data-practice") != key


def test_a_mistake_in_the_tour_is_logged_for_review(page):
    visit(page, "tour")
    made = give(page.locator("form[data-key]:has(.options)").first, right=False)
    page.wait_for_function(LOG)
    assert [answer.about for answer in logged(page)] == [(made,)]


@pytest.mark.parametrize(("name", "known"), [("check_up", "Skip it"), ("final_test", "Right")])
def test_a_paper_says_nothing_until_its_result_which_is_logged_once(page, name, known):
    visit(page, name)
    forms, result = page.locator(".sitting form[data-key]"), page.locator(".marking")
    expect(page.locator(".hint, .reveal, .solution")).to_have_count(0)
    give(forms.nth(0), right=True)
    made = give(forms.nth(1), right=False)
    expect(page.locator(".verdict p")).to_have_count(0)
    for _ in range(2):
        page.reload()
        if not logged(page):
            result.get_by_role("button", name="Show my result").click()
        expect(result).to_contain_text(f"1 of {forms.count()} right")
        expect(result.locator("tbody tr").first).to_contain_text(known)
        assert sorted(answer.right for answer in logged(page)) == [False, True]
        assert (made,) in [answer.about for answer in logged(page)]
    expect(result.get_by_role("link").first).to_have_attribute("href", "01_confusion_matrix.html")

    first = forms.first.get_attribute("data-key")
    result.get_by_role("button", name="Sit another paper").click()
    expect(forms.first).not_to_have_attribute("data-key", first)
    page.locator(".sitting input").first.fill("about half")
    result.get_by_role("button", name="Show my result").click()
    expect(result.get_by_role("status")).to_contain_text("could not read")
    expect(result.locator("table")).to_have_count(0)


def test_a_paper_with_answers_and_no_result_is_not_left_by_a_slip(page):
    visit(page, "final_test")
    page.locator(".sitting input").first.fill("0.25")
    with page.expect_event("dialog") as asking:
        page.once("dialog", lambda dialog: dialog.dismiss())
        page.get_by_role("button", name="Sit another paper").click()
    assert "without a result" in asking.value.message
    page.reload()
    expect(page.locator(".sitting input").first).to_have_value("0.25")


def test_a_file_adds_all_that_this_browser_lacks_or_says_that_it_could_not(page, tmp_path):
    def holding(site):
        (path := tmp_path / "moved.jsonl").write_text(json.dumps({"version": 1, "site": site}))
        return path

    def stored(key):
        return json.loads(page.evaluate(f"localStorage['fourfold:/course/:{key}'] ?? 'null'"))

    visit(page, "final_test")  # only to look
    visit(page, "index")
    page.evaluate("""localStorage['fourfold:/course/:a'] = '{"typed": ["1"]}'""")
    there = {"typed": ["2"], "working": "1 + 1", "verdict": {"message": "Two."}, "solved": "v"}
    expect(load(page, holding({"a": there, "sitting/1": {"paper": 3}}))).to_contain_text("has been")
    assert stored("a") == there | {"typed": ["1"], "verdict": None}
    assert stored("sitting/1") == {"paper": 3}
    expect(load(page, holding({"b": {"typed": 7}}))).to_contain_text("Nothing was changed")
    assert stored("b") is None
    expect(load(page, holding({"b": {"working": "#" * 6_000_000}}))).to_contain_text("Not all")


def test_progress_moves_between_browsers_and_notebooks_as_a_file(page, tmp_path):
    visit(page, "03_precision_and_recall")
    assert check(page.locator("form[data-key$='.bees']"), "72%", "0.3")[0] == "right"
    answers = logged(page)
    visit(page, "review")
    with page.expect_download() as download:
        page.get_by_role("button", name="Save progress").click()
    download.value.save_as(saved := tmp_path / "saved.jsonl")
    assert answers[0] in read_log(saved.read_text(encoding="utf-8"))

    visit(page, "index")
    page.evaluate("localStorage.clear()")
    from_a_notebook = Answer(5.5, 4, False, ("plain_mean_for_F1",))
    (other := tmp_path / "other.jsonl").write_text(from_a_notebook.line + "{", encoding="utf-8")
    expect(load(page, other)).to_contain_text("Nothing was changed")
    assert logged(page) == []
    other.write_text(from_a_notebook.line, encoding="utf-8-sig", newline="\r\n")
    for path in (saved, other, saved):
        expect(load(page, path)).to_contain_text(f"{path.name} has been added")
    assert {from_a_notebook, answers[0]} <= set(logged(page))
    expect(page.locator(".contents .solved")).to_have_count(1)
    visit(page, "03_precision_and_recall")
    expect(page.locator("form[data-key$='.bees'] input").first).to_have_value("72%")
