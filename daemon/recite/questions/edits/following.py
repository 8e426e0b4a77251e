"""Keeping each question on its fact as the notes change."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from recite.core.config import Config
from recite.core.note import Fact
from recite.core.question import BUILTIN, OWN, Question, QuestionType, State
from recite.models.encoders import Infer
from recite.notes.folders import is_studied
from recite.notes.loader import NoteLoader
from recite.notes.text.grammar import is_person
from recite.notes.text.naming import is_signpost
from recite.notes.text.terms import coverage
from recite.questions.code.drafts import as_now_written, is_same_code
from recite.questions.code.listings import has_code
from recite.questions.edits.matching import NewSentences, respellings
from recite.questions.edits.respelling import corrected, corrections
from recite.questions.edits.rewording import still_states
from recite.questions.finders import AFTER_A_TOPIC, candidates_at
from recite.questions.finders.line import NoteLine
from recite.questions.finders.own_questions import own_cards
from recite.questions.headings import has_lost_its_subject, with_its_present_topic
from recite.questions.locating import find_fact
from recite.storage.bank import Bank
from recite.storage.catalogue import Catalogue, NoteRecord
from recite.storage.revisions import Revision, Revisions


@dataclass(frozen=True)
class _Kept:
    """The question still stands, on this fact and in this spelling."""

    question: Question
    fact: Fact
    respelt: Question

    @property
    def has_arrived(self) -> bool:
        """Whether it was on other words until now, or on none."""
        return _origin(self.question) != (self.fact.fingerprint, False)


@dataclass(frozen=True)
class _Changed:
    """Its fact now says something else."""

    question: Question
    fact: Fact
    likeness: float = 100


@dataclass(frozen=True)
class _Gone:
    """Its fact is nowhere in the notes."""

    question: Question


_Outcome = _Kept | _Changed | _Gone


@dataclass(frozen=True)
class EditFollower:
    """Moves, respells, makes stale or orphans each question whose note has changed."""

    loader: NoteLoader
    bank: Bank
    catalogue: Catalogue
    revisions: Revisions
    still_holds: Callable[[Question, Fact], bool]
    infer: Infer
    was_asked: Callable[[int], bool]
    clock: Callable[[], datetime]

    def follow_edits(self) -> None:
        """The catalogue forgets what is new only as the outcomes are saved: a crash loses none."""
        saved = self.catalogue.unfollowed()
        questions = self.bank.unfollowed() + (self.bank.lost() if saved else [])
        arrivals = NewSentences(self.loader, self.catalogue, saved)
        outcomes = _one_to_an_edit(
            [outcome for each in questions if (outcome := self._outcome(each, arrivals))]
        )
        with self.bank.transaction():
            # The student may have edited a question meanwhile, which has anchored it afresh.
            outcomes = [each for each in outcomes if _is_as_read(each.question, self.bank)]
            for outcome in outcomes:
                self._save(outcome)
            origins = {each.question.id: _origin(each.question) for each in outcomes}
            for outcome in outcomes:
                if isinstance(outcome, _Kept) and outcome.has_arrived:
                    self._retire_duplicates(outcome, origins)
            self.catalogue.mark_followed()
            self.bank.hold_disputed()

    def move_to_studied_copies(self, config: Config) -> None:
        """A question on an archived or search-only note goes to a studied copy, with its past."""
        if not (config.notes.search_only or any(e.archived for e in config.subjects.values())):
            return
        for question_id, copy in self.catalogue.copied_questions():
            if copy.is_unreachable or not is_studied(config, copy.folder, copy.path):
                continue
            question = self.bank.get(question_id)
            if is_studied(config, question.folder, question.citation.path):
                continue
            note = self.loader.try_read(copy.folder, copy.path)
            for fact in note.find(question.fingerprint) if note else ():
                means_less = has_lost_its_subject(question, fact) or _as_grown(question, fact)
                if not means_less and self.still_holds(question, fact):
                    self.bank.anchor(question, fact)
                    break

    def _outcome(self, question: Question, arrivals: NewSentences) -> _Outcome | None:
        if not question.lost or arrivals.notes_holding(question):
            fingerprint = question.fingerprint
            if fact := find_fact(self.loader, self.catalogue, fingerprint, question.citation):
                return self._unedited(question, fact, arrivals)
            if not all(map(self._is_as_catalogued, self.catalogue.holding_fact(fingerprint))):
                return None  # its drive is unplugged, or it is changing again and will get its turn
        starts = arrivals.possible_starts(question)
        if question.type.is_code:
            return _outcome_for_code(question, starts, arrivals)
        for fact, fixes in respellings(question, starts):
            respelt = corrected(question, fixes)
            if self._holds(respelt, fact):
                return _Kept(question, fact, respelt)
        edit = arrivals.edit(question, starts)
        for fact in ([edit.fact] if edit else []) + arrivals.retellings(question):
            if self._is_reworded(question, fact) and self._holds(question, fact):
                return _Kept(question, fact, question)
        if edit:
            return _Changed(question, edit.fact, edit.likeness)
        return None if question.lost else _Gone(question)

    def _is_reworded(self, question: Question, fact: Fact) -> bool:
        is_reordered = sorted(question.fingerprint.split()) == sorted(fact.fingerprint.split())
        return is_reordered or still_states(question, fact.text, self.infer)

    def _is_as_catalogued(self, record: NoteRecord) -> bool:
        note = self.loader.try_read(record.folder, record.path)
        return note is not None and note.digest == record.digest

    def _unedited(self, question: Question, fact: Fact, arrivals: NewSentences) -> _Outcome:
        """The same words can still mean less: a list has grown, or its heading names another."""
        if question.type.is_code:
            return _kept_or_changed(question, fact)
        if _was_misread(question, fact):
            return _Gone(question)
        if grown := _as_grown(question, fact):
            return _Changed(question, grown)
        respelt = corrected(question, corrections(question.setting, fact.setting) or {})
        if has_lost_its_subject(respelt, fact) or not self._holds(respelt, fact):
            return _Changed(question, arrivals.extent(question, fact.note.extended(fact, 0)))
        if AFTER_A_TOPIC in question.text and _has_moved(question, fact):
            respelt = with_its_present_topic(respelt, fact)
        return _Kept(question, fact, respelt)

    def _holds(self, question: Question, fact: Fact) -> bool:
        """A discarded question follows its fact only to keep its like out of the bank."""
        is_spent = question.state is State.DISCARDED and question.type is not QuestionType.LIST
        return is_spent or self.still_holds(question, fact)

    def _save(self, outcome: _Outcome) -> None:
        match outcome:
            case _Kept(question, fact, respelt):
                self.bank.anchor(question, fact)
                if respelt != question:
                    self.bank.respell(respelt)
            case _Changed(question, fact):
                self.bank.mark_lost(question, State.STALE)
                if fact.fingerprint != question.fingerprint:
                    self.revisions.record(Revision(question.id, self.clock(), fact.fingerprint))
            case _Gone(question):
                self.bank.mark_lost(question, State.ORPHANED)

    def _retire_duplicates(self, kept: _Kept, origins: Mapping[int, object]) -> None:
        """A question was written on the fact while this one was away. The one with a past stays."""
        for other in self.bank.on_fact(kept.fact.fingerprint):
            ours = self.bank.get(kept.question.id)
            if origins.get(other.id) != origins[ours.id] and _are_duplicates(ours, other):
                stays, goes = sorted((ours, other), key=lambda q: (not self.was_asked(q.id), q.id))
                self.bank.replace(goes, stays.id)


def _one_to_an_edit(outcomes: Sequence[_Outcome]) -> list[_Outcome]:
    """If one sentence is deleted as its neighbour is edited, the edit belongs to the likelier."""
    best: dict[str, float] = {}
    for outcome in outcomes:
        if not isinstance(outcome, _Gone) and not outcome.question.lost:
            likeness = outcome.likeness if isinstance(outcome, _Changed) else 100
            best[outcome.fact.fingerprint] = max(likeness, best.get(outcome.fact.fingerprint, 0))
    return [
        _Gone(outcome.question)
        if isinstance(outcome, _Changed)
        and outcome.question.lost is not State.STALE
        and outcome.likeness < best.get(outcome.fact.fingerprint, 0)
        else outcome
        for outcome in outcomes
    ]


def _as_grown(question: Question, fact: Fact) -> Fact | None:
    """One of the student's own pairs, if its answer now runs on further."""
    own = (
        pair.fact
        for pair in own_cards(NoteLine(fact))
        if question.text == pair.question or question.answer == pair.key
    )
    return next((each for each in own if len(each.rest) > len(fact.rest)), None)


