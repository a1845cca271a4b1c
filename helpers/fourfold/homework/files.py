"""Writing the homework folder's files, so that a crash or a rerun loses nothing."""

import json
import os
import tempfile
from pathlib import Path
from typing import Any


def replace_file(path: Path, content: bytes) -> None:
    """Write all of it or none. Only the owner can read the file, where the system allows that."""
    path.parent.mkdir(parents=True, exist_ok=True)
    descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=".")
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(content)
        Path(draft).replace(path)
    except PermissionError:
        raise ValueError(f"Cannot replace {path}. If it is open in Excel, close it.") from None
    finally:
        Path(draft).unlink(missing_ok=True)


def write_record(path: Path, version: int, fields: dict[str, Any]) -> None:
    text = json.dumps({"version": version, **fields}, ensure_ascii=False, indent=1)
    replace_file(path, f"{text}\n".encode())


def read_record(path: Path, newest: int) -> dict[str, Any]:
    try:
        record = json.loads(path.read_bytes())
        too_new = record["version"] > newest
    except (ValueError, KeyError, TypeError):
        raise damaged(path) from None
    if too_new:
        raise ValueError(f"{path} was written by a newer release of fourfold. Please upgrade it.")
    return record


def damaged(path: Path) -> ValueError:
    return ValueError(f"{path} is damaged. Restore it from a backup.")
