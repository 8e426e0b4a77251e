"""The parts of a note that can settle a question: a line with what hangs from it, or a section."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property
from itertools import accumulate, groupby, takewhile
from pathlib import PurePosixPath

from recite.core.citation import Citation
from recite.core.document import Block, BlockKind, Sentence, Span, Style
from recite.core.note import Fact, Note
from recite.core.passages import Passage
from recite.notes.text.naming import bold_in, named_in
from recite.notes.text.terms import has_phrase, words

MOST_WORDS = 380
"""Of the note's own text, markup included, that one answer may quote."""

_LABEL = re.compile(r"([^:：=]{1,60}?)(?: ?: |：| [-–—=] |:$)")
_NUMBERING = re.compile(r"^(?:\d[\d.]*[a-z]?[.)]?|\(?\w{1,4}[.)]) ")
_PLACEHOLDER = re.compile(r"N/?A|n/a|[?_.…]+")
_LONGEST_NAME_WORDS = 15
# A header has a rule under it, and a heading may be underlined.
_LINES_UP_TO_A_TITLE = 3
# How many passages or entries from one are looked at, so that a book costs no more than a note.
_REACH = 12


class UnitShape(Enum):
    """What kind of thing a unit is."""

    PROSE = auto()
    """A paragraph, or part of one, with nothing under it."""
    BRANCH = auto()
    """A bullet or a lead-in, with all that hangs from it."""
    ROW = auto()
    TABLE = auto()
    SECTION = auto()


@dataclass(frozen=True)
class Entry:
    """A bullet, row, formula or paragraph. A label at the start of a line begins a new one."""

    block: Block
    facts: tuple[Fact, ...]

    @cached_property
    def text(self) -> str:
        return " ".join(each.sentence.text for each in self.facts)

    @cached_property
    def names(self) -> list[str]:
        """What it is about, as far as its form shows: its first cell, label or bold terms."""
        first = self.facts[0].sentence
        if self.block.kind is BlockKind.ROW:
            return _marked(first, Style.CELL)[:1]
        sentences = [each.sentence for each in self.facts]
        bold = [span.of(each.text) for each in sentences for span in bold_in(each)]
        named = [name for each in sentences for name in named_in(each)]
        label = _LABEL.match(first.text)
        whole = [self.text] if len(words(self.text)) <= _LONGEST_NAME_WORDS else []
        return [*([label[1]] if label else whole), *bold, *named]

    @property
    def columns(self) -> list[str]:
        return _marked(self.facts[0].sentence, Style.COLUMN)

    @property
    def is_unfilled(self) -> bool:
        """Whether it is a row with a name and only placeholders, as in an exercise."""
        cells = _marked(self.facts[0].sentence, Style.CELL)[1:]
        return bool(cells) and all(map(_PLACEHOLDER.fullmatch, cells))

    def holds(self, other: "Entry") -> bool:
        """Whether a later entry hangs from this one, given that all those between them do."""
        ours, theirs = self.block, other.block
        if ours.headings != theirs.headings or ours.kind not in {
            BlockKind.ITEM,
            BlockKind.PARAGRAPH,
        }:
            return False
        if theirs.depth != ours.depth:
            return theirs.depth > ours.depth
        return theirs.kind is not BlockKind.ITEM and (
            ours.kind is BlockKind.ITEM or theirs.kind is not BlockKind.PARAGRAPH
        )


