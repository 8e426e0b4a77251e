"""The points of a note: the sentences, bullets, rows and formulas that are worth remembering."""

import re
from collections.abc import Container, Iterator

from recite.core.document import BlockKind
from recite.core.note import Fact, Note
from recite.core.section import Section, sections
from recite.notes.text.terms import content_words
from recite.questions.finders.asides import teaches_nothing

# A lead-in of so many words states something of its own before it announces its list.
_WORDS_OF_A_STATEMENT = 8
_LONGEST_FORMULA = 200  # in characters; a longer one is a derivation
_IN_BRACKETS = re.compile(r"\([^()]*\)\.?")


def points_of(note: Note, headings: Container[str], *, with_asides: bool = False) -> list[Fact]:
    """In reading order, under these heading paths. Admin, contents and exercises are asides."""
    chosen = (each for each in sections(note) if each.passages[0].heading_path in headings)
    facts = (fact for section in chosen for fact in _statements(section))
    return [fact for fact in facts if with_asides or not teaches_nothing(fact)]


def _statements(section: Section) -> Iterator[Fact]:
    for number, fact in section.lines.items():
        block, length = fact.passage.block_of(fact.sentence), len(content_words(fact.text))
        if block.kind is BlockKind.CODE or not block.is_legible or not length:
            continue
        if _IN_BRACKETS.fullmatch(fact.text):
            continue
        if block.kind is BlockKind.MATHS and len(fact.text) > _LONGEST_FORMULA:
            continue
        states_something = length >= _WORDS_OF_A_STATEMENT and not fact.text.endswith(("?", "？"))
        if states_something or not section.leads_in(number):
            yield fact
