"""Which folders are followed, and which of their notes are studied."""

import os
from collections import Counter
from collections.abc import Iterable
from pathlib import Path, PurePosixPath

from recite.core.config import Config
from recite.core.note import Folder
from recite.core.places import nearest, place_key
from recite.core.subject import DEFAULT_SUBJECTS, SubjectResolver
from recite.notes import skipping
from recite.notes.ignoring import IgnoreRules


def notes_folders(
    roots: Iterable[Path], subject_resolver: SubjectResolver = DEFAULT_SUBJECTS
) -> list[Folder]:
    """Each folder once, under a name of its own. One that lies inside another is part of it."""
    resolved: list[Path] = []
    for root in (each.resolve() for each in roots):
        if not any(_is_respelt(root, each) for each in resolved):
            resolved.append(root)
    seen: Counter[str] = Counter()
    folders = []
    for root in resolved:
        if not any(_is_respelt(above, other) for above in root.parents for other in resolved):
            name = root.name or root.anchor
            seen[name] += 1
            numbered = name if seen[name] == 1 else f"{name} ({seen[name]})"
            folders.append(Folder(root, numbered, subject_resolver))
    return folders


def is_present(folder: Folder) -> bool:
    """Whether it has anything to read. An unplugged drive may leave an empty folder behind."""
    try:
        with os.scandir(folder.root) as children:
            return any(map(skipping.may_hold_notes, children))
    except PermissionError:
        return True  # a scan says why it cannot be opened
    except OSError:
        return False


def is_waiting_for(folder: Folder, path: str) -> bool:
    """Whether a note cannot be looked at just now, although nothing says that it has gone."""
    return not is_present(folder) or skipping.is_out_of_reach(folder.root / path)


def is_same_folder(one: Path, other: Path) -> bool:
    """However either is spelt, as on a file system that ignores case."""
    try:
        return one == other or one.samefile(other)
    except OSError:
        return False


def _is_respelt(one: Path, other: Path) -> bool:
    return place_key(str(one)) == place_key(str(other)) and is_same_folder(one, other)


def is_search_only(config: Config, folder: Folder, path: str) -> bool:
    places = dict.fromkeys(map(place_key, config.notes.search_only), True)
    return bool(nearest(places, folder.name, path))


def is_studied(config: Config, folder: Folder, path: str) -> bool:
    """Whether a note gets questions, and has them asked. Every note is searched."""
    is_archived = config.subject(folder.subject_of(path)).archived
    return not (is_archived or is_search_only(config, folder, path))


def is_ignored(folder: Folder, path: str) -> bool:
    """For a file of any kind, such as a figure, which a scan would never come to."""
    rules, file = IgnoreRules(), PurePosixPath(path)
    for place in (*reversed(file.parents[:-1]), file):
        rules = rules.entering(folder.root, str(place).rpartition("/")[0])
        if rules.exclude(str(place), is_folder=place != file):
            return True
    return skipping.is_clutter(path)
