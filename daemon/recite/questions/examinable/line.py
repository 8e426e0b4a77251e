"""A sentence as the finders see it, with what surrounds it."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from recite.grounding.grammar import is_name
from recite.grounding.terms import words
from recite.notes.document import Block, Kind, Span
from recite.notes.note import Fact
from recite.questions.examinable.found import Examinable, Shape
from recite.questions.glossary import LABEL, Glossary, glossary_of, is_term
from recite.store.bank import BLANK, QuestionType

_NUMBERING = re.compile(r"^(?:\(?(?:\d+(?:\.\d+)*|[ivx]+|[a-z])[.)]|\d+(?:\.\d+)+|[-•]) +", re.IGNORECASE)
_CHAPTER = re.compile(r"^(?:chapter|lecture|week|unit|topic|section|appendix) \w+[:.-]? *", re.IGNORECASE)
_FILLER = re.compile(
    r"^(?:(?:In general|Generally|Typically|Usually|Basically|Essentially|Formally|Informally|"
    r"Simply put|In short|By definition|However|Also|Additionally|Finally|Furthermore|Moreover|"
    r"Intuitively|In fact|In addition|On the other hand|In contrast), |(?:Note|Recall|Remember) that )"
)


class Language(Enum):
    ENGLISH = auto()
    GERMAN = auto()
    OTHER = auto()


@dataclass(frozen=True)
class Line:
    fact: Fact
    language: Language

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
        return _FILLER.sub("", found["meaning"] if found else text).rstrip(". ")

    @cached_property
    def owner(self) -> str:
        """The thing that it stands under, if its parent bullet or its heading is only a name."""
        above = self.fact.passage.context_of(self.fact.sentence) or self.fact.passage.headings
        name = title(above[-1]) if above else ""
        is_a_thing = is_term(name) and (self.language is not Language.ENGLISH or is_name(name))
        return name if is_a_thing else ""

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


_TELLS = {
    Language.ENGLISH: "the and that with from this are which of to it its not can be by",
    Language.GERMAN: "der die das und ist nicht ein eine von mit wird sind zu auf für wenn",
    Language.OTHER: "de la el los las que y le les des et est une il di che é um uma het een en",
}


def language_of(text: str) -> Language:
    """Jottings with no grammar at all count as English, if their letters are."""
    found = words(text[:5000])
    foreign = sum(not word.isascii() for word in found)
    counts = {
        language: sum(map(set(tells.split()).__contains__, found))
        for language, tells in _TELLS.items()
    }
    counts[Language.OTHER] += foreign // 2
    return max(counts, key=counts.__getitem__)
