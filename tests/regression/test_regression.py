"""`fourfold test` and `fourfold refresh` on scratch notebooks, with faults planted in them.

A kernel takes seconds to start, so one notebook holds many faults, each in a cell of its own.
"""

import io
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import sysconfig
import time
from contextlib import redirect_stderr, redirect_stdout
from types import SimpleNamespace
from urllib.parse import unquote
from xml.etree import ElementTree

import nbformat
import psutil
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from fourfold.cli import main
from fourfold.regression import running
from fourfold.regression.files import read_notebook
from fourfold.regression.outputs import WIDGET_VIEW

CELLS = {
    "title": "# A lesson\n\nSee [the end](#The-end) and [the next lesson](next.ipynb#Two-words).",
    "imports": """\
import uuid
import ipywidgets as widgets
import matplotlib.pyplot as plt
import pandas as pd
from IPython.display import Image, clear_output
from fourfold.explorers.controls import slider
from fourfold.explorers.explorer import Explorer, explorer_axes
from fourfold.plots.style import use_course_style
use_course_style()
plt.rcParams["figure.figsize"] = (2, 2)""",
    "formula": "tp, fp, fn = 30, 20, 10\nprint(round(tp / (tp + fp), 3))",
    "result": "Precision is 0.60, or 60%. <!-- not results: 2024 --> It was so in 2024.",
    "semicolon": "tp + fp;",
    "cleared_output": "print(1); clear_output(); print('do', end='', flush=True); print('ne')",
    "interleaved": "print('above'); display('between'); print('below')",
    "address": "class Shown:\n    def _repr_html_(self): return '<b>same</b>'\nShown()",
    "styled": "pd.DataFrame({'a': [1]}).style.highlight_max()",
    "updated": "handle = display('early', display_id=True)",
    "updater": "handle.update('late')",
    "random": "# NBVAL_IGNORE_OUTPUT\n'id' + uuid.uuid4().hex",
    "skipped": "# NBVAL_SKIP\nraise SystemError",
    "timed": "%%time\nsum(range(9))",
    "progress": "from tqdm import tqdm\nfor _ in tqdm(range(3)): print('step')",
    "set": "print(set('abcdefghij'))",
    "second_axis": "plt.gca().secondary_xaxis('top');",
    "jitter": "plt.plot([0.5, 0.5]);",
    "under_slider": "widgets.interact(lambda tp=5: print('recall', tp / 10), tp=(0, 9));",
    "filled_later": "box = widgets.Output()\nbox",
    "filler": "with box: print('AP', 11 / 16)",
    "widget_result": "The AP is 0.69.",
    "exercise": "display(1, metadata={'fourfold': {'prompt': 'The AP is 0.69.', 'code': ''}})",
    "raises": "# NBVAL_RAISES_EXCEPTION\nint('x')",
    "empty": "",
    "curve": "plt.plot([0, 0.2, 1], [0, 0.8, 1])\nplt.title('Curve');",
    "axes": "plt.plot([1, 2, 3], [1, 4, 9]);",
    "matrix": "plt.imshow([[40, 20], [10, 30]]);",
    "saved": "plt.plot([0, 3, 5]); plt.savefig('saved.png'); plt.close(); Image('saved.png')",
    "swapped_picture": "plt.bar(['a', 'b'], [1, 2]);",
    "drawn_number": "plt.title(f'AUC {7 / 8}');",
    "drawn_result": "The AUC is 0.88.",
    "explorer": """\
figure, [ax] = explorer_axes(1, size=(2, 2))
def draw(pens, place): return pens[0].plot([place], [place], "o", color="black") or "A dot."
Explorer(figure, draw, "A dot.", place=slider("Place", 0.5, 0, 1, 0.01))""",
    "first_frame": """\
figure, [other] = explorer_axes(1, size=(2, 2))
def line(pens, n): return pens[0].axvline(n / 8, color="black", lw=1) or "A line."
Explorer(figure, line, "A line.", n=slider("N", 1, 0, 2, 1))""",
    "interact": "@widgets.interact(k=(1, 3))\ndef plot(k=2): plt.plot([0, 1 / k]); plt.show()",
    "dropdown": "widgets.interact(lambda key: {'a': 1, 'b': 2}[key], key=['a', 'b']);",
    "checkbox": "widgets.interact(lambda on=False: 1 / (2 - on));",
    "corner": "widgets.interact(lambda a=1, b=1: a / (a + b + 1), a=(0, 2), b=(0, 2));",
    "button": """\
button, box = widgets.Button(), widgets.Text()
button.on_click(lambda _: open("touched", "w"))
box.observe(lambda _: open("touched", "w"))
widgets.HBox([button, box])""",
    "child": """\
import subprocess, sys
for word in ("one", "two"):
    subprocess.run([sys.executable, "-c", f"print('{word}')"])
    print("and")""",
    "processor": "import os\nprint(0.1 + 0.2 if 'MATPLOTLIBRC' in os.environ else 0.3)",
    "bar": """\
from tqdm.notebook import tqdm as widget_bar
for _ in (bar := widget_bar(range(2))): bar.set_postfix(accuracy=0.95)""",
    "left_out": "raise SystemError",
    "may_raise": "pass",
    "silenced": "sys.stdout = open(os.devnull, 'w')",
    "end": "## The end",
}
SERIF = {"font.family": "serif"}
TEXT = ("title", "result", "drawn_result", "widget_result", "end")

