"""The sentences of a theme that can be quoted alone, and the one that sums it up best."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Self

from recite.core.document import BlockKind, Style
from recite.core.note import Fact
from recite.notes.text.glossary import glossary_of
from recite.notes.text.naming import bare, is_term, named_in
from recite.notes.text.terms import content_words, is_number, terms, words
from recite.notes.text.vocabulary import ARTICLES, FUNCTION_WORDS, POINTERS, VOICES
from recite.questions.finders.asides import is_aside
from recite.study.topics import Extract

_MOST_READ = 300
# In words that carry meaning.
_TOO_FEW, _PLENTY, _TOO_MANY = 3, 8, 40
_MOST_NOTATION = 0.3
# With more, it is a worked example.
_MOST_NUMBERS = 2
_EMBED = re.compile(r"!\[|\{\{[<%]|\{%|<(?:img|iframe|embed|video|audio|object)\b")
_LEANS_ON_ANOTHER = POINTERS | {"however", "but", "so", "and", "also", "then", "thus", "therefore"}


@dataclass(frozen=True)
class Statement:
    """A sentence that can be read by itself."""

    fact: Fact

    @cached_property
    def singulars(self) -> list[str]:
        return singular_words(self.fact.text)

    @cached_property
    def terms(self) -> set[str]:
        return set(terms(self.fact.text))

    @cached_property
    def defined(self) -> str:
        """The term that it defines or introduces, if any."""
        sentence = self.fact.sentence
        if definition := glossary_of(self.fact.note).definition_in(sentence):
            return bare(definition.term)
        return next(filter(is_term, named_in(sentence)), "")

    @cached_property
    def clarity(self) -> float:
        """At most 1, for a full sentence that neither leans on another nor talks to the reader."""
        text, said = self.fact.text, words(self.fact.text)
        faults = (
            said[0] in _LEANS_ON_ANOTHER,
            not POINTERS.isdisjoint(said[1:6]),
            not VOICES.isdisjoint(said),
            text.endswith((":", "：", ",")),
            text[0].islower() and said[0] in FUNCTION_WORDS - ARTICLES,
            sum(map(is_number, said)) > _MOST_NUMBERS,
            "see" in said,
            2 * (not self.fact.passage.block_of(self.fact.sentence).is_prose),
        )
        return min(1, len(self.terms) / _PLENTY) - 0.6 * sum(faults)


@dataclass(frozen=True, eq=False)
class ThemeText:
    """What the notes say on one theme."""

    name: str
    statements: Sequence[Statement]

    @classmethod
    def of(cls, name: str, parts: Iterable[Extract]) -> Self:
        facts = (
            Fact(note, passage, sentence)
            for note, passages in parts
            for passage in passages
            for sentence in passage.sentences
        )
        return cls(name, list(islice(_statements(facts), _MOST_READ)))

    @cached_property
    def summary(self) -> Statement | None:
        return _best_summary(self.name, self.statements)


def singular_words(text: str) -> list[str]:
    """By their stems, "except" would be a mention of exceptions."""
    return [word.removesuffix("s") if len(word) > len("gas") else word for word in words(text)]


def _statements(facts: Iterable[Fact]) -> Iterator[Statement]:
    """Without code, embeds, questions, scraps, contents, exercises and logistics."""
    for fact in facts:
        sentence = fact.sentence
        notation = sum(
            span.end - span.start
            for style, span in sentence.marks
            if style in {Style.CODE, Style.MATHS}
        )
        longest = _TOO_MANY * _words_to_a_term(sentence.text)
        if (
            fact.passage.block_of(sentence).kind not in {BlockKind.CODE, BlockKind.MATHS}
            and _TOO_FEW < len(content_words(sentence.text)) < longest
            and notation <= _MOST_NOTATION * len(sentence.text)
            and not sentence.text.endswith(("?", "？"))
            and not _EMBED.search(fact.span.of(fact.note.text))
            and not is_aside(fact)
        ):
            yield Statement(fact)


def _best_summary(name: str, among: Sequence[Statement]) -> Statement | None:
    """Best of all, an early sentence that defines what the theme is named after."""
    wanted = set(terms(name))
    spread = Counter(term for each in among for term in each.terms)
    usual = {term for term, _ in spread.most_common(_PLENTY)}

    def worth(place: int) -> float:
        each = among[place]
        is_its_meaning = place == 0 and each.fact.text.startswith("=")
        defined = wanted if is_its_meaning else set(terms(each.defined))
        # Notes often open with chatter, which shares no words with the rest.
        belongs = min(1, sum(term in wanted or spread[term] > 1 for term in each.terms) / 3)
        return (
            2 * each.clarity
            + 2 * len(wanted & defined) / max(1, len(wanted | defined))
            + 0.4 * bool(defined)
            + 0.8 * (not wanted.isdisjoint(terms(each.fact.text)[:1]))
            + len(wanted & each.terms) / max(1, len(wanted))
            + len(usual & each.terms) / _PLENTY
            + 2 * belongs / (1 + place / 2)
        )

    return among[max(range(len(among)), key=worth)] if among else None


def _words_to_a_term(text: str) -> int:
    """Chinese and Japanese are counted by the character."""
    return 1 if " " in text else 2
