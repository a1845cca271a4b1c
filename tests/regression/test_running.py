"""Running cells: what counts as a failure, and why each workaround is there."""

import asyncio
import os
import subprocess
import sys
import tempfile
from queue import Empty

import nbformat
import pytest
from jupyter_client.channels import AsyncZMQSocketChannel
from nbformat.v4 import new_code_cell, new_notebook

from fourfold.cli import main
from fourfold.regression import running
from fourfold.regression.pictures import picture_difference
from tests.plain_kernel import run_plainly

# These fail, and yet leave no error among the cell's outputs.
SWALLOWED = {
    "!exit 3\n!exit 0": "CalledProcessError",
    "lines = !exit 3": "CalledProcessError",
    "import threading as t\n(one := t.Thread(target=[].pop)).start()\none.join()": "IndexError",
    "%no_such_magic\nassert False": "UsageError",
    "%%capture\n%no_such_magic\nassert False": "UsageError",
    "get_ipython().set_custom_exc((EOFError,), lambda *_, **__: None)\nraise EOFError": "EOFError",
    "import ipywidgets\n@ipywidgets.interact(s='text')\ndef f(s): int(s)": "ValueError",
    "from ipywidgets import Output\nwith Output(): 1 / 0": "ZeroDivisionError",
    "import ipywidgets\nout = ipywidgets.Output()\nwith out: {}[0]\nout.outputs = ()": "KeyError",
}
LIBRARIES = "import sys; print({'PIL', 'numpy', 'matplotlib', 'ipywidgets'} & set(sys.modules))"


@pytest.fixture(scope="module")
def kernel(tmp_path_factory):
    with running.new_kernel(tmp_path_factory.mktemp("folder"), timeout=120) as kernel:
        kernel.imported_at_first = shown(kernel, LIBRARIES)[0].text
        yield kernel


def shown(kernel, source):
    return running.outputs_of(kernel.run(new_code_cell(source)))


def pytest_on(folder, *options):
    command = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", *options]
    result = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    return result.stdout + result.stderr


def test_the_probe_supplies_no_import_that_a_notebook_lacks(kernel):
    assert kernel.imported_at_first == "set()\n"


@pytest.mark.parametrize("source", SWALLOWED)
def test_an_error_that_no_output_shows_fails_its_cell(kernel, source):
    with pytest.raises(running.CellFailed, match=f"It raised {SWALLOWED[source]}"):
        shown(kernel, source)
    shown(kernel, f"# NBVAL_RAISES_EXCEPTION\n{source}")


@pytest.mark.slow
def test_nbclient_alone_would_show_none_of_those_errors():
    notebook = new_notebook(cells=[new_code_cell(source) for source in SWALLOWED])
    run_plainly(notebook, allow_errors=True)
    assert "error" not in {output.output_type for cell in notebook.cells for output in cell.outputs}


def test_a_failed_command_is_reported_with_what_it_printed(kernel):
    with pytest.raises(running.CellFailed, match=r"exit status 3\..*\|\| true.*\nno data"):
        shown(kernel, "!echo no data&& exit 3")


def test_what_succeeds_or_exits_quietly_is_no_error(kernel):
    assert shown(kernel, "lines = !echo hi\nprint(lines)")[0].text == "['hi']\n"
    source = "import sys, threading as t\n(one := t.Thread(target=sys.exit)).start()\none.join()"
    assert shown(kernel, source) == []


def test_a_command_still_sees_the_variables_of_its_function(kernel):
    assert shown(kernel, "def f(word):\n    !echo {word}\nf('hi')")[0].text.strip() == "hi"


@pytest.mark.skipif(os.name != "posix", reason="Jupyter shows no child's output on Windows")
def test_a_childs_output_keeps_its_place_among_pythons(kernel):
    [output] = shown(kernel, "import os\nfor _ in range(500): os.write(1, b'a'); print('b');")
    assert output.text == "ab\n" * 500


@pytest.mark.skipif(os.name != "posix", reason="Jupyter shows no child's output on Windows")
def test_a_child_may_print_more_than_a_pipe_holds(kernel):
    [output] = shown(
        kernel, "import os; os.system('yes 정밀도 2>&- | head -n 50000 > /dev/stderr');"
    )
    assert output.text == "정밀도\n" * 50000


