"""Finding what is worth asking in a note, from its structure alone."""

from recite.notes.note import Fact, Note
from recite.notes.passages import Passage
from recite.questions.builtin_draft import draft
from recite.questions.definitions import Glossary
from recite.questions.examinable.found import Examinable, Shape
from recite.questions.statements import is_statement
from recite.store.bank import QuestionType

__all__ = ["Examinable", "Shape", "examinable_in"]


def examinable_in(note: Note, passage: Passage) -> list[Examinable]:
    """Those whose fact starts in this passage, the most worth asking first."""
    glossary, found = Glossary(note), []
    for sentence in filter(is_statement, passage.prose):
        if drafted := draft(sentence, glossary):
            shape = Shape.TERM if drafted[0] is QuestionType.GAP else Shape.DEFINITION
            found.append(Examinable(shape, Fact(note, passage, sentence), *drafted))
    return found