@dataclass(frozen=True)
class Unit:
    """Lines of one note that are read together."""

    shape: UnitShape
    entries: tuple[Entry, ...]
    head: str = ""
    """What the rest hangs from: its heading, its columns' names or its first entry."""
    names: Sequence[str] = ()
    trail: Sequence[str] = ()
    """What it stands under: the note's path, headings, a lead-in and parent bullets."""
    earlier: Sequence[str] = ()
    """The last few entries before it in its section."""
    shortened: str | None = None
    """What is shown in place of a very long sentence."""

    @cached_property
    def facts(self) -> list[Fact]:
        return [fact for entry in self.entries for fact in entry.facts]

    @property
    def note(self) -> Note:
        return self.entries[0].facts[0].note

    @cached_property
    def length(self) -> int:
        """In words."""
        return sum(len(each.text.split()) for each in self.entries)

    @property
    def is_prose(self) -> bool:
        return all(each.block.kind is BlockKind.PARAGRAPH for each in self.entries)

    @cached_property
    def text(self) -> str:
        """As it is shown: an entry to a line, and bullets indented."""
        top = min(
            (e.block.depth for e in self.entries if e.block.kind is BlockKind.ITEM), default=0
        )
        lines = [
            f"{'  ' * (each.block.depth - top)}• {each.text}"
            if each.block.kind is BlockKind.ITEM and len(self.entries) > 1
            else each.text
            for each in self.entries
        ]
        return self.shortened or "\n".join(
            [self.head, *lines] if self.shape is UnitShape.SECTION else lines
        )

    def overlaps(self, other: "Unit") -> bool:
        spans = {each.span for each in self.facts}
        return self.note is other.note and any(each.span in spans for each in other.facts)

    def within(self, most_words: int) -> "Unit":
        """As much as may be quoted: without its deepest bullets, and then without its end."""
        entries, top = list(self.entries), self.entries[0].block.depth
        # A rough cut first, since counting what is quoted is slow.
        lengths = accumulate(len(each.text.split()) for each in entries)
        del entries[1 + sum(length <= 3 * most_words for length in lengths) :]
        while entries[1:] and _quoted_words(replace(self, entries=tuple(entries))) > most_words:
            deepest = max(range(len(entries)), key=lambda at: (entries[at].block.depth, at))
            del entries[deepest if entries[deepest].block.depth > top + 1 else -1]
        return replace(self, entries=tuple(entries))

    def titles(self) -> list[Fact]:
        """The lines that it shows and that are no sentences: its heading, and tables' headers."""
        found = [_title(self.facts[0], [self.head])] if self.shape is UnitShape.SECTION else []
        tables = {tuple(each.columns): each for each in reversed(self.entries) if each.columns}
        found += [_title(_first_row(row), columns) for columns, row in tables.items()]
        return [each for each in found if each]


def excerpts(facts: Collection[Fact]) -> list[Fact]:
    """Facts of one note in reading order, each run of them that follow one another made one."""
    runs: list[Fact] = []
    for fact in sorted({each.span: each for each in facts}.values(), key=lambda each: each.span):
        if runs and _follows(fact, runs[-1]):
            runs[-1] = replace(runs[-1], rest=(*runs[-1].rest, fact.sentence))
        else:
            runs.append(fact)
    return runs


def citations(units: Sequence[Unit]) -> list[Citation]:
    """Of every line that the units show: note by note, and in reading order within each."""
    by_note: dict[Note, list[Fact]] = {}
    for unit in units:
        by_note.setdefault(unit.note, []).extend([*unit.titles(), *unit.facts])
    return [run.citation for facts in by_note.values() for run in excerpts(facts)]


def prose(facts: Sequence[Fact], shortened: str | None) -> Unit:
    """Some sentences of one passage, as a unit."""
    runs = groupby(facts, key=lambda each: each.passage.block_of(each.sentence))
    entries = tuple(Entry(block, tuple(run)) for block, run in runs)
    return Unit(UnitShape.PROSE, entries, shortened=shortened)


def units_at(note: Note, passage: Passage, left_out: Collection[str]) -> Iterator[Unit]:
    """Every unit that starts in a passage or takes it in, less the sentences that are left out."""
    chapter = [each for each in near(note, passage) if each.headings[:1] == passage.headings[:1]]
    entries = [entry for each in chapter for entry in _entries(note, each, left_out)]
    here = [at for at, entry in enumerate(entries) if entry.facts[0].passage is passage]
    if not here:
        return
    path = str(PurePosixPath(note.path).with_suffix("")).replace("_", " ")
    headings = passage.headings
    are_rows = [e.block.kind is BlockKind.ROW and e.block.headings == headings for e in entries]
    rows = {each for at in (here[0], here[-1]) if are_rows[at] for each in _run(are_rows, at)}
    for at in sorted({*here, *rows, *_parents(entries, here[0])}):
        entry, branch = entries[at], _branch(entries, at)
        trail = [path, *headings, *(entries[each].text for each in _parents(entries, at))]
        if entry.block.kind is not BlockKind.ROW:
            is_bare = entry.block.kind is BlockKind.PARAGRAPH and len(branch) == 1
            shape = UnitShape.PROSE if is_bare else UnitShape.BRANCH
            before = (e for e in entries[max(0, at - _REACH) : at] if e.block.headings == headings)
            yield Unit(shape, branch, entry.text, entry.names, trail, [e.text for e in before])
            continue
        if not entry.is_unfilled:
            yield Unit(UnitShape.ROW, branch, entry.text, entry.names, trail)
        if not (at and are_rows[at - 1]):
            table = tuple(entries[each] for each in _run(are_rows, at))
            yield Unit(UnitShape.TABLE, table, ", ".join(entry.columns), entry.columns, trail)
    for level, heading in enumerate(headings, 1):
        are_under = [each.block.headings[:level] == headings[:level] for each in entries]
        name = _NUMBERING.sub("", heading)
        section = tuple(entries[each] for each in _run(are_under, here[0]))
        yield Unit(UnitShape.SECTION, section, heading, [name], [path, *headings[: level - 1]])


