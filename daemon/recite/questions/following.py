"""Keeping each question on its fact as the notes change."""

from collections.abc import Iterable

from rapidfuzz import fuzz, process

from recite.notes.library import Library
from recite.notes.note import Citation, Fact, Note
from recite.store.bank import Bank, Question, State
from recite.store.catalogue import Catalogue

# RapidFuzz's ratio, out of 100, from which a sentence counts as an edit of another. It decides
# only between two labels: a question is not asked under either.
_REWORDED = 70


def follow_edits(library: Library, bank: Bank, catalogue: Catalogue) -> None:
    """Everything needed is in the bank and the catalogue, so this can run again after a crash."""
    for question in bank.adrift():
        records = catalogue.holding_fact(question.fingerprint)
        notes = [library.try_read(record.folder, record.path) for record in records]
        if fact := _nearest(question, filter(None, notes)):
            bank.anchor(question, fact)
        elif not records:  # otherwise the file is changing again, and its turn will come
            bank.set_state(question, _fate(question, _note_of(library, question)))


def current_fact(library: Library, question: Question) -> Fact | None:
    """The question's fact, if its file holds it at this moment."""
    note = _note_of(library, question)
    return _nearest(question, [note]) if note and question.state is State.ACTIVE else None


def _note_of(library: Library, question: Question) -> Note | None:
    return library.try_read(question.folder, question.citation.path)


def _nearest(question: Question, notes: Iterable[Note]) -> Fact | None:
    """Of several identical sentences, the one most like where the question last saw its own."""
    was = question.citation

    def distance(fact: Fact) -> tuple[bool, bool, int]:
        now = fact.citation
        return (
            (now.folder, now.path) != (was.folder, was.path),
            now.heading != was.heading,
            abs(_position(now) - _position(was)),
        )

    facts = (fact for note in notes for fact in note.find(question.fingerprint))
    return min(facts, key=distance, default=None)


def _position(citation: Citation) -> int:
    return citation.line_start or citation.page or 0


def _fate(question: Question, note: Note | None) -> State:
    sentences = [fact.sentence.text for fact in note.facts()] if note else []
    edited = process.extractOne(
        question.sentence, sentences, scorer=fuzz.ratio, score_cutoff=_REWORDED
    )
    return State.STALE if edited else State.ORPHANED
