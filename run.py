"""Run a command in the course's own environment: python run.py fourfold start

This is `uv run`, for a machine that has only Python and pip. uv goes into .uv/ and the course's
libraries into .venv/, both in this folder, so the system's Python is left as it is.
"""

import shutil
import signal
import subprocess
import sys
from pathlib import Path

PROJECT = Path(__file__).resolve().parent
UV_FOLDER = PROJECT / ".uv"


def find_uv() -> str | None:
    return shutil.which("uv", path=UV_FOLDER / "bin")


def main() -> int:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    if not find_uv():
        pip = [sys.executable, "-m", "pip", "install", "--quiet", "--upgrade"]
        subprocess.run([*pip, "--target", str(UV_FOLDER), "uv"])
    uv = find_uv() or sys.exit("pip could not install uv. Its message above says why.")
    # Ctrl-C reaches the command too, and JupyterLab asks a question before it stops.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call([uv, "run", "--frozen", "--project", str(PROJECT), *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
