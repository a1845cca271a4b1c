"""Lesson 14's form, used in JupyterLab."""

import pytest

pytestmark = pytest.mark.slow
pytest.importorskip("playwright", reason="the browser tests need Playwright")

from playwright.sync_api import expect  # noqa: E402
from tools import browser  # noqa: E402

ROWS = "$5–$10,$5–$10,0.9\n<b>음성</b>,$5–$10,0.6\n<b>음성</b>,<b>음성</b>,0.1\n"


def test_upload_evaluate_and_save(chromium, tmp_path):
    # The long notes take the file past the 10 MB at which Jupyter drops an upload by default.
    rows = ROWS.replace("\n", "," + "x" * 10_000_000 + "\n")
    mine = tmp_path / "mine.csv"
    mine.write_text("actual,predicted,score,note\n" + rows, encoding="utf-8")
    with browser.course_in_browser(tmp_path / "course") as page:
        page.wait_for_selector(".jp-Notebook")
        browser.open_notebook(page, "14_your_own_predictions.ipynb")
        browser.run_all(page)
        cell = browser.scroll_to_cell(page, 'evaluation_form("')
        with page.expect_file_chooser() as chooser:
            cell.get_by_role("button", name="Upload").click()
        chooser.value.set_files(mine)
        cell.get_by_label("Positive class").select_option(label="$5–$10")
        cell.get_by_role("button", name="Evaluate").click()
        expect(cell).to_contain_text("finds “$5–$10” in 1 of 1 row")
        expect(cell).to_contain_text("always answers “<b>음성</b>”")
        expect(cell.get_by_role("slider")).to_have_count(1)
        cell.get_by_role("button", name="Save as a page").click()
        expect(cell).to_contain_text("Saved mine-report.html")
        assert cell.locator("mjx-container").count() == 0
    assert (tmp_path / "course" / "mine-report.html").exists()
