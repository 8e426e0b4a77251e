"""What is to be recalled: the note, section or topic that the student names."""

from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from recite.core.document import Block
from recite.core.errors import RequestError
from recite.core.note import Note
from recite.core.schemas.display import Shown
from recite.core.schemas.recall import Choice
from recite.notes import display
from recite.notes.loader import NoteLoader
from recite.notes.text.terms import has_run, words
from recite.study.naming import named
from recite.study.planning.planner import Planner
from recite.study.topics import Extract, Topics

_JOINT = " › "
_MOST_NAMES_SHOWN = 8


def extracts(
    choice: Choice, planner: Planner, topics: Topics, loader: NoteLoader
) -> tuple[str, list[Extract]]:
    """A title for what was chosen, and its text as the files stand now."""
    if choice.note is None:
        return _topic(choice, planner, topics)
    note = _note(choice.note, planner, loader)
    if choice.section is None:
        return name_of(note), [Extract(note, note.passages)]
    trails = _trails_called(choice.section, note)
    within = [each for each in note.passages if not trails.isdisjoint(_trails(each.headings))]
    return min(trails).rpartition(_JOINT)[2], [Extract(note, within)]


def shown(extract: Extract) -> list[Shown]:
    """As the window draws it. A heading goes with the next block, a figure with the last."""
    kept: list[display.NoteElement] = []
    waiting: list[display.NoteElement] = []
    headings, is_inside = extract.headings, False
    for piece in display.pieces_of(extract.note):
        if isinstance(piece.content, Block):
            is_inside = _JOINT.join(piece.content.headings) in headings
            kept += [*waiting, piece] if is_inside else []
            waiting = []
        elif waiting or isinstance(piece.content, display.Heading):
            waiting.append(piece)
        elif is_inside:
            kept.append(piece)
    return display.shown(extract.note, kept)


def name_of(note: Note) -> str:
    return PurePosixPath(note.path).stem


def address_of(note: Note) -> str:
    return f"{note.folder.name}/{note.path}"


def trails_in(note: Note) -> list[str]:
    """Each heading with those above it, in reading order."""
    return list(dict.fromkeys(trail for p in note.passages for trail in _trails(p.headings)))


def _trails(headings: tuple[str, ...]) -> Iterator[str]:
    return (_JOINT.join(headings[:depth]) for depth in range(1, len(headings) + 1))


def _topic(choice: Choice, planner: Planner, topics: Topics) -> tuple[str, list[Extract]]:
    if choice.topic is None:
        raise RequestError("Nothing was chosen to recall.", "Name a note or a topic.")
    found = planner.topics_in_scope()
    if choice.subject is not None:
        subject = named(choice.subject, {each.subject for each in found}, "subject")
        found = [each for each in found if each.subject == subject]
    name = named(choice.topic, {each.name for each in found}, "topic")
    return name, [part for each in found if each.name == name for part in topics.read(each)]


def _note(name: str, planner: Planner, loader: NoteLoader) -> Note:
    file = Path(name)
    found = [each for each in planner.notes() if each.folder.root / each.path == file]
    first, *others = found = found or planner.notes_named(name)
    if others:
        raise _several("notes", name, [f"{each.folder.name}/{each.path}" for each in found])
    return loader.read(first.folder, first.path)


def _trails_called(name: str, note: Note) -> set[str]:
    """Case and punctuation aside. Part of a heading will do, if only one has it."""
    trails, wanted = trails_in(note), words(name)
    last = {trail: trail.rpartition(_JOINT)[2] for trail in trails}
    found = (
        [each for each in trails if each == name]
        or [each for each in trails if wanted in (words(each), words(last[each]))]
        or [each for each in trails if has_run(words(last[each]), wanted)]
    )
    if not trails:
        raise RequestError(f"{note.path} has no headings.", "Recall the whole note.")
    if len({last[each] for each in found}) > 1:
        raise _several("sections", name, found)
    return set(found) or _trails_called(named(name, set(last.values()), "section"), note)


def _several(nouns: str, name: str, found: list[str]) -> RequestError:
    names = "; ".join(found[:_MOST_NAMES_SHOWN]) + ("…" if found[_MOST_NAMES_SHOWN:] else ".")
    return RequestError(f"Several {nouns} are called “{name}”.", f"Choose from: {names}")
