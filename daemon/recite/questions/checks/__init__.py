"""What a question must be, whoever wrote it: which checks it meets, and in what order."""

from collections.abc import Iterator

from recite.grading.keys import items_of, recalled
from recite.grounding.terms import content_words
from recite.questions.checks import cutting, entailing, form, listing, marking, reading
from recite.questions.checks.case import Case, Check, Examined, Reason, StandIn
from recite.store.bank import BLANK, QuestionType

__all__ = ["Case", "Examined", "Reason", "StandIn", "examine", "key_still_holds"]


def examine(case: Case) -> tuple[list[str], Reason | None]:
    """The names of the checks that ran, and the reason if one failed."""
    ran: list[str] = []
    for check in _checks(case):
        name, reason = check.__name__, check(case)
        if reason is Reason.CANNOT_VERIFY:
            instead = _instead_of(check, case)
            if not instead or instead.__name__ in ran:
                continue
            name, reason = instead.__name__, instead(case)
        if reason is not Reason.CANNOT_VERIFY:
            ran.append(name)
        if reason:
            return ran, reason
    return ran, None


def key_still_holds(case: Case, was: str, *, afresh: bool = False) -> bool:
    """Whether a key that was verified on the text `was` is right and complete on the fact now.

    Unless it is checked `afresh`, only a change of wording is put to a model.
    """
    draft, fact = case.draft, case.draft.fact
    if draft.type is QuestionType.LIST:
        return _list_still_holds(case, was)
    key, is_free = recalled(draft), draft.type is QuestionType.EXPLAIN
    if key and not is_free and not cutting.is_in(fact, key, given=case.asked):
        return any(each.key == key for each in case.examinables)
    if was == fact.text and not afresh:
        return True
    return all(check(case) in {None, Reason.CANNOT_VERIFY} for check in _on_the_key(case))


def _checks(case: Case) -> Iterator[Check]:
    """The quick ones first. What the note's structure yields needs no model."""
    if case.cut_from and not case.draft.choices:
        yield cutting.key_is_cut_from_the_note
        return
    yield from (form.is_a_question, form.keeps_its_answer_back, form.stands_alone)
    yield from _on_the_key(case)
    if case.draft.choices:
        yield marking.distractors_are_wrong
    yield marking.grader_tells_right_from_wrong
    yield form.search_finds_its_passage


def _instead_of(check: Check, case: Case) -> Check | None:
    """For a check that cannot run. An index that is behind is no fault of the question's."""
    if check is form.search_finds_its_passage:
        return None
    return cutting.key_is_cut_from_the_note if case.cut_from else reading.stand_in_agrees


def _on_the_key(case: Case) -> list[Check]:
    """Those that fit its type."""
    draft = case.draft
    if case.is_judged:
        return [entailing.statement_is_as_keyed]
    if case.cut_from:
        return [cutting.key_is_cut_from_the_note]
    if draft.text.count(BLANK) == 1:
        if cutting.is_the_notes_text(case):
            return [cutting.gap_is_whole]
        return [
            cutting.key_is_in_the_quote,
            cutting.gap_is_whole,
            entailing.filled_gap_is_entailed,
            reading.reader_agrees,
        ]
    if draft.type is QuestionType.EXPLAIN:
        is_quoted = cutting.is_in(draft.fact, draft.answer, given=case.asked)
        return [
            cutting.key_is_in_the_quote if is_quoted else entailing.key_is_entailed,
            reading.reader_agrees,
        ]
    complete: list[Check] = [listing.list_is_complete] if listing.asks_for_a_list(case) else []
    return [cutting.key_is_in_the_quote, *complete, reading.reader_agrees]


def _list_still_holds(case: Case, was: str) -> bool:
    answer, fact = case.draft.answer, case.draft.fact
    if lists := listing.lists_at(case):
        return any(listing.same_items(answer, each.key) for each in lists)
    # Under a reworded heading, a list may no longer be seen as one to ask about.
    return (
        len(content_words(was)) == len(content_words(fact.text))
        and all(cutting.is_in(fact, item) for item in items_of(answer))
        and not listing.list_goes_on(fact)
    )
