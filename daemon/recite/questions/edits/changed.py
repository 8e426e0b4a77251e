"""The facts that changed, old beside new, for the digest."""

from dataclasses import dataclass
from datetime import datetime

from recite.notes.library import Library
from recite.notes.note import Citation, Fact
from recite.questions.edits.following import find_fact
from recite.store.bank import Bank, State
from recite.store.catalogue import Catalogue
from recite.store.revisions import Revisions


@dataclass(frozen=True)
class ChangedFact:
    question_id: int
    """The question that went stale."""
    at: datetime
    old: str
    new: str
    citation: Citation
    """Of the new text, as its file stands now."""
    successor_id: int | None
    """None until a question has been written on the new text."""


def awaiting_successors(
    library: Library, bank: Bank, catalogue: Catalogue, revisions: Revisions, since: datetime
) -> list[Fact]:
    """The new texts on which no question has been written."""
    waiting = (each for each in revisions.since(since) if not bank.on_fact(each.fingerprint))
    return [fact for each in waiting if (fact := find_fact(library, catalogue, each.fingerprint))]


def changed_facts(
    library: Library, bank: Bank, catalogue: Catalogue, revisions: Revisions, since: datetime
) -> list[ChangedFact]:
    """Oldest first. A change that was undone, or whose new text is gone, is left out."""
    found = []
    for revision in revisions.since(since):
        question = bank.get(revision.question_id)
        fact = find_fact(library, catalogue, revision.fingerprint, question.citation)
        if fact and question.state is not State.DISCARDED:
            heirs = [e for e in bank.on_fact(fact.fingerprint) if e.state is not State.DISCARDED]
            heir = min(heirs, key=lambda each: each.type is not question.type, default=None)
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
