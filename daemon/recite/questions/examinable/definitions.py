"""Definitions: `X is the…`, `X: the…`, `… is called X`, and the line under a term's heading."""

import re
from dataclasses import replace

from recite.grounding.grammar import is_name, is_noun_phrase, is_plain_name, opens_with_verb, tagged
from recite.grounding.spoilers import gives_away, wordings
from recite.grounding.terms import words
from recite.grounding.tongues import Language
from recite.notes.document import Span
from recite.questions.examinable.found import Examinable, Shape
from recite.questions.examinable.line import Line
from recite.questions.examinable.phrases import gist, is_clear, is_opinion, is_whole, size
from recite.questions.glossary import NAMING, Definition, Form, bold_in, is_term, opens_in_bold
from recite.questions.statements import leans_on_context

IS_THE_TERM_FOR = " is the term for "

# In words that carry meaning. A short meaning would fit several terms, so it is the answer. A long
# one cannot be typed from memory, so it is the question.
_SHORTEST, _SHORTEST_TO_ASK_BY, _LONGEST_TO_TYPE, _LONGEST = 3, 5, 12, 22
_IS_CALLED = re.compile(r"(?P<meaning>.+?),? (?:is|are) (?:(?:often|usually|commonly) )?")
_IN_PASSING = re.compile(
    r" \((?P<bracketed>[^()]+)\)|, (?:which (?:is|are) |or |(?=an? ))(?P<clause>[^,;:]+)"
)
_SAYS_LITTLE = re.compile(r"(?:an?|the) (?:\w+ )?(?:part|way|source|kind|type|form|means|amount) ")
_ARTICLES = {"a", "an", "the", "any"}


def defined(line: Line) -> Examinable | None:
    definition = line.glossary.definition_in(line.fact.sentence)
    if not definition or (definition.form is Form.LABEL and NAMING.search(definition.meaning)):
        return None
    return asked_about(line, definition)


def named(line: Line) -> Examinable | None:
    found = NAMING.search(line.text)
    if not found or not is_term(term := found["term"]):
        return None
    before = line.claim.partition(found[0])[0]
    if size(before) < _SHORTEST or before.endswith("also ") or not is_clear(line.claim):
        return None
    called = _IS_CALLED.fullmatch(before)
    if called and is_noun_phrase(called["meaning"]) and "," not in called["meaning"]:
        return asked_about(line, Definition(Form.NAMING, term, called["meaning"]))
    is_known = line.glossary.recurs(term) or line.glossary.is_key_term(term)
    return line.gap(Shape.TERM, Span(*found.span("term"))) if is_known and not line.label else None


def glossed(line: Line) -> Examinable | None:
    """A term in bold that is explained in passing: `**streams** (sequences of bytes)`."""
    for span in bold_in(line.fact.sentence):
        found, term = _IN_PASSING.match(line.text, span.end), span.of(line.text)
        meaning = found and (found["bracketed"] or found["clause"]).rstrip(".")
        if meaning and is_term(term) and (is_noun_phrase(meaning) or meaning.startswith("when ")):
            return asked_about(line, Definition(Form.LABEL, term, meaning))
    return None


def titled(line: Line) -> Examinable | None:
    """A meaning alone, first under the heading or the bullet that is its term."""
    if line.label or not (line.comes_first and line.owner) or gives_away(line.claim, line.owner):
        return None
    if line.is_item and opens_with_verb(line.claim):
        return asked_about(line, Definition(Form.LABEL, line.owner, line.claim))
    if not re.match(r"(?:an?|the) |\w+ (?:of|by which|in which|that) ", line.claim, re.IGNORECASE):
        return None
    is_sentence = re.search(
        r"\b(?:is|are|was|were|has|have|can|will)\b", line.claim.split(" that ")[0]
    )
    if is_sentence or not is_noun_phrase(line.claim):
        return None
    return asked_about(line, Definition(Form.NAMING, line.owner, line.claim))


