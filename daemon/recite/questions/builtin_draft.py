"""The built-in writer: definitions and gaps, cut from the structure of the note."""

import re

from recite.grounding.terms import content_words
from recite.notes.document import Sentence, Span
from recite.questions.definitions import Definition, Glossary
from recite.store.bank import BLANK, QuestionType

_Draft = tuple[QuestionType, str, str]

# In content words. A longer meaning cannot be typed from memory, so the term is asked instead.
_SHORTEST_MEANING = 3
_LONGEST_MEANING_TO_TYPE = 8
_MATHS = re.compile(r"\$[^$]+\$")


def draft(sentence: Sentence, glossary: Glossary) -> _Draft | None:
    if definition := glossary.definition_in(sentence):
        return _from_definition(definition)
    if span := glossary.key_term_in(sentence):
        return _gap(sentence.text, span)
    return None


def _from_definition(definition: Definition) -> _Draft | None:
    size = len(content_words(_MATHS.sub("", definition.meaning)))
    if size < _SHORTEST_MEANING:
        return None
    if definition.question and size <= _LONGEST_MEANING_TO_TYPE:
        return QuestionType.SHORT_ANSWER, definition.question, definition.meaning
    question = f"Which term matches this: “{definition.meaning}”?"
    return QuestionType.SHORT_ANSWER, question, definition.term


def _gap(text: str, term: Span) -> _Draft:
    # "an" would tell that the term starts with a vowel.
    before = re.sub(r"\b([Aa])n? $", r"\1(n) ", text[: term.start])
    return QuestionType.GAP, f"{before}{BLANK}{text[term.end :]}", term.of(text)
