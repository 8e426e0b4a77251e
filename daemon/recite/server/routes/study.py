"""Quizzes and answers."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query

from recite.core.config import LiveConfig
from recite.core.schemas.answers import (
    AfterOwnMark,
    AnswerOutcome,
    Attempt,
    CitedLines,
    FirstAnswer,
    FollowUp,
    GradingCase,
    OwnMark,
    TypedAnswer,
    VerdictTally,
    WhichAnswer,
)
from recite.core.schemas.quiz import (
    Ending,
    NextQuestion,
    Prompt,
    QuizSoFar,
    Summary,
)
from recite.core.threads import started
from recite.core.verdict import Finding
from recite.grading.grader import Grader, TextAsNotes
from recite.notes.excerpt import source_of
from recite.questions.submitting import key_outside_the_bank
from recite.server.jobs.batch_writer import BatchWriter
from recite.server.jobs.indexer import PATIENCE_SECONDS, Indexer
from recite.server.jobs.judge_check import JudgeCheck
from recite.server.routes import Given
from recite.storage.progress import Progress
from recite.study.attention import Attention
from recite.study.planning.planner import Planner
from recite.study.quiz import Quiz
from recite.study.sessions import line_up
from recite.study.summary import summarise
from recite.study.tickets import issue_ticket

router = APIRouter()


@router.post("/quiz/next")
def next_question(
    so_far: QuizSoFar,
    indexer: Given[Indexer],
    progress: Given[Progress],
    quiz: Given[Quiz],
    attention: Given[Attention],
    batch_writer: Given[BatchWriter],
    planner: Given[Planner],
    config: Given[LiveConfig],
) -> NextQuestion:
    if not so_far.asked:
        indexer.read_changes(PATIENCE_SECONDS)
    ticket = issue_ticket(progress)
    prompt = quiz.next(so_far.asked, ahead=so_far.ahead, session=so_far, by_agent=so_far.by_agent)
    if prompt:
        attention.saw_quiz()
        attention.shown.add(prompt.id)
        started(partial(quiz.get_ready, prompt.id))
    batch_writer.wake()
    plan, asked, study = line_up(so_far, planner), so_far.asked, config().study
    due, askable = len(set(plan.due) - asked), len(set(plan.everything) - asked)
    why = None if prompt else planner.why_cut_short(asked)
    return NextQuestion(
        prompt, due, askable, study.questions_per_quiz, study.ask_confidence, ticket, why
    )


@router.get("/quiz/preview")
def preview(quiz: Given[Quiz]) -> Prompt | None:
    """What a quiz would ask first, without starting one."""
    return quiz.next()


@router.post("/quiz/end")
def end_quiz(
    attention: Given[Attention],
    batch_writer: Given[BatchWriter],
    quiz: Given[Quiz],
    planner: Given[Planner],
    progress: Given[Progress],
    ending: Ending | None = None,
) -> Summary:
    attention.quiz_ended()
    batch_writer.wake()
    return summarise(ending.answered if ending else [], quiz, planner, progress)


@router.post("/questions/{question_id}/answer")
def answer(
    question_id: int, answer: FirstAnswer, attention: Given[Attention], quiz: Given[Quiz]
) -> AnswerOutcome | FollowUp:
    attention.saw_answer()
    return quiz.answer(
        question_id,
        answer.text,
        may_retry=answer.may_retry,
        confident=answer.confident,
        practice=answer.practice,
        by_agent=answer.by_agent,
        ticket=answer.ticket,
    )


@router.post("/questions/{question_id}/reveal")
def reveal(
    question_id: int, attempt: Attempt, attention: Given[Attention], quiz: Given[Quiz]
) -> AnswerOutcome:
    """Gives the key and its citation, with the verdict `unsure`. Follow it with a mark."""
    attention.saw_answer()
    return quiz.reveal(
        question_id, confident=attempt.confident, practice=attempt.practice, ticket=attempt.ticket
    )


@router.post("/questions/{question_id}/retry")
def retry(
    question_id: int, answer: TypedAnswer, attention: Given[Attention], quiz: Given[Quiz]
) -> AnswerOutcome | FollowUp:
    attention.saw_answer()
    return quiz.retry(question_id, answer.text, by_agent=answer.by_agent, ticket=answer.ticket)


@router.post("/questions/{question_id}/undo")
def undo(question_id: int, which: WhichAnswer, quiz: Given[Quiz]) -> None:
    quiz.undo(question_id, which.answer_id)


@router.post("/grade")
def grade(case: GradingCase, judge_check: Given[JudgeCheck], grader: Given[Grader]) -> Finding:
    """Records nothing. The case's own text stands in for the notes."""
    judge_check.calibrate()  # or a new home would mark its first cases without the model
    key = key_outside_the_bank(case.question, case.reference, case.source or case.reference)
    return grader.grade(key, case.answer, TextAsNotes(key))


@router.post("/questions/{question_id}/mark")
def mark(question_id: int, mark: OwnMark, quiz: Given[Quiz]) -> AfterOwnMark:
    return quiz.mark(question_id, right=mark.right, answer_id=mark.answer_id)


@router.get("/verdicts")
def verdicts(progress: Given[Progress]) -> VerdictTally:
    return progress.verdict_tally()


@router.get("/questions/{question_id}/source")
def source(question_id: int, context: Annotated[int, Query(ge=0)], quiz: Given[Quiz]) -> CitedLines:
    _, fact = quiz.question_and_fact(question_id)
    return source_of(fact, context)
