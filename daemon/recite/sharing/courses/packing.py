"""Writing a bundle. The file appears whole or not at all."""

import hashlib
import io
import secrets
import stat
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import BinaryIO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from recite.core.errors import RequestError, StorageError
from recite.core.note import Folder
from recite.notes.skipping import is_document
from recite.sharing.courses import Progress
from recite.sharing.courses import manifest as layout
from recite.sharing.courses.gathering import CourseContents
from recite.sharing.courses.manifest import MB, BundledFile, EmbedderIdentity, Manifest, size_fault
from recite.sharing.courses.unpacking import is_bundle


def check_destination(file: Path, folders: Sequence[Folder]) -> None:
    """An earlier bundle may be written over, and nothing else."""
    if file.is_dir():
        raise RequestError(f"{file} is a folder.", f"Name a file, like {file / 'course.recite'}.")
    if not file.parent.is_dir():
        raise RequestError(f"There is no folder at {file.parent}.", "Make it, or choose another.")
    if file.exists() and not (file.is_file() and (not file.stat().st_size or is_bundle(file))):
        raise RequestError(f"{file} exists, and is not a course bundle.", "Choose another name.")
    if is_document(file) and any(file.is_relative_to(each.root) for each in folders):
        raise RequestError(f"{file} would be taken for a note.", "End its name with .recite.")


def pack(course: CourseContents, file: Path, report: Progress) -> None:
    draft = file.with_name(f".recite-{secrets.token_hex(4)}.part")
    try:
        with ZipFile(draft, "x") as archive:
            files = {name: _add(archive, name, data) for name, data in _contents(course, report)}
            manifest = _manifest(course, files).model_dump_json(indent=2)
            _add(archive, layout.MANIFEST, io.BytesIO(manifest.encode()))
        sizes = {name: each.size for name, each in files.items()}
        if fault := size_fault(sizes, draft.stat().st_size):
            raise RequestError(
                f"No Recite would import this course. {fault}",
                "Name its largest files in .reciteignore, or split the subject.",
            )
        draft.replace(file)
    except OSError as error:
        raise StorageError(
            f"{file} cannot be written: {error.strerror}.",
            "Check that the disk has room, the folder is writable and the notes can be read.",
        ) from error
    finally:
        if draft.exists():
            draft.unlink()


def _contents(course: CourseContents, report: Progress) -> Iterator[tuple[str, BinaryIO]]:
    for done, (path, file) in enumerate(course.files.items()):
        report("Packing notes", done, len(course.files))
        with io.BytesIO(file) if isinstance(file, bytes) else file.open("rb") as stream:
            yield layout.NOTES + path, stream
    questions = layout.Questions(list(course.questions)).model_dump_json(indent=2)
    yield layout.QUESTIONS, io.BytesIO(questions.encode())
    if keys := sorted(course.vectors):
        row = layout.vector_format(len(course.vectors[keys[0]]))
        yield layout.PASSAGES, io.BytesIO(layout.Passages(keys).model_dump_json().encode())
        yield layout.VECTORS, io.BytesIO(b"".join(row.pack(*course.vectors[key]) for key in keys))


def _add(archive: ZipFile, name: str, data: BinaryIO) -> BundledFile:
    entry = ZipInfo(name)  # dated 1980, since a note's own date tells when the student worked
    entry.compress_type, entry.external_attr = ZIP_DEFLATED, (stat.S_IFREG | 0o644) << 16
    checksum, size = hashlib.sha256(), 0
    with archive.open(entry, "w") as packed:
        # A file that is too large is refused afterwards, so the rest of it is not needed.
        while size <= layout.LARGEST_FILE and (chunk := data.read(MB)):
            checksum.update(chunk)
            size += packed.write(chunk)
    return BundledFile(size=size, sha256=checksum.hexdigest())


def _manifest(course: CourseContents, files: dict[str, BundledFile]) -> Manifest:
    embedder = None
    if course.embedder and course.vectors:
        first = next(iter(course.vectors.values()))
        embedder = EmbedderIdentity(identity=course.embedder, dimensions=len(first))
    return Manifest(
        format="recite-course",
        version=layout.VERSION,
        subject=course.subject,
        profile=course.profile,
        embedder=embedder,
        files=files,
    )
