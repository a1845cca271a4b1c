"""The `fourfold` command."""

import argparse
import io
import sys
from collections.abc import Sequence, Sized
from importlib.metadata import version
from pathlib import Path

from fourfold.cli import homework, regression, report, site
from fourfold.cli.launching import LECTURES, open_jupyterlab, present
from fourfold.cli.workspace import Workspace, shipped


def start(arguments: argparse.Namespace) -> int:
    course = _copy("", arguments.folder)
    return 0 if arguments.no_launch else open_jupyterlab(course.folder, course.lesson_in_hand())


def teach(arguments: argparse.Namespace) -> int:
    course = _copy("teaching", arguments.folder)
    lecture = arguments.lecture or ("first" if arguments.present else None)
    return present(course.folder, lecture) if lecture else 0


def update(arguments: argparse.Namespace) -> None:
    line = None
    for line in Workspace(arguments.folder).update():
        print(line)
    if not line:
        print(f"{arguments.folder} is up to date.")


def _copy(subfolder: str, folder: Path) -> Workspace:
    course = Workspace(folder)
    if copied := course.copy_missing(shipped(subfolder)):
        print(f"Copied {_files(copied)} to {folder}. Anything already there was left as it was.")
    else:
        print(f"{folder} has every file already. Nothing was changed.")
    if waiting := list(course.outdated()):
        print(f'An update is waiting for {_files(waiting)}. Run: fourfold update "{folder}"')
    sys.stdout.flush()  # before JupyterLab's own lines
    return course


def _files(files: Sized) -> str:
    return "1 file" if len(files) == 1 else f"{len(files)} files"


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("fourfold", description="A course on evaluating classifiers.")
    parser.add_argument("--version", action="version", version=version("fourfold"))
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    folder = argparse.ArgumentParser(add_help=False)
    folder.add_argument(
        "folder",
        metavar="DIR",
        type=Path,
        nargs="?",
        default=Path("fourfold-course"),
        help="where your copy is kept (default: %(default)s)",
    )
    command = commands.add_parser(
        "start", parents=[folder], help="copy the lessons to a folder and open JupyterLab"
    )
    command.add_argument("--no-launch", action="store_true", help="only copy the lessons")
    command.set_defaults(run=start)

    command = commands.add_parser("update", parents=[folder], help="bring your copy up to date")
    command.set_defaults(run=update)

    command = commands.add_parser("teach", help="copy the class material to a folder")
    command.add_argument("folder", metavar="DIR", type=Path, help="where your copy is kept")
    command.add_argument("--present", action="store_true", help="then open the first lecture")
    command.add_argument("--lecture", choices=LECTURES, help="then open this lecture")
    command.set_defaults(run=teach)

    report.add_commands(commands)
    regression.add_commands(commands)
    homework.add_commands(commands)
    site.add_commands(commands)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):  # a console's encoding may lack a name's letters
        sys.stdout.reconfigure(errors="backslashreplace")
    arguments = build_parser().parse_args(argv)
    try:
        return arguments.run(arguments) or 0
    except (ValueError, OSError) as error:
        print(f"fourfold: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("fourfold: stopped.", file=sys.stderr)
        return 130
