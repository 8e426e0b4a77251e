"""Whether it is a fair question, judged by its words."""

import re

from recite.core.question import BLANK, QuestionType
from recite.grading.choosing import judgement_in
from recite.grading.keys import items_of, recalled
from recite.notes.text.spoilers import gives_away
from recite.notes.text.standalone import missing_context
from recite.notes.text.terms import UNSPACED, has_phrase, terms, words
from recite.notes.text.vocabulary import QUESTION_WORDS
from recite.questions.checks.case import DraftCase
from recite.questions.refusals import Objection, Reason, unanswerable

_LONGEST_QUESTION = 500
_LONGEST_KEY_WORDS = 80
_TOP = 10
_CLOSED = re.compile(
    r"(?:is|are|was|were|do|does|did|can|has|have|will|should) .*\?", re.IGNORECASE
)
_YES_OR_NO = frozenset(["yes", "no", "true", "false", "ja", "nein", "oui", "non", "si"])


def is_a_question(case: DraftCase) -> Objection | None:
    """One open question, prompt, gap or statement, with a key that can be typed."""
    fault = _fault_in_length(case) or _fault_in_form(case)
    return unanswerable(fault) if fault else None


def keeps_its_answer_back(case: DraftCase) -> Objection | None:
    """This also stops a circular question, whose key only says the question again."""
    key = recalled(case.draft)
    shows = has_phrase if case.is_a_gap else gives_away
    if key and shows(case.asked, key):
        return Objection(Reason.GIVES_AWAY_ANSWER, "The question shows its answer, or most of it.")
    return None


def stands_alone(case: DraftCase) -> Objection | None:
    """It is asked days later, with nothing around it."""
    if leaning := missing_context(case.asked):
        detail = f"Away from the note, “{leaning}” in the question refers to nothing."
        return Objection(Reason.NOT_SELF_CONTAINED, detail)
    return None


def search_finds_its_passage(case: DraftCase) -> Objection | None:
    """One that does not is too vague, or is about something else."""
    if case.search.finds(case.asked.replace(BLANK, " "), case.draft.fact.passage, _TOP):
        return None
    return unanswerable("The question fits many other passages better than the one it quotes.")


def _fault_in_length(case: DraftCase) -> str | None:
    draft, key = case.draft, words(case.draft.answer)
    longest = _LONGEST_KEY_WORDS * (2 if re.search(f"[{UNSPACED}]", draft.answer) else 1)
    if not terms(case.asked):
        return "The question does not say what it is about."
    if len(draft.text) > _LONGEST_QUESTION:
        return f"The question is longer than {_LONGEST_QUESTION} characters."
    if not key:
        return "The key has no word or number in it."
    return f"The key is longer than {longest} words." if len(key) > longest else None


def _fault_in_form(case: DraftCase) -> str | None:
    draft = case.draft
    if bool(draft.choices) != (draft.type is QuestionType.MULTIPLE_CHOICE):
        return "A multiple-choice question has choices, and no other does."
    if case.is_judged:
        is_true, correction = judgement_in(draft.answer)
        is_keyed = is_true is not None and is_true != bool(correction)
        is_sound = is_keyed and len(draft.points) == 1 and draft.text.endswith(case.key.statement)
        return None if is_sound else "The key must be “True”, or “False:” and the right words."
    if BLANK in draft.text or draft.type is QuestionType.GAP:
        return None if case.is_a_gap else "There must be exactly one gap."
    if draft.type is QuestionType.LIST and len(items_of(draft.answer)) <= 1:
        return "The key to a list has only one item."
    return _fault_in_asking(case.without_topic, draft.answer)


def _fault_in_asking(text: str, key: str) -> str | None:
    is_closed = _CLOSED.fullmatch(text) and QUESTION_WORDS.isdisjoint(words(text))
    if (is_closed and " or " not in text) or (
        key.casefold().strip(".!") in _YES_OR_NO and key != "NO"
    ):
        return "A yes or no can be guessed, so ask it as “True or false: …”."
    return "It asks two questions at once." if len(re.findall(r"[?？](?:\s|$)", text)) > 1 else None
