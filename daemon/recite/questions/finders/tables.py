"""Table rows, and lines like `Treatment: …` that give one property of one thing."""

import re
from dataclasses import replace

from recite.core.document import Sentence, Style
from recite.notes.text.glossary import Definition, DefinitionForm
from recite.notes.text.grammar import is_name, is_plural
from recite.notes.text.naming import is_signpost, is_term
from recite.notes.text.spoilers import gives_away
from recite.notes.text.terms import is_number, stems, words
from recite.notes.text.word_lists import one_of
from recite.questions.finders.candidate import FactShape, QuestionCandidate
from recite.questions.finders.definitions import asked_about
from recite.questions.finders.labels import explained
from recite.questions.finders.line import NoteLine, unnumbered
from recite.questions.finders.phrases import is_a_key, is_an_answer, length


def _any_word(of: str) -> re.Pattern[str]:
    return re.compile(f"{one_of(of)}s?", re.IGNORECASE)


_LONGEST_NAME, _LONGEST_CELL = 7, 25
_MOST_COLUMNS = 4
_HAS_A_WORD = re.compile(r"(?<![\\\w])[^\W\d]\w")


_LONGEST_KEY, _MOST_TO_A_ROW = 90, 3
_MEANING = _any_word("definition, meaning, description, explanation, bedeutung, beschreibung")
# A first column of this name lists properties, and the other columns are the things compared.
_PROPERTIES = _any_word("feature, propert(y|ie), factor, characteristic, aspect, criteri(a|on)")
# Nobody could guess what a column of such a name holds.
_REMARKS = _any_word("comment, note, remark, example, beispiel, name, source, link, page, week")
_FIELDS = _any_word("""
    function, role, purpose, location, structure, unit, cause, symptom, treatment, mechanism,
    side effect, (contra)?indication, runtime, cost, (time |space )?complexity, (dis)?advantage
""")
_OF = re.compile(r"(?:The )?(?P<property>[\w -]{3,25}?) (?:of|for) (?P<thing>[\w -]{3,30})")
# Bullets, or what makes sense only beside the other cells.
_NO_VALUE = re.compile(r"(?i)(?:^| )[-•] |\b(?:more|less|most|least|than|same|depends)\b")
_SETTING = re.compile(r" (?=(?:in|at|on) |\()", re.IGNORECASE)


def in_a_row(line: NoteLine) -> list[QuestionCandidate]:
    """A question on each cell, or else one on the row or on the comparison that it opens."""
    if line.is_english and (found := _each_cell(line)):
        return found
    compares_two = _is_a_comparison(line) and len(_cells_of(line.fact.sentence)) == 2
    return list(filter(None, [_comparison(line) if compares_two else _whole_row(line)]))


def _each_cell(line: NoteLine) -> list[QuestionCandidate]:
    (corner, first), *others = _cells_of(line.fact.sentence) or [("", "")]
    found = (_in_column(line, corner, unnumbered(first), *other) for other in others)
    return [replace(each, shape=FactShape.CELL) for each in found if each][:_MOST_TO_A_ROW]


def labelled_property(line: NoteLine) -> QuestionCandidate | None:
    label = line.label
    if line.glossary.is_field(label) and not line.glossary.has_one_value(label, line.fact):
        return None
    if (found := _OF.fullmatch(label)) and is_a_field(found["property"]):
        return _asked(line, found["property"], found["thing"], line.claim)
    if not (label and line.owner) or gives_away(line.owner, label):
        return None
    recurs = line.glossary.is_field(label) and not is_signpost(label) and not is_number(line.claim)
    is_field = is_a_field(label) or recurs
    is_all_of_it = line.fact.sentence == line.block.sentences[-1]
    return _asked(line, label, line.owner, line.claim) if is_field and is_all_of_it else None


def is_a_field(label: str) -> bool:
    return _FIELDS.fullmatch(label) is not None


def _cells_of(row: Sentence) -> list[tuple[str, str]]:
    """Each with the name of its column, if it has one."""
    found, column = [], ""
    for style, span in row.marks:
        if style is Style.COLUMN:
            column = span.of(row.text)
        elif style is Style.CELL:
            found.append((column, span.of(row.text)))
            column = ""
    return found


