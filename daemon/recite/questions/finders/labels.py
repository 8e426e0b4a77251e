"""A label and what follows it: a term's meaning, a year's event or a court's ruling."""

import re

from recite.core.document import BlockKind
from recite.notes.text.grammar import is_clause, is_order
from recite.questions.finders.candidate import FactShape, QuestionCandidate
from recite.questions.finders.gaps import YEAR
from recite.questions.finders.line import LabelledLine, NoteLine, labelled
from recite.questions.finders.meanings import MOST_SENTENCES, explained
from recite.questions.finders.phrases import (
    DOCTRINE,
    can_be_explained,
    is_a_key,
    is_clear,
    is_opinion,
    length,
    weight,
    without_tail,
)

_NEIGHBOURS = 4
_TIMELINE = re.compile(
    rf"(?:(?:\d\d? )?[A-Z][a-z]{{2,8}}\.? (?=\d+(?::| [-–—]) ))??(?P<year>{YEAR.pattern})"
    r"(?P<mark>:| [-–—])? (?P<event>[A-Z][^:]*?)(?:(?::| -+>?| →) .*)?\.?"
)
_RULING = re.compile(
    r"(?P<case>[A-Z][\w'’ &.]{1,30} v\.? [A-Z][\w'’ &.]{1,40}?)(?: [(\[]\d{4}[)\]])?"
    r"(?::| [-–—]) (?P<ruling>(?!can |must |is ).+?)\.?"
)


def after_a_label(line: NoteLine) -> QuestionCandidate | None:
    label = line.label
    if not label or not _is_a_term(line, label.term):
        return None
    if weight(label.said) < 3 and not (
        " " in label.term or line.is_set_off(label.term) or line.below
    ):
        return None  # so little, said of one word, is a jotting and no explanation
    if label.sign and not line.is_set_off(label.term):
        return _across_a_sign(line, label)
    if line.run_on[MOST_SENTENCES - 1 :]:  # the first of many sentences may only lead in
        says_what_it_is = label.said[:1].islower() or line.search("^<article>", label.said)
        return explained(line, label.term, label.said) if says_what_it_is else None
    bullets = [each.sentences[0] for each in line.below]
    is_flat = {(each.kind, each.depth) for each in line.below} == {
        (BlockKind.ITEM, line.block.depth + 1)
    }
    go_on = is_flat and not bullets[MOST_SENTENCES:] and not any(map(labelled, bullets))
    return explained(line, label.term, label.said, bullets if go_on else line.run_on)


def named_law(line: NoteLine) -> QuestionCandidate | None:
    """`Ohm's law: what it says`."""
    if not (line.label and DOCTRINE.search(name := line.label.term) and line.is_a_name(name)):
        return None
    said = line.label.said.rstrip(".")
    if line.run_on or is_opinion(name) or not (is_clause(said) and is_a_key(line, said)):
        return None
    article = "" if re.search("['’]", name) else "the "
    return line.asking(FactShape.FORMULA, f"State {article}{line.lowered(name)}.", said)


def timeline_entry(line: NoteLine) -> QuestionCandidate | None:
    """`1815: what happened`. In a bullet, it needs no colon."""
    found = _TIMELINE.fullmatch(line.text)
    if not found or not (found["mark"] or line.block.depth):
        return None
    if YEAR.search(event := without_tail(found["event"])) or not is_clear(line, event):
        return None
    return line.asking(FactShape.CELL, f"Give the year: {event}.", found["year"])


def court_ruling(line: NoteLine) -> QuestionCandidate | None:
    """`Smith v Jones (1900): what was held`."""
    found = _RULING.fullmatch(line.text)
    if not (found and weight(found["ruling"]) > 3 and is_clear(line, found["ruling"])):
        return None
    question = f"Which case is the authority for “{found['ruling']}”?"
    return line.asking(FactShape.DESCRIPTION, question, found["case"])


def _is_a_term(line: NoteLine, label: str) -> bool:
    """Any remark can be given a label. A term is set off, used again, or one of several."""
    if not can_be_explained(line, label) or line.glossary.is_field(label):
        return False
    is_a_sentence = line.is_english and length(label) > 2 and (is_order(label) or " not " in label)
    if is_a_sentence or line.is_set_off(label):
        return not is_a_sentence
    is_used = line.is_a_name(label) and line.glossary.recurs(label)
    is_listed = _has_labelled_neighbour(line) and not (
        line.is_english and length(label) > 2 and is_clause(label) and not line.is_a_name(label)
    )
    return line.starts_a_line and (is_used or is_listed)


def _has_labelled_neighbour(line: NoteLine) -> bool:
    near = line.blocks[max(0, line.position - _NEIGHBOURS) : line.position + _NEIGHBOURS + 1]
    alike = (b for b in near if (b.headings, b.depth) == (line.block.headings, line.block.depth))
    others = (each for block in alike for each in block.sentences if each != line.fact.sentence)
    return any(label and label.said for label in map(labelled, others))


def _across_a_sign(line: NoteLine, label: LabelledLine) -> QuestionCandidate | None:
    """One step, and not a chain of them, a trace or an assignment to a variable."""
    term, said, sign = label
    is_one_step = not re.search("→|->", said) and line.glossary.text.count(f"{sign} {said}") <= 2
    is_code = re.search("[a-z][A-Z]{2}", term) or (
        line.is_english and is_order(term) and sign == "="
    )
    if is_code or not (is_one_step and is_a_key(line, said) and weight(f"{term} {said}") > 2):
        return None
    question = f"{term} {'=' if sign == '=' else '→'} ?"
    return line.asking(FactShape.RELATION, question, said.rstrip("."))