def near(note: Note, passage: Passage) -> Sequence[Passage]:
    """A passage and those round it."""
    at = next(index for index, each in enumerate(note.passages) if each is passage)
    return note.passages[max(0, at - _REACH) : at + _REACH]


def _entries(note: Note, passage: Passage, left_out: Collection[str]) -> Iterator[Entry]:
    for block in passage.blocks:
        facts: list[Fact] = []
        for sentence in block.sentences:
            if facts and block.kind is BlockKind.PARAGRAPH and _is_labelled_line(note, sentence):
                yield Entry(block, tuple(facts))
                facts = []
            if sentence.fingerprint not in left_out:
                facts.append(Fact(note, passage, sentence))
        if facts:
            yield Entry(block, tuple(facts))


def _is_labelled_line(note: Note, sentence: Sentence) -> bool:
    return note.text[sentence.span.start - 1] == "\n" and bool(_LABEL.match(sentence.text))


def _branch(entries: Sequence[Entry], at: int) -> tuple[Entry, ...]:
    """An entry and what hangs from it. One that only asks or announces takes the next along."""
    entry, later = entries[at], entries[at + 1 :]
    below = tuple(takewhile(entry.holds, later))
    is_open = entry.block.kind is BlockKind.PARAGRAPH and entry.text.endswith(
        (":", "：", "?", "？")
    )
    if not below and is_open and later and later[0].block.headings == entry.block.headings:
        below = (later[0], *takewhile(later[0].holds, later[1:]))
    return entry, *below


def _parents(entries: Sequence[Entry], at: int) -> list[int]:
    """Where the entries stand that one hangs from, the outermost first."""
    found = [at]
    for earlier in reversed(range(at)):
        entry = entries[earlier]
        if entry.holds(entries[found[0]]) and all(
            map(entry.holds, entries[earlier + 1 : found[0]])
        ):
            found.insert(0, earlier)
        if entry.block.kind is BlockKind.PARAGRAPH and not entry.block.depth:
            break
    return found[:-1]


def _run(belong: Sequence[bool], at: int) -> range:
    """The places round one that belong with it, with no other between them."""
    before = sum(takewhile(bool, reversed(belong[:at])))
    return range(at - before, at + sum(takewhile(bool, belong[at:])))


def _marked(sentence: Sentence, style: Style) -> list[str]:
    return [mark.span.of(sentence.text) for mark in sentence.marks if mark.style is style]


def _first_row(row: Entry) -> Fact:
    fact = row.facts[0]
    above = reversed(fact.note.document.blocks[: fact.note.block_at(fact.span) + 1])
    *_, first = takewhile(lambda block: block.kind is BlockKind.ROW, above)
    return replace(fact, sentence=first.sentences[0])


def _title(below: Fact, texts: Sequence[str]) -> Fact | None:
    """The line just above a fact that has these texts, if its format keeps one there."""
    note = below.note
    number = note.lines.number_at(below.span.start)
    for above in range(number - 1, max(0, number - 1 - _LINES_UP_TO_A_TITLE), -1):
        span = note.lines.span(above, above).trimmed(note.text)
        if all(has_phrase(span.of(note.text), each) for each in texts):
            return replace(below, sentence=Sentence(span, " | ".join(texts)))
    return None


def _follows(fact: Fact, run: Fact) -> bool:
    """Whether no sentence, and no end of a page, lies between them."""
    note, between = fact.note, Span(run.span.end, fact.span.start)
    blocks = note.document.blocks[
        note.block_at(run.sentences[-1].span) : note.block_at(fact.span) + 1
    ]
    is_apart = any(each.span.overlaps(between) for block in blocks for each in block.sentences)
    return not is_apart and note.page_at(run.span.start) == note.page_at(fact.span.start)


def _quoted_words(unit: Unit) -> int:
    return sum(len(each.quote.split()) for each in citations([unit]))
