"""Which checks a draft meets, and in what order."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from recite.core.config import Config
from recite.core.note import Fact
from recite.core.question import EDITED, IMPORT, OWN, SUBMITTED, Draft, Question, QuestionType
from recite.grading.grader import Grader
from recite.grading.keys import recalled
from recite.models.registry import ModelRegistry
from recite.notes.loader import NoteLoader
from recite.notes.secrets import MASK
from recite.notes.text.terms import coverage
from recite.questions.checks import code, completeness, entailment, exact, form, marking
from recite.questions.checks.case import Check, DraftCase
from recite.questions.checks.judge import Judge, benefit_of_the_doubt
from recite.questions.code.consent import is_from_outside, runs_code
from recite.questions.code.drafts import as_now_written
from recite.questions.edits.respelling import corrections
from recite.questions.refusals import Reason
from recite.questions.rubrics import with_rubric
from recite.search.search import Search

QUOTE_CHECK = "quote_is_in_the_file"
_HOLDS_A_SECRET = "Those lines hold what looks like a password or a key, which is never quoted."


@dataclass(frozen=True)
class CheckedDraft:
    """A draft after every check but the last: whether the bank has it already."""

    draft: Draft
    """As it is to be banked: with its rubric, and only those of its wordings that are sound."""
    ran: tuple[str, ...]
    """The names of the checks."""
    reason: Reason | None = None
    detail: str | None = None


@dataclass(frozen=True)
class Checker:
    """Checks drafts and banked keys against the notes. It is slow, and writes nothing."""

    loader: NoteLoader
    search: Search
    models: ModelRegistry
    grader: Grader
    config: Callable[[], Config]
    courses: Path
    """Where imported notes lie."""

    def check(
        self, draft: Draft, judge: Judge | None = None, *, is_confirmed: bool = False
    ) -> CheckedDraft:
        """Run the checks until one fails. `is_confirmed` says that the student has read its code.

        `judge` is asked only where it can change the outcome.
        """
        started, draft = time.monotonic(), with_rubric(draft)
        if MASK in draft.fact.citation.quote:
            checked = CheckedDraft(draft, (QUOTE_CHECK,), Reason.QUOTE_NOT_FOUND, _HOLDS_A_SECRET)
        elif not self._is_in_the_file(draft.fact):
            checked = CheckedDraft(draft, (QUOTE_CHECK,), Reason.QUOTE_NOT_FOUND)
        elif draft.type.is_code or draft.solution or draft.tests:
            checked = self._check_code(draft, is_confirmed)
        else:
            checked = self._check_prose(draft, judge)
        seconds = draft.seconds + time.monotonic() - started
        return replace(checked, draft=replace(checked.draft, seconds=seconds))

    def can_verify(self) -> bool:
        """Whether every model that the checks need is ready."""
        return all(each.state == "ready" for each in self.models.statuses())

    def still_holds(self, question: Question, fact: Fact, *, afresh: bool = False) -> bool:
        """Whether a banked question's key is right and complete on this fact.

        The student's word holds for the text on which they gave it, however that is spelt.
        """
        if question.type.is_code:
            return as_now_written(question, fact) is not None
        if question.source == OWN and corrections(question.sentence, fact.text) is not None:
            if question.type is not QuestionType.LIST:  # a list may have grown beyond its lines
                return True
            afresh = False
        return self._key_holds(_as_draft(question, fact), question.sentence, afresh=afresh)

    def key_holds(self, draft: Draft) -> bool:
        """Whether a draft's key is right and complete, whatever is amiss with its wording."""
        return self._key_holds(draft, draft.fact.text, afresh=True)

    def is_still_right(self, question: Question, fact: Fact) -> bool:
        """Whether its key passes as if it were new. A solution is run where that is allowed."""
        if not self.still_holds(question, fact, afresh=True):
            return False
        must_run = question.type.is_code and self._runs_code(fact)
        return not must_run or code.is_still_proved(_as_draft(question, fact))

    def _check_prose(self, draft: Draft, judge: Judge | None) -> CheckedDraft:
        case = DraftCase(draft, self.models, self.grader, self.search, judge, waits_for_models=True)
        ran = [QUOTE_CHECK]
        for check in _checks_for(case):
            objection = check(case)
            if not objection or objection.reason is not Reason.CANNOT_VERIFY:
                ran.append(check.__name__)
            if objection:
                return CheckedDraft(draft, tuple(ran), *objection)
        return CheckedDraft(replace(draft, wordings=marking.sound_wordings(case)), tuple(ran))

    def _check_code(self, draft: Draft, is_confirmed: bool) -> CheckedDraft:
        is_confirmed = is_confirmed or not is_from_outside(draft, self.courses)
        case, ran = code.CodeCase(draft, is_confirmed, self._runs_code(draft.fact)), [QUOTE_CHECK]
        for check in code.checks_for(draft):
            ran.append(check.__name__)
            if objection := check(case):
                return CheckedDraft(draft, tuple(ran), *objection)
        return CheckedDraft(case.proved, tuple(ran))

    def _key_holds(self, draft: Draft, was: str, *, afresh: bool) -> bool:
        """Whether a key that was verified on the text `was` is right and complete on its fact now.

        Unless it is checked `afresh`, only a change of wording is put to a model. A language model
        may have tipped the balance when the key was new, so it has the benefit of that doubt.
        """
        case = DraftCase(draft, self.models, self.grader, self.search, benefit_of_the_doubt)
        if draft.type is QuestionType.LIST:
            return completeness.list_still_holds(case, was)
        key, is_unchanged = recalled(draft), was == draft.fact.text
        is_quoted = not key or exact.is_in(draft.fact, key, given=case.asked)
        needs_no_model = is_quoted or draft.type is QuestionType.EXPLAIN
        if is_unchanged and not afresh and needs_no_model:
            return True
        objection = next(filter(None, (check(case) for check in _checks_of_the_key(case))), None)
        if objection and objection.reason is Reason.CANNOT_VERIFY:
            is_familiar = coverage(key, by=" ".join([*case.setting, draft.fact.text])) > 0
            return needs_no_model or (is_unchanged and is_familiar)
        return not objection

    def _is_in_the_file(self, fact: Fact) -> bool:
        """A model takes a while to write, and the note may have changed meanwhile."""
        note = self.loader.try_read(fact.note.folder, fact.note.path)
        return bool(note and note.find(fact.fingerprint))

    def _runs_code(self, fact: Fact) -> bool:
        return runs_code(self.config(), fact.note.folder, fact.note.path)


