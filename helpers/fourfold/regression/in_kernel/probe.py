"""The part that runs inside a notebook's kernel: it catches figures, errors and children's output.

It imports no library before the notebook has, or it would hide an import that is missing.
"""

from __future__ import annotations

import _thread
import asyncio
import base64
import codecs
import contextlib
import functools
import importlib
import io
import os
import select
import sys
import threading
import warnings
from importlib.machinery import PathFinder
from pathlib import Path
from typing import Any

from ipykernel import zmqshell
from IPython.core.getipython import get_ipython
from IPython.utils import process

shell: Any = get_ipython()
_saved: dict[int, dict[str, Any]] = {}


def install() -> None:
    system, processes = vars(zmqshell)["system"], vars(process)["getoutput"].__globals__
    capture, print_thread_error = processes["process_handler"], threading.excepthook
    format_plainly, print_usage_error = shell.display_formatter.format, shell.show_usage_error

    def format_with_record(shown: object, *args: Any, **kwargs: Any) -> tuple[Any, Any]:
        data, metadata = format_plainly(shown, *args, **kwargs)
        pictures = [form for kind, form in data.items() if kind.startswith("image/")]
        if pictures and (record := _record_of(shown, pictures[0])):
            metadata = {**metadata, "fourfold": record}
        return data, metadata

    def report_usage_error(error: Exception) -> None:
        """IPython only prints these, so a widget or %%capture would swallow them."""
        print_usage_error(error)
        _send("fourfold_error", ename="UsageError", evalue=str(error))

    def report_thread_error(raised: Any) -> None:
        print_thread_error(raised)
        if raised.exc_type is not SystemExit:
            _send("fourfold_error", ename=raised.exc_type.__name__, evalue=str(raised.exc_value))

    def capture_command(command: str, read: Any, *args: Any) -> Any:
        """What `lines = !command` runs. IPython throws its status away."""
        return capture(command, lambda it: (read(it), _check(command, it.returncode))[0], *args)

    shell.display_formatter.format = format_with_record
    shell.show_usage_error = report_usage_error
    threading.excepthook = report_thread_error
    vars(zmqshell)["system"] = lambda command: _check(command, system(command))
    processes["process_handler"] = capture_command
    if os.name == "posix":  # elsewhere, Jupyter does not show what child processes print
        for descriptor, stream in ((1, sys.stdout), (2, sys.stderr)):
            # Not yet: when this cell ends, IPython puts back the write() that it found.
            asyncio.get_running_loop().call_soon(_relay, descriptor, stream)
    sys.meta_path.insert(0, AfterFigures())


def _check(command: str, status: int) -> int:
    if status:
        message = f"`{command}` ended with exit status {status}. To allow that, add `|| true`."
        _send("fourfold_error", ename="CalledProcessError", evalue=message)
    return status


def _relay(descriptor: int, stream: Any) -> None:
    """Pass on what a child process prints, always before what Python prints next.

    ipykernel leaves this to a thread alone, so its output can come late, or in the next cell.
    """
    pipe, entrance = os.pipe()
    os.dup2(entrance, descriptor)
    os.set_blocking(pipe, False)
    decode = codecs.getincrementaldecoder("utf-8")("replace").decode
    write, flush, kernel = stream.write, stream.flush, os.getpid()
    lock = threading.RLock()  # a __del__ or a signal's handler may print while it is held

    def catch_up() -> Any:
        if os.getpid() == kernel:  # and not a fork of it
            with lock, contextlib.suppress(BlockingIOError):
                write(decode(os.read(pipe, 2**20)))

    def keep_pipe_clear() -> None:
        while select.select([pipe], [], []):
            catch_up()

    stream.write = lambda text: (catch_up(), write(text))[1]
    stream.flush = lambda: (catch_up(), flush())[1]
    _thread.start_new_thread(keep_pipe_clear, ())  # ipykernel would tie a Thread to one cell


def _send(kind: str, **content: Any) -> None:
    """Speak to the tester directly: the notebook may have sent its own printing elsewhere."""
    shell.kernel.send_response(shell.kernel.iopub_socket, kind, content)


def answer(module: str, function: str, arguments: list[Any]) -> None:
    called = getattr(importlib.import_module(f".{module}", __package__), function)
    _send("fourfold_answer", value=called(*arguments))


class AfterFigures:
    """An import hook that acts once the notebook has imported matplotlib's figures."""

    def find_spec(self, name: str, path: Any, *_: Any) -> Any:
        spec: Any = PathFinder.find_spec(name, path) if name == "matplotlib.figure" else None
        if spec:
            load = spec.loader.exec_module
            spec.loader.exec_module = lambda module: (load(module), _watch_figures(module))
        return spec


def keep_contours_whole(contour: Any) -> None:
    """Labelling cuts gaps in contours, as wide as the text. Keep the lines as they were."""
    label = contour.ContourSet.clabel

    @functools.wraps(label)
    def label_and_keep(contours: Any, *args: Any, **kwargs: Any) -> Any:
        vars(contours).setdefault("paths_before_labels", list(contours.get_paths()))
        return label(contours, *args, **kwargs)

    contour.ContourSet.clabel = label_and_keep


def _watch_figures(module: Any) -> Any:
    """A figure may be saved first, and shown afterwards as a picture, as an explorer does."""
    save = module.Figure.savefig

    @functools.wraps(save)
    def save_and_describe(figure: Any, fname: Any, **options: Any) -> None:
        save(figure, fname, **options)
        content = fname.getvalue() if isinstance(fname, io.BytesIO) else b""
        if isinstance(fname, (str, Path)) and Path(fname).is_file():
            content = Path(fname).read_bytes()
        if content.startswith((b"\x89PNG", b"\xff\xd8")):  # or JPEG
            _saved[hash(content)] = _describe(figure)

    module.Figure.savefig = save_and_describe
    keep_contours_whole(importlib.import_module("matplotlib.contour"))


def _record_of(shown: Any, picture: str | bytes) -> dict[str, Any] | None:
    figures = sys.modules.get("matplotlib.figure")
    if figures and isinstance(shown, figures.Figure):
        return _describe(shown)
    with contextlib.suppress(ValueError, TypeError):  # SVG is not base64
        return _saved.get(hash(base64.b64decode(picture) if isinstance(picture, str) else picture))
    return None


def _describe(figure: Any) -> dict[str, Any]:
    try:
        from .drawing import describe_figure

        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # the real drawing has given them already
            return {"figure": describe_figure(figure)}
    except Exception as error:  # a fault of ours is not the cell's
        return {"undescribed": f"{type(error).__name__}: {error}"[:200]}
