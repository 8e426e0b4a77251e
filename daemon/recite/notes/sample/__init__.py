"""A small folder of cell-biology notes to try Recite on."""

import shutil
from collections.abc import Sequence
from pathlib import Path


def install_sample(destination: Path) -> Path:
    """Copy the sample where the student can edit it. A copy that is already there is kept."""
    if not destination.exists():
        shutil.copytree(Path(__file__).parent / "notes", destination, copy_function=shutil.copyfile)
    return destination


def following(known: Sequence[Path], chosen: Sequence[Path], sample: Path) -> list[Path]:
    """The folders to follow after a choice. The student's own notes take the sample's place."""
    kept = (each for each in known if each != sample or each in chosen)
    return list(dict.fromkeys([*kept, *chosen]))
