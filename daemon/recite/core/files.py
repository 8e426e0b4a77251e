"""Reading and writing a small file safely."""

import json
import os
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

T = TypeVar("T")


def read_record(path: Path, kind: Callable[..., T]) -> T | None:
    """Made from the fields of a JSON object. None if the file is missing, or is no such object."""
    try:
        return kind(**json.loads(path.read_bytes()))
    except (OSError, ValueError, TypeError):
        return None


def write_private(path: Path, text: str) -> None:
    """Replace a file in one step, so that no reader sees half of it and no other user any."""
    descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    try:
        with os.fdopen(descriptor, "w", encoding="utf-8", newline="") as file:
            file.write(text)
            file.flush()
            os.fsync(descriptor)  # or a power cut could leave the new name on an empty file
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)
