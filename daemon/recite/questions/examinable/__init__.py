"""Finding what is worth asking in a note, from its structure alone.

A finder knows one shape of fact. It is shown each sentence, and gives a question or nothing.
"""

from collections.abc import Callable, Iterable, Iterator

from recite.notes.document import Kind
from recite.notes.note import Fact, Note
from recite.notes.passages import Passage
from recite.questions.examinable import (
    causes,
    cells,
    definitions,
    formulas,
    lists,
    numbers,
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
_IN_ANY_LANGUAGE: tuple[_Finder, ...] = (
    formulas.formulated,
    definitions.defined,
    definitions.named,
    cells.fielded,
    terms.emphasised,
)
_SET_OFF: tuple[_Finder, ...] = (
    formulas.formulated,
    formulas.enounced,
    lists.led_into,
    lists.enumerated,
    numbers.timed,
    definitions.ruled,
    definitions.defined,
    definitions.named,
    definitions.glossed,
)
_IN_RUNNING_TEXT: tuple[_Finder, ...] = (
    definitions.titled,
    cells.fielded,
    causes.caused,
    causes.brought_about,
    relations.related,
    relations.possessed,
    relations.conditioned,
    relations.credited,
    numbers.dated,
    terms.contrasted,
    numbers.measured,
    terms.emphasised,
    causes.brought_on,
    terms.stated,
)
# These ask about something other than what the sentence says.
_BESIDES: tuple[_Finder, ...] = (lists.headed, terms.abbreviated)
# In a text of this many characters, most dates and reasons are given in passing.
_BOOK_LENGTH = 80_000


def examinable_in(note: Note, passage: Passage) -> list[Examinable]:
    """Those whose fact starts in this passage, the most worth asking first."""
    lines = (Line(Fact(note, passage, sentence)) for sentence in passage.sentences)
    found = (each for line in lines for each in _found(line) if each)
    return sorted(found, key=lambda each: each.shape.value)


def _found(line: Line) -> Iterator[Examinable | None]:
    if line.block.is_legible and (own := pairs.paired(line)):
        yield from own
    elif is_aside(line.fact):
        return
    elif line.block.kind is Kind.ROW:
        yield from cells.tabled(line)
    elif not line.is_english:
        yield _first(line, _IN_ANY_LANGUAGE if line.block.is_prose else ())
    elif line.block.kind is Kind.MATHS:
        yield formulas.displayed(line)
    elif line.block.is_prose:
        is_a_book = len(line.fact.note.text) > _BOOK_LENGTH
        yield _first(line, _SET_OFF + ((terms.emphasised,) if is_a_book else _IN_RUNNING_TEXT))
        yield from (find(line) for find in _BESIDES)


def _first(line: Line, finders: Iterable[_Finder]) -> Examinable | None:
    return next(filter(None, (find(line) for find in finders)), None)
