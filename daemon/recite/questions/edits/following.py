"""Keeping each question on its fact as the notes change."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import datetime

from recite.core.question import QuestionType, State
from recite.models.encoders import Infer
from recite.notes.library import Library
from recite.notes.note import Fact
from recite.questions.borrowing import has_lost_its_subject, with_its_present_topic
from recite.questions.code.listings import has_code
from recite.questions.code.sameness import as_now_written
from recite.questions.edits.fates import (
    Changed,
    Fate,
    Gone,
    Kept,
    are_twins,
    as_grown,
    one_to_an_edit,
    origin,
    was_misread,
)
from recite.questions.edits.respelling import corrected, corrections
from recite.questions.edits.rewording import still_states
from recite.questions.edits.tracing import Trail, respellings
from recite.questions.finders import AFTER_A_TOPIC
from recite.questions.locating import find_fact
from recite.storage.bank import Bank
from recite.storage.catalogue import Catalogue, Record
from recite.storage.question import Question
from recite.storage.revisions import Revision, Revisions


@dataclass(frozen=True)
class EditFollower:
    library: Library
    bank: Bank
    catalogue: Catalogue
    revisions: Revisions
    still_holds: Callable[[Question, Fact], bool]
    infer: Infer
    was_asked: Callable[[int], bool]
    clock: Callable[[], datetime]

    def follow_edits(self) -> None:
        """The catalogue forgets what is new only as the fates are saved, so a crash loses none."""
        saved = self.catalogue.unfollowed()
        questions = self.bank.unfollowed() + (self.bank.lost() if saved else [])
        trail = Trail(self.library, self.catalogue, saved)
        fates = one_to_an_edit([fate for each in questions if (fate := self._fate(each, trail))])
        with self.bank.transaction():
            # The student may have edited a question meanwhile, which has anchored it afresh.
            fates = [each for each in fates if _is_as_read(each.question, self.bank)]
            for fate in fates:
                self._save(fate)
            origins = {each.question.id: origin(each.question) for each in fates}
            for fate in fates:
                if isinstance(fate, Kept) and fate.has_arrived:
                    self._retire_twins(fate, origins)
            self.catalogue.mark_followed()
            self.bank.hold_disputed()

    def _fate(self, question: Question, trail: Trail) -> Fate | None:
        if not question.lost or trail.passes(question):
            fingerprint = question.fingerprint
            if fact := find_fact(self.library, self.catalogue, fingerprint, question.citation):
                return self._unedited(question, fact, trail)
            if not all(map(self._is_as_catalogued, self.catalogue.holding_fact(fingerprint))):
                return None  # its drive is unplugged, or it is changing again and will get its turn
        leads = trail.leads(question)
        if question.type.is_code:
            return _fate_of_code(question, leads, trail)
        for fact, fixes in respellings(question, leads):
            respelt = corrected(question, fixes)
            if self._holds(respelt, fact):
                return Kept(question, fact, respelt)
        edit = trail.edit(question, leads)
        for fact in ([edit.fact] if edit else []) + trail.retellings(question):
            if self._is_reworded(question, fact) and self._holds(question, fact):
                return Kept(question, fact, question)
        if edit:
            return Changed(question, edit.fact, edit.likeness)
        return None if question.lost else Gone(question)

    def _is_reworded(self, question: Question, fact: Fact) -> bool:
        is_reordered = sorted(question.fingerprint.split()) == sorted(fact.fingerprint.split())
        return is_reordered or still_states(question, fact.text, self.infer)

    def _is_as_catalogued(self, record: Record) -> bool:
        note = self.library.try_read(record.folder, record.path)
        return note is not None and note.digest == record.digest

    def _unedited(self, question: Question, fact: Fact, trail: Trail) -> Fate:
        """The same words can still mean less: a list has grown, or its heading names another."""
        if question.type.is_code:
            return _kept_or_changed(question, fact)
        if was_misread(question, fact):
            return Gone(question)
        if grown := as_grown(question, fact):
            return Changed(question, grown)
        respelt = corrected(question, corrections(question.setting, fact.setting) or {})
        if has_lost_its_subject(respelt, fact) or not self._holds(respelt, fact):
            return Changed(question, trail.extent(question, fact.note.extended(fact, 0)))
        if AFTER_A_TOPIC in question.text and _has_moved(question, fact):
            respelt = with_its_present_topic(respelt, fact)
        return Kept(question, fact, respelt)

    def _holds(self, question: Question, fact: Fact) -> bool:
        """A discarded question follows its fact only to keep its like out of the bank."""
        is_spent = question.state is State.DISCARDED and question.type is not QuestionType.LIST
        return is_spent or self.still_holds(question, fact)

    def _save(self, fate: Fate) -> None:
        match fate:
            case Kept(question, fact, respelt):
                self.bank.anchor(question, fact)
                if respelt != question:
                    self.bank.respell(respelt)
            case Changed(question, fact):
                self.bank.lose(question, State.STALE)
                if fact.fingerprint != question.fingerprint:
                    self.revisions.record(Revision(question.id, self.clock(), fact.fingerprint))
            case Gone(question):
                self.bank.lose(question, State.ORPHANED)

    def _retire_twins(self, kept: Kept, origins: Mapping[int, object]) -> None:
        """A question was written on the fact while this one was away. The one with a past stays."""
        for other in self.bank.on_fact(kept.fact.fingerprint):
            ours = self.bank.get(kept.question.id)
            if origins.get(other.id) != origins[ours.id] and are_twins(ours, other):
                stays, goes = sorted((ours, other), key=lambda q: (not self.was_asked(q.id), q.id))
                self.bank.replace(goes, stays.id)


def _fate_of_code(question: Question, leads: list[Fact], trail: Trail) -> Fate | None:
    """Code is never respelt: a letter's difference is another program."""
    edit = trail.edit(question, leads)
    if edit and has_code(edit.fact):
        return _kept_or_changed(question, edit.fact, edit.likeness)
    if respelt := next(respellings(question, leads), None):
        return _kept_or_changed(question, respelt[0])
    if edit:
        return Changed(question, edit.fact, edit.likeness)
    return None if question.lost else Gone(question)


def _kept_or_changed(question: Question, fact: Fact, likeness: float = 100) -> Fate:
    now = as_now_written(question, fact)
    return Kept(question, fact, now) if now else Changed(question, fact, likeness)


def _has_moved(question: Question, fact: Fact) -> bool:
    was, now = question.citation, fact.citation
    return (was.path, was.heading, question.setting) != (now.path, now.heading, fact.setting)


def _is_as_read(question: Question, bank: Bank) -> bool:
    now = bank.get(question.id)
    return (now.text, now.answer, now.sentence) == (
        question.text,
        question.answer,
        question.sentence,
    )
