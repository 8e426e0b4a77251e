"""Answering a bare term, like "mitosis", with the sentence that says most about it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from recite.notes.document import Kind, Sentence
from recite.notes.note import Fact
from recite.notes.text.glossary import glossary_of
from recite.notes.text.naming import bold_in, named_in
from recite.notes.text.spoilers import wordings
from recite.notes.text.standalone import leans_on_context
from recite.notes.text.terms import content_words, has_run, stems, words
from recite.notes.text.vocabulary import QUESTION_WORDS
from recite.search.search import Hit

_LONGEST_TERM = 4
_FEWEST_TERMS, _LONGEST_SENTENCE_WORDS = 4, 45
_WANTS_MEANING = re.compile(
    r"(?:what(?: is|['’]s| are)(?: meant by)?|what happens (?:in|during)|how do(?:es)?(?=.* work$)"
    r"|define|describe|explain|was (?:ist|sind)) (?:(?:an?|the|ein|eine) )?(.+?)(?: work)?",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Lookup:
    stems: list[str]
    wants_meaning: bool
    """Asked "what is osmosis?", a passing mention will not do."""

    def best(self, hits: Sequence[Hit]) -> Fact | None:
        """Its definition; else the start of its section; else a mention, best in bold."""
        facts = [Fact(hit.note, hit.passage, s) for hit in hits for s in hit.passage.sentences]
        mentions = [fact for fact in facts if self._is_in(fact)]
        for fact in mentions:
            if any(stems(name) == self.stems for name in _names_given(fact)):
                return fact
        if section := next(filter(None, map(self._section, hits)), None):
            return section
        if self.wants_meaning:
            return None
        return max(mentions, key=self._is_in_bold, default=None)

    def _section(self, hit: Hit) -> Fact | None:
        """Under a heading that is the term: its opening list, or the first statement about it."""
        headings = hit.passage.headings
        if not any(stems(name) == self.stems for h in headings[-1:] for name in wordings(h)):
            return None
        facts = [fact for fact in hit.note.facts() if fact.passage.headings == headings]
        if facts[0].passage.blocks[0].kind is Kind.ITEM or facts[0].sentence.text.endswith(":"):
            return facts[0]
        return next((f for f in facts if self._is_in(f) and _stands_alone(f.sentence)), None)

    def _is_in(self, fact: Fact) -> bool:
        return has_run(stems(fact.sentence.text), self.stems)

    def _is_in_bold(self, fact: Fact) -> bool:
        bold = (span.of(fact.sentence.text) for span in bold_in(fact.sentence))
        return any(has_run(stems(text), self.stems) for text in bold)


def lookup_for(question: str) -> Lookup | None:
    """None unless the question is only a term, or asks what a term means."""
    asked = _WANTS_MEANING.fullmatch(question.strip(" ?？."))
    term = asked[1] if asked else question
    found = words(term)
    if 0 < len(found) <= _LONGEST_TERM and QUESTION_WORDS.isdisjoint(found):
        return Lookup(stems(term), wants_meaning=bool(asked))
    return None


def _names_given(fact: Fact) -> list[str]:
    definition = glossary_of(fact.note).definition_in(fact.sentence)
    named = named_in(fact.sentence) if _stands_alone(fact.sentence) else []
    terms = [definition.term] if definition else named
    return [name for term in terms for name in wordings(term)]


def _stands_alone(sentence: Sentence) -> bool:
    """No question, exclamation or lead-in, and short enough to read at a glance."""
    text = sentence.text
    return (
        not text.endswith(("?", "!", ":", ",", "…", "..."))
        and "**" not in text  # markup that an export has broken
        and len(content_words(text)) >= _FEWEST_TERMS
        and len(words(text)) <= _LONGEST_SENTENCE_WORDS
        and not leans_on_context(text)
    )
