"""A line of a note as the finders see it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import islice, takewhile
from typing import NamedTuple

from recite.core.caches import until_idle
from recite.core.document import Block, BlockKind, Sentence, Span, Style
from recite.core.note import Fact
from recite.core.question import BLANK, QuestionType
from recite.notes.text.glossary import Glossary, glossary_of
from recite.notes.text.grammar import is_name
from recite.notes.text.language import Language
from recite.notes.text.naming import LABEL, bare, is_term, without_filler
from recite.notes.text.spoilers import gives_away
from recite.questions.finders.candidate import FactShape, QuestionCandidate
from recite.questions.finders.phrasebook import Phrasebook, phrasebook_for

_NUMBERING = re.compile(r"^(?:\(?(?:\d+(?:\.\d+)*|[ivxIVX]+|[a-z])[.)]|\d+(?:\.\d+)+|[-•]) +")
_LABELLED = re.compile(
    r"(?P<term>[^\W_][^:：$=,;?!→]*?)"
    r"(?: ?:(?: |$)|：| [-–—] | (?P<sign>-+>|→|=>|=(?= \w{3,} )) )(?P<said>.*)"
)
_LONGEST_LABEL_WORDS, _LONGEST_JOTTING_WORDS = 7, 16
_LONGEST_BRIEF_NOTE = 2500  # in characters: about a page
_OPENER = re.compile(
    r"^(?:\w+(?:ly|ment|mente)|So|Also|However|Now|Then|Thus|As we \w+|In (?:fact|short|general)), "
    r"|^(?:So|But|And|However) |^.{0,40}\b[Ww]e (?:\w+ ){1,2}that "
)
_CHAPTER = re.compile(r"(?i)^(?:chapter|lecture|week|unit|topic|section|appendix) \w+[:.-]? *")


@dataclass(frozen=True)
class NoteLine:
    """A sentence, bullet or row, with what surrounds it in its note."""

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

    @property
    def phrasebook(self) -> Phrasebook:
        return _phrasebook_of(self.glossary)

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
        text = without_opener(unnumbered(self.text))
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
    def opens_its_block(self) -> bool:
        return self.fact.sentence == self.block.sentences[0]

    @property
    def opens_its_section(self) -> bool:
        before = self.fact.note.document.blocks[self.position - 1]
        own = self.fact.note.document.blocks[self.position]
        is_first = not self.position or before.headings != own.headings
        return is_first and self.fact.sentence == own.sentences[0]

    @property
    def is_alone_in_its_section(self) -> bool:
        """Whether its block is all the prose that there is, apart from formulas and code."""
        blocks = list_at(self.fact.note.document.blocks, self.position, self.block.headings, 0)
        return sum(each.is_prose for each in blocks) == 1

    @property
    def starts_a_line(self) -> bool:
        text, start = self.fact.note.text, self.fact.span.start
        return not re.search(r"[^\W\d]", text[text.rfind("\n", 0, start) + 1 : start])

    @property
    def is_a_jotting(self) -> bool:
        """Whether it is a brief remark that the student saw fit to write down by itself.

        In running prose most such sentences are said in passing, but not in a note of few words.
        """
        is_brief = len(self.text.split()) <= _LONGEST_JOTTING_WORDS
        is_alone = len(self.block.sentences) == 1 and not self.below
        return is_brief and (is_alone or self.is_in_a_brief_note)

    @property
    def is_in_a_brief_note(self) -> bool:
        return len(self.fact.note.text) <= _LONGEST_BRIEF_NOTE

    @property
    def alike(self) -> list[Block]:
        """Its block, and those of the same kind straight after it."""
        blocks = list_at(self.fact.note.document.blocks, self.position, self.block.headings, 0)
        return list(takewhile(lambda each: each.kind is self.block.kind, blocks))

    @cached_property
    def run_on(self) -> tuple[Sentence, ...]:
        """The later sentences of its block, up to one that has a label or has left its bullet."""
        after = self.block.sentences[self.block.sentences.index(self.fact.sentence) + 1 :]
        text = self.fact.note.text

        def goes_on(sentence: Sentence) -> bool:
            is_unindented = text[sentence.span.start - 1] == "\n"
            return not (labelled(sentence) or (self.block.kind is BlockKind.ITEM and is_unindented))

        return tuple(takewhile(goes_on, after))

    @cached_property
    def below(self) -> list[Block]:
        """The bullets that hang from it, at any depth, if it ends its block."""
        blocks, own = self.fact.note.document.blocks, self.block
        if self.fact.sentence != blocks[self.position].sentences[-1]:
            return []
        return list_at(blocks, self.position + 1, own.headings, own.depth + 1)

    def through(self, last: Sentence) -> "NoteLine":
        """With all the sentences up to a later one."""
        return replace(self, fact=self.fact.note.reaching(self.fact, last))

    def extended(self, by: int) -> "NoteLine":
        return replace(self, fact=self.fact.note.extended(self.fact, by))

    def is_a_name(self, text: str) -> bool:
        if not is_term(text):
            return False
        if self.phrasebook.language == "de":  # its nouns have capitals
            return any(word[0].isupper() for word in text.split()[1:] or [text])
        return not self.is_english or is_name(bare(text))

    def comes_with_more(self, sentence: Sentence) -> bool:
        """Whether a later sentence's block goes on after it."""
        note = self.fact.note
        return note.document.blocks[note.block_at(sentence.span)].sentences[-1] != sentence

    @cached_property
    def has_labelled_neighbour(self) -> bool:
        """Whether another line under its heading and parent has a label."""
        passage, own = self.fact.passage, self.fact.sentence
        blocks = self.fact.note.document.blocks[max(0, self.position - 4) : self.position + 5]
        alike = (b for b in blocks if (b.headings, b.depth) == (passage.headings, self.block.depth))
        others = (each for block in alike for each in block.sentences if each != own)
        return any(label and label.said for label in map(labelled, others))

    def is_numbered(self, item: Sentence) -> bool:
        """Whether a bullet of its note has a number before it."""
        before = self.fact.note.text[max(0, item.span.start - 6) : item.span.start]
        return re.search(r"\d[.)]\W*$", before) is not None

    def is_set_off(self, term: str) -> bool:
        """Whether this sentence has it in bold or italics."""
        marks = self.fact.sentence.marks
        styled = (span for style, span in marks if style in {Style.STRONG, Style.EMPHASIS})
        return any(term in span.of(self.text) for span in styled)

    def is_first_on(self, term: str) -> bool:
        """Whether no earlier sentence of the note opens with the term."""
        earlier = self.glossary.text.partition(self.text)[0]
        return not re.search(rf"(?i)(?:^|[.!?] )(?:\w{{1,3}}[ '’])?{re.escape(term)}\b", earlier)

    def lowered(self, text: str) -> str:
        """As it would stand in the middle of a question."""
        return self.glossary.mid_sentence(text) if self.is_english else text

    def asking(self, shape: FactShape, question: str, key: str) -> QuestionCandidate | None:
        if gives_away(question, key):
            return None
        return QuestionCandidate(shape, self.fact, QuestionType.SHORT_ANSWER, question, key)

    def explaining(
        self, question: str, *points: str, shape: FactShape = FactShape.CAUSE
    ) -> QuestionCandidate | None:
        said = tuple(each.rstrip(" .,;。") for each in points)
        found = self.asking(shape, question, "; ".join(said))
        return found and replace(found, type=QuestionType.EXPLAIN, points=said if said[1:] else ())

    def completing(self, shape: FactShape, question: str, key: str) -> QuestionCandidate | None:
        found = self.asking(shape, question, key)
        return found and replace(found, type=QuestionType.GAP)

    def gap(self, shape: FactShape, key: Span) -> QuestionCandidate | None:
        # "an" would tell that the key starts with a vowel.
        before = re.sub(r"\b([Aa])n? $", r"\1(n) ", self.text[: key.start])
        question = f"{unnumbered(before)}{BLANK}{self.text[key.end :]}"
        return self.completing(shape, question, key.of(self.text))


