"""A sentence as the finders see it, with what surrounds it."""

import re
from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property

from recite.grounding.grammar import is_name
from recite.grounding.tongues import Language
from recite.notes.document import Block, Kind, Span
from recite.notes.note import Fact
from recite.questions.examinable.found import Examinable, Shape
from recite.questions.glossary import FILLER, LABEL, Glossary, glossary_of, is_term
from recite.store.bank import BLANK, QuestionType

_BOOK_LENGTH = 80_000
_NUMBERING = re.compile(
    r"^(?:\(?(?:\d+(?:\.\d+)*|[ivx]+|[a-z])[.)]|\d+(?:\.\d+)+|[-•]) +", re.IGNORECASE
)
_CHAPTER = re.compile(
    r"^(?:chapter|lecture|week|unit|topic|section|appendix) \w+[:.-]? *", re.IGNORECASE
)


@dataclass(frozen=True)
class Line:
    fact: Fact

    @property
    def language(self) -> Language:
        return self.glossary.language

    @property
    def glossary(self) -> Glossary:
        return glossary_of(self.fact.note)

    @cached_property
    def block(self) -> Block:
        return self.fact.passage.block_of(self.fact.sentence)

    @property
    def text(self) -> str:
        return self.fact.sentence.text

    @cached_property
    def label(self) -> str:
        found = LABEL.fullmatch(unnumbered(self.text))
        return found["term"] if found else ""

    @cached_property
    def claim(self) -> str:
        """What it says, without number, label, opening filler or full stop."""
        text = unnumbered(self.text)
        found = LABEL.fullmatch(text)
        return FILLER.sub("", found["meaning"] if found else text).rstrip(". ")

    @cached_property
    def owner(self) -> str:
        """The thing that it stands under, if its parent bullet or its heading is only a name."""
        above = self.fact.passage.context_of(self.fact.sentence) or self.fact.passage.headings
        name = title(above[-1]) if above else ""
        is_a_thing = is_term(name) and (self.language is not Language.ENGLISH or is_name(name))
        return name if is_a_thing else ""

    @cached_property
    def comes_first(self) -> bool:
        """Whether it opens its section, or the bullets under its parent."""
        blocks, at = self.fact.note.document.blocks, self.position
        if self.fact.sentence != blocks[at].sentences[0]:
            return False
        before = blocks[at - 1] if at else None
        return (
            not before
            or before.headings != self.block.headings
            or 0 < before.depth < self.block.depth
        )

    @cached_property
    def position(self) -> int:
        """Of its block, among those of the note."""
        blocks, start = self.fact.note.document.blocks, self.fact.sentence.span.start
        return max(
            0, bisect_right(blocks, start, key=lambda each: each.sentences[0].span.start) - 1
        )

    @property
    def is_in_a_book(self) -> bool:
        """There, most sentences that have a date or a "because" are passing remarks."""
        return len(self.fact.note.text) > _BOOK_LENGTH

    @property
    def is_item(self) -> bool:
        return self.block.kind is Kind.ITEM

    def lowered(self, text: str) -> str:
        """As it would stand in the middle of a question."""
        return self.glossary.mid_sentence(text) if self.language is Language.ENGLISH else text

    def short_answer(self, shape: Shape, question: str, key: str) -> Examinable:
        return Examinable(shape, self.fact, QuestionType.SHORT_ANSWER, question, key)

    def gap(self, shape: Shape, key: Span) -> Examinable:
        # "an" would tell that the key starts with a vowel.
        before = re.sub(r"\b([Aa])n? $", r"\1(n) ", self.text[: key.start])
        question = f"{before}{BLANK}{self.text[key.end :]}"
        return Examinable(shape, self.fact, QuestionType.GAP, question, key.of(self.text))


def unnumbered(text: str) -> str:
    return _NUMBERING.sub("", text)


def title(heading: str) -> str:
    """A heading or a lead-in without its number or colon."""
    return _CHAPTER.sub("", unnumbered(heading)).rstrip(" :：-")
