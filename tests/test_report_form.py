from datetime import UTC, datetime

import pytest

from fourfold.report import Report, evaluation_form

MAIL = "Actual;predicted;p\nspam;spam;0,9\nham;spam;0,6\nham;ham;0,1\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(Report, "show", lambda report: None)
    (tmp_path / "mail.csv").write_text(MAIL, encoding="utf-8")
    return tmp_path


def upload(form, name, content):
    file = {"name": name, "type": "", "size": len(content), "content": memoryview(content)}
    form.file.upload.value = [file | {"last_modified": datetime.now(UTC)}]


def test_from_a_path_to_a_saved_page(folder):
    form = evaluation_form('"mail.csv"')
    assert [choice.value for choice in form.columns.values()][:3] == ["Actual", "predicted", ""]
    form.go.click()
    assert "Choose the positive class" in form.message.value
    form.positive.value, form.columns["score"].value, form.threshold.value = "spam", "p", "0,7"
    form.go.click()
    assert form.report.metrics.set_index("metric")["estimate"]["Accuracy"] == 1
    (folder / "mail-report.html").write_text("mine")
    form.keep.click()
    assert (folder / "mail-report.html").read_text() == "mine"
    assert "Evaluation of mail.csv" in (folder / "mail-report-2.html").read_text(encoding="utf-8")


def test_a_new_upload_of_the_same_name_replaces_the_old_result(folder):
    form = evaluation_form("mail.csv")
    for rows in (2, 3):
        upload(form, "mail.csv", b"actual,predicted\n1,1\n" + b"0,0\n" * (rows - 1))
        assert form.report is None
        assert form.keep.disabled
        assert form.positive.value == "1"
        form.go.click()
        assert len(form.report.study.truth) == rows
    assert (folder / "mail.csv").read_text(encoding="utf-8") == MAIL


def test_a_message_can_be_answered_in_the_form():
    form = evaluation_form()
    upload(form, "k.csv", "actual,predicted\n양,양\n음,음\nNA,양\n".encode("cp949"))
    assert "not UTF-8" in form.message.value
    form.reading["encoding"].value = "cp949"
    form.go.click()
    assert "line 4" in form.message.value
    form.reading["classes"].value = "NA"
    form.go.click()
    assert form.report.study.classes == ["NA", "양", "음"]


def test_faults_are_shown_as_text():
    form = evaluation_form("<b>.csv")
    assert "There is no file &lt;b&gt;.csv" in form.message.value
    upload(form, "ids.csv", b"actual,predicted\n" + b"".join(b"%d,1\n" % n for n in range(3000)))
    assert "Is it an id" in form.message.value


def test_a_report_cannot_be_saved_once_the_choices_have_changed():
    form = evaluation_form()
    upload(form, "mail.csv", MAIL.encode())
    form.positive.value = "spam"
    form.go.click()
    assert not form.keep.disabled
    form.positive.value = "ham"
    assert form.keep.disabled
    assert "Evaluate again" in form.message.value


def test_an_unreadable_file_keeps_its_message_and_opens_the_box_that_answers_it():
    form = evaluation_form()
    upload(form, "mail.csv", MAIL.replace("spam", "스팸").encode("cp949"))
    form.go.click()
    assert "not UTF-8" in form.message.value
    assert form.rare.selected_index == 0