class LabelledLine(NamedTuple):
    """A line like `Term: what is said of it`."""

    term: str
    said: str
    sign: str
    """The arrow or equals sign between them, if it is not mere punctuation."""


def labelled(sentence: Sentence) -> LabelledLine | None:
    found = _LABELLED.fullmatch(unnumbered(sentence.text))
    is_a_label = found and len(found["term"].split()) <= _LONGEST_LABEL_WORDS
    if not (found and is_a_label) or found["term"].count("(") != found["term"].count(")"):
        return None
    return LabelledLine(found["term"].strip(), found["said"].strip(), found["sign"] or "")


def list_at(blocks: Sequence[Block], start: int, headings: object, depth: int) -> list[Block]:
    """The run of blocks from there that lie at least so deep under these headings."""
    rest = islice(blocks, start, None)
    return list(takewhile(lambda each: each.headings == headings and each.depth >= depth, rest))


@until_idle
@lru_cache(maxsize=32)
def _phrasebook_of(glossary: Glossary) -> Phrasebook:
    return phrasebook_for(glossary.text)


def unnumbered(text: str) -> str:
    return _NUMBERING.sub("", text)


def title(heading: str) -> str:
    """A heading or a lead-in without its number or colon."""
    return _CHAPTER.sub("", unnumbered(heading)).rstrip(" :：.-")


def without_opener(text: str) -> str:
    """Without the word or two that only link it to what went before: "So, ", "As we know, "."""
    rest = _OPENER.sub("", text)
    return rest[:1].upper() + rest[1:] if rest != text else text
