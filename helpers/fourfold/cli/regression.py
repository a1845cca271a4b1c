"""`fourfold test` and `fourfold refresh`. Their imports wait, so other commands start quickly."""

import argparse
import sys
from pathlib import Path
from typing import Any

SETTINGS = ("check", "timeout", "run-only", "exclude", "sanitize", "python", "html", "junit")


def test(arguments: argparse.Namespace) -> int:
    from fourfold.regression.files import find_notebooks
    from fourfold.regression.session import run_tests

    return run_tests(find_notebooks(arguments.paths, _flags(arguments)), _flags(arguments))


def refresh(arguments: argparse.Namespace) -> int:
    from fourfold.regression.files import find_notebooks
    from fourfold.regression.refresh import refresh
    from fourfold.regression.running import LeftOut

    status = 0
    for path in find_notebooks(arguments.paths, _flags(arguments)):
        try:
            changed = refresh(path, redraw=arguments.redraw, **_flags(arguments))
        except LeftOut as error:
            print(f"Skipped: {error}", flush=True)
        except (ValueError, OSError) as error:
            print(f"fourfold: {error}", file=sys.stderr, flush=True)
            status = 1
        else:
            print(f"{path}: {'refreshed' if changed else 'unchanged'}", flush=True)
    return status


def _flags(arguments: argparse.Namespace) -> dict[str, Any]:
    return {name: getattr(arguments, name.replace("-", "_"), None) for name in SETTINGS}


def add_commands(commands: Any) -> None:
    shared = argparse.ArgumentParser(add_help=False)
    option = shared.add_argument
    option("paths", metavar="PATH", type=Path, nargs="+", help="a notebook, or a folder of them")
    option("--exclude", metavar="GLOB", action="append", help="leave out these files or folders")
    option("--python", metavar="EXE", help="run the notebooks with this Python's ipykernel")
    option("--sanitize", metavar="FILE", help="text to mask before comparing, in nbval's format")
    option("--timeout", metavar="SECONDS", type=int, help="for each cell (default: 120)")

    usage = "%(prog)s PATH [PATH ...] [options]"  # --check would take a later PATH for its own
    about = "check that notebooks still give what they show and say"
    command = commands.add_parser("test", parents=[shared], usage=usage, help=about)
    option = command.add_argument
    option(
        "--check",
        nargs="+",
        action="extend",
        choices=["numbers", "controls"],
        help="also hold the text's numbers to the outputs, or move every slider and checkbox",
    )
    option("--run-only", action="store_true", default=None, help="compare no outputs")
    option("--html", metavar="PAGE", help="write a page that shows each failure, with pictures")
    option("--junit", metavar="FILE", help="write the results as JUnit XML")
    command.set_defaults(run=test)

    command = commands.add_parser(
        "refresh", parents=[shared], help="run notebooks and store their new outputs"
    )
    command.add_argument(
        "--redraw", action="store_true", help="store every output anew, even if it says the same"
    )
    command.set_defaults(run=refresh)
