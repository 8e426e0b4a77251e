"""What hangs from a line or a heading: a list, steps, or a few points."""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from recite.core.document import Block, BlockKind, Sentence
from recite.notes.text.grammar import is_clause
from recite.notes.text.naming import bold_in, is_signpost
from recite.questions.finders.candidate import FactShape, QuestionCandidate
from recite.questions.finders.line import NoteLine, labelled, title, unnumbered, without_opener
from recite.questions.finders.lists import list_named_by
from recite.questions.finders.phrasebook import MATHS
from recite.questions.finders.phrases import (
    BRACKET,
    EXAMPLE,
    is_a_key,
    is_chatter,
    is_mostly_code,
    is_one_of_several,
    length,
    stands_alone,
    weight,
)
from recite.questions.finders.topics import name_of_section

_MOST_NAMES, _MOST_POINTS = 8, 5
_LONGEST_NAME, _LONGEST_POINT, _LONGEST_KEY = 5, 32, 75
_LONGEST_LEAD_IN = 24


class Bullet(NamedTuple):
    """A bullet, by its first sentence."""

    sentence: Sentence
    text: str
    name: str
    """Its label or opening term, if it has one, or all of it if that is only a name."""
    is_a_parent: bool

    @property
    def is_explained(self) -> bool:
        return bool(self.name) and (self.is_a_parent or self.name != BRACKET.sub("", self.text))


def items_in(line: NoteLine, blocks: Sequence[Block]) -> list[Bullet]:
    """The outermost bullets, but for any that only give an example."""
    return [
        _bullet(line, block, is_a_parent=following is not None and following.depth > block.depth)
        for block, following in zip(blocks, [*blocks[1:], None], strict=False)
        if (block.kind, block.depth) == (BlockKind.ITEM, blocks[0].depth)
        and not EXAMPLE.match(block.sentences[0].text)
    ]


def opening_list(line: NoteLine) -> list[Bullet]:
    """The bullets of which it is the first."""
    blocks = takewhile(lambda each: each.depth >= line.block.depth, line.rest_of_section)
    return items_in(line, list(blocks))


def bullets_under_a_line(line: NoteLine) -> QuestionCandidate | None:
    """A term with its sub-bullets, or a lead-in with its list."""
    items, lead = items_in(line, line.below), without_opener(title(line.text))
    if not items or _miscounts(line, lead, items):
        return None
    has_a_colon, are_steps = line.text.endswith((":", "：")), _are_steps(line, items)
    names_them = _names_a_list(line, lead)
    is_a_list = names_them or are_steps or all(each.name for each in items)
    may_be_named = line.is_english and (names_them or (is_a_list and has_a_colon))
    if may_be_named and (named := list_named_by(line, lead, len(items))):
        return asking_for(line, f"{'List in order' if are_steps else 'Name'} {named}.", items)
    name = line.label.said if line.label and line.label.said and items[1:] else lead
    if line.is_a_name(name):
        return _under_a_name(line, name, items)
    if not items[1:] or name != lead or is_signpost(lead) or not stands_alone(line, lead):
        return None
    if weight(MATHS.sub("", lead)) < 2 or length(lead) > _LONGEST_LEAD_IN:
        return None
    if line.search("(?:<joint>|<copula>)$", lead):
        template = "complete"
    elif line.phrasebook.counts_in(lead) or (is_a_list and has_a_colon):
        template = "steps" if are_steps else "items" if names_them else "complete"
    else:  # the bullets only go on talking
        return None
    return asking_for(line, line.phrasebook.ask(template, lead, n=len(items)), items)


def bullets_under_a_heading(line: NoteLine) -> QuestionCandidate | None:
    """A section that is one short list."""
    if not (line.block.headings and line.opens_its_section and line.block.kind is BlockKind.ITEM):
        return None
    name, items = name_of_section(line.fact), opening_list(line)
    is_sound = name and items and not _miscounts(line, name, items)
    return _under_a_name(line, name, items) if is_sound else None