@pytest.mark.skipif(os.name != "posix", reason="Jupyter shows no child's output on Windows")
def test_code_that_prints_in_the_middle_of_a_print_does_not_hang(kernel):
    source = """\
import os, sys
sys.setprofile(lambda frame, event, called: called is os.read and print(end="a"))
print(end="b"); sys.setprofile(None)"""
    assert "ab" in shown(kernel, source)[0].text


@pytest.mark.slow
def test_the_plugin_follows_nbvals_option_for_sanitizing(tmp_path):
    cell = new_code_cell("import time; print('took', time.time_ns())")
    nbformat.write(new_notebook(cells=[cell]), tmp_path / "timed.ipynb")
    (tmp_path / "rules.cfg").write_text("regex: took .*\nreplace: took", encoding="utf-8")
    assert main(["refresh", str(tmp_path)]) == 0
    options = ["-p", "fourfold.regression.plugin", "--nbval-sanitize-with", "rules.cfg"]
    assert " 4 passed in" in pytest_on(tmp_path, *options)


def test_a_cell_marked_as_raising_must_raise(kernel):
    with pytest.raises(running.CellFailed, match="it raised none"):
        shown(kernel, "# NBVAL_RAISES_EXCEPTION\nint('1')")


def test_a_figure_that_cannot_be_described_is_compared_by_its_pixels(kernel):
    source = """\
import matplotlib.pyplot as plt
plt.figure(figsize=(1, 1))
plt.plot([0, HEIGHT, 1], agg_filter=lambda pixels, dpi: (pixels, 0, 0));"""
    first, same, other = (shown(kernel, source.replace("HEIGHT", n))[0] for n in "001")
    assert picture_difference(first, same) is None
    assert "fourfold cannot describe this figure (" in picture_difference(first, other)


def test_a_reply_that_goes_unnoticed_is_asked_for_again(tmp_path, monkeypatch):
    receive, waits = AsyncZMQSocketChannel.get_msg, []

    async def miss_once(channel, timeout=None):
        if waits == ["next"]:
            waits.append(timeout)
            raise Empty
        return await receive(channel, timeout)

    monkeypatch.setattr(AsyncZMQSocketChannel, "get_msg", miss_once)
    with running.new_kernel(tmp_path, timeout=120) as kernel:
        waits.append("next")
        assert shown(kernel, "print(7)")[0].text == "7\n"
    assert waits == ["next", 1]


@pytest.mark.slow
def test_outputs_that_never_arrive_fail_their_cell_and_are_not_taken_for_none(tmp_path):
    with running.new_kernel(tmp_path, timeout=120) as kernel:
        kernel.iopub_timeout = 1
        kernel.kc.iopub_channel.get_msg = lambda timeout: asyncio.sleep(600)
        with pytest.raises(running.CellFailed, match="timed out"):
            shown(kernel, "print(7)")


@pytest.mark.skipif(os.name != "posix", reason="Windows has no socket files")
def test_a_kernel_takes_no_port_that_another_could_want(kernel):
    assert kernel.kc.transport == "ipc"


@pytest.mark.slow
def test_a_folder_too_long_for_a_socket_file_does_no_harm(tmp_path, monkeypatch):
    (folder := tmp_path / ("x" * 120)).mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    with running.new_kernel(tmp_path, timeout=120) as kernel:
        assert shown(kernel, "print(7)")[0].text == "7\n"


@pytest.mark.slow
def test_stock_nbval_fails_sound_cells_so_they_are_run_another_way(tmp_path):
    sources = [
        "1 + 1;",
        "from IPython.display import clear_output\nprint(1, flush=True)\nclear_output()",
        "import ipywidgets\n_ = ipywidgets.interact(lambda k=1: print(k))",
    ]
    path = tmp_path / "sound.ipynb"
    nbformat.write(new_notebook(cells=list(map(new_code_cell, sources))), path)
    assert main(["refresh", str(path)]) == 0
    assert " 3 failed" in pytest_on(tmp_path)
    # With our collector in the place of nbval's, and not beside it: three cells, three checks.
    assert " 6 passed in" in pytest_on(tmp_path, "-p", "fourfold.regression.plugin")


@pytest.mark.slow
def test_pytest_cannot_be_given_every_file_name_so_notebooks_are_handed_to_it(tmp_path):
    nbformat.write(new_notebook(), tmp_path / "lesson [copy].ipynb")
    assert "cannot contain [] parametrization" in pytest_on(tmp_path, "lesson [copy].ipynb")
