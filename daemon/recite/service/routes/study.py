"""Quizzes, answers and the digest."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Query

from recite.notes.excerpt import Source, source_of
from recite.service.routes import PATIENCE_SECONDS, Body, TheParts
from recite.study.digest import Digest
from recite.study.quiz import Outcome, Prompt

router = APIRouter()


class QuizSoFar(Body):
    asked: frozenset[int] = frozenset()
    ahead: bool = False


class Answer(Body):
    text: str | None
    """None for "I don't know"."""


class Mark(Body):
    right: bool


@dataclass(frozen=True)
class Turn:
    prompt: Prompt | None
    due: int
    """How many are due and have not been asked in this quiz."""
    askable: int
    quiz_length: int


@router.post("/quiz/next")
def next_question(so_far: QuizSoFar, parts: TheParts) -> Turn:
    if not so_far.asked:
        parts.indexer.settle(PATIENCE_SECONDS)
    prompt = parts.quiz.next(so_far.asked, ahead=so_far.ahead)
    if prompt:
        parts.attention.saw_quiz()
    parts.preparer.chore.wake()
    plan, asked = parts.quiz.agenda(), so_far.asked
    length = parts.config().study.questions_per_quiz
    return Turn(prompt, len(set(plan.due) - asked), len(set(plan.everything) - asked), length)


@router.get("/quiz/preview")
def preview(parts: TheParts) -> Prompt | None:
    """What a quiz would ask first, without starting one."""
    return parts.quiz.next()


@router.post("/quiz/end")
def end_quiz(parts: TheParts) -> None:
    parts.attention.quiz_ended()
    parts.preparer.chore.wake()


@router.post("/questions/{question_id}/answer")
def answer(question_id: int, answer: Answer, parts: TheParts) -> Outcome:
    parts.attention.saw_answer()
    return parts.quiz.answer(question_id, answer.text)


@router.post("/questions/{question_id}/mark")
def mark(question_id: int, mark: Mark, parts: TheParts) -> None:
    parts.quiz.mark(question_id, right=mark.right)


@router.get("/questions/{question_id}/source")
def source(question_id: int, context: Annotated[int, Query(ge=0)], parts: TheParts) -> Source:
    _, fact = parts.quiz.cite(question_id)
    return source_of(fact, context)


@router.get("/digest")
def digest(parts: TheParts) -> Digest:
    parts.indexer.settle(PATIENCE_SECONDS)
    return parts.digest()