def asking_for(
    line: NoteLine, question: str, items: Sequence[Bullet], shape: FactShape = FactShape.LIST
) -> QuestionCandidate | None:
    """By their names if all have one, to be marked item by item; otherwise point by point."""
    if not items:
        return None
    whole, names = line.through(items[-1].sentence), [each.name for each in items]
    if len(set(names)) == len(names) <= _MOST_NAMES and all(is_a_key(line, n) for n in names):
        if not names[1:] and names[0] == items[0].text:
            return whole.asking(shape, question, names[0])
        joint = " → " if _are_steps(line, items) else ", "
        if names[1:] and (found := whole.listing(shape, question, names, joint)):
            return found
    points = [each.text for each in items]
    if len(points) > _MOST_POINTS or sum(map(length, points)) > _LONGEST_KEY:
        return None
    if not all(_is_a_point(line, each) for each in items):
        return None
    shape = FactShape.POINTS if shape is FactShape.LIST else shape
    return whole.explaining(question, *points, shape=shape)


def _is_a_point(line: NoteLine, item: Bullet) -> bool:
    text = item.text
    says_nothing = is_chatter(text) or (length(text) < 3 and is_signpost(text))
    is_prose = length(text) <= _LONGEST_POINT and not is_mostly_code(item.sentence, text)
    return is_a_key(line, text) and is_prose and not says_nothing


def _under_a_name(line: NoteLine, name: str, items: Sequence[Bullet]) -> QuestionCandidate | None:
    first, explained = items[0], sum(each.is_explained for each in items)
    if not items[1:]:
        blocks = (each for each in line.below if first.sentence in each.sentences)
        is_all = any(not each.sentences[1:] for each in blocks)
        is_told = weight(first.text) > 2 and not (first.name or labelled(first.sentence))
        template = "explain" if is_told and is_all else ""
    elif _are_steps(line, items):
        template = "steps"
    elif all(each.name for each in items):
        # Terms that are each explained make a glossary, and are asked one by one.
        template = "items" if _names_a_list(line, name) or (items[2:] and not explained) else ""
    else:
        is_thin = any(weight(each.text) < 2 + each.is_a_parent for each in items)
        template = "" if is_thin or 2 * explained >= len(items) else "points"
    if not template or is_one_of_several(line, name):
        return None
    return asking_for(line, line.phrasebook.ask(template, name, n=len(items)), items)


def _names_a_list(line: NoteLine, lead: str) -> bool:
    return bool(line.phrasebook.counts_in(lead) or line.search("<kinds>", lead))


def _are_steps(line: NoteLine, items: Sequence[Bullet]) -> bool:
    """Students number things that have no order too, so something must speak of one."""
    first, text = items[0].sentence.span.start, line.fact.note.text
    is_numbered = re.search(r"\d[.)]\W*$", text[max(0, first - 6) : first])
    above = line.text if line.below else "", line.block.heading
    return bool(is_numbered and any(line.search("<sequence>", each) for each in above))


def _miscounts(line: NoteLine, lead: str, items: Sequence[Bullet]) -> bool:
    """A list that is shorter or longer than its lead-in says would make a wrong key."""
    counts = line.phrasebook.counts_in(lead)
    return bool(counts) and len(items) not in counts


def _bullet(line: NoteLine, block: Block, *, is_a_parent: bool) -> Bullet:
    sentence = block.sentences[0]
    text = re.sub(r",? (?:and|or)$", "", unnumbered(sentence.text).rstrip(" .,;:"))
    bold = [span.of(sentence.text) for span in bold_in(sentence) if span.start == 0]
    label = labelled(sentence)
    marked = label.term if label and not label.sign else next(iter(bold), "")
    capitals = re.match(r"[A-Z_]+(?=, )", text) if length(text) > 2 * _LONGEST_NAME else None
    name = BRACKET.sub("", marked or (capitals[0] if capitals else text))
    is_a_clause = line.search("<copula>|<pointer>|[,;→=]", name) or (
        line.is_english and not marked and length(name) > 3 and is_clause(name)
    )
    is_only_a_label = name[1:] and (label or is_a_parent) and is_signpost(name)
    is_a_name = length(name) <= _LONGEST_NAME and not (is_a_clause or is_only_a_label)
    return Bullet(sentence, text, name if is_a_name else "", is_a_parent)
