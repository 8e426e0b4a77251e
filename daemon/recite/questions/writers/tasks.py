"""Which lines of a section the model is shown, and which of them each question is set on."""

import re
from collections.abc import Collection, Iterator
from functools import lru_cache
from pathlib import PurePosixPath

from recite.caches import until_idle
from recite.grounding.terms import words
from recite.notes.document import Kind
from recite.notes.note import Fact, Note
from recite.notes.secrets import MASK
from recite.questions.batches.wish import Difficulty, Wish
from recite.questions.examinable.asides import is_aside
from recite.questions.sections import Section
from recite.questions.writers.prompts import MOST_POINTS, Page, Style
from recite.store.bank import QuestionType

_FEWEST_WORDS = 3
_LONGEST_SLIGHT_WORDS = 9
_HEADINGS_SHOWN = 2
_MATHS = re.compile(r"\$[^$]+\$")


def style_for(wish: Wish) -> Style | None:
    """None if a model writes no question of the kind wished for."""
    match wish.type, wish.difficulty:
        case None, None:
            return Style.OPEN
        case (QuestionType.EXPLAIN, _) | (None, Difficulty.HARD):
            return Style.EXPLAIN
        case (QuestionType.SHORT_ANSWER, None | Difficulty.MEDIUM) | (None, Difficulty.MEDIUM):
            return Style.TERM
    return None


def teaches(fact: Fact) -> bool:
    """Whether it may be shown to the model. A line that repeats a heading is one of contents."""
    block = fact.passage.block_of(fact.sentence)
    return (
        block.is_legible
        and block.kind is not Kind.CODE
        and MASK not in fact.text
        and fact.text.casefold() not in _headings(fact.note)
        and not is_aside(fact)
    )


def page_of(section: Section, profile: str) -> Page:
    """The file's name stands in for missing headings."""
    headings = PurePosixPath(section.note.path).stem, *section.headings
    lines = {
        number: "- " * section.is_under_another(number) + fact.text
        for number, fact in section.lines.items()
        if teaches(fact)
    }
    return Page(headings[-_HEADINGS_SHOWN:], lines, profile)


def groups(section: Section, uncovered: Collection[int]) -> Iterator[tuple[int, ...]]:
    """A line with the few bullets under it, for a question of several points, or a line alone."""
    taken: set[int] = set()
    for number in sorted(uncovered):
        under = section.lines_under(number) or _sequel(section, number)
        under = [each for each in under if each in uncovered]
        group = (number, *under) if len(under) <= MOST_POINTS else (number,)
        is_a_lead_in = len(group) == 1 and section.leads_in(number)
        if number not in taken and not is_a_lead_in and _can_be_asked(section, group):
            taken.update(group)
            yield group


def _sequel(section: Section, number: int) -> list[int]:
    """The next sentence of a paragraph or bullet, if either says too little to stand alone."""
    fact, following = section.lines[number], section.lines.get(number + 1)
    if not following or following.sentence not in fact.passage.block_of(fact.sentence).sentences:
        return []
    is_slight = min(len(words(each.text)) for each in (fact, following)) <= _LONGEST_SLIGHT_WORDS
    return [number + 1] if is_slight and not section.lines_under(number + 1) else []


def _can_be_asked(section: Section, group: tuple[int, ...]) -> bool:
    """Tables and formulas are left to the built-in writer."""
    facts = [section.lines[number] for number in group]
    prose = [each.text for each in facts if each.passage.block_of(each.sentence).is_prose]
    return len(words(_MATHS.sub("", " ".join(prose)))) >= _FEWEST_WORDS


@until_idle
@lru_cache(maxsize=1)
def _headings(note: Note) -> frozenset[str]:
    return frozenset(name.casefold() for each in note.passages for name in each.headings)
