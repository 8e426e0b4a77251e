"""Keeping each question on its fact as the notes change."""

from collections.abc import Iterable

from rapidfuzz import fuzz, process

from recite.notes.note import Fact, Note, note_or_none
from recite.store.bank import Bank, Question, State
from recite.store.catalogue import Catalogue

# RapidFuzz's ratio, out of 100, from which a sentence counts as an edit of another. It decides
# only between two labels: a question is not asked under either.
_REWORDED = 70


def follow_edits(bank: Bank, catalogue: Catalogue) -> None:
    """Everything needed is in the bank and the catalogue, so this can run again after a crash."""
    with bank.transaction():
        for question in bank.adrift():
            records = catalogue.holding_fact(question.fingerprint)
            notes = [note_or_none(record.folder, record.path) for record in records]
            if fact := _nearest(question, filter(None, notes)):
                bank.anchor(question, fact)
            elif not records:  # otherwise the file is changing again, and its turn will come
                bank.set_state(question, _fate(question))


def current_fact(question: Question) -> Fact | None:
    """The question's fact, if its file holds it at this moment."""
    note = _note_of(question)
    return _nearest(question, [note]) if note and question.state is State.ACTIVE else None


def _note_of(question: Question) -> Note | None:
    return note_or_none(question.folder, question.citation.path)


def _nearest(question: Question, notes: Iterable[Note]) -> Fact | None:
    """Of several identical sentences, the one most like where the question last saw its own."""
    was = question.citation

    def distance(fact: Fact) -> tuple[bool, bool, int]:
        now = fact.citation
        return (
            (now.folder, now.path) != (was.folder, was.path),
            now.heading != was.heading,
            abs(now.line_start - was.line_start),
        )

    facts = (fact for note in notes for fact in note.find(question.fingerprint))
    return min(facts, key=distance, default=None)


def _fate(question: Question) -> State:
    note = _note_of(question)
    sentences = [fact.sentence.text for fact in note.facts()] if note else []
    edited = process.extractOne(
        question.sentence, sentences, scorer=fuzz.ratio, score_cutoff=_REWORDED
    )
    return State.STALE if edited else State.ORPHANED
