"""Whether statements follow from the cited text, or go against it."""

from itertools import groupby

from recite.grading.choosing import judgement_in
from recite.grounding.terms import coverage, is_number, terms, words
from recite.notes.document import Sentence
from recite.questions.checks.case import Case, Reason, as_prose
from recite.questions.checks.cutting import is_in
from recite.questions.checks.form import asks_about_the_passage
from recite.store.bank import BLANK

# The entailment model is decisive: most of its probabilities are within 0.1 of an end.
_LIKELY, SURE = 0.5, 0.8
_LEAST_ON_TOPIC = 0.5


def points_are_entailed(case: Case) -> Reason | None:
    """The points must also be about this question, and the key must say no more than they do."""
    draft = case.draft
    said = " ".join(draft.points)
    if not asks_about_the_passage(case, _LEAST_ON_TOPIC) or not coverage(case.asked, by=said):
        return Reason.NOT_ANSWERABLE
    if coverage(draft.answer, by=said) < 1 / 2:
        return Reason.WRONG_ANSWER_KEY
    return _all_follow(case, *draft.points)


def key_is_entailed(case: Case) -> Reason | None:
    """For an explanation in other words than the note's."""
    return _all_follow(case, case.draft.answer)


def filled_gap_is_entailed(case: Case) -> Reason | None:
    """For a gap in other words than the note's."""
    return _all_follow(case, case.draft.text.replace(BLANK, case.draft.answer))


def statement_is_as_keyed(case: Case) -> Reason | None:
    """A false one is contradicted, and is true again with the right words in place."""
    statement, (is_true, correction) = case.key.statement, judgement_in(case.draft.answer)
    if is_true:
        return _all_follow(case, statement)
    if not is_in(case.draft.fact, correction):
        return Reason.WRONG_ANSWER_KEY
    if not (found := case.infer((_premise(case), statement))):
        return Reason.CANNOT_VERIFY
    if found[0].contradicted < _LIKELY:
        return Reason.WRONG_ANSWER_KEY
    swapped_in = _swapped_in(case)
    if len(swapped_in) != 1:
        return None
    if mentions(case, swapped_in[0]) and is_borne_out(case, statement, swapped_in[0]):
        return Reason.WRONG_ANSWER_KEY
    # The correction may repeat a word that stands beside its place, so the bar is the lower one.
    put_right = case.infer((_premise(case), statement.replace(swapped_in[0], correction, 1)))
    return Reason.WRONG_ANSWER_KEY if put_right and put_right[0].follows < _LIKELY else None


def is_borne_out(case: Case, claim: str, about: str) -> bool | None:
    """By the fact, together with what else the passage says of these words."""
    telling = {*case.draft.fact.sentences, *mentions(case, about)}
    lines = (each.text for each in case.sentences if each in telling)
    found = case.infer((as_prose(*lines), claim))
    return None if found is None else found[0].follows > _LIKELY


def mentions(case: Case, name: str) -> list[Sentence]:
    """The passage's sentences that use the name, and touch on what is asked."""
    asked = set(terms(case.asked)) - set(terms(name))
    return [
        each
        for each in case.sentences
        if coverage(name, by=each.text) == 1
        and (
            each in case.draft.fact.sentences
            or 2 * len(asked & set(terms(each.text))) >= len(asked)
        )
    ]


def _premise(case: Case) -> str:
    return as_prose(*case.setting[-2:], *case.draft.fact.text.splitlines())


def _all_follow(case: Case, *claims: str) -> Reason | None:
    # The model takes one figure for another.
    figures = set(filter(is_number, words(" ".join(claims))))
    if not figures <= set(words(" ".join([*case.setting, case.draft.fact.text]))):
        return Reason.WRONG_ANSWER_KEY
    if not (found := case.infer(*((_premise(case), claim) for claim in claims))):
        return Reason.CANNOT_VERIFY
    return None if all(each.follows >= SURE for each in found) else Reason.WRONG_ANSWER_KEY


def _swapped_in(case: Case) -> list[str]:
    """Each run of the statement's words that the fact does not have."""
    known = set(terms(" ".join([*case.setting, case.draft.fact.text])))
    runs = groupby(case.key.statement.split(), key=lambda word: set(terms(word)) <= known)
    return [" ".join(run).strip(".,:;") for is_known, run in runs if not is_known]