# The cell edited, the edit, and what the report must say.
FAULTS = {
    "formula": ("tp + fp", "tp + fn", r"stored: 0\.6\n  new:    0\.75"),
    "curve": ("0.8", "0.7", r"axes 1, line 1 y: .*\n +stored: 0 0\.8 1\n +new: +0 0\.7 1"),
    "axes": ("[1, 2, 3], [1, 4, 9]", "[1, 4, 9], [1, 2, 3]", r"(?s:.*)new: +1 4 9"),
    "matrix": ("20", "21", r"(?s:.*)stored: 40 20 10 30\n +new: +40 21 10 30"),
    "saved": ("3, 5", "4, 5", r".* y: .*\n +stored: 0 3 5\n"),
    "first_frame": ("n / 8", "n / 4", r".* x: .*\n +stored: 0\.125 "),
    "explorer": ("[place], [place]", "[place], [place + 0 / (place - 0.37)]", "Place = 0.37"),
    "interact": ("1 / k", "1 / (3 - k)", "k = 3, it raised ZeroDivisionError"),
    "dropdown": ("'b': 2", "'c': 2", "key = 'b', it raised KeyError"),
    "checkbox": ("2 - on", "1 - on", "on = True, it raised ZeroDivisionError"),
    "corner": ("a + b + 1", "a + b", "a = 0, b = 0, it raised ZeroDivisionError"),
    "jitter": (
        "0.5]",
        "uuid.uuid4().int / 2**128]",
        r"(?:.*\n)+?\nThis output differs from one run",
    ),
    "under_slider": ("/ 10", "/ 20", r'.*\n +stored: "recall 0\.5"\n +new: +"recall 0\.25"'),
    "filler": ("'AP'", "'<b>'", r'.*\n +stored: "AP 0\.6875"'),
    "bar": ("0.95", "0.1", r'.*\n +stored: "accuracy=0\.95"'),
    "widget_result": ("AP", "average precision", "the exercise has 'AP'"),
    "drawn_result": ("0.88", "0.89", r"0\.89, in .*the nearest is 0\.875"),
    "title": ("#Two-words", "#One-word", ".*no such heading. There are: Two-words"),
}


def fourfold(*arguments):
    printed = io.StringIO()
    with redirect_stdout(printed), redirect_stderr(printed):
        status = main([str(argument) for argument in arguments])
    return SimpleNamespace(status=status, text=printed.getvalue())


def write(path, *sources):
    cells = [new_code_cell(source, execution_count=n) for n, source in enumerate(sources, 1)]
    nbformat.write(new_notebook(cells=cells), path)
    return path


def read(path):
    notebook = nbformat.read(path, 4)
    return notebook, {cell.id: cell for cell in notebook.cells}


