"""Finding the cards in a document, by their markup and by how their lines are laid out."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from recite.core.document import Block, BlockKind, CardPart, CardRole, Document, Sentence, Span
from recite.notes.cards import clozes
from recite.notes.cards.editing import is_literal, joined, replaced
from recite.notes.cards.separators import has_scoped_names, separator_in
from recite.notes.cards.syntax import CARD_TAG, DIVIDER, OUTER_TAGS, is_deck

_ANY_MARKUP = re.compile(r"::|\{\{|(?i:#\[{0,2}(?:flash)?card)|\?[ \t]*$", re.MULTILINE)
_BLANK_LINE = re.compile(r"\n[ \t>]*\n")
_UNREAD_LINE = re.compile(r"\n[ \t>]*(?:~~|!\[|<(?:del|s|strike|span|img)\b)")
_STRUCK_ITEM = re.compile(r"^[ \t]*[-*+] +(?:~~|<(?:del|s|strike)>).*\n", re.MULTILINE)
# A cloze is shown with the rest of its line, unless that is a whole paragraph.
_LONGEST_CLOZE_LINE = 300


@dataclass(eq=False)
class _Line:
    """The sentences of a block that no line break parts."""

    block: Block
    sentences: list[Sentence]
    gap: str
    """The source between the line before and this one."""
    tag: re.Match[str] | None = None
    divider: re.Match[str] | None = None
    """That which follows it."""

    @property
    def text(self) -> str:
        return " ".join(each.text for each in self.sentences)

    @property
    def is_free(self) -> bool:
        """Whether it is no part of a card so far, and opens none."""
        has_parts = any(each.card_parts for each in self.sentences)
        return not (has_parts or self.tag or self.divider)

    @property
    def follows_closely(self) -> bool:
        return not _BLANK_LINE.search(self.gap)


def with_cards(document: Document) -> Document:
    """The document without card markup, and with the parts of each card noted on its sentences."""
    text = document.text
    in_a_deck, among_code = is_deck(text), has_scoped_names(text)
    if not (in_a_deck or _ANY_MARKUP.search(text)):
        return document
    lines = list(_lines(document))
    for line, following in zip(lines, [*lines[1:], None], strict=False):
        if line.block.kind is not BlockKind.CODE and line.is_free:
            _mark_clozes(line, in_a_deck)
            if line.block.is_prose:
                _take_tag(line)
                _mark_one_liner(line, in_a_deck, among_code)
            line.divider = _divider_before(following) if following else None
    for number, line in enumerate(lines):
        if (line.tag or line.divider) and not any(each.card_parts for each in line.sentences):
            _mark_sides(lines, number)
    for line in lines:
        if in_a_deck and line.block.is_prose and line.is_free:
            line.sentences = [
                clozes.with_highlighted_gaps(each, each.span.of(text)) for each in line.sentences
            ]
    return replace(document, blocks=tuple(_blocks(lines)))


def _lines(document: Document) -> Iterator[_Line]:
    reached = 0
    for block in document.blocks:
        lines: list[_Line] = []
        for sentence in block.sentences:
            gap, reached = document.text[reached : sentence.span.start], sentence.span.end
            if lines and "\n" not in gap:
                lines[-1].sentences.append(sentence)
            else:
                lines.append(_Line(block, [sentence], gap))
        yield from lines


def _blocks(lines: Sequence[_Line]) -> Iterator[Block]:
    for _, group in groupby(lines, key=lambda line: id(line.block)):
        own = list(group)
        if kept := tuple(each for line in own for each in line.sentences if each.text):
            yield replace(own[0].block, sentences=kept)


def _divider_before(line: _Line) -> re.Match[str] | None:
    """Only whole lines of the gap count: it opens and closes with parts of others."""
    return DIVIDER.search(line.gap.partition("\n")[2].rpartition("\n")[0])


def _mark_clozes(line: _Line, in_a_deck: bool) -> None:
    if "{{" not in line.text:
        return
    runs: list[list[Sentence]] = []
    is_short, unclosed = len(line.text) <= _LONGEST_CLOZE_LINE, 0
    for sentence in line.sentences:
        if runs and (is_short or unclosed > 0):
            runs[-1].append(sentence)
        else:
            runs.append([sentence])
        unclosed += sentence.text.count("{") - sentence.text.count("}")
    line.sentences = []
    for run in runs:
        filled = clozes.with_gaps(joined(run), in_a_deck=in_a_deck)
        line.sentences += [_untagged(filled)] if filled.card_parts else run


def _take_tag(line: _Line) -> None:
    for sentence in line.sentences:
        if (tag := CARD_TAG.search(sentence.text)) and not is_literal(sentence, tag.start()):
            line.tag = tag
    if line.tag:
        line.sentences = list(map(_untagged, line.sentences))


def _untagged(sentence: Sentence) -> Sentence:
    for tags in reversed(list(OUTER_TAGS.finditer(sentence.text))):
        if not is_literal(sentence, tags.end() - 1):
            sentence = replaced(sentence, Span(*tags.span()))
    return sentence


def _mark_one_liner(line: _Line, in_a_deck: bool, among_code: bool) -> None:
    if "::" not in line.text or any(each.card_parts for each in line.sentences):
        return
    if not (found := separator_in(line.sentences, in_a_deck=in_a_deck, among_code=among_code)):
        return
    number, sign = found
    front = CardRole.REVERSIBLE_FRONT if sign["colons"] == ":::" else CardRole.FRONT
    before, after = sign.string[: sign.start()], sign.string[sign.end() :]
    joint = "" if not (before and after) else " " if before[-1] in "?？.:" else ": "
    middle = replaced(line.sentences[number], Span(*sign.span()), joint)
    sides = (
        CardPart(front, Span(0, len(before))),
        CardPart(CardRole.BACK, Span(len(before + joint), len(middle.text))),
    )
    line.sentences = [
        *(_as_side(each, front) for each in line.sentences[:number]),
        replace(middle, card_parts=tuple(side for side in sides if side.span.of(middle.text))),
        *(_as_side(each, CardRole.BACK) for each in line.sentences[number + 1 :]),
    ]
    if not (OUTER_TAGS.fullmatch(before) or OUTER_TAGS.fullmatch(after)):  # as `#include` may be
        line.sentences = list(map(_untagged, line.sentences))


def _as_side(sentence: Sentence, role: CardRole) -> Sentence:
    return replace(sentence, card_parts=(CardPart(role, Span(0, len(sentence.text))),))


def _mark_sides(lines: Sequence[_Line], last: int) -> None:
    """For a card whose front reaches to a tag or a divider, and whose back is below."""
    line = lines[last]
    front, back = _front(lines, last), _back(lines, last)
    if not back or not any(each.text for each in front):
        return
    if _has_lost_a_side(line, back[0]):
        return
    stands_apart = line.divider and len(_BLANK_LINE.findall(back[0].gap)) > 1
    if stands_apart and not line.text.endswith(("?", "？")):
        return  # only a doubt, noted between two paragraphs
    is_reversible = (line.divider and line.divider["signs"] == "??") or (
        line.tag and "revers" in (line.tag["kind"] or "")
    )
    role = CardRole.REVERSIBLE_FRONT if is_reversible else CardRole.FRONT
    for side, each in [
        *((role, each) for each in front),
        *((CardRole.BACK, each) for each in back),
    ]:
        each.sentences = [_as_side(sentence, side) for sentence in each.sentences]


def _has_lost_a_side(last: _Line, first: _Line) -> bool:
    """Whether a picture or struck text stands where the front ends, or where the back belongs."""
    above, *below = DIVIDER.split(first.gap)
    if below and _UNREAD_LINE.search(above):
        return True
    unread = _UNREAD_LINE.search(below[-1] if below else above)
    is_elsewhere = first.block is not last.block and first.block.kind is BlockKind.PARAGRAPH
    return bool(unread and is_elsewhere and _BLANK_LINE.search(unread.string, unread.start() + 1))


def _front(lines: Sequence[_Line], last: int) -> Sequence[_Line]:
    line, first = lines[last], last
    if line.tag and line.text and line.block.kind is not BlockKind.ITEM:
        return [line]
    # A divider at the margin closes the question with whatever list or code it has.
    takes_other_blocks = line.divider and not line.divider["margin"]
    while first and lines[first - 1].is_free:
        own, above = lines[first], lines[first - 1]
        is_led_into = own.block.kind is not BlockKind.PARAGRAPH and own.follows_closely
        if above.block is not own.block and not (
            takes_other_blocks and is_led_into and above.block.headings == own.block.headings
        ):
            break
        first -= 1
    return lines[first : last + 1]


def _back(lines: Sequence[_Line], last: int) -> list[_Line]:
    card, back = lines[last].block, list[_Line]()
    for number in range(last + 1, len(lines)):
        line, above = lines[number], lines[number - 1]
        if not line.is_free or line.block.headings != card.headings:
            break
        if line.block is not above.block and not _carries_on(card, above, line, not back):
            break
        back.append(line)
    return back


def _carries_on(card: Block, above: _Line, line: _Line, is_first: bool) -> bool:
    """Whether a line that opens a block still belongs to the back of a card."""
    block = line.block
    if card.kind is BlockKind.ITEM:
        is_within = block.depth > card.depth or (block.depth == card.depth and not block.is_prose)
        return is_within and not _has_lost_its_parent(line)
    if is_first:
        return True
    is_led_into = line.follows_closely or above.text.endswith((":", "："))
    return block.kind is not BlockKind.PARAGRAPH and (is_led_into or above.block.kind is block.kind)


def _has_lost_its_parent(line: _Line) -> bool:
    """The bullets under one that is struck out are no answer to the card before that."""
    indent = _indent(line.gap.rpartition("\n")[2])
    return any(_indent(item) < indent for item in _STRUCK_ITEM.findall(line.gap))


def _indent(line: str) -> int:
    return len(line.expandtabs()) - len(line.expandtabs().lstrip())
