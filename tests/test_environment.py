import re
import tomllib
from pathlib import Path

PROJECT = Path(__file__).parents[1]


def test_the_conda_environment_has_every_dependency():
    project = tomllib.loads((PROJECT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    text = (PROJECT / "environment.yml").read_text(encoding="utf-8")
    listed = re.findall(r"^  - (\S+)", text.replace("matplotlib-base", "matplotlib"), re.MULTILINE)
    assert {f"python{project['requires-python']}", *project["dependencies"]} - set(listed) == set()
