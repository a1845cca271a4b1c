"""`fourfold site`. Its imports wait, because its tools are an optional extra."""

import argparse
import re
from pathlib import Path
from typing import Any

from fourfold._base.locations import course_folder


def site(arguments: argparse.Namespace) -> None:
    try:
        from fourfold.site.building import build_site
    except ModuleNotFoundError as error:
        raise ValueError(
            f"Building the site needs {error.name}, from the `site` extra. In the course's folder, "
            'use `python run.py --extra site fourfold site …`, or `pip install ".[site]"`.'
        ) from None
    out, folder = arguments.out.expanduser(), arguments.notebooks.expanduser()
    pages = build_site(out, folder, arguments.url)
    for path in sorted({*folder.glob("*.ipynb")} - {page.source for page in pages}):
        print(f"{path.name} was left out: it is not a lesson, and no lesson links to it.")
    print(f'The site is in {out}. To see it: python -m http.server -b 127.0.0.1 -d "{out}"')


def address(text: str) -> str:
    if not re.fullmatch(r"https?://[\w.:-]+[\w./~%-]*", text):
        raise argparse.ArgumentTypeError("must be a folder's address, as in https://example.org/ml")
    return text


def add_commands(commands: Any) -> None:
    command = commands.add_parser("site", help="build the course as a website")
    command.add_argument("out", metavar="OUT", type=Path, help="a new folder, or an earlier build")
    command.add_argument(
        "--notebooks",
        metavar="DIR",
        type=Path,
        default=course_folder("notebooks"),
        help="your own copy of the lessons",
    )
    command.add_argument(
        "--url", type=address, help="where the site will be published; adds notebooks for Colab"
    )
    command.set_defaults(run=site)
