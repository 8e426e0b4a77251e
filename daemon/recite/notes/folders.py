"""Which folders are followed, and which of their files are notes."""

import os
import stat
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from recite.notes.note import READERS, Folder

# Documents that a student would expect to be read, and so must not go missing in silence.
_UNREAD = {".pdf", ".docx", ".doc", ".pptx", ".ppt", ".odt", ".rtf", ".org", ".rst", ".tex"}
_UNREAD |= {".html", ".ipynb", ".csv", ".tsv", ".epub", ".pages", ".one"}


@dataclass(frozen=True)
class Entry:
    """A file that is, or was meant to be, a note."""

    path: str
    signature: str = ""
    """Changes whenever the file may have."""
    changed_at: float = 0.0
    problem: str | None = None


def notes_folders(roots: Iterable[Path]) -> list[Folder]:
    """Each folder once, under a name of its own. One that lies inside another is part of it."""
    resolved = list(dict.fromkeys(root.resolve() for root in roots))
    seen: Counter[str] = Counter()
    folders = []
    for root in resolved:
        if not any(other in root.parents for other in resolved):
            name = root.name or root.anchor
            seen[name] += 1
            folders.append(Folder(root, name if seen[name] == 1 else f"{name} ({seen[name]})"))
    return folders


def is_ignored(path: PurePosixPath) -> bool:
    """Hidden files and folders, and what editors leave beside a note."""
    return any(part.startswith((".", "~$")) or part == "node_modules" for part in path.parts)


def is_document(path: PurePosixPath) -> bool:
    return path.suffix.lower() in READERS.keys() | _UNREAD


def scan(folder: Folder, path: str = "") -> Iterator[Entry]:
    """The entries at or below a path. A link to a folder is not followed, and is reported."""
    file, relative = folder.root / path, PurePosixPath(path)
    if is_ignored(relative):
        return
    printable = path.encode(errors="replace").decode()
    try:
        status = file.stat()
        if printable != path:
            yield Entry(printable, problem="Its name is not valid Unicode. Rename it.")
        elif not stat.S_ISDIR(status.st_mode):
            if stat.S_ISREG(status.st_mode) and is_document(relative):
                yield _entry(relative, status)
        elif path and file.is_symlink():
            yield Entry(path, problem="It links to a folder. Add that folder with `recite start`.")
        else:
            for child in sorted(file.iterdir()):
                yield from scan(folder, (relative / child.name).as_posix())
    except (FileNotFoundError, NotADirectoryError):
        return
    except OSError as error:
        yield Entry(
            printable, problem=f"It cannot be opened: {error.strerror}. Check its permissions."
        )


def _entry(path: PurePosixPath, status: os.stat_result) -> Entry:
    suffix = path.suffix.lower()
    unread = f"Recite does not read {suffix} files. Save it as Markdown or plain text."
    return Entry(
        path.as_posix(),
        # The inode's own time moves even when a restored file brings back an old modified time.
        f"{status.st_size}:{status.st_mtime_ns}:{status.st_ctime_ns}",
        status.st_ctime,
        None if suffix in READERS else unread,
    )
