"""Writing a small file safely."""

import os
import tempfile
from pathlib import Path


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
