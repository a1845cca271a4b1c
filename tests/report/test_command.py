import json

import pytest

from fourfold.cli import main

ROWS = "actual,predicted,a,b,site\n" + (
    "spam,spam,0.9,0.8,north\n" * 9 + "spam,ham,0.3,0.7,south\n" + "ham,ham,0.4,0.1,south\n" * 10
)


@pytest.fixture
def run(tmp_path, monkeypatch, capsys, no_pictures):
    monkeypatch.chdir(tmp_path)

    def run(*options, content=None):
        (tmp_path / "mail.csv").write_bytes(content or ROWS.encode())
        status = main(["report", "mail.csv", "--positive", "spam", *options])
        return status, *capsys.readouterr()

    return run


def test_it_writes_the_page_and_prints_the_figures(run, tmp_path):
    status, out, _ = run()
    assert status == 0
    assert "Recall" in out and "Saved mail-report.html" in out
    assert "Evaluation of mail.csv" in (tmp_path / "mail-report.html").read_text(encoding="utf-8")


def test_json_is_all_that_is_printed_and_has_no_nan(run, tmp_path):
    status, out, err = run("--json", "--score", "a", "--threshold", "1", "--require", "recall>0")
    content = json.loads(out, parse_constant=pytest.fail)
    assert {row["metric"]: row["estimate"] for row in content["metrics"]}["Precision"] is None
    assert content["requirements"] == [
        {"requirement": "recall>0", "model": "model", "value": 0, "met": False}
    ]
    assert (status, err) == (1, "NOT MET: recall>0 (model has 0)\n")
    assert not list(tmp_path.glob("*.html"))


@pytest.mark.parametrize(
    ("requirements", "status"),
    [
        (["recall>=0.9"], 0),
        (["Recall >= 90%", "balanced_accuracy<=0.95"], 0),
        (["recall>0.9"], 1),
        (["recall.low>=0.9"], 1),
        (["precision>=1", "auc>0.95"], 1),
        (["b: auc>0.95"], 0),
        (["a: recall where site is north>=1"], 0),
    ],
)
def test_every_model_must_meet_every_requirement(run, requirements, status):
    models = ["--pred", "predicted", "--score", "a", "--score", "b", "--group", "site"]
    cuts = ["--threshold", "b=0.75"]
    assert run(*models, *cuts, *(f"--require={text}" for text in requirements))[0] == status


def test_an_undefined_figure_meets_nothing(run):
    status, out, _ = run("--score", "a", "--threshold", "1", "--require", "precision<=1")
    assert status == 1
    assert "NOT MET: precision<=1 (model has no such figure or limit)" in out


@pytest.mark.parametrize(
    ("options", "content", "message"),
    [
        (["--require", "recall"], None, "with the quotation marks"),
        (["--require", "recal>=0.9"], None, "no single figure called 'recal'"),
        (["--require", "recall>=high"], None, "'high' is not a number, which --require needs"),
        (["--threshold", "0.5", "0.6"], None, "Give --threshold one number"),
        (["--fn-cost", "1,200"], None, "could be 1200 or 1.2"),
        (["--score", "a", "--threshold", "50"], None, "so --threshold must too"),
        (["--score", "a", "--names", "x", "y"], None, "Check --names"),
        (["--threshold", "0.5"], None, "--score"),
        (["--out", "mail.csv"], None, "must end in .html"),
        ([], "actual,predicted\n스팸,spam\n".encode("cp949"), "--encoding cp949"),
        ([], ROWS.encode() + b"NA,ham,0,0,north\n", "--classes NA"),
    ],
    ids=range(11),
)
def test_bad_input_exits_with_2_and_names_flags(run, options, content, message):
    status, out, err = run(*options, content=content)
    assert (status, out) == (2, "")
    assert message in err


def test_a_repeated_flag_adds_to_its_list_or_is_refused(run):
    models = ["--json", "--score", "a", "--score", "b"]
    together = run(*models, "--threshold", "a=0.25", "b=0.75")
    assert run(*models, "--threshold", "b=0.75", "--threshold", "a=0.25") == together
    assert together != run(*models, "--threshold", "b=0.75")
    assert run(*models, "--threshold", "a=0.25", "--threshold", "a=0.5")[0] == 2
    assert "--group is given more than once" in run("--group", "site", "--group", "a")[2]


def test_the_terminal_says_why_an_interval_is_missing(run):
    assert "ROC AUC has no interval, that is because" in run("--score", "b")[1]
