"""Definitions: `X is the…`, `X: the…` and `… is called X`."""

import re
from dataclasses import replace

from recite.grounding.grammar import is_name, is_noun_phrase, opens_with_verb, tagged
from recite.grounding.spoilers import gives_away, wordings
from recite.grounding.terms import words
from recite.notes.document import Span
from recite.questions.examinable.found import Examinable, Shape
from recite.questions.examinable.line import Language, Line
from recite.questions.examinable.phrases import gist, is_clear, is_opinion, is_whole, size
from recite.questions.glossary import NAMING, Definition, Form, is_term
from recite.questions.statements import leans_on_context

# In words that carry meaning. A short meaning would fit several terms, so it is the answer. A long
# one cannot be typed from memory, so it is the question.
_SHORTEST, _SHORTEST_TO_ASK_BY, _LONGEST_TO_TYPE, _LONGEST = 3, 5, 12, 22
IS_THE_TERM_FOR = " is the term for "
_IS_CALLED = re.compile(r"(?P<meaning>.+?),? (?P<verb>is|are) (?:(?:often|usually|commonly) )?$")


def defined(line: Line) -> Examinable | None:
    definition = line.glossary.definition_in(line.fact.sentence)
    return definition and asked_about(line, definition)


def asked_about(line: Line, definition: Definition) -> Examinable | None:
    if not _SHORTEST <= size(gist(definition.meaning)) <= _LONGEST:
        return None
    if line.language is not Language.ENGLISH:
        return _abroad(line, definition)
    if not is_sound(definition):
        return None
    term, meaning = definition.term, line.lowered(gist(definition.meaning))
    by_meaning = not gives_away(meaning, term) and size(meaning) >= _SHORTEST_TO_ASK_BY
    if definition.form is Form.LABEL and not is_noun_phrase(meaning):
        question = _who_does(meaning)
        return line.short_answer(Shape.DEFINITION, question, term) if by_meaning else None
    if by_meaning:
        return _term_for(line, meaning, term)
    if size(meaning) > _LONGEST_TO_TYPE or gives_away(term, meaning):
        return None
    return line.short_answer(Shape.DEFINITION, meaning_of(line, definition), meaning)


def named(line: Line) -> Examinable | None:
    found = NAMING.search(line.text)
    if (
        not found
        or not is_term(term := found["term"])
        or " also " in line.text[: found.start()][-6:]
    ):
        return None
    before = line.claim.partition(found[0])[0]
    if size(before) < _SHORTEST or leans_on_context(line.claim) or not is_whole(line.claim):
        return None
    if line.language is Language.ENGLISH and (called := _IS_CALLED.fullmatch(before)):
        meaning = line.lowered(called["meaning"])
        if is_noun_phrase(meaning) and is_clear(meaning):
            if not gives_away(meaning, term):
                return _term_for(line, meaning, term)
            if size(meaning) <= _LONGEST_TO_TYPE:
                return line.short_answer(Shape.DEFINITION, f"What is meant by “{term}”?", meaning)
    is_known = line.glossary.recurs(term) or line.glossary.is_key_term(term)
    return line.gap(Shape.TERM, Span(*found.span("term"))) if is_known and not line.label else None


def is_sound(definition: Definition) -> bool:
    """Whether an English meaning says what its term is or does."""
    meaning = gist(definition.meaning)
    if not (is_name(wordings(definition.term)[:2][-1]) and is_clear(meaning)) or is_opinion(
        meaning
    ):
        return False
    if definition.form is Form.STATEMENT:
        return True
    if opens_with_verb(meaning) or words(meaning)[:1] == ["used"]:
        return True
    # Without a word like "of" or "that", it is a list of keywords or a value.
    narrows = any(token.tag in {"PRF", "PRP", "CJT", "DTQ", "TO0"} for token in tagged(meaning))
    return is_noun_phrase(meaning) and narrows


def meaning_of(line: Line, definition: Definition) -> str:
    term = line.lowered(definition.term)
    if definition.form is Form.LABEL or definition.article == "the ":
        return f"What is meant by “{term}”?"
    return f"What {'are' if definition.is_plural else 'is'} {definition.article}{term}?"


def _term_for(line: Line, meaning: str, term: str) -> Examinable:
    if words(meaning)[0] not in {"a", "an", "the", "any"}:
        return line.short_answer(Shape.DEFINITION, f"Which term means “{meaning}”?", term)
    asked = line.short_answer(Shape.DEFINITION, f"What is the term for {meaning}?", term)
    return replace(asked, points=(f"“{term}”{IS_THE_TERM_FOR}{meaning}.",))


def _who_does(meaning: str) -> str:
    meaning = meaning[0].lower() + meaning[1:]
    return f"What is {meaning}?" if meaning.startswith("used ") else f"What {meaning}?"


def _abroad(line: Line, definition: Definition) -> Examinable | None:
    """With no grammar to go by, only a term that the note makes much of."""
    term, meaning = definition.term, definition.meaning
    if leans_on_context(meaning) or not is_whole(meaning) or gives_away(meaning, term):
        return None
    if not (definition.form is Form.STATEMENT or line.glossary.is_key_term(term)):
        return None
    if line.language is Language.GERMAN:
        return line.short_answer(Shape.DEFINITION, f"Welcher Begriff bezeichnet „{meaning}“?", term)
    start = line.text.index(term)
    return line.gap(Shape.DEFINITION, Span(start, start + len(term)))