def _checks_for(case: DraftCase) -> Iterator[Check]:
    """The quick ones first. What the note's structure yields needs no model."""
    draft = case.draft
    # Another Recite may have cut it from the note in other words, and with other points.
    is_cut_elsewhere = draft.source == IMPORT and exact.is_cut_from_the_note(case)
    if (
        is_cut_elsewhere
        and draft.rubric[1:]
        and all(draft.points != e.points for e in case.candidates)
    ):
        yield entailment.points_are_entailed
    if not draft.choices and any(each.is_worded_as(draft) for each in case.candidates):
        yield exact.key_is_cut_from_the_note
        return
    # A course's author has chosen its wording, as has a student who blanks a word of their own.
    is_their_gap = draft.source in {SUBMITTED, EDITED} and exact.is_the_notes_text(case)
    is_chosen = is_their_gap or draft.source == IMPORT
    yield from (form.is_a_question, form.keeps_its_answer_back)
    if not is_chosen:
        yield form.stands_alone
    yield from _checks_of_the_key(case)
    if draft.choices:
        yield marking.distractors_are_wrong
    if not is_cut_elsewhere:
        yield marking.grader_tells_right_from_wrong
    if not is_chosen and case.search.has_caught_up_with(draft.fact.passage):
        yield form.search_finds_its_passage


def _checks_of_the_key(case: DraftCase) -> Iterator[Check]:
    if case.is_judged:
        yield entailment.statement_is_as_keyed
        return
    if case.is_a_gap:
        yield exact.gap_is_whole
    if exact.is_cut_from_the_note(case):
        yield exact.key_is_cut_from_the_note
        return
    yield exact.key_is_exact
    yield exact.key_is_not_another_cell
    yield completeness.key_is_complete
    yield completeness.comparison_has_both_sides
    yield entailment.points_are_entailed
    yield entailment.key_answers_the_question


def _as_draft(question: Question, fact: Fact) -> Draft:
    return Draft(
        question.source,
        question.type,
        question.text,
        question.answer,
        fact,
        question.choices,
        question.rubric,
        question.wordings,
        solution=question.solution,
        tests=question.tests,
    )
