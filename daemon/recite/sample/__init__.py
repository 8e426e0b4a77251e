"""A small folder of cell-biology notes to try Recite on."""

import shutil
from pathlib import Path


def install_sample(destination: Path) -> Path:
    """Copy the sample where the student can edit it. A copy that is already there is kept."""
    if not destination.exists():
        shutil.copytree(Path(__file__).parent / "notes", destination, copy_function=shutil.copyfile)
    return destination