def place(name):
    return rf"lesson\.ipynb, cell {list(CELLS).index(name) + 1} \(.*\)\n.*\n *"


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    cells = [
        (new_markdown_cell if name in TEXT else new_code_cell)(source, id=name)
        for name, source in CELLS.items()
    ]
    cells[2].metadata = {"slideshow": {"slide_type": "slide"}, "execution": {"shell": "today"}}
    metadata = {"title": "Mine", "kernelspec": {"name": "elsewhere", "display_name": "Elsewhere"}}
    metadata["fourfold"] = {"check": ["numbers", "controls"]}
    for name, tag in {"left_out": "skip-execution", "may_raise": "raises-exception"}.items():
        cells[list(CELLS).index(name)].metadata.tags = [tag]
    nbformat.write(new_notebook(cells=cells, metadata=metadata), folder / "lesson.ipynb")
    nbformat.write(new_notebook(cells=[new_markdown_cell("# Two words")]), folder / "next.ipynb")
    refreshed = fourfold("refresh", folder / "lesson.ipynb")
    assert refreshed.status == 0, refreshed.text
    return folder


@pytest.fixture
def lesson(original, tmp_path):
    return shutil.copytree(original, tmp_path / "copy") / "lesson.ipynb"


@pytest.fixture
def another_machine(tmp_path, monkeypatch):
    """It has another font, a personal IPython profile, and another Python as "python3"."""
    (tmp_path / "matplotlibrc").write_text(
        "font.family: serif\ntext.antialiased: False", encoding="utf-8"
    )
    monkeypatch.setenv("MATPLOTLIBRC", str(tmp_path))
    monkeypatch.setenv("MPLBACKEND", "agg")
    (profile := tmp_path / "profile_default").mkdir()
    setting = "c.InteractiveShell.ast_node_interactivity = 'none'"
    (profile / "ipython_config.py").write_text(setting, encoding="utf-8")
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    kernel = tmp_path / "kernels" / "python3"
    kernel.mkdir(parents=True)
    spec = {"argv": [sys.executable, "-c", "exit(1)"], "display_name": "x", "language": "python"}
    (kernel / "kernel.json").write_text(json.dumps(spec), encoding="utf-8")
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path))


@pytest.fixture(scope="module")
def report(original, tmp_path_factory):
    path = shutil.copytree(original, tmp_path_factory.mktemp("faults") / "copy") / "lesson.ipynb"
    notebook, cells = read(path)
    for name, (old, new, _) in FAULTS.items():
        assert old in cells[name].source
        cells[name].source = cells[name].source.replace(old, new)
    cells["swapped_picture"].outputs[0].data["image/png"] = (
        cells["axes"].outputs[0].data["image/png"]
    )
    cells["address"].execution_count = 1
    nbformat.write(notebook, path)
    page, junit = path.parent / "out" / "page.html", path.parent / "out" / "junit.xml"
    outcome = fourfold("test", path, "--html", page, "--junit", junit)
    outcome.page = BeautifulSoup(page.read_bytes(), "html.parser")
    outcome.junit = ElementTree.parse(junit)
    return outcome


@pytest.mark.parametrize("name", FAULTS)
def test_a_planted_fault_is_caught_in_its_cell(report, name):
    assert report.status == 1
    assert re.search(place(name) + "(With )?" + FAULTS[name][2], report.text), report.text


def test_text_that_a_changed_result_leaves_behind_is_caught(report):
    assert re.search(place("result") + r"0\.60, in .*\n  60%, in ", report.text)


def test_a_stored_picture_that_is_not_the_codes_is_caught(report):
    assert "The stored picture is not the one that its code draws" in report.text


def test_a_notebook_run_out_of_order_is_caught(report):
    assert "It was run out of order: it is numbered [1], below a cell numbered [5]" in report.text


def test_only_the_faults_fail_and_the_report_says_how_to_accept_them(report):
    assert " 19 failed" in report.text  # 14 cells, and the five checks on the whole notebook
    assert report.text.count("NBVAL_IGNORE_OUTPUT") == 1
    assert re.search(r"accept it with: fourfold refresh .*lesson\.ipynb", report.text)