def asked_about(line: Line, definition: Definition) -> Examinable | None:
    meaning = gist(max(definition.meaning.split("; ")[:2], key=lambda each: min(size(each), 4)))
    if not _SHORTEST <= size(meaning) <= _LONGEST or re.search(
        r": |\. [A-Z]| but (?!not|diff)", meaning
    ):
        return None
    if line.language is not Language.ENGLISH:
        return _abroad(line, definition)
    term, meaning = _bare(definition.term), line.lowered(meaning)
    if not (is_name(wordings(term)[:2][-1]) and is_clear(meaning)) or is_opinion(meaning):
        return None
    is_a_thing = definition.form is not Form.LABEL or _is_a_thing(meaning)
    shortest = _SHORTEST if definition.form is Form.NAMING else _SHORTEST_TO_ASK_BY
    if not is_a_thing or meaning.startswith("when "):
        return None if gives_away(meaning, term) else _described(line, term, meaning)
    if size(meaning) >= shortest and not gives_away(meaning, term):
        return _term_for(line, term, meaning, definition.verb)
    if size(meaning) > _LONGEST_TO_TYPE or _SAYS_LITTLE.match(meaning) or gives_away(term, meaning):
        return None
    term = line.lowered(term)
    if definition.form is not Form.STATEMENT or definition.article == "the ":
        return line.short_answer(Shape.DEFINITION, f"What is meant by “{term}”?", meaning)
    question = f"What {definition.verb} {definition.article}{term}?"
    return line.short_answer(Shape.DEFINITION, question, meaning)


def _bare(term: str) -> str:
    """Without a bracket that is no other name for it."""
    return re.sub(r" ?\((?![A-Za-z][A-Za-z -]+\))[^()]*\)$", "", term)


def _is_a_thing(meaning: str) -> bool:
    """Without a word like "of" or "that", it is a list of keywords or a value."""
    tokens = tagged(meaning)
    narrows = any(token.tag in {"PRF", "PRP", "CJT", "DTQ", "TO0"} for token in tokens)
    opens_well = tokens[0].tag != "VVN" and words(meaning)[0] not in {"no", "each", "all", "used"}
    return narrows and opens_well and is_noun_phrase(meaning)


def _term_for(line: Line, term: str, meaning: str, verb: str) -> Examinable:
    if verb in {"was", "were"}:
        return line.short_answer(Shape.DEFINITION, f"Who or what {verb} {meaning}?", term)
    if words(meaning)[0] not in _ARTICLES:
        return line.short_answer(Shape.DEFINITION, f"Which term means “{meaning}”?", term)
    asked = line.short_answer(Shape.DEFINITION, f"What is the term for {meaning}?", term)
    return replace(asked, points=(f"“{term}”{IS_THE_TERM_FOR}{meaning}.",))


def _described(line: Line, term: str, meaning: str) -> Examinable | None:
    """What a term does, or what holds of it. That may be true of other things too."""
    beside = line.glossary.terms_beside(term, line.fact.passage.headings)
    is_set_off = opens_in_bold(line.fact.sentence) or not line.label
    if not is_plain_name(wordings(term)[:2][-1]) or size(meaning) < _SHORTEST + 1:
        return None
    if size(meaning) >= _SHORTEST_TO_ASK_BY and (is_set_off or beside):
        if opens_with_verb(meaning):
            return line.short_answer(
                Shape.DEFINITION, f"What {meaning[0].lower()}{meaning[1:]}?", term
            )
        if meaning.startswith("used "):
            return line.short_answer(Shape.DESCRIPTION, f"What is {meaning}?", term)
    if len(beside) < (not meaning.startswith("when ")) + (not is_set_off):
        return None
    if re.search(r"^(?:the first|rather|similarly|since)\b", meaning):
        return None
    return line.short_answer(Shape.DESCRIPTION, f"Which term is described as “{meaning}”?", term)


def _abroad(line: Line, definition: Definition) -> Examinable | None:
    """With no grammar to go by, only a term that the note makes much of."""
    term, meaning = definition.term, definition.meaning
    if leans_on_context(meaning) or not is_whole(meaning) or gives_away(meaning, term):
        return None
    if definition.form is Form.LABEL and not opens_in_bold(line.fact.sentence):
        beside = line.glossary.terms_beside(term, line.fact.passage.headings)
        if len(beside) < 2:
            return None
    if line.language is Language.GERMAN:
        return line.short_answer(Shape.DEFINITION, f"Welcher Begriff bezeichnet „{meaning}“?", term)
    start = line.text.find(term)
    return line.gap(Shape.DEFINITION, Span(start, start + len(term))) if start >= 0 else None
