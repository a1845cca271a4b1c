"""Test the notebooks outside the locked versions: python -m tools.other_environments [NAME…]

conda    the environment that environment.yml builds
newest   the newest Python on conda-forge, with the newest libraries on PyPI
oldest   the oldest Python and libraries that pyproject.toml allows

Each is built in a temporary folder by micromamba, mamba or conda, and removed afterwards.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[1]
SHOW_VERSIONS = """\
import platform
from importlib.metadata import version
names = "numpy", "pandas", "scipy", "matplotlib", "scikit-learn", "ipython", "ipywidgets"
print("Python", platform.python_version(), *(f"| {name} {version(name)}" for name in names))"""


def run(*command: str | Path) -> None:
    subprocess.run(command, cwd=PROJECT, check=True)


def python_in(prefix: Path) -> Path:
    return prefix / ("python.exe" if os.name == "nt" else "bin/python")


def build(name: str, conda: str, prefix: Path) -> None:
    options: list[str | Path] = ["--yes", "--quiet", "--prefix", prefix]
    if name == "conda":
        run(conda, "env", "create", *options, "--file", "environment.yml")
        return
    python = "python"
    if name == "oldest":
        project = tomllib.loads((PROJECT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
        python += project["requires-python"].replace(">=", "=")
    run(conda, "create", *options, "--override-channels", "--channel", "conda-forge", python, "pip")
    run(python_in(prefix), "-m", "pip", "install", "--quiet", "uv")
    resolution = "lowest-direct" if name == "oldest" else "highest"
    install = ["-m", "uv", "pip", "install", "--quiet", "--python", str(python_in(prefix))]
    run(python_in(prefix), *install, "--resolution", resolution, "--editable", ".")


def passes(name: str, conda: str) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        prefix = Path(folder, name)
        try:
            build(name, conda, prefix)
            run(python_in(prefix), "-c", SHOW_VERSIONS)
            run(conda, "run", "--prefix", prefix, "fourfold", "test", "notebooks")
        except subprocess.CalledProcessError:
            return False
    return True


def main() -> int:
    known = ["conda", "newest", "oldest"]
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("names", metavar="NAME", nargs="*", help="default: all three")
    names = parser.parse_args().names or known
    if not set(names) <= set(known):
        parser.error(f"choose from {', '.join(known)}")
    conda = next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))), None)
    if conda is None:
        sys.exit("This needs micromamba, mamba or conda on PATH.")
    results = {name: passes(name, conda) for name in names}
    for name, passed in results.items():
        print(f"{name}: {'passed' if passed else 'FAILED'}")
    return 0 if all(results.values()) else 1


if __name__ == "__main__":
    sys.exit(main())
