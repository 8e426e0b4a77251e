"""Reading a bundle, which anyone may have made. All of it is checked before any is unpacked."""

import codecs
import hashlib
import math
import shutil
import stat
import zlib
from array import array
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import TypeVar
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from pydantic import BaseModel, ValidationError

from recite.core.errors import RequestError
from recite.core.vector import Vector
from recite.notes.figures import MEDIA_TYPES
from recite.notes.readers import module_for
from recite.notes.skipping import is_clutter
from recite.sharing.courses import Progress
from recite.sharing.courses import manifest as layout
from recite.sharing.courses.manifest import (
    MB,
    BundledQuestion,
    Manifest,
    ManifestVersion,
    size_fault,
)
from recite.sharing.courses.names import first_clash, is_portable

M = TypeVar("M", bound=BaseModel)

_ENCRYPTED = 0x1
_LENGTH_TOLERANCE = 0.01
_UNREADABLE = (BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OSError)


class _UnsoundError(Exception):
    pass


@dataclass(frozen=True)
class Bundle:
    """An open bundle that has passed every check."""

    archive: ZipFile
    manifest: Manifest
    questions: Sequence[BundledQuestion]
    vectors: Mapping[str, Vector]
    """Empty if they are not sound, since they can be made again."""

    def unpack(self, root: Path, report: Progress) -> None:
        names = [each for each in self.manifest.files if each.startswith(layout.NOTES)]
        for done, name in enumerate(names):
            report("Unpacking notes", done, len(names))
            file = root / name.removeprefix(layout.NOTES)
            file.parent.mkdir(parents=True, exist_ok=True)
            with self.archive.open(name) as packed, file.open("xb") as unpacked:
                shutil.copyfileobj(packed, unpacked)


@contextmanager
def open_bundle(file: Path, report: Progress) -> Iterator[Bundle]:
    if not file.is_file():
        raise RequestError(f"There is no file at {file}.", "Give one that `recite export` wrote.")
    with _explained(file):
        archive = ZipFile(file)
    with archive:
        with _explained(file):
            bundle = _checked(archive, file.stat().st_size, report)
        yield bundle


def is_bundle(file: Path) -> bool:
    try:
        with _explained(file), ZipFile(file) as archive:
            return bool(_parsed(archive, layout.MANIFEST, ManifestVersion))
    except RequestError:
        return False


@contextmanager
def _explained(file: Path) -> Iterator[None]:
    try:
        yield
    except _UnsoundError as error:
        remedy = "Nothing was imported. Ask its sender to export it again."
        raise RequestError(f"{file.name} was refused. {error}", remedy) from error
    except PermissionError as error:
        raise RequestError(f"{file} may not be read.", "Check its permissions.") from error
    except _UNREADABLE as error:
        raise RequestError(
            f"{file.name} is not a course bundle, or is damaged or cut short.",
            "Nothing was imported. Download or copy it again.",
        ) from error


def _checked(archive: ZipFile, packed_size: int, report: Progress) -> Bundle:
    # First, since a later version may have other rules.
    if (version := _parsed(archive, layout.MANIFEST, ManifestVersion).version) > layout.VERSION:
        raise RequestError(
            f"The course was exported by a newer Recite (format version {version}; this one knows "
            f"up to {layout.VERSION}).",
            "Upgrade Recite. Nothing was imported.",
        )
    for entry in archive.infolist():
        _check_entry(entry)
    entries = [each for each in archive.infolist() if not each.is_dir()]
    if clash := first_clash(each.filename for each in entries):
        raise _UnsoundError(f"It has {clash} twice, or under names that differ only in case.")
    sizes = {each.filename: each.file_size for each in entries if each.filename != layout.MANIFEST}
    if fault := size_fault(sizes, packed_size):
        raise _UnsoundError(fault)
    manifest = _parsed(archive, layout.MANIFEST, Manifest)
    _check_contents(archive, manifest, sizes, report)
    questions = _parsed(archive, layout.QUESTIONS, layout.Questions).root
    return Bundle(archive, manifest, questions, _vectors(archive, manifest))


def _check_entry(entry: ZipInfo) -> None:
    name = entry.orig_filename  # before zipfile has mended it
    if not is_portable(name.removesuffix("/")):
        raise _UnsoundError(f"The path {name!r:.200} leads outside the course, or is not allowed.")
    if stat.S_IFMT(entry.external_attr >> 16) not in {0, stat.S_IFREG, stat.S_IFDIR}:
        raise _UnsoundError(f"{name} is a link or a device, and not a file.")
    # Other methods can fill the memory in one read, whatever size is stated.
    if entry.flag_bits & _ENCRYPTED or entry.compress_type not in {ZIP_STORED, ZIP_DEFLATED}:
        raise _UnsoundError(f"{name} is encrypted, or is compressed in an unusual way.")
    if not (entry.is_dir() or _belongs(name)):
        raise _UnsoundError(f"{name} is hidden, or is neither a note nor a figure.")


def _belongs(name: str) -> bool:
    if not name.startswith(layout.NOTES):
        return name in {layout.MANIFEST, layout.QUESTIONS, layout.PASSAGES, layout.VECTORS}
    path = PurePosixPath(name)
    return not is_clutter(name) and bool(module_for(path) or path.suffix.lower() in MEDIA_TYPES)


def _check_contents(
    archive: ZipFile, manifest: Manifest, sizes: Mapping[str, int], report: Progress
) -> None:
    if odd := sizes.keys() ^ manifest.files.keys():
        raise _UnsoundError(f"{min(odd):.200} is in only one of the bundle and its manifest.")
    for done, (name, listed) in enumerate(manifest.files.items()):
        report("Checking the bundle", done, len(sizes))
        checksum = hashlib.sha256()
        with archive.open(name) as packed:  # it gives no more than the size that is stated
            while chunk := packed.read(MB):
                checksum.update(chunk)
        if (sizes[name], checksum.hexdigest()) != (listed.size, listed.sha256):
            raise _UnsoundError(f"{name} does not match its checksum.")


def _parsed(archive: ZipFile, name: str, model: type[M]) -> M:
    if name not in archive.namelist():
        raise _UnsoundError(f"It has no {name}, so it is not a course bundle.")
    _check_entry(entry := archive.getinfo(name))
    if fault := size_fault({name: entry.file_size}, entry.compress_size):
        raise _UnsoundError(fault)
    try:
        return model.model_validate_json(_read(archive, name).removeprefix(codecs.BOM_UTF8))
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"])) or "top level"
        raise _UnsoundError(f"Its {name} is not valid ({where:.200}: {first['msg']}).") from error


def _read(archive: ZipFile, name: str) -> bytes:
    """`ZipFile.read` would inflate all that is there before it looked at the size stated."""
    with archive.open(name) as packed:
        return packed.read(archive.getinfo(name).file_size)


def _vectors(archive: ZipFile, manifest: Manifest) -> dict[str, Vector]:
    if not (manifest.embedder and layout.VECTORS in manifest.files):
        return {}
    keys = _parsed(archive, layout.PASSAGES, layout.Passages).root
    data, width = _read(archive, layout.VECTORS), manifest.embedder.dimensions
    if not data or len(data) != len(keys) * width * layout.vector_format(1).size:
        return {}
    vectors = [array("f", each) for each in layout.vector_format(width).iter_unpack(data)]
    # Search ranks by dot product, so one long vector would come first for everything.
    are_sound = all(abs(math.hypot(*each) - 1) < _LENGTH_TOLERANCE for each in vectors)
    return dict(zip(keys, vectors, strict=True)) if are_sound else {}
