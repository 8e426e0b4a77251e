"""Whether a model's wording still asks what the key answers.

The gate's reader finds the likeliest answer in a passage, so it agrees with a question that has
lost half its meaning. These checks compare the wording with the fact that it was made from. Each
returns what the model is to be told, or None.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from rapidfuzz.distance import LCSseq

from recite.grounding.grammar import opens_with_verb
from recite.grounding.spoilers import gives_away
from recite.grounding.terms import content_words, has_phrase, is_number, stem, terms, words
from recite.grounding.vocabulary import NEGATIONS
from recite.questions.checks import Reason
from recite.questions.examinable import Examinable, Shape
from recite.store.bank import BLANK, QuestionType

# Set by reading what a 1.7B model made of real notes.
_LEAST_SHARE_KEPT = 0.6
_ENOUGH_TERMS_KEPT = 8
_SUBJECT_WITHIN = 2
# Words that any question may bring along.
_ASKING = frozenset(
    terms(
        """
        name term called known type kind process used occur happen describe refer mean define given
        matches many much long value number word concept reason involve technique method
        nennt man heißt bezeichnet begriff name welche welcher welches viele
        """
    )
)
_YES_OR_NO = re.compile(r"(?i)(?:is|are|was|were|do|does|did|can|has|have|will|ist|sind)\b")
_FOR_A_REASON = re.compile(r"(?i)(?:why|how (?:do|does|did|is|are|can|was|were)|warum|wieso)\b")
_FOR_AN_AMOUNT = re.compile(r"\b(?:how (?:many|much|long|far|often)|wie viele?)\b", re.IGNORECASE)
_FOR_A_DESCRIPTION = re.compile(
    r"(?i)\b(purpose|role|function|difference|effect|meaning|definition|advantage|goal|happens?)\b"
)


@dataclass(frozen=True)
class Flaw:
    check: str
    reason: Reason
    complaint: str


@dataclass(frozen=True)
class _Wording:
    found: Examinable
    text: str

    @cached_property
    def said(self) -> set[str]:
        return set(terms(self.text))

    @cached_property
    def clue(self) -> list[str]:
        """The words of the fact that the built-in question needs in order to have one answer."""
        needed = set(terms(self.found.question)) - _ASKING - set(terms(self.found.key))
        stated = content_words(self.found.fact.text)
        return list({stem(each): each for each in stated if stem(each) in needed}.values())


def first_flaw(found: Examinable, text: str) -> Flaw | None:
    wording = _Wording(found, text)
    for check, reason in _CHECKS:
        if complaint := check(wording):
            return Flaw(check.__name__, reason, complaint)
    return None


def leaves_out_the_key(wording: _Wording) -> str | None:
    """The gate would find this too, but could not tell the model which words to drop."""
    key = wording.found.key
    return f'Do not say "{key}". Ask for it.' if gives_away(wording.text, key) else None


def asks_for_that_kind_of_key(wording: _Wording) -> str | None:
    text, found = wording.text, wording.found
    if _YES_OR_NO.match(text):
        return "It could be answered with yes or no. Start with a question word."
    if _FOR_A_REASON.match(text) and found.type is not QuestionType.EXPLAIN:
        return "The answer is no explanation. Ask what or which."
    described = _FOR_A_DESCRIPTION.search(text)
    if described and not has_phrase(found.fact.text, described[1]):
        return f'Do not ask about "{described[1]}". Ask for the answer given.'
    if _FOR_AN_AMOUNT.search(text) and not any(map(is_number, words(found.key))):
        return "The answer is no amount. Ask what or which."
    return None


def adds_nothing(wording: _Wording) -> str | None:
    fact = wording.found.fact
    context = fact.passage.lines_over(fact.sentence)
    known = _ASKING.union(terms(" ".join([fact.text, wording.found.question, *context])))
    added = [each for each in content_words(wording.text) if stem(each) not in known]
    if len(added) > 1 or any(is_number(each) or each in NEGATIONS for each in added):
        return f"The fact does not say: {', '.join(added)}. Use its own words."
    return None


def keeps_the_clue(wording: _Wording) -> str | None:
    lost = [each for each in wording.clue if stem(each) not in wording.said]
    kept = len(wording.clue) - len(lost)
    enough = min(_ENOUGH_TERMS_KEPT, _LEAST_SHARE_KEPT * len(wording.clue))
    if kept < enough or NEGATIONS.intersection(lost):
        return f"It left out too much. Keep: {', '.join(lost)}."
    return None


def keeps_the_subject(wording: _Wording) -> str | None:
    """However much else it keeps, what the fact is about stands at its start."""
    opening = wording.clue[:_SUBJECT_WITHIN]
    if opening and wording.said.isdisjoint(map(stem, opening)):
        return f"It did not say what it is about. Keep: {', '.join(opening)}."
    return None


def keeps_the_verb(wording: _Wording) -> str | None:
    """What "returns a list" is not "the name for a list"."""
    before, blank, after = wording.found.question.partition(BLANK)
    verb = next(iter(content_words(after)), "")
    if blank and not content_words(before) and opens_with_verb(after.strip()):
        return None if stem(verb) in wording.said else f'Ask what "{verb}" it.'
    return None


def keeps_the_order(wording: _Wording) -> str | None:
    """In a long definition, a clause that moves ends up saying something of another thing."""
    if wording.found.shape is not Shape.DEFINITION or len(wording.clue) < _ENOUGH_TERMS_KEPT:
        return None
    stated = [stem(each) for each in wording.clue if stem(each) in wording.said]
    asked = [each for each in dict.fromkeys(terms(wording.text)) if each in stated]
    is_in_order = LCSseq.similarity(stated, asked) >= len(stated) - 1
    return None if is_in_order else "It moved the parts about. Keep them in the fact's order."


_CHECKS: tuple[tuple[Callable[[_Wording], str | None], Reason], ...] = (
    (leaves_out_the_key, Reason.GIVES_AWAY_ANSWER),
    (asks_for_that_kind_of_key, Reason.WRONG_ANSWER_KEY),
    (adds_nothing, Reason.NOT_ANSWERABLE),
    (keeps_the_clue, Reason.NOT_SELF_CONTAINED),
    (keeps_the_subject, Reason.NOT_SELF_CONTAINED),
    (keeps_the_verb, Reason.WRONG_ANSWER_KEY),
    (keeps_the_order, Reason.WRONG_ANSWER_KEY),
)
