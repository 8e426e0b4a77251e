"""Cutting a subject into the parts that are grouped: whole notes, or chapters of a large one."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import PurePosixPath
from typing import NamedTuple, Self

from recite.notes.text.terms import coverage
from recite.storage.catalogue import NoteRecord
from recite.study.topics.links import FRONT_PAGES, shared_depth, slug
from recite.study.topics.outline import HeadingOutline, NoteOutline
from recite.study.topics.titles import title_from, title_from_name, with_capitals

FEWEST_TOPICS = 5
MOST_TOPICS = 25
# In characters: a paragraph or two, a page, and about a dozen printed pages.
_TOO_SHORT_TO_SPLIT = 600
_A_PAGE = 3000
_TOO_LONG_FOR_A_TOPIC = 40_000
# A heading with this share of a note under it is the note's title.
_NEARLY_ALL = 0.8


class NotePath(NamedTuple):
    """A note, as a citation names it."""

    folder: str
    path: str

    @classmethod
    def of(cls, record: NoteRecord) -> Self:
        return cls(record.folder.name, record.path)


class TrailStep(NamedTuple):
    """A folder, a note or a heading on the way to a part."""

    name: str
    title: str
    """Empty if its name says nothing."""


@dataclass(frozen=True)
class TopicPart:
    """A whole note, or all that stands under one of its headings."""

    note: NotePath
    trail: tuple[TrailStep, ...]
    """From the subject's folder down to the part itself."""
    headings: tuple[HeadingOutline, ...]
    is_in_a_subfolder: bool

    @cached_property
    def size(self) -> int:
        return max(1, sum(each.size for each in self.headings))

    @property
    def title(self) -> str:
        return self.trail[-1].title

    @cached_property
    def label(self) -> str:
        """What it could be called if it has no title: the label of its largest heading."""
        by_size = sorted(self.headings, key=lambda each: -each.size)
        return next((each.label for each in by_size if each.label), "")

    @cached_property
    def directory(self) -> NotePath:
        return NotePath(self.note.folder, self.note.path.rpartition("/")[0])


def parts_of(outlines: Mapping[NotePath, NoteOutline]) -> list[TopicPart]:
    """In the order of the notes. With too few notes to be its topics, their headings are."""
    shared = shared_depth([note.path.split("/")[:-1] for note in outlines])
    notes = [_whole(note, outline, shared) for note, outline in outlines.items()]
    total = sum(each.size for each in notes)
    largest = min(max(_A_PAGE, total / 3), max(_TOO_LONG_FOR_A_TOPIC, total / MOST_TOPICS))
    are_few = sum(each.size > total / MOST_TOPICS / 4 for each in notes) < FEWEST_TOPICS
    if are_few and len(notes) < MOST_TOPICS:
        notes = [part for note in notes for part in _split(note)]
    return [part for note in notes for part in _no_larger_than(largest, note)]


def _split(part: TopicPart) -> list[TopicPart]:
    """By the first level of headings that divides it."""
    if part.size <= _TOO_SHORT_TO_SPLIT or len(part.headings) < 2:
        return [part]
    depth = shared_depth([each.trail for each in part.headings])
    under: dict[tuple[str, ...], list[HeadingOutline]] = defaultdict(list)
    for heading in part.headings:
        under[heading.trail[depth : depth + 1]].append(heading)
    smaller = []
    for name, headings in under.items():
        # What stands before the first heading introduces the whole.
        step = TrailStep(name[0], title_from(name[0])) if name else TrailStep("", "")
        smaller.append(replace(part, trail=(*part.trail, step), headings=tuple(headings)))
    return smaller


def title_of(path: str, outline: NoteOutline) -> str:
    """Empty for a note that nothing names, and for a folder's front page."""
    name = PurePosixPath(path).stem
    title = "" if slug(name) in FRONT_PAGES else _title(name, outline.headings)
    return with_capitals(title, outline.abbreviations)


def _no_larger_than(size: float, part: TopicPart) -> Iterator[TopicPart]:
    if part.size > size and len(smaller := _split(part)) > 1:
        yield from (found for each in smaller for found in _no_larger_than(size, each))
    else:
        yield part


def _whole(note: NotePath, outline: NoteOutline, shared_folders: int) -> TopicPart:
    file = PurePosixPath(note.path)
    folders = [TrailStep(name, title_from_name(name)) for name in file.parts[shared_folders:-1]]
    is_a_front_page = bool(folders) and slug(file.stem) in FRONT_PAGES
    title = folders[-1].title if is_a_front_page else title_of(note.path, outline)
    trail = (*folders, TrailStep(f"{note.folder}/{file.name}", title))
    return TopicPart(note, trail, outline.headings, bool(folders))


def _title(file_name: str, headings: Sequence[HeadingOutline]) -> str:
    """The heading over all of it, or else the file's name, or else a large part's heading."""
    sizes: Counter[tuple[str, ...]] = Counter()
    for heading in headings:
        for depth in range(len(heading.trail)):
            sizes[heading.trail[: depth + 1]] += heading.size
    total = sum(each.size for each in headings)
    first = headings[0].trail[:1] if headings else ()
    headed = title_from(first[0]) if first and sizes[first] >= _NEARLY_ALL * total else ""
    named = title_from_name(file_name)
    # A name that was typed with its capitals is a title too, as in Obsidian.
    if headed and (file_name.islower() or coverage(named, by=headed)):
        return headed
    large = (title_from(path[-1]) for path, size in sizes.most_common() if size >= total / 5)
    return named or headed or next(filter(None, large), "")
