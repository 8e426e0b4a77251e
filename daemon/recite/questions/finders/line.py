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
from recite.notes.text.naming import bare, is_signpost, is_term, without_filler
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

    @cached_property
    def glossary(self) -> Glossary:
        return glossary_of(self.fact.note)

    @cached_property
    def is_english(self) -> bool:
        return self.glossary.language is Language.ENGLISH

    @cached_property
    def phrasebook(self) -> Phrasebook:
        return _phrasebook_of(self.glossary)

    @cached_property
    def block(self) -> Block:
        return self.fact.passage.block_of(self.fact.sentence)

    @cached_property
    def label(self) -> "LabelledLine | None":
        return labelled(self.fact.sentence)

    @cached_property
    def claim(self) -> str:
        """What it says, without its number, a label like "Note", an opener or its full stop."""
        label = self.label
        text = label.said if label and is_signpost(label.term) else unnumbered(self.text)
        return without_opener(without_filler(text)).rstrip(". ")

    @cached_property
    def set_off(self) -> list[Span]:
        """What is in bold or italics, without the punctuation that students leave inside."""
        marks = self.fact.sentence.marks
        spans = (span for style, span in marks if style in {Style.STRONG, Style.EMPHASIS})
        return [Span(s.start, s.start + len(s.of(self.text).rstrip(" .,:;!"))) for s in spans]

    @cached_property
    def owner(self) -> str:
        """The thing that it stands under, if its parent bullet or its heading is only a name."""
        name = title(self.fact.setting).removeprefix("The ")
        return name if self.is_a_name(name) else ""

    @cached_property
    def position(self) -> int:
        """Of its block, among those of the note."""
        return self.fact.note.block_at(self.fact.span)

    @property
    def blocks(self) -> Sequence[Block]:
        """All those of its note."""
        return self.fact.note.document.blocks

    @property
    def rest_of_section(self) -> list[Block]:
        """Its block, and the later ones under the same heading."""
        return self._blocks_from(self.position, depth=0)

    @property
    def opens_its_block(self) -> bool:
        return self.fact.sentence == self.block.sentences[0]

    @property
    def opens_its_section(self) -> bool:
        before, own = self.blocks[self.position - 1], self.blocks[self.position]
        is_first = not self.position or before.headings != own.headings
        return is_first and self.fact.sentence == own.sentences[0]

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
        is_last = self.fact.sentence == self.blocks[self.position].sentences[-1]
        return self._blocks_from(self.position + 1, self.block.depth + 1) if is_last else []

    def search(self, pattern: str, text: str) -> re.Match[str] | None:
        """With a pattern in which `<article>`, say, is any such word of the note's language."""
        return self.phrasebook.pattern(pattern).search(text)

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

    def is_set_off(self, term: str) -> bool:
        return any(term.rstrip(".") in span.of(self.text) for span in self.set_off)

    def lowered(self, text: str) -> str:
        """As it would stand in the middle of a question."""
        return self.glossary.mid_sentence(text) if self.is_english else text

    def asking(self, shape: FactShape, question: str, key: str) -> QuestionCandidate | None:
        if gives_away(question, key):
            return None
        return QuestionCandidate(shape, self.fact, QuestionType.SHORT_ANSWER, question, key)

    def listing(
        self, shape: FactShape, question: str, items: Sequence[str], joint: str = ", "
    ) -> QuestionCandidate | None:
        found = self.asking(shape, question, joint.join(items))
        return found and replace(found, type=QuestionType.LIST, points=tuple(items))

    def explaining(
        self, question: str, *points: str, shape: FactShape = FactShape.CAUSE
    ) -> QuestionCandidate | None:
        said = tuple(each.rstrip(" .,;。") for each in points)
        found = self.asking(shape, question, "; ".join(said))
        return found and replace(found, type=QuestionType.EXPLAIN, points=said if said[1:] else ())

    def gap(self, shape: FactShape, before: str, key: str, after: str) -> QuestionCandidate | None:
        before = re.sub(r"\b([Aa])n? $", r"\1(n) ", before)  # "an" would tell of a vowel
        found = self.asking(shape, f"{without_opener(unnumbered(before))}{BLANK}{after}", key)
        return found and replace(found, type=QuestionType.GAP)

    def _blocks_from(self, start: int, depth: int) -> list[Block]:
        """The run of blocks from there that lie at least so deep under its heading."""
        rest, headings = islice(self.blocks, start, None), self.block.headings
        return list(takewhile(lambda b: b.headings == headings and b.depth >= depth, rest))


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