def _was_misread(question: Question, fact: Fact) -> bool:
    """Whether it was written on a byline, on doubtful text, or on a label taken for a term."""
    label, _, meaning = fact.sentence.text.partition(": ")
    takes_it_for_a_term = label == question.answer or f"“{label}”" in question.text
    is_no_term = bool(meaning) and (is_signpost(label) or is_person(label, meaning))
    is_suspect = not fact.passage.block_of(fact.sentence).is_legible or (
        takes_it_for_a_term and is_no_term and not fact.sentence.card_parts
    )
    if question.source != BUILTIN or not is_suspect:
        return False
    # What the finders would still ask is no misreading.
    return not any(question.text.endswith(each.asked) for each in candidates_at(fact))


def _origin(question: Question) -> tuple[str, bool]:
    """Questions of one origin stood side by side before, so none duplicates another."""
    return question.fingerprint, bool(question.lost)


def _are_duplicates(one: Question, other: Question) -> bool:
    if OWN in (one.source, other.source):
        return False
    is_retired = one.replaced_by or other.replaced_by
    if one.type.is_code or other.type.is_code:
        return not is_retired and is_same_code(one, other)
    keys = one.answer, other.answer
    is_alike = max(coverage(*keys), coverage(*reversed(keys))) > 1 / 2
    return not is_retired and (is_alike or one.source == other.source == BUILTIN)


def _outcome_for_code(
    question: Question, starts: list[Fact], arrivals: NewSentences
) -> _Outcome | None:
    """Code is never respelt: a letter's difference is another program."""
    edit = arrivals.edit(question, starts)
    if edit and has_code(edit.fact):
        return _kept_or_changed(question, edit.fact, edit.likeness)
    if respelt := next(respellings(question, starts), None):
        return _kept_or_changed(question, respelt[0])
    if edit:
        return _Changed(question, edit.fact, edit.likeness)
    return None if question.lost else _Gone(question)


def _kept_or_changed(question: Question, fact: Fact, likeness: float = 100) -> _Outcome:
    now = as_now_written(question, fact)
    return _Kept(question, fact, now) if now else _Changed(question, fact, likeness)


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