def test_the_page_shows_the_stored_picture_beside_the_new_one(report, original):
    [section] = (each for each in report.page("section") if "plt.plot([0, 0.2" in each.h2.text)
    stored, new = (unquote(image["src"]) for image in section("img"))
    picture = read(original / "lesson.ipynb")[1]["curve"].outputs[0].data["image/png"]
    assert stored == f"data:image/png;base64,{picture}" != new
    assert section.select_one("span.new").text.endswith("0 0.7 1")
    assert "<b>" in report.page.text
    assert not report.page("b")


def test_the_junit_file_has_every_failure(report):
    assert len(report.junit.findall(".//testcase/failure")) == 19


def test_run_only_compares_nothing_and_stores_nothing(tmp_path):
    path = write(tmp_path / "a.ipynb", "print('not stored')", "1 / 0")
    assert " 1 failed, 1 passed in" in fourfold("test", "--run-only", path).text
    (tmp_path / "pyproject.toml").write_text("[tool.fourfold]\nrun-only = true", encoding="utf-8")
    assert fourfold("refresh", path).text.startswith("Skipped")


@pytest.mark.slow
def test_another_python_needs_only_ipykernel(tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / ".env"], check=True)
    python = tmp_path / ".env" / ("Scripts" if os.name == "nt" else "bin") / "python"
    path = write(
        tmp_path / "a.ipynb",
        "import importlib.util; assert not importlib.util.find_spec('fourfold')",
        '!python -c "import ipykernel, sys; print(sys.prefix)"',
        "import matplotlib.pyplot as plt\nplt.plot([0, 1]); plt.show()",
    )
    assert "cannot import ipykernel" in fourfold("test", path, "--python", python).text
    # Lend it the libraries. A folder named in a .pth file has its own .pth files left unread.
    [packages] = (tmp_path / ".env").rglob("site-packages")
    (packages / "lent.pth").write_text(sysconfig.get_path("purelib"), encoding="utf-8")
    assert fourfold("refresh", path, "--python", python).status == 0
    cells = read_notebook(path).cells
    assert cells[1].outputs[0].text.strip().endswith(".env")
    assert cells[2].outputs[0].metadata.fourfold.figure
    assert fourfold("test", path, "--python", python).status == 0


def test_an_unchanged_notebook_passes_on_another_machine(lesson, another_machine):
    outcome = fourfold("test", lesson)
    assert outcome.status == 0, outcome.text
    assert not (lesson.parent / "touched").exists()


def test_refreshing_changes_no_byte(lesson):
    before = lesson.read_bytes()
    assert fourfold("refresh", lesson).text.endswith("unchanged\n")
    assert lesson.read_bytes() == before


def test_refreshing_on_another_machine_changes_no_byte_unless_asked(lesson, another_machine):
    before = lesson.read_bytes()
    assert fourfold("refresh", lesson).status == 0
    assert lesson.read_bytes() == before
    picture = read(lesson)[1]["curve"].outputs[0].data["image/png"]
    assert fourfold("refresh", "--redraw", lesson).status == 0
    assert read(lesson)[1]["curve"].outputs[0].data["image/png"] != picture


def test_what_refreshing_stores(lesson):
    notebook, cells = read(lesson)
    assert list(cells) == list(CELLS)
    assert cells["formula"].metadata == {"slideshow": {"slide_type": "slide"}}
    assert set(notebook.metadata) == {"title", "kernelspec", "language_info", "fourfold"}
    assert notebook.metadata.kernelspec.name == "elsewhere"
    assert [output.text for output in cells["cleared_output"].outputs] == ["done\n"]
    assert cells["updated"].outputs[0].data["text/plain"] == "'late'"
    assert [output.get("text") for output in cells["interleaved"].outputs] == [
        "above\n",
        None,
        "below\n",
    ]
    if os.name == "posix":
        assert cells["child"].outputs[0].text == "one\nand\ntwo\nand\n"
    assert cells["semicolon"].outputs == []
    assert cells["exercise"].outputs[0].metadata == {}
    assert cells["curve"].outputs[0].metadata["image/png"]["alt"] == "Curve"
    assert set(cells["explorer"].outputs[0].data) == {"image/png", "text/plain"}
    assert WIDGET_VIEW not in lesson.read_text(encoding="utf-8")


