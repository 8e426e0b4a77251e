"""How much of each note has questions, and how many of those have been asked."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass

from recite.core.question import State
from recite.notes.library import Library
from recite.storage.catalogue import Record
from recite.storage.listing import QuestionOutline


@dataclass(frozen=True)
class Coverage:
    passages: int
    covered: int
    """The passages that have a question."""
    questions: int
    asked: int


def active_by_note(
    records: Iterable[Record], outlines: Iterable[QuestionOutline]
) -> Mapping[int, list[QuestionOutline]]:
    """By the note's id."""
    at: dict[tuple[str, str], list[QuestionOutline]] = defaultdict(list)
    for each in outlines:
        if each.state == State.ACTIVE:
            at[each.root, each.path].append(each)
    return {each.id: at[str(each.folder.root), each.path] for each in records}


def coverage(
    record: Record,
    passages: int,
    questions: Sequence[QuestionOutline],
    asked: Collection[int],
    library: Library,
) -> Coverage:
    """Only the note itself can tell which passage a fact is in, so it is read if it has to be."""
    note = library.try_read(record.folder, record.path) if questions else None
    facts = (fact for each in questions for fact in note.find(each.fingerprint)) if note else ()
    covered = min(passages, len({fact.passage.key for fact in facts}))
    return Coverage(passages, covered, len(questions), sum(e.id in asked for e in questions))
