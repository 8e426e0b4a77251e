"""Asking the notes a question, being quizzed on the answer, and the questions left unanswered."""

from fastapi import APIRouter

from recite.core.errors import RequestError
from recite.core.schemas.search import AskReply, AskRequest, Gap, Inquiry, ShortAnswer
from recite.models.registry import ModelRegistry
from recite.questions.on_lines import LineQuestions
from recite.search.ask.asker import Asker
from recite.search.ask.units import excerpts
from recite.server.routes import CURRENT_NOTES, Given
from recite.server.status import StatusReporter
from recite.storage.traces import Traces
from recite.study.planning.planner import Planner

router = APIRouter()


@router.post("/ask", dependencies=[CURRENT_NOTES])
def ask(
    question: AskRequest,
    models: Given[ModelRegistry],
    asker: Given[Asker],
    status: Given[StatusReporter],
) -> AskReply:
    models.prepare()  # a first download is worth waiting for: the answer is better with it
    found = asker.ask(question.text, question.subject)
    short = None if question.lines_only else asker.in_words(found)
    return AskReply(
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
