"""Walking a notes folder, to find the files that are notes or were meant to be."""

import math
import os
import stat
import time
from collections import deque
from collections.abc import Iterable, Iterator, Set
from dataclasses import dataclass, replace
from pathlib import Path, PurePosixPath

from recite.core.errors import NoteError
from recite.core.note import Folder
from recite.notes import skipping
from recite.notes.decoding import encodable
from recite.notes.ignoring import IGNORE_FILE, IgnoreRules

_WINDOWS_JUNCTION = 0xA000_0003


@dataclass(frozen=True)
class ScannedFile:
    """A file that is, or was meant to be, a note."""

    path: str
    signature: str = ""
    """Changes whenever the file may have."""
    changed_at: float = 0.0
    problem: str | None = None
    is_unreachable: bool = False
    """Whether the problem hides the file, or all in the folder, without saying that it is gone."""


def scan(folder: Folder, path: str = "") -> Iterator[ScannedFile]:
    """The entries at or below a path: the same as a scan of the whole folder finds there."""
    parts = PurePosixPath(skipping.real_name(path)).parts
    walk = _Walk(folder.root, parts)
    entries: Iterable[ScannedFile] = list(walk.entries()) if parts else ()
    # Whether a link is followed depends on all that was read before it.
    if not parts or walk.has_met_a_link:
        entries = _Walk(folder.root).entries()
    prefix = "".join(f"{encodable(part)}/" for part in parts)
    return (entry for entry in entries if f"{entry.path}/".startswith(prefix))


def sample(folder: Folder, seconds: float) -> Iterator[tuple[str, list[ScannedFile], bool]]:
    """A scan that ends in about so long, with the time shared between the first-level subfolders.

    Yields the name of each, "" for the folder itself, its entries, and whether those are all.
    """
    return _Walk(folder.root).sample(time.monotonic() + seconds)


@dataclass(frozen=True)
class _Branch:
    """A folder still to be listed, and the rules in force in its parent."""

    path: str
    rules: IgnoreRules


class _Walk:
    """It keeps its own stack, so that no depth of folders can exhaust Python's."""

    def __init__(self, root: Path, towards: tuple[str, ...] = ()) -> None:
        """Given the parts of a path, it passes over all that is not on the way or below."""
        self.has_met_a_link = False
        self._root = root
        self._towards = towards
        self._branches = [_Branch("", IgnoreRules())]
        self._links: deque[_Branch] = deque()
        self._listed: set[tuple[int, int] | str] = set()

    def entries(self, deadline: float = math.inf) -> Iterator[ScannedFile]:
        """Links come last, so that a folder with a place of its own is known by that."""
        while self._branches or self._links:
            if self._branches:
                yield from self._list(self._branches.pop())
            elif self._is_loop(link := self._links.popleft()):
                yield _skipped(link.path, "It links back to a folder above it. Remove the link.")
            else:
                yield from self._list(link)
            if time.monotonic() >= deadline:
                return

    def sample(self, deadline: float) -> Iterator[tuple[str, list[ScannedFile], bool]]:
        yield "", list(self._list(self._branches.pop())), True
        tops = [*self._branches, *(each for each in self._links if not self._is_loop(each))]
        for done, top in enumerate(tops):
            end = time.monotonic() + (deadline - time.monotonic()) / (len(tops) - done)
            self._branches, self._links = [top], deque()
            yield top.path, list(self.entries(end)), not (self._branches or self._links)

    def _list(self, branch: _Branch) -> Iterator[ScannedFile]:
        path = branch.path
        try:
            if (identity := _identity(self._root / path)) in self._listed:
                yield _skipped(path, "It is already read by another path. Nothing is missing.")
                return
            self._listed.add(identity)
            rules = branch.rules.entering(self._root, path)
            for name in sorted(self._names_in(path)):
                if entry := self._visit(f"{path}/{name}" if path else name, rules):
                    yield entry
        except (FileNotFoundError, NotADirectoryError):
            return
        except OSError as error:
            yield _failed(path, error)
        except NoteError as error:
            yield _skipped(path, f"Its {IGNORE_FILE} cannot be used. {error}")

    def _names_in(self, path: str) -> Set[str]:
        """Even one name is listed: where case is ignored, a renamed file opens by its old name."""
        listed = {skipping.real_name(each.name) for each in (self._root / path).iterdir()}
        names = skipping.outside_environment(listed, is_top=not path)
        ahead = self._towards[len(PurePosixPath(path).parts) :]
        return names & {ahead[0]} if ahead else names

    def _visit(self, path: str, rules: IgnoreRules) -> ScannedFile | None:
        if skipping.is_clutter(path):
            return None
        file = self._root / path
        try:
            own = file.lstat()
            status = file.stat() if _is_link(own) else own
        except OSError as error:
            return None if rules.exclude(path, is_folder=False) else self._unreachable(path, error)
        is_folder = stat.S_ISDIR(status.st_mode)
        is_document = stat.S_ISREG(status.st_mode) and skipping.is_document(file)
        if not (is_folder or is_document) or rules.exclude(path, is_folder=is_folder):
            return None
        if problem := skipping.problem_with_name(file.name, is_folder=is_folder):
            return _skipped(path, problem)
        if is_document:
            return _entry(path, status)
        self.has_met_a_link |= _is_link(own)
        (self._links if _is_link(own) else self._branches).append(_Branch(path, rules))
        return None

    def _unreachable(self, path: str, error: OSError) -> ScannedFile | None:
        file = self._root / path
        is_absent = isinstance(error, FileNotFoundError | NotADirectoryError)
        if not is_absent or os.path.lexists(file):
            return _failed(path, error)
        if skipping.is_document(file) and os.path.lexists(self._root / skipping.stub_name(path)):
            return _evicted(path)
        return None

    def _is_loop(self, branch: _Branch) -> bool:
        link = self._root / branch.path
        target = os.path.realpath(link)
        homes = (Path(os.path.realpath(each)) for each in (self._root, link.parent))
        return any(home.is_relative_to(target) for home in homes)


def _entry(path: str, status: os.stat_result) -> ScannedFile:
    if skipping.is_placeholder(status):
        return _evicted(path)
    # The inode's own time moves even when a restored file brings back an old modified time.
    signature = f"{status.st_size}:{status.st_mtime_ns}:{status.st_ctime_ns}"
    return ScannedFile(path, signature, status.st_ctime)


def _skipped(path: str, problem: str) -> ScannedFile:
    return ScannedFile(encodable(path), signature=problem, problem=problem)


def _failed(path: str, error: OSError) -> ScannedFile:
    entry = _skipped(path, skipping.problem_from(error))
    return replace(entry, is_unreachable=skipping.may_pass(error))


def _evicted(path: str) -> ScannedFile:
    return replace(_skipped(path, skipping.NOT_DOWNLOADED), is_unreachable=True)


def _is_link(status: os.stat_result) -> bool:
    return stat.S_ISLNK(status.st_mode) or getattr(status, "st_reparse_tag", 0) == _WINDOWS_JUNCTION


def _identity(folder: Path) -> tuple[int, int] | str:
    """Some network drives number every file 0."""
    status = folder.stat()
    return (status.st_dev, status.st_ino) if status.st_ino else os.path.realpath(folder)
