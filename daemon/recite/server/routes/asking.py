"""Asking the notes a question, being quizzed on the answer, and the questions left unanswered."""

from dataclasses import dataclass

from fastapi import APIRouter

from recite.core.citation import Citation
from recite.core.errors import RequestError
from recite.models.registry import ModelRegistry
from recite.questions.on_lines import LineQuestions
from recite.search.ask.asker import Asker
from recite.search.ask.composing import ShortAnswer
from recite.search.ask.units import excerpts
from recite.server.routes import CURRENT_NOTES, Given
from recite.server.routes.notes import Inquiry
from recite.server.status import StatusReporter
from recite.storage.traces import Gap, Traces
from recite.study.planning.planner import Planner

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


@router.post("/ask", dependencies=[CURRENT_NOTES])
def ask(
    question: Question,
    models: Given[ModelRegistry],
    asker: Given[Asker],
    status: Given[StatusReporter],
) -> Reply:
    models.prepare()  # a first download is worth waiting for: the answer is better with it
    found = asker.ask(question.text, question.subject)
    short = None if question.lines_only else asker.in_words(found)
    return Reply(
        covered=found.covered,
        answer=short.text if short else found.text,
        citations=found.citations,
        sides=[[each.citation for each in excerpts(unit.facts)] for unit in found.units],
        nearest=found.nearest,
        read_as=found.read_as,
        composed_by=short.composed_by if short else None,
        caveat=status.caveat(),
    )


@router.post("/ask/words")
def in_words(asked: Inquiry, asker: Given[Asker]) -> ShortAnswer | None:
    """The language model's short answer to a question that has been asked already."""
    if not asker.composer():
        return None
    return asker.in_words(asker.look_up(asked.text, asked.subject))


@router.post("/ask/quiz")
def quiz_on_answer(
    asked: Inquiry,
    planner: Given[Planner],
    asker: Given[Asker],
    line_questions: Given[LineQuestions],
) -> list[int]:
    """The questions on an answer's lines, which are written now if there are none."""
    facts = planner.studied(asker.look_up(asked.text, asked.subject).facts)
    if ids := line_questions.on(facts):
        return ids
    raise RequestError(
        "Recite could not write a sound question on these lines.",
        "Open the note and select some words to add a question of your own.",
    )


@router.get("/ask/gaps")
def gaps(traces: Given[Traces]) -> list[Gap]:
    return traces.gaps()


@router.post("/ask/gaps/remove")
def remove_gap(asked: Inquiry, traces: Given[Traces]) -> None:
    traces.remove_gap(asked.text)