def test_a_teachers_edit_goes_from_failing_to_green(lesson):
    notebook, cells = read(lesson)
    notebook.cells = [cells[name] for name in ("imports", "curve", "axes", "matrix")]
    for name in ("curve", "axes"):  # as JupyterLab saves a figure
        del cells[name].outputs[0].metadata["fourfold"]
    cells["matrix"].outputs[0].metadata.fourfold.version = 1
    cells["curve"].source = cells["curve"].source.replace("0.8", "0.7")
    cells["matrix"].source = f"with plt.rc_context({SERIF}): {cells['matrix'].source} plt.show()"
    nbformat.write(notebook, lesson)

    outcome = fourfold("test", lesson)
    assert " 2 failed" in outcome.text
    assert re.search(r"cell 4 .*\n.*Refresh once", outcome.text)
    assert re.search(r"cell 2 .*\n.*saved without a record", outcome.text)

    assert fourfold("refresh", lesson).text.endswith("refreshed\n")
    outcome = fourfold("test", lesson)
    assert outcome.status == 0
    assert "Refresh once" not in outcome.text


def test_an_edited_cells_new_look_is_stored_although_it_is_no_change_of_content(lesson):
    notebook, cells = read(lesson)
    notebook.cells = [cells["imports"], cells["curve"]]
    cells["curve"].source = f"plt.rcParams.update({SERIF})\n{cells['curve'].source}"
    nbformat.write(notebook, lesson)
    assert fourfold("refresh", lesson).status == 0
    assert read(lesson)[1]["curve"].outputs[0].data != cells["curve"].outputs[0].data


def test_a_cleared_notebook_fails_whatever_its_name_and_surroundings(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "pytest.ini").write_text("[pytest]\naddopts = --collect-only", encoding="utf-8")
    (tmp_path / "conftest.py").write_text("raise SystemError", encoding="utf-8")
    nbformat.write(new_notebook(cells=[new_code_cell("1 + 1")]), tmp_path / "혼동 [copy].ipynb")
    outcome = fourfold("test", ".")
    assert outcome.status == 1
    assert "stored cleared" in outcome.text
    assert 'fourfold refresh "혼동 [copy].ipynb"' in outcome.text


def test_text_and_controls_are_left_alone_unless_asked_for(tmp_path):
    source = """\
import ipywidgets
box = ipywidgets.Checkbox()
box.observe(lambda _: open("results.csv", "w"), "value")"""
    cells = [new_markdown_cell("In 1936, 0.75."), new_code_cell(source, execution_count=1)]
    nbformat.write(new_notebook(cells=cells), tmp_path / "mine.ipynb")
    assert fourfold("test", tmp_path).status == 0
    assert not (tmp_path / "results.csv").exists()
    assert "1936" in fourfold("test", tmp_path, "--check", "controls", "numbers").text
    assert (tmp_path / "results.csv").exists()


@pytest.mark.parametrize("command", ["test", "refresh"])
def test_a_notebook_in_another_language_is_listed_as_skipped(tmp_path, command):
    write(tmp_path / "python.ipynb")
    metadata = {"language_info": {"name": "R"}}
    nbformat.write(
        new_notebook(cells=[new_code_cell("x <- 1")], metadata=metadata), tmp_path / "r.ipynb"
    )
    outcome = fourfold(command, tmp_path)
    assert outcome.status == 0
    assert re.search(r"Skipped: .*r\.ipynb is written in R", outcome.text)
    assert fourfold("test", tmp_path / "r.ipynb").status == 1


