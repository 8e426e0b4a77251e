"""The student's own cards, and questions that the notes put and answer themselves."""

import re

from recite.core.document import BlockKind, Sentence
from recite.core.question import BLANK, QuestionType
from recite.notes.cards.reading import CardKind, Flashcard, cards_at
from recite.notes.text.standalone import missing_context
from recite.notes.text.terms import words
from recite.questions.finders.candidate import FactShape, QuestionCandidate
from recite.questions.finders.line import NoteLine, title, unnumbered
from recite.questions.finders.outlines import asking_for, items_in, opening_list
from recite.questions.finders.phrasebook import Phrasebook
from recite.questions.finders.phrases import is_a_key, length, stands_alone, weight

_LONGEST_ANSWER_WORDS = 60
_LONGEST_TERM_WORDS = 4
_ASKS = re.compile(
    r"[?？]|\.$|^(?:Name|List|State|Give|What|Which|Who|Why|How"
    r"|Nenne|Erkläre) (?!of )\S+ |^(?:Define|Explain|Describe) "
)
_LONGEST_QUESTION, _LONGEST_ANSWER = 25, 50
_MOST_SENTENCES = 2
# It is several sentences, or what it asks about was in the question before.
_NO_QUESTION = re.compile(
    r"[.;:] |^(?:Which (?:is|are)|What about)\b"
    r"|\b(?:ones?|the (?:most|least) \w+|(?:of|does) it(?: \w+)?|of them)$"
)


def own_cards(line: NoteLine) -> list[QuestionCandidate]:
    """A question for each card that starts on this sentence."""
    return [
        QuestionCandidate(
            FactShape.PAIR, card.fact, _type(card), _question(card, line.phrasebook), card.back
        )
        for card in cards_at(line.fact, BLANK)
        if words(card.front) and 0 < len(words(card.back)) <= _LONGEST_ANSWER_WORDS
    ]


def _type(card: Flashcard) -> QuestionType:
    is_a_gap = card.kind is CardKind.CLOZE and card.front.count(BLANK) == 1
    return QuestionType.GAP if is_a_gap else QuestionType.SHORT_ANSWER


def _question(card: Flashcard, book: Phrasebook) -> str:
    front = unnumbered(card.front)
    if card.kind is CardKind.CLOZE:
        return f"{front} [{card.hint}]" if card.hint else front
    if card.kind is CardKind.QUESTION or _ASKS.search(front):
        return front
    is_a_meaning = card.kind is CardKind.REVERSED and len(words(front)) > _LONGEST_TERM_WORDS
    return book.ask("term" if is_a_meaning else "meaning", front)


def question_in_a_line(line: NoteLine) -> QuestionCandidate | None:
    """A line that is a question, which students often leave without its mark."""
    if not (question := _as_question(line, unnumbered(line.text))):
        return None
    if line.below:
        return asking_for(line, question, items_in(line, line.below), FactShape.ANSWERED)
    is_set_off = line.opens_its_block and line.text.endswith(("?", "？"))
    return _with_sentences(line, question, line.run_on) if is_set_off else None


def question_in_a_heading(line: NoteLine) -> QuestionCandidate | None:
    """The opening of a section whose heading is a question."""
    headings = line.block.headings
    if not (headings and line.opens_its_section):
        return None
    if not (question := _as_question(line, title(headings[-1]))):
        return None
    if line.block.kind is BlockKind.ITEM:
        return asking_for(line, question, opening_list(line), FactShape.ANSWERED)
    return _with_sentences(line, question, (line.fact.sentence, *line.run_on))


def _as_question(line: NoteLine, text: str) -> str:
    """With its mark, if it is an open question that stands alone."""
    bare, is_marked = text.rstrip(" ?？:"), text.endswith(("?", "？"))
    if is_marked:
        is_open = line.phrasebook.language in {"other", "zh"} or bool(line.search("<asking>", text))
    else:  # "where $k$ is…" only follows a formula
        is_open = bool(line.search("^<asking>", text)) and not (text[0].islower() and "$" in text)
    if not is_open or length(bare) > _LONGEST_QUESTION or _NO_QUESTION.search(bare):
        return ""
    fewest = 1 if line.search("^<asking><copula>(?!the )", bare) else 2
    leans = not stands_alone(line, bare) or (line.is_english and missing_context(bare))
    return "" if leans or weight(bare) < fewest else text if is_marked else f"{bare}?"


def _with_sentences(
    line: NoteLine, question: str, sentences: tuple[Sentence, ...]
) -> QuestionCandidate | None:
    taken = list(sentences[:_MOST_SENTENCES])
    while taken and sum(length(each.text) for each in taken) > _LONGEST_ANSWER:
        taken.pop()
    if not taken or not all(is_a_key(line, each.text) and weight(each.text) > 1 for each in taken):
        return None
    points = (each.text for each in taken)
    return line.through(taken[-1]).explaining(question, *points, shape=FactShape.ANSWERED)
