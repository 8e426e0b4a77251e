"""The student's own questions: `Q:` with `A:`, `term :: meaning`, and the rows of a term list."""

import re
from dataclasses import replace

from recite.grounding.terms import words
from recite.grounding.tongues import Language
from recite.questions.examinable.found import Examinable, Shape
from recite.questions.examinable.line import Line, unnumbered

_Q = r"(?:Q|Question|F|Frage|问|问题) ?\d* ?[:：.] ?"
_A = r"(?:A|Ans|Answer|Antwort|答|答案) ?\d* ?[:：.] ?"
_QUESTION_AND_ANSWER = re.compile(rf"{_Q}(?P<front>.+?)\s+{_A}(?P<back>.+)", re.DOTALL)
_CARD = re.compile(r"(?P<front>[^:].*?)(?: :::? ?|:::? |(?<=[?？]):::?)(?P<back>\S.*)", re.DOTALL)
_TERM_LISTS = (".csv", ".tsv")
_MOST_SENTENCES = 5
_LONGEST_ANSWER_WORDS = 60
_MEANING_OF = {
    Language.ENGLISH: "What is meant by “{}”?",
    Language.GERMAN: "Was bedeutet „{}“?",
    Language.OTHER: "{} = ?",
}


def paired(line: Line) -> Examinable | None:
    if line.fact.note.path.lower().endswith(_TERM_LISTS):
        term_ends = max((mark.span.end for mark in line.fact.sentence.marks), default=0)
        return _pair(line, line.text[:term_ends], line.text[term_ends:].removeprefix(": "))
    if re.match(_Q, unnumbered(line.text)):
        return _with_its_answer(line, _QUESTION_AND_ANSWER)
    return _with_its_answer(line, _CARD) if "::" in line.text or _card_follows(line) else None


def _card_follows(line: Line) -> bool:
    """`What is it? :: this` is two sentences."""
    return line.fact.note.text[line.fact.span.end :][:4].lstrip(" ").startswith("::")


def _with_its_answer(line: Line, pattern: re.Pattern[str]) -> Examinable | None:
    """The answer runs to the end of its paragraph, or to the next question."""
    note, found = line.fact.note, None
    for count in range(_MOST_SENTENCES):
        fact = note.extended(line.fact, count)
        last = fact.sentences[-1]
        if len(fact.rest) < count or (count and re.match(_Q, last.text)):
            break
        between = note.text[fact.sentences[-2].span.end : last.span.start] if count else ""
        if found and ("\n" in between or "::" in last.text):
            break
        if count and pattern is _CARD and "\n" in between:
            break
        if match := pattern.fullmatch(unnumbered(" ".join(fact.text.split()))):
            found = _pair(replace(line, fact=fact), match["front"], match["back"])
    return found


def _pair(line: Line, front: str, back: str) -> Examinable | None:
    front, back = front.strip(), re.sub(r" (?:#\w[\w/-]*|\^\w{6})$", "", back.strip())
    if not words(front) or not 0 < len(words(back)) <= _LONGEST_ANSWER_WORDS:
        return None
    is_asked = front.endswith(("?", "？", ".")) or re.match(_Q, unnumbered(line.text))
    question = front if is_asked else _MEANING_OF[line.language].format(front)
    return line.short_answer(Shape.PAIR, question, back.rstrip("."))
