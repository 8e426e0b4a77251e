"""What a question must be, whoever wrote it: which checks it meets, and in what order."""

from collections.abc import Iterator
from dataclasses import replace

from recite.core.question import QuestionType
from recite.grading.keys import recalled
from recite.notes.text.terms import coverage
from recite.questions.checks import cutting, entailing, form, listing, marking
from recite.questions.checks.case import Case, Check, Examined
from recite.questions.checks.judge import Judge, ModelJudge, benefit_of_the_doubt
from recite.questions.refusals import Reason


def examine(case: Case) -> Examined:
    """The first check to fail gives the reason. A draft that passes keeps its sound wordings."""
    case = replace(case, waits_for_models=True)
    ran: list[str] = []
    for check in _checks(case):
        refusal = check(case)
        if not refusal or refusal.reason is not Reason.CANNOT_VERIFY:
            ran.append(check.__name__)
        if refusal:
            return Examined(case.draft, ran, *refusal)
    return Examined(replace(case.draft, wordings=marking.sound_wordings(case)), ran, None)


def key_still_holds(case: Case, was: str, *, afresh: bool = False) -> bool:
    """Whether a key that was verified on the text `was` is right and complete on the fact now.

    Unless it is checked `afresh`, only a change of wording is put to a model. A language model
    may have tipped the balance when the key was new, so it has the benefit of that doubt.
    """
    draft, fact = case.draft, case.draft.fact
    if draft.type is QuestionType.LIST:
        return listing.list_still_holds(case, was)
    key, is_unchanged = recalled(draft), was == fact.text
    is_quoted = not key or cutting.is_in(fact, key, given=case.asked)
    if is_unchanged and not afresh and (is_quoted or draft.type is QuestionType.EXPLAIN):
        return True
    case = replace(case, judge=benefit_of_the_doubt)
    refusal = next(filter(None, (check(case) for check in _on_the_key(case))), None)
    if refusal and refusal.reason is Reason.CANNOT_VERIFY:
        is_familiar = coverage(key, by=" ".join([*case.setting, fact.text])) > 0
        return is_quoted or draft.type is QuestionType.EXPLAIN or (is_unchanged and is_familiar)
    return not refusal


def _checks(case: Case) -> Iterator[Check]:
    """The quick ones first. What the note's structure yields needs no model."""
    if case.cut_from and not case.draft.choices:
        yield cutting.key_is_cut_from_the_note
        return
    # The student who blanks a word in their own sentence has chosen its wording.
    is_their_gap = case.is_by_the_student and cutting.is_the_notes_text(case)
    yield from (form.is_a_question, form.keeps_its_answer_back)
    if not is_their_gap:
        yield form.stands_alone
    yield from _on_the_key(case)
    if case.draft.choices:
        yield marking.distractors_are_wrong
    yield marking.grader_tells_right_from_wrong
    if not is_their_gap and case.search.has_caught_up_with(case.draft.fact.passage):
        yield form.search_finds_its_passage


def _on_the_key(case: Case) -> Iterator[Check]:
    if case.is_judged:
        yield entailing.statement_is_as_keyed
        return
    if case.is_a_gap:
        yield cutting.gap_is_whole
    if case.cut_from or cutting.is_the_notes_text(case) or cutting.is_labelled_so(case):
        yield cutting.key_is_cut_from_the_note
        return
    yield cutting.key_is_exact
    yield listing.key_is_complete
    yield listing.comparison_has_both_sides
    yield entailing.points_are_entailed
    yield entailing.key_answers_the_question
