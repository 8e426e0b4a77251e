"""Questions that the notes put themselves, with the answer beside or below."""

import re

from recite.notes.document import Kind, Sentence
from recite.notes.text.standalone import missing_context
from recite.questions.finders.found import Candidate, FactShape
from recite.questions.finders.line import NoteLine, list_at, title, unnumbered
from recite.questions.finders.outlines import asking_for, items_in
from recite.questions.finders.plain import is_a_key, length, stands_alone, weight

_LONGEST_QUESTION, _LONGEST_ANSWER = 25, 50
_MOST_SENTENCES = 2
_LACKS_ITS_NOUN = re.compile(r"\b(?:ones?|the (?:most|least) \w+|of (?:it|them))$")


def answered(line: NoteLine) -> Candidate | None:
    """A line that is a question, which students often leave without its mark."""
    if not (question := _as_question(line, unnumbered(line.text))):
        return None
    if line.below:
        return asking_for(line, question, items_in(line, line.below), FactShape.ANSWERED)
    is_set_off = line.opens_its_block and line.text.endswith(("?", "？"))
    return _with_sentences(line, question, line.run_on) if is_set_off else None


def under_a_question(line: NoteLine) -> Candidate | None:
    """The opening of a section whose heading is a question."""
    headings = line.block.headings
    if not (headings and line.opens_its_section):
        return None
    if not (question := _as_question(line, title(headings[-1]))):
        return None
    if line.block.kind is Kind.ITEM:
        bullets = list_at(line.fact.note.document.blocks, line.position, headings, 1)
        return asking_for(line, question, items_in(line, bullets), FactShape.ANSWERED)
    return _with_sentences(line, question, (line.fact.sentence, *line.run_on))


def _as_question(line: NoteLine, text: str) -> str:
    is_marked, is_open = text.endswith(("?", "？")), line.book.pattern("<asking>").search(text)
    knows_its_words = line.book.language not in {"other", "zh"}
    if not (is_open.start() == 0 or is_marked if is_open else is_marked and not knows_its_words):
        return ""
    if not is_marked and text[0].islower() and "$" in text:  # "where $k$ is…" follows a formula
        return ""
    bare = text.rstrip(" ?？:")
    names_a_thing = weight(bare) > 1 or line.book.pattern("<asking><copula>(?!the )").match(bare)
    is_sound = (
        names_a_thing
        and weight(bare)
        and length(bare) <= _LONGEST_QUESTION
        and stands_alone(line, bare)
    )
    if line.is_english and (missing_context(bare) or _LACKS_ITS_NOUN.search(bare)):
        return ""
    if not is_sound or re.search(r"[.;:] |^Which (?:is|are)\b", bare):
        return ""
    return text if is_marked else f"{bare}?"


def _with_sentences(
    line: NoteLine, question: str, sentences: tuple[Sentence, ...]
) -> Candidate | None:
    taken = list(sentences[:_MOST_SENTENCES])
    while taken and sum(length(each.text) for each in taken) > _LONGEST_ANSWER:
        taken.pop()
    if not taken or not all(is_a_key(line, each.text) and weight(each.text) > 1 for each in taken):
        return None
    points = (each.text for each in taken)
    return line.through(taken[-1]).explaining(question, *points, shape=FactShape.ANSWERED)