def _in_column(
    line: NoteLine, corner: str, first: str, column: str, cell: str
) -> QuestionCandidate | None:
    if _PROPERTIES.fullmatch(corner):
        return _asked(line, first, column, cell)
    if _MEANING.fullmatch(column):
        return asked_about(line, Definition(DefinitionForm.LABEL, first, cell))
    if is_term(corner) and not _is_a_comparison(line):
        return _asked(line, column, first, cell)
    return None


def _is_a_comparison(line: NoteLine) -> bool:
    """Its columns are things, like "Scalar | Vector" or "Heap file | Sorted file"."""
    columns = [column for column, _ in _cells_of(line.fact.sentence) if words(column)]
    kinds = [stems(each)[-1] for each in columns if not _SETTING.search(each)]
    are_in_the_heading = all(gives_away(line.fact.passage.heading_path, c) for c in columns[:2])
    return len(set(kinds)) < len(kinds) or are_in_the_heading


def _asked(line: NoteLine, quality: str, thing: str, value: str) -> QuestionCandidate | None:
    (head, *setting), value = _SETTING.split(quality, maxsplit=1), value.rstrip(".")
    name = thing.partition("(")[0].strip()
    if not (line.is_a_name(name) and re.search(r"\w\w", name) and _is_a_value(value)):
        return None
    is_a_reading = is_number(value) and re.search(r"\((?!%)", quality)
    if is_a_reading or _REMARKS.match(head) or not is_term(head) or re.search(r"\d", quality):
        return None
    if not is_name(head):
        return None
    head, thing = _lowered(head), " ".join([line.lowered(thing), *map(_lowered, setting)])
    if not is_plural(head):
        return line.asking(FactShape.CELL, f"What is the {head} of {thing}?", value)
    if value.isdigit():
        return line.asking(FactShape.CELL, f"How many {head} does {thing} have?", value)
    return line.asking(FactShape.CELL, f"What are the {head} of {thing}?", value)


def _is_a_value(cell: str) -> bool:
    """Words or an expression."""
    is_sound = is_an_answer(cell) or re.fullmatch(r"\$[^$=]+\$", cell) is not None
    return is_sound and len(cell) <= _LONGEST_KEY and not _NO_VALUE.search(cell)


def _lowered(column: str) -> str:
    return " ".join(word.lower() if word.istitle() else word for word in column.split())


def _whole_row(line: NoteLine) -> QuestionCandidate | None:
    """All that a row says of the thing in its first cell."""
    (_, first), *others = _cells_of(line.fact.sentence) or [("", "")]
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
    others = [each for each in others if not _REMARKS.fullmatch(each[0])] or others
    question = line.phrasebook.ask("cell", thing, ", ".join(column for column, _ in others))
    if not others[1:]:
        return line.asking(FactShape.CELL, question, others[0][1])
    found = line.explaining(question, *(cell for _, cell in others), shape=FactShape.CELL)
    return found and replace(found, points=tuple(f"{column}: {cell}" for column, cell in others))


def _comparison(line: NoteLine) -> QuestionCandidate | None:
    """A short table of two columns, each of which is about the thing that heads it."""
    blocks, at = line.fact.note.document.blocks, line.position
    if not line.opens_its_block or (blocks[at - 1].kind is line.block.kind and at):
        return None
    rows = [each for block in line.alike for each in block.sentences]
    table = list(map(_cells_of, rows))
    if not 1 < len(table) <= _MOST_COLUMNS + 1 or any(len(row) != 2 for row in table):
        return None
    (one, _), (other, _) = table[0]
    cells = [cell for row in table for _, cell in row]
    if not all(is_a_key(line, each) and length(each) <= _LONGEST_CELL for each in cells):
        return None
    points = (f"{left.rstrip('.')} / {right}" for (_, left), (_, right) in table)
    question = line.phrasebook.ask("compare", one, other)
    return line.through(rows[-1]).explaining(question, *points, shape=FactShape.POINTS)
