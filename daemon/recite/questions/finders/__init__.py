"""Finding what is worth asking in a note, from its structure alone.

A finder knows one shape of fact. It is shown each sentence, and gives a question or nothing.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import lru_cache

from recite.core.caches import until_idle
from recite.core.document import BlockKind, Span
from recite.core.note import Fact, Note
from recite.core.passages import Passage
from recite.core.question import QuestionType
from recite.questions.finders import (
    definitions,
    formulas,
    gaps,
    labels,
    lists,
    meanings,
    outlines,
    own_questions,
    reasons,
    relations,
    tables,
)
from recite.questions.finders.asides import is_aside
from recite.questions.finders.candidate import AFTER_A_TOPIC, FactShape, QuestionCandidate
from recite.questions.finders.line import NoteLine
from recite.questions.finders.topics import topic_for

__all__ = [
    "AFTER_A_TOPIC",
    "FactShape",
    "QuestionCandidate",
    "candidates_at",
    "candidates_in",
    "is_aside",
]

_Finder = Callable[[NoteLine], QuestionCandidate | None]


def _english(*finders: _Finder) -> _Finder:
    """These know its grammar, and so put a question more naturally."""
    return lambda line: _first(line, finders) if line.is_english else None


# A sentence gets one question, from the first finder that has one.
_SET_OFF: tuple[_Finder, ...] = (
    own_questions.question_in_a_line,
    own_questions.question_in_a_heading,
    formulas.named_formula,
    formulas.formula_under_a_name,
    _english(
        lists.list_in_a_sentence,
        labels.named_law,
        labels.timeline_entry,
        labels.court_ruling,
        definitions.stated_definition,
        definitions.called_by_a_name,
    ),
    tables.labelled_property,
    outlines.bullets_under_a_line,
    labels.after_a_label,
    meanings.in_passing,
)
_IN_RUNNING_TEXT: tuple[_Finder, ...] = (
    reasons.with_a_reason,
    _english(relations.relation, definitions.defining_condition),
    meanings.as_the_subject,
    gaps.at_a_naming,
    reasons.with_an_outcome,
    meanings.under_a_heading,
    gaps.at_a_bold_term,
    gaps.at_a_figure,
    _english(relations.plain_statement),
)
# In a text of this many characters, most dates and reasons are given in passing.
_BOOK_LENGTH = 80_000


def candidates_in(note: Note, passage: Passage) -> list[QuestionCandidate]:
    """Those whose fact starts in this passage, the most worth asking first."""
    return list(_candidates_in(note, passage))


def candidates_at(fact: Fact) -> list[QuestionCandidate]:
    """Those that share some text with this fact."""
    found = _candidates_in(fact.note, fact.passage)
    return [each for each in found if each.fact.span.overlaps(fact.span)]


@until_idle
@lru_cache(maxsize=256)  # the order of work, the writer and the gate all ask
def _candidates_in(note: Note, passage: Passage) -> tuple[QuestionCandidate, ...]:
    found: list[QuestionCandidate] = []
    taken: set[Span] = set()
    for sentence in passage.sentences:
        for each in _found(
            NoteLine(Fact(note, passage, sentence)), is_taken=sentence.span in taken
        ):
            topic = (
                "" if each.shape is FactShape.PAIR else topic_for(each.fact, each.asked, each.key)
            )
            found.append(replace(each, topic=topic))
            if each.type is not QuestionType.LIST:
                taken.update(rest.span for rest in each.fact.rest)
    return tuple(sorted(found, key=lambda each: each.shape.value))


def _found(line: NoteLine, *, is_taken: bool) -> Iterator[QuestionCandidate]:
    """`is_taken` says that the line is already part of another question's key."""
    if line.block.is_legible and (own := own_questions.own_cards(line)):
        yield from own
    elif is_aside(line.fact) or line.fact.sentence.card_parts:
        return
    elif line.block.kind is BlockKind.ROW:
        yield from () if is_taken else tables.in_a_row(line)
    elif line.block.kind is BlockKind.MATHS:
        yield from filter(None, [formulas.formula_under_a_name(line)])
    elif line.block.is_prose:
        yield from filter(None, _in_prose(line, is_taken=is_taken))


def _in_prose(line: NoteLine, *, is_taken: bool) -> Iterator[QuestionCandidate | None]:
    """A question on the whole list that the line opens, one on the line, and its abbreviation."""
    yield (whole := outlines.bullets_under_a_heading(line))
    is_taken |= whole is not None and whole.type is not QuestionType.LIST
    if not is_taken or line.below or line.label:
        is_a_book = len(line.fact.note.text) > _BOOK_LENGTH
        yield _first(line, _SET_OFF + (() if is_a_book else _IN_RUNNING_TEXT))
    yield _first(line, [_english(definitions.abbreviation)])


def _first(line: NoteLine, finders: Iterable[_Finder]) -> QuestionCandidate | None:
    return next(filter(None, (find(line) for find in finders)), None)