def test_a_read_only_notebook_is_not_replaced(tmp_path):
    path = write(tmp_path / "kept.ipynb", "print('new')")
    path.chmod(0o444)
    before = path.read_bytes()
    outcome = fourfold("refresh", path)
    assert outcome.status == 1
    assert "read-only" in outcome.text
    assert path.read_bytes() == before


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="it sends a signal")
@pytest.mark.parametrize("command", ["test", "refresh"])
def test_ctrl_c_stops_the_kernel_and_prints_no_traceback(tmp_path, command):
    cell = "import os, time; print(os.getpid(), file=open('pid', 'w'), flush=True); time.sleep(600)"
    path, pid = write(tmp_path / "long.ipynb", cell), tmp_path / "pid"
    before = path.read_bytes()
    with subprocess.Popen(
        [sys.executable, "-m", "fourfold", command, path],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # as in a terminal
    ) as process:
        while process.poll() is None and not (pid.exists() and pid.read_text()):
            time.sleep(0.1)
        process.send_signal(signal.SIGINT)
        printed = process.communicate(timeout=60)[0]
    assert process.returncode == 130, printed
    assert not re.search(r"Traceback|\.py:\d|Task", printed), printed
    assert path.read_bytes() == before
    assert not psutil.pid_exists(int(pid.read_text()))


def test_a_hung_cell_times_out(tmp_path):
    path = write(tmp_path / "hung.ipynb", "import time; time.sleep(600)", "pass")
    outcome = fourfold("test", "--timeout", 1, path)
    assert outcome.status == 1
    assert re.search(r"hung\.ipynb, cell 1 .*\nIt timed out", outcome.text)
    assert "Captured log" not in outcome.text


@pytest.mark.parametrize(
    ("source", "message"),
    [("1 / 0", "ZeroDivisionError"), ("import os; os._exit(1)", "The kernel died")],
)
def test_refreshing_writes_nothing_if_a_cell_fails(tmp_path, source, message):
    path = write(tmp_path / "broken.ipynb", "print('new')", source)
    before = path.read_bytes()
    outcome = fourfold("refresh", path)
    assert outcome.status == 1
    assert "cell 2" in outcome.text
    assert message in outcome.text
    assert path.read_bytes() == before
    assert list(tmp_path.iterdir()) == [path]


def test_refreshing_keeps_an_edit_saved_meanwhile(tmp_path):
    path = write(
        tmp_path / "busy.ipynb", "print(file=open('busy.ipynb', 'a'), end=' ', flush=True)"
    )
    before = path.read_bytes()
    assert "was edited while it ran" in fourfold("refresh", path).text
    assert path.read_bytes() == before + b" "


@pytest.mark.parametrize("command", ["test", "refresh"])
@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("missing.ipynb", None, "does not exist"),
        (".", None, "There are no notebooks in"),
        ("notes.txt", b"", "is not a notebook"),
        ("empty.ipynb", b"", "empty.ipynb is damaged"),
        ("cut.ipynb", b'{"cells": [', "cut.ipynb is damaged"),
        ("list.ipynb", b"[]", "list.ipynb is damaged"),
        ("binary.ipynb", b"\x89PNG\xff", "binary.ipynb is damaged"),
        ("hollow.ipynb", b'{"nbformat": 4, "nbformat_minor": 5}', "hollow.ipynb is damaged"),
        ("merge.ipynb", b"{\n<<<<<<< HEAD\n", "unresolved merge conflict"),
    ],
)
def test_bad_paths_and_files_fail_clearly(tmp_path, monkeypatch, command, name, content, message):
    monkeypatch.delattr(running, "new_kernel")
    (tmp_path / ".ipynb_checkpoints").mkdir()
    write(tmp_path / ".ipynb_checkpoints" / "old.ipynb", "pass")
    if content is not None:
        (tmp_path / name).write_bytes(content)
    outcome = fourfold(command, tmp_path / name)
    assert outcome.status == 1
    assert message in outcome.text
    assert "Traceback" not in outcome.text


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_notebook_is_read_as_other_editors_save_it(tmp_path, encoding):
    cell = {"cell_type": "markdown", "metadata": {}, "source": ["정밀도"], "id": "too-early"}
    metadata = {"kernelspec": {"name": "python3"}}
    notebook = {"nbformat": 4, "nbformat_minor": 0, "metadata": metadata, "cells": [cell]}
    text = json.dumps(notebook, indent=2, ensure_ascii=False)
    (tmp_path / "other.ipynb").write_text(text, encoding=encoding, newline="\r\n")
    assert read_notebook(tmp_path / "other.ipynb").cells[0].source == "정밀도"
