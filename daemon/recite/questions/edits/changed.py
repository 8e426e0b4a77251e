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


@dataclass(frozen=True)
class ChangedFacts:
    """Finds what the facts of stale questions have become."""

    loader: NoteLoader
    bank: Bank
    catalogue: Catalogue
    revisions: Revisions

    def new_text(self, question: Question) -> Fact | None:
        """What a stale question's fact has become, if the notes still have that."""
        if question.lost is not State.STALE:
            return None
        later = self.bank.later_fingerprints(question)
        return next(filter(None, (self._find(each, question.citation) for each in later)), None)

    def awaiting_successors(self, since: datetime) -> list[Fact]:
        """The new texts of the questions that have not been asked again in the same words."""
        bank = self.bank
        waiting = dict.fromkeys(
            each.fingerprint
            for each in self.revisions.since(since)
            if bank.get(each.question_id).text
            not in {q.text for q in bank.on_fact(each.fingerprint)}
        )
        return list(filter(None, map(self._find, waiting)))

    def since(self, start: datetime) -> list[ChangedFact]:
        """Oldest first. A change that was undone, or whose new text is gone, is left out."""
        found = []
        for revision in self.revisions.since(start):
            old = self.bank.get(revision.question_id)
            fact = self._find(revision.fingerprint, old.citation)
            if fact and old.state is not State.DISCARDED:
                heirs = [
                    e for e in self.bank.on_fact(fact.fingerprint) if e.state is not State.DISCARDED
                ]
                heir = max(heirs, key=partial(_likeness, old)).id if heirs else None
                found.append(
                    ChangedFact(old.id, revision.at, old.sentence, fact.text, fact.citation, heir)
                )
        return found

    def _find(self, fingerprint: str, near: Citation | None = None) -> Fact | None:
        return find_fact(self.loader, self.catalogue, fingerprint, near)


def _likeness(question: Question, heir: Question) -> tuple[bool, float]:
    return heir.type is question.type, fuzz.ratio(heir.text, question.text)
