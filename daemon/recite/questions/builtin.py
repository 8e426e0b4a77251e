"""The built-in writer, which needs no model."""

from collections.abc import Iterator

from recite.notes.note import Note
from recite.notes.passages import Passage
from recite.questions.examinable import Examinable, examinable_in
from recite.store.bank import BUILTIN, Candidate


def forms(found: Examinable) -> list[Candidate]:
    """The ways to ask about one fact, the best first. One of them is enough."""
    plain = Candidate(
        BUILTIN,
        found.type,
        found.question,
        found.key,
        found.fact,
        points=found.points,
        wordings=found.wordings,
    )
    return [plain]


class BuiltinWriter:
    name = BUILTIN

    def is_promising(self, note: Note, passage: Passage) -> bool:
        return True  # trying costs no more than judging would

    def write(self, note: Note, passage: Passage) -> Iterator[Candidate]:
        return (forms(each)[0] for each in examinable_in(note, passage))
