"""Wording the student's own cards as questions."""

import re

from recite.core.question import BLANK, QuestionType
from recite.notes.cards.reading import Card, CardKind, cards_at
from recite.notes.text.terms import words
from recite.questions.finders.found import Candidate, FactShape
from recite.questions.finders.line import NoteLine, unnumbered
from recite.questions.finders.phrasebook import Phrasebook

_LONGEST_ANSWER_WORDS = 60
_LONGEST_TERM_WORDS = 4
_ASKS = re.compile(
    r"[?？]|\.$|^(?:Name|List|State|Give|What|Which|Who|Why|How"
    r"|Nenne|Erkläre) (?!of )\S+ |^(?:Define|Explain|Describe) "
)


def paired(line: NoteLine) -> list[Candidate]:
    """A question for each card that starts on this sentence."""
    return [
        Candidate(FactShape.PAIR, card.fact, _type(card), _question(card, line.book), card.back)
        for card in cards_at(line.fact, BLANK)
        if words(card.front) and 0 < len(words(card.back)) <= _LONGEST_ANSWER_WORDS
    ]


def _type(card: Card) -> QuestionType:
    is_a_gap = card.kind is CardKind.CLOZE and card.front.count(BLANK) == 1
    return QuestionType.GAP if is_a_gap else QuestionType.SHORT_ANSWER


def _question(card: Card, book: Phrasebook) -> str:
    front = unnumbered(card.front)
    if card.kind is CardKind.CLOZE:
        return f"{front} [{card.hint}]" if card.hint else front
    if card.kind is CardKind.QUESTION or _ASKS.search(front):
        return front
    is_a_meaning = card.kind is CardKind.REVERSED and len(words(front)) > _LONGEST_TERM_WORDS
    return book.ask("term" if is_a_meaning else "meaning", front)
