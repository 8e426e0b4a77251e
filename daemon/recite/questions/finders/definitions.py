"""Where a definition is found: `X is the…`, `X: the…`, or `… is called X`."""

import re

from recite.notes.document import Span
from recite.notes.text.glossary import Definition, Form
from recite.notes.text.grammar import is_noun_phrase
from recite.notes.text.naming import NAMING, bold_in, is_term, opens_in_bold
from recite.questions.finders.found import Candidate, FactShape
from recite.questions.finders.line import NoteLine
from recite.questions.finders.meanings import SHORTEST, asked_about
from recite.questions.finders.phrases import is_clear, size

_IS_CALLED = re.compile(r"(?P<meaning>[^,]+?),? (?:is|are) (?:(?:often|usually|commonly) )?")
_IN_PASSING = re.compile(
    r" \((?P<bracketed>[^()]+)\)|, (?:which (?:is|are) |or |(?=an? |the ))(?P<clause>[^,;:]+)"
)
_RULING = re.compile(
    r"(?P<case>[A-Z][\w'’ &.]{1,30} v\.? [A-Z][\w'’ &.]{1,40}?)(?: [(\[]\d{4}[)\]])?"
    r"(?::| [-–—]) (?P<ruling>.+?)\.?"
)


def defined(line: NoteLine) -> Candidate | None:
    definition = line.glossary.definition_in(line.fact.sentence)
    if not definition or (definition.form is Form.LABEL and NAMING.search(definition.meaning)):
        return None
    found = asked_about(line, definition)
    if not found or definition.form is not Form.LABEL:
        return found
    # After a label may come any remark, which names the term only if the student set that off.
    return found if opens_in_bold(line.fact.sentence) and found.key in definition.term else None


def named(line: NoteLine) -> Candidate | None:
    found = NAMING.search(line.text)
    if not found or not is_term(term := found["term"]):
        return None
    before = line.claim.partition(found[0])[0]
    if size(before) < SHORTEST or before.endswith("also ") or not is_clear(line.claim):
        return None
    called = _IS_CALLED.fullmatch(before)
    if called and is_noun_phrase(called["meaning"]):
        return asked_about(line, Definition(Form.NAMING, term, called["meaning"]))
    is_known = line.glossary.recurs(term) or line.glossary.is_key_term(term)
    return (
        line.gap(FactShape.TERM, Span(*found.span("term"))) if is_known and not line.label else None
    )


def glossed(line: NoteLine) -> Candidate | None:
    """A term in bold that is explained in passing: `**streams** (sequences of bytes)`."""
    for span in bold_in(line.fact.sentence):
        found, term = _IN_PASSING.match(line.text, span.end), span.of(line.text)
        meaning = found and (found["bracketed"] or found["clause"]).rstrip(".")
        if meaning and is_term(term) and (is_noun_phrase(meaning) or meaning.startswith("when ")):
            return asked_about(line, Definition(Form.LABEL, term, meaning))
    return None


def ruled(line: NoteLine) -> Candidate | None:
    """`Smith v Jones (1900): what was held`."""
    found = _RULING.fullmatch(line.text)
    if (
        not found
        or size(found["ruling"]) <= SHORTEST
        or re.match(r"(?:can|must|is) |.* not$", found["ruling"])
        or not is_clear(found["ruling"])
    ):
        return None
    question = f"Which case is the authority for “{found['ruling']}”?"
    return line.asking(FactShape.DESCRIPTION, question, found["case"])
