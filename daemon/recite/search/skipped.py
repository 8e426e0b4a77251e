"""The files that were skipped, grouped by cause so that many of one kind bury no other."""

import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import PurePosixPath

from recite.core.schemas.status import Skipped, SkippedGroup
from recite.notes.readers import EXTRACTING_READERS
from recite.storage.catalogue import NoteRecord

# "Page 3 is a scan" and "Pages 5, 7 and 9 are scans" have one cause.
_PAGES = re.compile(r"Pages? \d[\d, and]* (?:is|are)|[\d,]+ of its pages are")


def by_cause(skipped: Iterable[Skipped]) -> list[SkippedGroup]:
    """The rarest cause first, and pictures last."""
    files = defaultdict(list)
    for each in skipped:
        files[_PAGES.sub("", each.reason)].append(each)
    groups = (SkippedGroup(alike[0].reason, alike) for alike in files.values())
    return sorted(groups, key=lambda group: (all(map(_is_picture, group.files)), len(group.files)))


def _is_picture(file: Skipped) -> bool:
    return EXTRACTING_READERS.get(PurePosixPath(file.path).suffix.lower()) == "picture"


def skipped_file(record: NoteRecord) -> Skipped:
    return Skipped(record.folder.name, record.path or ".", record.problem or "")
