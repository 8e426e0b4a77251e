"""Cutting a subject into the pieces that are grouped: whole notes, or the parts of a large one."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import PurePosixPath
from typing import NamedTuple

from recite.notes.text.terms import coverage
from recite.study.topics.links import FRONT_PAGES, slug
from recite.study.topics.outline import Outline, Section
from recite.study.topics.paths import shared_depth
from recite.study.topics.titles import title_from, title_from_name, with_capitals

FEWEST_TOPICS = 5
MOST_TOPICS = 25
# In characters: a paragraph or two, a page, and about a dozen printed pages.
_TOO_SHORT_TO_SPLIT = 600
_A_PAGE = 3000
_TOO_LONG_FOR_A_TOPIC = 40_000
# A heading with this share of a note under it is the note's title.
_NEARLY_ALL = 0.8


class Place(NamedTuple):
    """A note, as a citation names it."""

    folder: str
    path: str


class Step(NamedTuple):
    """A folder, a note or a heading on the way to a piece."""

    name: str
    title: str
    """Empty if its name says nothing."""


@dataclass(frozen=True)
class Piece:
    place: Place
    trail: tuple[Step, ...]
    """From the subject's folder down to the piece itself."""
    sections: tuple[Section, ...]
    keywords: str
    is_in_a_subfolder: bool

    @cached_property
    def size(self) -> int:
        return max(1, sum(each.size for each in self.sections))

    @property
    def title(self) -> str:
        return self.trail[-1].title

    @cached_property
    def directory(self) -> Place:
        return Place(self.place.folder, self.place.path.rpartition("/")[0])


def pieces_of(outlines: Mapping[Place, Outline]) -> list[Piece]:
    """In the order of the notes. With too few notes to be its topics, their headings are."""
    shared = shared_depth([place.path.split("/")[:-1] for place in outlines])
    notes = [_whole(place, outline, shared) for place, outline in outlines.items()]
    total = sum(each.size for each in notes)
    largest = min(max(_A_PAGE, total / 3), max(_TOO_LONG_FOR_A_TOPIC, total / MOST_TOPICS))
    are_few = sum(each.size > total / MOST_TOPICS / 4 for each in notes) < FEWEST_TOPICS
    if are_few and len(notes) < MOST_TOPICS:
        notes = [part for note in notes for part in _parts_of(note)]
    return [part for note in notes for part in _no_larger_than(largest, note)]


def _parts_of(piece: Piece) -> list[Piece]:
    """By the first level of headings that divides it."""
    if piece.size <= _TOO_SHORT_TO_SPLIT or len(piece.sections) < 2:
        return [piece]
    depth = shared_depth([each.headings for each in piece.sections])
    under: dict[tuple[str, ...], list[Section]] = defaultdict(list)
    for section in piece.sections:
        under[section.headings[depth : depth + 1]].append(section)
    parts = []
    for heading, sections in under.items():
        # What stands before the first heading introduces the whole.
        step = Step(heading[0], title_from(heading[0])) if heading else Step("", "")
        parts.append(replace(piece, trail=(*piece.trail, step), sections=tuple(sections)))
    return parts


def title_of(path: str, outline: Outline) -> str:
    """Empty for a note that nothing names, and for a folder's front page."""
    name = PurePosixPath(path).stem
    title = "" if slug(name) in FRONT_PAGES else _title(name, outline.sections)
    return with_capitals(title, outline.abbreviations)


def _no_larger_than(size: float, piece: Piece) -> Iterator[Piece]:
    if piece.size > size and len(parts := _parts_of(piece)) > 1:
        yield from (each for part in parts for each in _no_larger_than(size, part))
    else:
        yield piece


def _whole(place: Place, outline: Outline, shared_folders: int) -> Piece:
    file = PurePosixPath(place.path)
    folders = [Step(name, title_from_name(name)) for name in file.parts[shared_folders:-1]]
    is_a_front_page = bool(folders) and slug(file.stem) in FRONT_PAGES
    title = folders[-1].title if is_a_front_page else title_of(place.path, outline)
    trail = (*folders, Step(f"{place.folder}/{file.name}", title))
    return Piece(place, trail, outline.sections, outline.keywords, bool(folders))


def _title(file_name: str, sections: Sequence[Section]) -> str:
    """The heading over all of it, or else the file's name, or else a large part's heading."""
    sizes: Counter[tuple[str, ...]] = Counter()
    for section in sections:
        for depth in range(len(section.headings)):
            sizes[section.headings[: depth + 1]] += section.size
    total = sum(each.size for each in sections)
    first = sections[0].headings[:1] if sections else ()
    headed = title_from(first[0]) if first and sizes[first] >= _NEARLY_ALL * total else ""
    named = title_from_name(file_name)
    # A name that was typed with its capitals is a title too, as in Obsidian.
    if headed and (file_name.islower() or coverage(named, by=headed)):
        return headed
    large = (title_from(path[-1]) for path, size in sizes.most_common() if size >= total / 5)
    return named or headed or next(filter(None, large), "")
