"""Asking the notes a question, being quizzed on the answer, and the questions left unanswered."""

from dataclasses import dataclass

from fastapi import APIRouter

from recite.core.citation import Citation
from recite.core.errors import RequestError
from recite.search.ask.composing import ShortAnswer
from recite.search.ask.units import excerpts
from recite.server.jobs.indexer import PATIENCE_SECONDS
from recite.server.routes import TheParts
from recite.server.routes.notes import Inquiry
from recite.server.status import caveat
from recite.storage.traces import Gap

router = APIRouter()


class Question(Inquiry):
    """A question to the notes."""

    lines_only: bool = False
    """Do not wait for a language model. `ask/words` gives its answer afterwards."""


@dataclass(frozen=True)
class Reply:
    """What the notes say, or where they come closest."""

    covered: bool
    answer: str
    """The cited lines as plain text, unless `composed_by` put them into words."""
    citations: list[Citation]
    sides: list[list[Citation]]
    """The same lines without their headings and headers: a list for each unit."""
    nearest: list[Citation]
    read_as: str | None
    """The question with its typos put right, if it had any."""
    composed_by: str | None
    caveat: str | None


@router.post("/ask")
def ask(question: Question, parts: TheParts) -> Reply:
    parts.indexer.settle(PATIENCE_SECONDS)
    parts.models.prepare()  # a first download is worth waiting for: the answer is better with it
    found = parts.asker.ask(question.text, question.subject)
    short = None if question.lines_only else parts.asker.in_words(found)
    return Reply(
        covered=found.covered,
        answer=short.text if short else found.text,
        citations=found.citations,
        sides=[[each.citation for each in excerpts(unit.facts)] for unit in found.units],
        nearest=found.nearest,
        read_as=found.read_as,
        composed_by=short.composed_by if short else None,
        caveat=caveat(parts),
    )


@router.post("/ask/words")
def in_words(asked: Inquiry, parts: TheParts) -> ShortAnswer | None:
    """The language model's short answer to a question that has been asked already."""
    if not parts.asker.composer():
        return None
    return parts.asker.in_words(parts.asker.look_up(asked.text, asked.subject))


@router.post("/ask/quiz")
def quiz_on_answer(asked: Inquiry, parts: TheParts) -> list[int]:
    """The questions on an answer's lines, which are written now if there are none."""
    facts = parts.asker.look_up(asked.text, asked.subject).facts
    studied = {(each.folder, each.path) for each in parts.planner.notes()}
    if not (facts := [each for each in facts if (each.note.folder, each.note.path) in studied]):
        raise RequestError(
            "These lines are not in a note that you study.",
            "If their subject is archived, or the note is only for reference, change that first.",
        )
    if ids := parts.line_questions.on(facts):
        return ids
    raise RequestError(
        "Recite could not write a sound question on these lines.",
        "Open the note and select some words to add a question of your own.",
    )


@router.get("/ask/gaps")
def gaps(parts: TheParts) -> list[Gap]:
    return parts.traces.gaps()


@router.post("/ask/gaps/remove")
def remove_gap(asked: Inquiry, parts: TheParts) -> None:
    parts.traces.remove_gap(asked.text)
