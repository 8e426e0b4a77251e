"""Finding what is worth asking in a note, from its structure alone.

A finder knows one shape of fact. It is shown each sentence, and gives a question or nothing.
"""

from collections.abc import Callable, Iterator

from recite.grounding.tongues import Language
from recite.notes.document import Kind
from recite.notes.note import Fact, Note
from recite.notes.passages import Passage
from recite.questions.examinable import (
    causes,
    cells,
    definitions,
    formulas,
    lists,
    pairs,
    relations,
    terms,
)
from recite.questions.examinable.asides import is_aside
from recite.questions.examinable.found import Examinable, Shape
from recite.questions.examinable.line import Line

__all__ = ["Examinable", "Shape", "examinable_in"]

_Finder = Callable[[Line], Examinable | None]

# A sentence gets one question, from the first finder that has one.
_IN_ENGLISH: tuple[_Finder, ...] = (
    formulas.formulated,
    lists.led_into,
    lists.enumerated,
    definitions.defined,
    definitions.named,
    definitions.glossed,
    definitions.titled,
    cells.fielded,
    causes.caused,
    causes.brought_about,
    relations.related,
    relations.attributed,
    relations.conditioned,
    terms.dated,
    terms.contrasted,
    terms.measured,
    terms.emphasised,
    causes.brought_on,
    terms.stated,
)
_IN_A_BOOK: tuple[_Finder, ...] = (
    formulas.formulated,
    lists.led_into,
    lists.enumerated,
    definitions.defined,
    definitions.named,
    definitions.glossed,
    terms.emphasised,
)
_IN_ANY_LANGUAGE: tuple[_Finder, ...] = (
    formulas.formulated,
    definitions.defined,
    definitions.named,
    cells.fielded,
    terms.emphasised,
)
# These ask about something other than what the sentence says.
_BESIDES: tuple[_Finder, ...] = (lists.headed, terms.abbreviated)


def examinable_in(note: Note, passage: Passage) -> list[Examinable]:
    """Those whose fact starts in this passage, the most worth asking first."""
    lines = (Line(Fact(note, passage, sentence)) for sentence in passage.sentences)
    return sorted((each for line in lines for each in _found(line)), key=lambda e: e.shape.value)


def _found(line: Line) -> Iterator[Examinable]:
    if line.block.is_prose and (own := pairs.paired(line)):
        yield own
    elif is_aside(line.fact):
        return
    elif line.block.kind is Kind.ROW:
        yield from cells.tabled(line)
    elif line.block.kind is Kind.MATHS and line.language is Language.ENGLISH:
        yield from filter(None, [formulas.displayed(line)])
    elif line.block.is_prose:
        is_english = line.language is Language.ENGLISH
        finders = (
            (_IN_A_BOOK if line.is_in_a_book else _IN_ENGLISH) if is_english else _IN_ANY_LANGUAGE
        )
        first = next(filter(None, (find(line) for find in finders)), None)
        yield from filter(None, [first, *(find(line) for find in _BESIDES if is_english)])
