"""A sentence as the finders see it, with what surrounds it."""

import re
from dataclasses import dataclass, replace
from functools import cached_property

from recite.grounding.glossary import Glossary, glossary_of
from recite.grounding.grammar import is_name
from recite.grounding.language import Language
from recite.grounding.naming import LABEL, bare, is_term, without_filler
from recite.grounding.spoilers import gives_away
from recite.notes.document import Block, Span
from recite.notes.note import Fact
from recite.questions.examinable.found import Examinable, Shape
from recite.store.bank import BLANK, QuestionType

_NUMBERING = re.compile(r"^(?:\(?(?:\d+(?:\.\d+)*|[ivxIVX]+|[a-z])[.)]|\d+(?:\.\d+)+|[-•]) +")
_CHAPTER = re.compile(r"(?i)^(?:chapter|lecture|week|unit|topic|section|appendix) \w+[:.-]? *")


@dataclass(frozen=True)
class Line:
    fact: Fact

    @property
    def text(self) -> str:
        return self.fact.sentence.text

    @property
    def glossary(self) -> Glossary:
        return glossary_of(self.fact.note)

    @property
    def language(self) -> Language:
        return self.glossary.language

    @property
    def is_english(self) -> bool:
        return self.language is Language.ENGLISH

    @cached_property
    def block(self) -> Block:
        return self.fact.passage.block_of(self.fact.sentence)

    @cached_property
    def label(self) -> str:
        found = LABEL.fullmatch(unnumbered(self.text))
        return found["term"] if found else ""

    @cached_property
    def claim(self) -> str:
        """What it says, without number, label, opening filler or full stop."""
        text = unnumbered(self.text)
        found = LABEL.fullmatch(text)
        return without_filler(found["meaning"] if found else text).rstrip(". ")

    @cached_property
    def owner(self) -> str:
        """The thing that it stands under, if its parent bullet or its heading is only a name."""
        name = title(self.fact.setting)
        return name if self.is_a_name(name) else ""

    @cached_property
    def position(self) -> int:
        """Of its block, among those of the note."""
        return self.fact.note.block_at(self.fact.span)

    @property
    def comes_first(self) -> bool:
        """Whether it opens its section, or the bullets under its parent."""
        blocks, at = self.fact.note.document.blocks, self.position
        before, own = blocks[at - 1], blocks[at]
        is_new = not at or before.headings != own.headings or 0 < before.depth < own.depth
        return is_new and self.fact.sentence == own.sentences[0]

    def extended(self, by: int) -> "Line":
        return replace(self, fact=self.fact.note.extended(self.fact, by))

    def is_a_name(self, text: str) -> bool:
        return is_term(text) and (not self.is_english or is_name(bare(text)))

    def lowered(self, text: str) -> str:
        """As it would stand in the middle of a question."""
        return self.glossary.mid_sentence(text) if self.is_english else text

    def asking(self, shape: Shape, question: str, key: str) -> Examinable | None:
        if gives_away(question, key):
            return None
        return Examinable(shape, self.fact, QuestionType.SHORT_ANSWER, question, key)

    def explaining(self, question: str, key: str, point: str) -> Examinable | None:
        found = self.asking(Shape.CAUSE, question, key)
        point = f"{point[0].upper()}{point[1:]}."
        return found and replace(found, type=QuestionType.EXPLAIN, points=(point,))

    def gap(self, shape: Shape, key: Span) -> Examinable | None:
        # "an" would tell that the key starts with a vowel.
        before = re.sub(r"\b([Aa])n? $", r"\1(n) ", self.text[: key.start])
        found = self.asking(shape, f"{before}{BLANK}{self.text[key.end :]}", key.of(self.text))
        return found and replace(found, type=QuestionType.GAP)


def unnumbered(text: str) -> str:
    return _NUMBERING.sub("", text)


def title(heading: str) -> str:
    """A heading or a lead-in without its number or colon."""
    return _CHAPTER.sub("", unnumbered(heading)).rstrip(" :：.-")
