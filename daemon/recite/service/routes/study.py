"""Quizzes, answers and the digest."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import Field

from recite.grading.grader import OwnText
from recite.grading.verdict import Finding, Key
from recite.notes.excerpt import Source, source_of
from recite.service.indexer import PATIENCE_SECONDS
from recite.service.routes import Body, TheParts
from recite.study.digest import Digest
from recite.study.quiz import Outcome, Prompt

router = APIRouter()


class QuizSoFar(Body):
    asked: frozenset[int] = frozenset()
    ahead: bool = False


class Answer(Body):
    text: str | None
    """None for "I don't know"."""


class FirstAnswer(Answer):
    may_retry: bool = False


class Case(Body):
    question: str
    reference: str = Field(pattern=r"\S")
    source: str | None = None
    answer: str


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
        parts.attention.shown.add(prompt.id)
        parts.models.wake_for_grading()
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
def answer(question_id: int, answer: FirstAnswer, parts: TheParts) -> Outcome:
    parts.attention.saw_answer()
    return parts.quiz.answer(question_id, answer.text, may_retry=answer.may_retry)


@router.post("/questions/{question_id}/retry")
def retry(question_id: int, answer: Answer, parts: TheParts) -> Outcome:
    parts.attention.saw_answer()
    return parts.quiz.retry(question_id, answer.text)


@router.post("/questions/{question_id}/undo")
def undo(question_id: int, parts: TheParts) -> None:
    parts.quiz.undo(question_id)


@router.post("/grade")
def grade(case: Case, parts: TheParts) -> Finding:
    """Records nothing. The case's own text stands in for the notes."""
    key = Key(case.question, case.reference, case.source or case.reference)
    return parts.quiz.grader.grade(key, case.answer, OwnText(key))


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
