"""What a question must be, whoever wrote it. Each check returns a reason to reject it, or None."""

import re
from enum import StrEnum

from recite.grounding.spoilers import gives_away
from recite.grounding.terms import coverage, has_phrase, terms, words
from recite.grounding.vocabulary import NEGATIONS, QUESTION_WORDS
from recite.questions.statements import leans_on_context, points_elsewhere
from recite.store.bank import BLANK, Candidate, QuestionType


class Reason(StrEnum):
    QUOTE_NOT_FOUND = "quote_not_found"
    NOT_ANSWERABLE = "not_answerable"
    WRONG_ANSWER_KEY = "wrong_answer_key"
    GIVES_AWAY_ANSWER = "gives_away_answer"
    NOT_SELF_CONTAINED = "not_self_contained"
    DUPLICATE = "duplicate"
    CANNOT_VERIFY = "cannot_verify"
    UNUSABLE_REPLY = "unusable_reply"


_LONGEST_KEY_WORDS = 25
_FEWEST_TERMS_ROUND_A_GAP = 4
# Words that any question may bring along.
_ASKING = "name term called type kind process used occurs happens describes refers responsible"
_FRAME = re.compile(r"Which term matches this: “(.*)”\?")


def is_a_question(candidate: Candidate) -> Reason | None:
    """One open question, or one gap, with a key that can be typed."""
    text = candidate.text
    if candidate.type is QuestionType.GAP:
        well_formed = text.count(BLANK) == 1 and len(terms(text)) >= _FEWEST_TERMS_ROUND_A_GAP
    else:
        well_formed = text.endswith(("?", "？")) and not QUESTION_WORDS.isdisjoint(words(text))
    can_be_typed = terms(candidate.answer) and len(words(candidate.answer)) <= _LONGEST_KEY_WORDS
    return (
        None if well_formed and terms(_asked(candidate)) and can_be_typed else Reason.NOT_ANSWERABLE
    )


def key_is_in_the_quote(candidate: Candidate) -> Reason | None:
    """Word for word, and without losing or gaining a "not" on the way."""
    sentence = candidate.fact.sentence.text
    same_sign = _is_negated(f"{candidate.text} {candidate.answer}") == _is_negated(sentence)
    return None if same_sign and has_phrase(sentence, candidate.answer) else Reason.WRONG_ANSWER_KEY


def keeps_its_answer_back(candidate: Candidate) -> Reason | None:
    return Reason.GIVES_AWAY_ANSWER if gives_away(candidate.text, candidate.answer) else None


def stands_alone(candidate: Candidate) -> Reason | None:
    """It is asked days later, with nothing around it."""
    leans = leans_on_context(_asked(candidate)) or points_elsewhere(candidate.answer)
    return Reason.NOT_SELF_CONTAINED if leans else None


def asks_about_the_quote(candidate: Candidate) -> Reason | None:
    """Most of what it says comes from the sentence or its headings, and some from the sentence."""
    fact, asked = candidate.fact, _asked(candidate)
    known = " ".join([*fact.passage.headings, fact.sentence.text])
    if coverage(asked, by=f"{known} {_ASKING}") >= 0.6 and coverage(asked, by=fact.sentence.text):
        return None
    return Reason.NOT_ANSWERABLE


def reader_agrees(candidate: Candidate, reading: str) -> Reason | None:
    """Both ways, so that a reader who copies out the whole sentence confirms nothing."""
    asked = set(terms(candidate.text))
    key, read = set(terms(candidate.answer)) - asked, set(terms(reading)) - asked
    return None if len(key & read) * 3 >= len(key | read) * 2 > 0 else Reason.WRONG_ANSWER_KEY


def _is_negated(text: str) -> bool:
    return not NEGATIONS.isdisjoint(words(text))


def _asked(candidate: Candidate) -> str:
    found = _FRAME.fullmatch(candidate.text)
    return found[1] if found else candidate.text
