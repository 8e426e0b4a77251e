"""What hangs from a line or a heading: a list, steps, a few points, or one formula."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from recite.core.document import Block, BlockKind, Sentence
from recite.core.question import QuestionType
from recite.notes.text.grammar import is_clause
from recite.notes.text.naming import bold_in, is_signpost
from recite.questions.finders.candidate import FactShape, QuestionCandidate
from recite.questions.finders.line import (
    NoteLine,
    labelled,
    list_at,
    title,
    unnumbered,
    without_opener,
)
from recite.questions.finders.phrases import is_a_key, is_chatter, length, stands_alone, weight
from recite.questions.finders.topics import name_of_section

_MOST_NAMES, _MOST_POINTS = 8, 5
_LONGEST_NAME, _LONGEST_POINT, _LONGEST_KEY = 5, 32, 75
_LONGEST_LEAD_IN = 24
_MATHS = re.compile(r"\$[^$]+\$")
_COUNTED = re.compile(
    r"\b(?:[2-7]|two|three|four|five|six|seven) "
    r"(?P<things>[\w -]+s(?: (?:of|for|in|to) [^,;:]+)?)$",
    re.IGNORECASE,
)
_VAGUE = re.compile(r"\b(?:things|details|points|ways|cases|examples|following)\b")
_BRACKET = re.compile(r" \([^()]*\)")
_FORMULA = re.compile(
    r"\$\$? ?(?:\\begin\{\w+\*?\})?(?P<formula>[^$]+?)(?:\\end\{\w+\*?\})?[.,]? ?\$\$?"
)
_RELATION = re.compile(
    r"[=≤≥]|\\(?:[lg]eq?|equiv|iff|[Ll]eftrightarrow|to|rightarrow|rightleftharpoons)\b"
)
_LONGEST_FORMULA = 130


class Bullet(NamedTuple):
    """A bullet, by its first sentence."""

    sentence: Sentence
    text: str
    name: str
    """Its label or opening term, if it has one, or all of it if that is only a name."""
    is_a_parent: bool

    @property
    def is_explained(self) -> bool:
        return bool(self.name) and (self.is_a_parent or length(self.text) > length(self.name) + 2)


def items_in(line: NoteLine, blocks: Sequence[Block]) -> list[Bullet]:
    """The outermost bullets."""
    return [
        _item(line, block, is_a_parent=following is not None and following.depth > block.depth)
        for block, following in zip(blocks, [*blocks[1:], None], strict=False)
        if block.depth == blocks[0].depth and block.kind is BlockKind.ITEM
    ]


def bullets_under_a_line(line: NoteLine) -> QuestionCandidate | None:
    """A term with its sub-bullets, or a lead-in with its list."""
    items, lead = items_in(line, line.below), without_opener(title(line.text))
    label = labelled(line.fact.sentence)
    if not items or is_signpost(lead) or _miscounts(line, lead, items):
        return None
    if line.is_a_name(lead):
        return _under_a_name(line, lead, items)
    if not items[1:] or (label and label.said) or not re.search(r"\w{3} ", _MATHS.sub("", lead)):
        return None
    if (
        line.is_english
        and (counted := _COUNTED.search(lead))
        and line.phrasebook.counts_in(counted[0])
    ):
        is_named = weight(counted["things"]) > 1 and stands_alone(line, counted["things"])
        if is_named and not _VAGUE.search(counted["things"]):
            return asking_for(line, f"Name the {counted[0]}.", items, FactShape.LIST)
    is_counted = bool(line.phrasebook.counts_in(lead)) and not _VAGUE.search(lead)
    is_unfinished = line.phrasebook.pattern("(?:<joint>|<copula>)$").search(lead)
    names_them = is_counted or line.phrasebook.pattern("<kinds>").search(lead)
    # After any other colon, bullets that are sentences only go on talking.
    is_a_list = names_them or _are_steps(line, items) or all(each.name for each in items)
    if not (is_counted or is_unfinished or (is_a_list and line.text.endswith((":", "：")))):
        return None
    if not (stands_alone(line, lead) and weight(lead) > 1 and length(lead) <= _LONGEST_LEAD_IN):
        return None
    template = "steps" if _are_steps(line, items) else "items" if names_them else "complete"
    template = "complete" if is_unfinished else template
    return asking_for(
        line, line.phrasebook.ask(template, lead, n=len(items)), items, FactShape.LIST
    )


def bullets_under_a_heading(line: NoteLine) -> QuestionCandidate | None:
    """A section that is one short list."""
    blocks, headings = line.fact.note.document.blocks, line.block.headings
    if not (headings and line.opens_its_section and line.block.kind is BlockKind.ITEM):
        return None
    items = items_in(line, list_at(blocks, line.position, headings, line.block.depth))
    name = name_of_section(line.fact)
    if not name or _miscounts(line, name, items):
        return None
    return _under_a_name(line, name, items)


def formula_under_a_name(line: NoteLine) -> QuestionCandidate | None:
    """The formula with which a section opens, or that follows a line that is only its name."""
    found = _FORMULA.fullmatch(line.text)
    if not found or not _states_a_relation(formula := found["formula"].strip()):
        return None
    is_worked = len(re.findall(r"(?<![_^{\w])\d", formula)) > 3 or "\\\\" in formula
    if is_worked or len(formula) > _LONGEST_FORMULA:
        return None
    before = line.fact.note.document.blocks[line.position - 1].sentences[-1].text
    name = name_of_section(line.fact) if line.opens_its_section else ""
    if not line.opens_its_section and line.opens_its_block and line.is_a_name(title(before)):
        name = title(before)
    template = "equation" if re.search("arrow|harpoon", formula) else "formula"
    question = line.phrasebook.ask(template, line.lowered(name)) if name else ""
    return line.asking(FactShape.FORMULA, question, f"${formula}$") if question else None


def asking_for(
    line: NoteLine, question: str, items: Sequence[Bullet], shape: FactShape
) -> QuestionCandidate | None:
    """By their names if all have one, to be marked item by item; otherwise point by point."""
    if not items:
        return None
    whole, names = line.through(items[-1].sentence), [each.name for each in items]
    are_names = all(names) and len(set(names)) == len(names) <= _MOST_NAMES
    if are_names and all(is_a_key(line, name) for name in names):
        found = whole.asking(
            shape, question, (" → " if _are_steps(line, items) else ", ").join(names)
        )
        if found and names[1:]:
            return replace(found, type=QuestionType.LIST, points=tuple(names))
        if items[0].name == items[0].text:
            return found
    points = [each.text for each in items]
    sizes = list(map(length, points))
    is_short = max(sizes) <= _LONGEST_POINT and sum(sizes) <= _LONGEST_KEY
    if any(is_chatter(each) or (length(each) < 3 and is_signpost(each)) for each in points):
        return None
    if len(points) > _MOST_POINTS or not is_short or not all(is_a_key(line, p) for p in points):
        return None
    return whole.explaining(
        question, *points, shape=FactShape.POINTS if shape is FactShape.LIST else shape
    )


def _states_a_relation(formula: str) -> bool:
    """Outside all brackets. Otherwise it is only an expression, and likely an example."""
    outside, count = formula, 1
    while count:
        outside, count = re.subn(r"\([^()]*\)", "", outside)
    return _RELATION.search(outside) is not None


def _under_a_name(line: NoteLine, name: str, items: Sequence[Bullet]) -> QuestionCandidate | None:
    names_them = line.phrasebook.counts_in(name) or line.phrasebook.pattern("<kinds>").search(name)
    if not items[1:]:
        is_told = weight(items[0].text) > 2 and not (items[0].name or labelled(items[0].sentence))
        is_all = line.below and not line.comes_with_more(items[0].sentence)
        template = "explain" if is_told and is_all else ""
    elif _are_steps(line, items):
        template = "steps"
    elif all(each.name for each in items):
        # Terms that are each explained make a glossary, and are asked one by one.
        is_a_list = names_them or (items[2:] and not any(each.is_explained for each in items))
        template = "items" if is_a_list else ""
    else:
        is_mixed = any(
            each.is_explained or (each.is_a_parent and weight(each.text) < 3) for each in items
        )
        is_thin = any(weight(each.text) < 2 for each in items)
        template = "" if is_mixed or is_thin else "points"
    question = line.phrasebook.ask(template, name, n=len(items)) if template else ""
    return asking_for(line, question, items, FactShape.LIST) if question else None


def _are_steps(line: NoteLine, items: Sequence[Bullet]) -> bool:
    """Students number things that have no order too, so something must speak of one."""
    is_numbered = line.is_numbered(items[0].sentence)
    above = " ".join([line.text if line.below else "", *line.block.headings[-1:]])
    return bool(is_numbered and line.phrasebook.pattern("<sequence>").search(above))


def _miscounts(line: NoteLine, lead: str, items: Sequence[Bullet]) -> bool:
    """A list that is shorter or longer than its lead-in says would make a wrong key."""
    counts = line.phrasebook.counts_in(lead)
    return bool(counts) and len(items) not in counts


def _item(line: NoteLine, block: Block, *, is_a_parent: bool) -> Bullet:
    sentence = block.sentences[0]
    text = re.sub(r",? (?:and|or)$", "", unnumbered(sentence.text).rstrip(" .,;:"))
    bold = [span.of(sentence.text) for span in bold_in(sentence) if span.start == 0]
    label = labelled(sentence)
    opening = re.match(r"\w+(?=, )", text) if length(text) > 2 * _LONGEST_NAME else None
    capitals = opening[0] if opening and opening[0].isupper() else ""
    name = _BRACKET.sub("", label.term if label else next(iter(bold), capitals or text))
    is_a_clause = line.phrasebook.pattern("<copula>|<pointer>").search(name) or (
        line.is_english and not (label or bold) and length(name) > 3 and is_clause(name)
    )
    is_a_name = length(name) <= _LONGEST_NAME and not (is_a_clause or re.search("[,;→]", name))
    is_only_a_label = len(name) > 1 and (label or is_a_parent) and is_signpost(name)
    return Bullet(sentence, text, name if is_a_name and not is_only_a_label else "", is_a_parent)
