"""The student's own questions: `Q:` with `A:`, `term :: meaning`, and the rows of a term list."""

import re
from dataclasses import replace

from recite.grounding.language import Language
from recite.grounding.terms import words
from recite.notes.document import Kind, Sentence
from recite.notes.note import Fact
from recite.questions.examinable.found import Examinable, Shape
from recite.questions.examinable.line import Line, unnumbered
from recite.store.bank import QuestionType

_Q = r"(?:Q|Question|Frage|F(?=:)|问|问题) ?\d* ?[:：] ?"
_A = r"(?:A|Ans|Answer|Antwort|答|答案) ?\d* ?[:：] ?"
_QUESTION_AND_ANSWER = re.compile(rf"{_Q}(?P<front>.+?)\s*(?<!\w){_A}(?P<back>\S.*)")
# Not `std::map`, nor an Obsidian field like `up:: Index`.
_CARD = re.compile(
    r"(?![a-z_-]+::)(?P<front>[^:].*?)(?: :::? ?|:::? |(?<=[?？]):::?)(?P<back>\S.*)"
)
_TAG = re.compile(r" (?:#\w[\w/-]*|\^\w{6})$")
_TERM_LISTS = (".csv", ".tsv")
_MOST_SENTENCES, _LONGEST_ANSWER_WORDS = 12, 60
# A lead-in with nothing after it, or the options of a multiple-choice question.
_NO_ANSWER = re.compile(r"[:：]$|(?<!\w)B[:)] ")
_MEANING_OF = {
    Language.ENGLISH: "What is meant by “{}”?",
    Language.GERMAN: "Was bedeutet „{}“?",
    Language.OTHER: "{} = ?",
}


def paired(line: Line) -> Examinable | None:
    note = line.fact.note
    if note.path.lower().endswith(_TERM_LISTS):
        term_ends = max((mark.span.end for mark in line.fact.sentence.marks), default=0)
        return _pair(line, line.text[:term_ends], line.text[term_ends:].removeprefix(": "))
    if _opens_a_question(line.text):
        return _with_its_answer(line, _QUESTION_AND_ANSWER)
    # `What is it? :: this` is two sentences.
    is_a_card = "::" in line.text or re.match(r" ?::", note.text[line.fact.span.end :][:3])
    return _with_its_answer(line, _CARD) if is_a_card else None


def _opens_a_question(text: str) -> bool:
    return re.match(_Q, unnumbered(text)) is not None


def _with_its_answer(line: Line, pattern: re.Pattern[str]) -> Examinable | None:
    """A card runs to the end of its line, and an answer to the end of its paragraph or list."""
    fact, text = line.fact, unnumbered(line.text)
    for sentence in line.extended(_MOST_SENTENCES).fact.rest:
        starts_a_line = "\n" in fact.note.text[fact.span.end : sentence.span.start]
        if starts_a_line and (pattern is _CARD or not _carries_on(fact, sentence)):
            break
        is_an_item = starts_a_line and text[-1].isalnum() and not re.match(_A, sentence.text)
        text += f"{',' * is_an_item} {sentence.text}"
        fact = replace(fact, rest=(*fact.rest, sentence))
    else:
        if len(fact.rest) == _MOST_SENTENCES:
            return None  # it may go on further still
    found = pattern.fullmatch(text)
    return found and _pair(Line(fact), found["front"], found["back"])


def _carries_on(fact: Fact, sentence: Sentence) -> bool:
    """Whether a sentence on a new line belongs to the question or the answer before it."""
    if _opens_a_question(sentence.text):
        return False
    if re.match(_A, sentence.text):
        return True
    blocks = fact.note.document.blocks
    before, own = (blocks[fact.note.block_at(s.span)] for s in (fact.sentences[-1], sentence))
    has_led_in = any(each.text.endswith((":", "：")) for each in fact.rest)
    return before is own or (
        has_led_in and own.kind is Kind.ITEM and own.headings == before.headings
    )


def _pair(line: Line, front: str, back: str) -> Examinable | None:
    front, back = front.strip(), _TAG.sub("", back.strip()).rstrip(".")
    if (
        not words(front)
        or _NO_ANSWER.search(back)
        or not 0 < len(words(back)) <= _LONGEST_ANSWER_WORDS
    ):
        return None
    is_asked = front.endswith(("?", "？", ".")) or _opens_a_question(line.text)
    question = front if is_asked else _MEANING_OF[line.language].format(front)
    return Examinable(Shape.PAIR, line.fact, QuestionType.SHORT_ANSWER, question, back)
