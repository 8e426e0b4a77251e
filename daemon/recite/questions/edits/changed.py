"""The facts that changed, old beside new."""

from dataclasses import dataclass
from datetime import datetime
from functools import partial

from rapidfuzz import fuzz

from recite.core.citation import Citation
from recite.core.note import Fact
from recite.core.question import Question, State
from recite.notes.loader import NoteLoader
from recite.questions.locating import find_fact
from recite.storage.bank import Bank
from recite.storage.catalogue import Catalogue
from recite.storage.revisions import Revisions


@dataclass(frozen=True)
class ChangedFact:
    """A fact whose question went stale, as it read and as it reads."""

    question_id: int
    """The question that went stale."""
    at: datetime
    old: str
    new: str
    citation: Citation
    """Of the new text, as its file stands now."""
    successor_id: int | None
    """None until a question has been written on the new text."""


def new_text(
    loader: NoteLoader, bank: Bank, catalogue: Catalogue, question: Question
) -> Fact | None:
    """What a stale question's fact has become, if the notes still have that."""
    if question.lost is not State.STALE:
        return None
    later = bank.later_fingerprints(question)
    facts = (find_fact(loader, catalogue, each, question.citation) for each in later)
    return next(filter(None, facts), None)


def awaiting_successors(
    loader: NoteLoader, bank: Bank, catalogue: Catalogue, revisions: Revisions, since: datetime
) -> list[Fact]:
    """The new texts of the questions that have not been asked again in the same words."""
    waiting = dict.fromkeys(
        each.fingerprint
        for each in revisions.since(since)
        if bank.get(each.question_id).text not in {q.text for q in bank.on_fact(each.fingerprint)}
    )
    return [fact for each in waiting if (fact := find_fact(loader, catalogue, each))]


def changed_facts(
    loader: NoteLoader, bank: Bank, catalogue: Catalogue, revisions: Revisions, since: datetime
) -> list[ChangedFact]:
    """Oldest first. A change that was undone, or whose new text is gone, is left out."""
    found = []
    for revision in revisions.since(since):
        question = bank.get(revision.question_id)
        fact = find_fact(loader, catalogue, revision.fingerprint, question.citation)
        if fact and question.state is not State.DISCARDED:
            heirs = [e for e in bank.on_fact(fact.fingerprint) if e.state is not State.DISCARDED]
            heir = max(heirs, key=partial(_likeness, question), default=None)
            found.append(
                ChangedFact(
                    question_id=question.id,
                    at=revision.at,
                    old=question.sentence,
                    new=fact.text,
                    citation=fact.citation,
                    successor_id=heir.id if heir else None,
                )
            )
    return found


def _likeness(question: Question, heir: Question) -> tuple[bool, float]:
    return heir.type is question.type, fuzz.ratio(heir.text, question.text)
