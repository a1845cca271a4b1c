"""Edit a notebook as Markdown in your own editor, then refresh and test it.

    python -m tools.edit_lesson notebooks/02_accuracy.ipynb VIEW.md          writes the view
    python -m tools.edit_lesson notebooks/02_accuracy.ipynb VIEW.md --apply  reads it back

The view is for throwing away. Only the executed notebook is committed.
"""

import argparse
import sys
from pathlib import Path

import jupytext
from jupytext.combine import combine_inputs_with_outputs

from fourfold import cli
from fourfold.regression.files import read_notebook, write_notebook

FORMAT = {"extension": ".md", "format_name": "markdown"}


def write_view(path: Path, view: Path) -> None:
    notebook = read_notebook(path)
    notebook.metadata["jupytext"] = {"notebook_metadata_filter": "-all"}
    with view.open("x", encoding="utf-8") as file:  # an old view may hold edits
        file.write(jupytext.writes(notebook, FORMAT))


def apply_view(path: Path, view: Path) -> None:
    """Cells keep their ids, and the notebook its metadata."""
    stored = read_notebook(path)
    edited = jupytext.reads(view.read_text(encoding="utf-8-sig"), FORMAT)
    notebook = combine_inputs_with_outputs(edited, stored, FORMAT)
    notebook.metadata = stored.metadata
    write_notebook(path, notebook)


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("notebook", type=Path)
    parser.add_argument("view", type=Path)
    parser.add_argument("--apply", action="store_true", help="update the notebook from the view")
    arguments = parser.parse_args()
    try:
        (apply_view if arguments.apply else write_view)(arguments.notebook, arguments.view)
    except (ValueError, OSError) as error:
        sys.exit(str(error))
    if not arguments.apply:
        return 0
    path = str(arguments.notebook)
    return cli.main(["refresh", path]) or cli.main(["test", path])


if __name__ == "__main__":
    sys.exit(main())
