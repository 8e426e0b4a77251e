"""The student's own questions: `Q:` with `A:`, `term :: meaning`, and the rows of a term list."""

import re

from recite.grounding.terms import words
from recite.grounding.tongues import Language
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
_MOST_SENTENCES, _LONGEST_ANSWER_WORDS = 5, 60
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
    """The answer runs to the end of its line. Only one that is marked `A:` may start on another."""
    found = None
    for count in range(_MOST_SENTENCES):
        longer = line.extended(count)
        last = longer.fact.sentences[-1].text
        if len(longer.fact.rest) < count or (count and _opens_a_question(last)):
            break
        if count and _starts_a_line(longer.fact) and (found or not re.match(_A, last)):
            break
        if match := pattern.fullmatch(unnumbered(" ".join(longer.fact.text.split()))):
            found = _pair(longer, match["front"], match["back"])
    return found


def _starts_a_line(fact: Fact) -> bool:
    """Whether its last sentence does."""
    before, last = fact.sentences[-2:]
    return "\n" in fact.note.text[before.span.end : last.span.start]


def _pair(line: Line, front: str, back: str) -> Examinable | None:
    front, back = front.strip(), _TAG.sub("", back.strip()).rstrip(".")
    if not words(front) or not 0 < len(words(back)) <= _LONGEST_ANSWER_WORDS:
        return None
    is_asked = front.endswith(("?", "？", ".")) or _opens_a_question(line.text)
    question = front if is_asked else _MEANING_OF[line.language].format(front)
    return Examinable(Shape.PAIR, line.fact, QuestionType.SHORT_ANSWER, question, back)
