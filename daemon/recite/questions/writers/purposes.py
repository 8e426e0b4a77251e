"""Purposes and means that the built-in writer leaves alone, since asking for them takes rewording.

`X in order to Y` becomes a why question, and `X does Y by doing Z` a how question.
"""

import re
from collections.abc import Iterator

from recite.grounding.grammar import is_clause, is_order, tagged
from recite.grounding.language import is_english
from recite.grounding.spoilers import gives_away
from recite.grounding.standalone import points_elsewhere
from recite.grounding.terms import is_number, words
from recite.notes.note import Fact, Note
from recite.notes.passages import Passage
from recite.questions.examinable import Examinable, Shape
from recite.questions.examinable.asides import is_aside
from recite.questions.examinable.line import Line
from recite.questions.examinable.phrases import has_symbols, is_clear, is_whole, size, without_tail
from recite.store.bank import QuestionType

_PURPOSE = r"so that|in order to|so as to|to (?:prevent|avoid|ensure|reduce|protect|stop|increase)"
# "X, so Y" is left out. In real notes it nearly always tells a step of a story or a proof.
_FORMS = {
    "why": re.compile(rf"(?P<claim>.+?),? (?P<key>(?:{_PURPOSE}) .+)"),
    "how": re.compile(r"(?P<claim>.+?) (?P<key>by \w+ing .+)"),
}
# What says what a thing is has no purpose, and after these verbs the sentence is not yet over.
_NO_ACTION = re.compile(
    r"\b(?:is|are) (?:an?|the|very|first|to)\b|\b(?:helps?|tr(?:y|ies)|needs?|wants?|is|are|used)$"
)
_RUNS_ON = re.compile(r"[;:,(]| (?:but|so|which|if|when|because|since) ")
_FEWEST_TERMS, _LONGEST_WORDS = 3, 20


def purposes_in(note: Note, passage: Passage) -> Iterator[Examinable]:
    for sentence in passage.prose:
        if is_english(sentence.text) and (found := _purpose(Fact(note, passage, sentence))):
            yield found


def _purpose(fact: Fact) -> Examinable | None:
    line = Line(fact)
    for opening, pattern in _FORMS.items():
        if found := pattern.fullmatch(line.claim):
            claim, key = found["claim"], without_tail(found["key"])
            if line.label or not (_is_a_claim(claim) and _is_a_reason(key)) or is_aside(fact):
                return None
            question = f"Explain {opening} {line.lowered(claim)}."
            if gives_away(question, key):
                return None
            point = f"{line.claim}."
            return Examinable(Shape.CAUSE, fact, QuestionType.EXPLAIN, question, key, (point,))
    return None


def _is_a_claim(text: str) -> bool:
    """A general statement. One about "the tube" or with figures in it belongs to a story."""
    return (
        _is_short(text)
        and is_clear(text)
        and is_clause(text)
        and not (is_order(text) or _NO_ACTION.search(text))
        and tagged(text)[0].tag not in {"CJS", "AV0", "CJC", "EX0"}
        and not any(map(is_number, words(text)))
    )


def _is_a_reason(text: str) -> bool:
    bare = text.removeprefix("so ")
    return _is_short(bare) and is_whole(bare) and not (points_elsewhere(bare) or has_symbols(bare))


def _is_short(text: str) -> bool:
    is_sized = size(text) >= _FEWEST_TERMS and len(words(text)) <= _LONGEST_WORDS
    return is_sized and not _RUNS_ON.search(text)
