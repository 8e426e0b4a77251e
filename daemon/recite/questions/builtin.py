"""The built-in writer: definitions and gaps, cut from the structure of the note."""

import re
from collections.abc import Iterator

from recite.grounding.terms import content_words, words
from recite.notes.document import Sentence, Span
from recite.notes.note import Fact, Note
from recite.notes.passages import Passage
from recite.questions.definitions import Definition, Glossaries, Glossary
from recite.store.bank import BLANK, BUILTIN, Candidate, QuestionType

_Draft = tuple[QuestionType, str, str]

# In content words. A longer meaning cannot be typed from memory, so the term is asked instead.
_SHORTEST_MEANING = 3
_LONGEST_MEANING_TO_TYPE = 8
_LONGEST_SENTENCE_WORDS = 45
_MATHS = re.compile(r"\$[^$]+\$")


class BuiltinWriter:
    name = BUILTIN

    def __init__(self) -> None:
        self._glossaries = Glossaries()

    def is_promising(self, note: Note, passage: Passage) -> bool:
        return True  # trying costs no more than judging would

    def write(self, note: Note, passage: Passage) -> Iterator[Candidate]:
        for sentence in filter(is_statement, passage.prose):
            if draft := _draft(sentence, self._glossaries.of(note)):
                yield Candidate(self.name, *draft, Fact(note, passage, sentence))


def is_statement(sentence: Sentence) -> bool:
    """No question, exclamation or lead-in, and short enough to read at a glance."""
    return (
        not sentence.text.endswith(("?", "!", ":", ",", "…", "..."))
        and "**" not in sentence.text  # markup that an export has broken
        and len(content_words(sentence.text)) > _SHORTEST_MEANING
        and len(words(sentence.text)) <= _LONGEST_SENTENCE_WORDS
    )


def _draft(sentence: Sentence, glossary: Glossary) -> _Draft | None:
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
