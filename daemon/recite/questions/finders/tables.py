"""Table rows in any language: a term and its meaning, a comparison, or the cells of one thing."""

import re
from dataclasses import replace

from recite.notes.text.naming import is_signpost
from recite.notes.text.terms import is_number
from recite.questions.finders.cells import cells_of, is_a_remark
from recite.questions.finders.found import Candidate, FactShape
from recite.questions.finders.labels import explained
from recite.questions.finders.line import NoteLine, unnumbered
from recite.questions.finders.plain import is_a_key, length

_LONGEST_NAME, _LONGEST_CELL = 7, 25
_MOST_COLUMNS = 4
_HAS_A_WORD = re.compile(r"(?<![\\\w])[^\W\d]\w")


def in_a_row(line: NoteLine) -> Candidate | None:
    """All that a row says of the thing in its first cell."""
    (_, first), *others = cells_of(line.fact.sentence) or [("", "")]
    thing = unnumbered(first)
    if not 0 < len(others) < _MOST_COLUMNS or not all(column for column, _ in others):
        return None
    is_a_name = (
        length(thing) <= _LONGEST_NAME and is_a_key(line, thing) and _HAS_A_WORD.search(thing)
    )
    if not is_a_name or is_signpost(thing) or all(is_number(cell) for _, cell in others):
        return None
    if not all(is_a_key(line, cell) and length(cell) <= _LONGEST_CELL for _, cell in others):
        return None
    if not others[1:] and is_signpost(others[0][0]):  # such as "Description"
        return explained(line, thing, others[0][1])
    others = [each for each in others if not is_a_remark(each[0])] or others
    question = line.book.ask("cell", thing, ", ".join(column for column, _ in others))
    if not others[1:]:
        return line.asking(FactShape.CELL, question, others[0][1])
    found = line.explaining(question, *(cell for _, cell in others), shape=FactShape.CELL)
    return found and replace(found, points=tuple(f"{column}: {cell}" for column, cell in others))


def compared(line: NoteLine) -> Candidate | None:
    """A short table of two columns, each of which is about the thing that heads it."""
    blocks, at = line.fact.note.document.blocks, line.position
    if not line.opens_its_block or (blocks[at - 1].kind is line.block.kind and at):
        return None
    rows = [each for block in line.alike for each in block.sentences]
    table = list(map(cells_of, rows))
    if not 1 < len(table) <= _MOST_COLUMNS + 1 or any(len(row) != 2 for row in table):
        return None
    (one, _), (other, _) = table[0]
    cells = [cell for row in table for _, cell in row]
    if not all(is_a_key(line, each) and length(each) <= _LONGEST_CELL for each in cells):
        return None
    points = (f"{left.rstrip('.')} / {right}" for (_, left), (_, right) in table)
    question = line.book.ask("compare", one, other)
    return line.through(rows[-1]).explaining(question, *points, shape=FactShape.POINTS)
