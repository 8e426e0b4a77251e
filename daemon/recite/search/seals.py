"""Checksums of the keyword and vector indices, which would give wrong results if garbled.

Rows need none: a text must match its key, and a vector must have a length of 1.
"""

import zlib
from contextlib import suppress
from pathlib import Path

from pydantic import TypeAdapter

from recite.core.files import write_private
from recite.search.dataset import place

_Seals = TypeAdapter(dict[str, int])


def seal(folder: Path) -> None:
    write_private(_file(folder), _Seals.dump_json(_checksums(folder)).decode())


def is_any_broken(folder: Path) -> bool:
    """A crash can leave a file without its seal, which proves nothing against it."""
    seals = {}
    with suppress(OSError, ValueError):
        seals = _Seals.validate_json(_file(folder).read_bytes())
    return any(seals.get(name, found) != found for name, found in _checksums(folder).items())


def _checksums(folder: Path) -> dict[str, int]:
    files = (each for each in place(folder).glob("_indices/*/*") if each.is_file())
    return {f"{each.parent.name}/{each.name}": zlib.crc32(each.read_bytes()) for each in files}


def _file(folder: Path) -> Path:
    return folder / "seals.json"
