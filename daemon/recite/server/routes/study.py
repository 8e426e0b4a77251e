"""Quizzes and answers."""

from dataclasses import dataclass
from functools import partial
from typing import Annotated, Literal

from fastapi import APIRouter, Query
from pydantic import Field

from recite.core.threads import started
from recite.core.verdict import Finding
from recite.grading.grader import TextAsNotes
from recite.notes.excerpt import CitedLines, source_of
from recite.questions.submitting import key_outside_the_bank
from recite.server.jobs.indexer import PATIENCE_SECONDS
from recite.server.routes import Body, TheParts
from recite.storage.progress import VerdictTally
from recite.study.recording import TICKET, issue_ticket
from recite.study.sessions import Session, line_up, why_cut_short
from recite.study.summary import Summary, summarise
from recite.study.turn import AnswerOutcome, FollowUp, Prompt

router = APIRouter()


class Selection(Body):
    """The part of the notes to ask about. Each field narrows it, and case does not matter."""

    subject: str | None = None
    topic: str | None = None
    note: str | None = None
    """A file or folder, as a citation gives it, or only a file's name."""
    questions: frozenset[int] | None = None

    def session(self, kind: Literal["due", "weak", "cram"] = "due") -> Session:
        return Session(kind, self.subject, self.topic, self.note, self.questions)


class QuizSoFar(Selection):
    """A session, and the questions that it has asked."""

    asked: frozenset[int] = frozenset()
    ahead: bool = False
    kind: Literal["due", "weak", "cram"] = "due"
    """In a cram, send `practice` with each answer."""
    by_agent: bool = False
    """Leave out the challenges, whose answers would have to be run."""


class Ending(Body):
    """The end of a quiz."""

    answered: tuple[int, ...] = ()
    """The questions to sum up."""


class Ticketed(Body):
    """A request that must count once, however often it is sent."""

    ticket: str | None = Field(default=None, pattern=TICKET)
    """From the turn. Without one, every request is a new answer."""


class Attempt(Ticketed):
    """How a first try is to be recorded."""

    confident: bool | None = None
    """The reply to "how sure are you?", if it was asked."""
    practice: bool = False
    """Leave the schedule as it is. A mark or an undo that follows does so too."""


class TypedAnswer(Ticketed):
    """What the student typed."""

    text: str | None
    """None for "I don't know"."""
    by_agent: bool = False
    """The text came through an agent, so it is never run."""


class FirstAnswer(TypedAnswer, Attempt):
    """A first try, which is the one that counts."""

    may_retry: bool = False


class GradingCase(Body):
    """An answer to grade against a key that is not in the bank."""

    question: str
    reference: str = Field(pattern=r"\S")
    source: str | None = None
    answer: str


class OwnMark(Body):
    """The student's own verdict on an answer."""

    right: bool


@dataclass(frozen=True)
class NextQuestion:
    """The next question of a quiz, and how many are left."""

    prompt: Prompt | None
    due: int
    """How many are due and have not been asked in this quiz."""
    askable: int
    quiz_length: int
    ask_confidence: bool
    """Whether to ask "how sure are you?" before sending the answer."""
    ticket: str
    """To send with the answer."""
    cut_short: str | None
    """Why there is no question, if the session has not simply come to its end."""


@dataclass(frozen=True)
class AfterOwnMark:
    """What follows from the student's own verdict."""

    reread: str | None
    """As in an outcome."""


@router.post("/quiz/next")
def next_question(so_far: QuizSoFar, parts: TheParts) -> NextQuestion:
    if not so_far.asked:
        parts.indexer.settle(PATIENCE_SECONDS)
    session, ticket = so_far.session(so_far.kind), issue_ticket(parts.progress)
    prompt = parts.quiz.next(
        so_far.asked, ahead=so_far.ahead, session=session, by_agent=so_far.by_agent
    )
    if prompt:
        parts.attention.saw_quiz()
        parts.attention.shown.add(prompt.id)
        started(partial(parts.quiz.get_ready, prompt.id))
    parts.batch_writer.background.wake()
    plan, asked, study = line_up(session, parts.planner), so_far.asked, parts.config().study
    due, askable = len(set(plan.due) - asked), len(set(plan.everything) - asked)
    why = None if prompt else why_cut_short(asked, parts.planner)
    return NextQuestion(
        prompt, due, askable, study.questions_per_quiz, study.ask_confidence, ticket, why
    )


@router.get("/quiz/preview")
def preview(parts: TheParts) -> Prompt | None:
    """What a quiz would ask first, without starting one."""
    return parts.quiz.next()


@router.post("/quiz/end")
def end_quiz(parts: TheParts, ending: Ending | None = None) -> Summary:
    parts.attention.quiz_ended()
    parts.batch_writer.background.wake()
    return summarise(parts.quiz, ending.answered if ending else [])


@router.post("/questions/{question_id}/answer")
def answer(question_id: int, answer: FirstAnswer, parts: TheParts) -> AnswerOutcome | FollowUp:
    parts.attention.saw_answer()
    return parts.quiz.answer(
        question_id,
        answer.text,
        may_retry=answer.may_retry,
        confident=answer.confident,
        practice=answer.practice,
        by_agent=answer.by_agent,
        ticket=answer.ticket,
    )


@router.post("/questions/{question_id}/reveal")
def reveal(question_id: int, attempt: Attempt, parts: TheParts) -> AnswerOutcome:
    """Gives the key and its citation, with the verdict `unsure`. Follow it with a mark."""
    parts.attention.saw_answer()
    return parts.quiz.reveal(
        question_id, confident=attempt.confident, practice=attempt.practice, ticket=attempt.ticket
    )


@router.post("/questions/{question_id}/retry")
def retry(question_id: int, answer: TypedAnswer, parts: TheParts) -> AnswerOutcome | FollowUp:
    parts.attention.saw_answer()
    return parts.quiz.retry(
        question_id, answer.text, by_agent=answer.by_agent, ticket=answer.ticket
    )


@router.post("/questions/{question_id}/undo")
def undo(question_id: int, parts: TheParts) -> None:
    parts.quiz.undo(question_id)


@router.post("/grade")
def grade(case: GradingCase, parts: TheParts) -> Finding:
    """Records nothing. The case's own text stands in for the notes."""
    parts.judge_check.calibrate()  # or a new home would mark its first cases without the model
    key = key_outside_the_bank(case.question, case.reference, case.source or case.reference)
    return parts.quiz.grader.grade(key, case.answer, TextAsNotes(key))


@router.post("/questions/{question_id}/mark")
def mark(question_id: int, mark: OwnMark, parts: TheParts) -> AfterOwnMark:
    parts.quiz.mark(question_id, right=mark.right)
    return AfterOwnMark(parts.quiz.reread(question_id))


@router.get("/verdicts")
def verdicts(parts: TheParts) -> VerdictTally:
    return parts.progress.verdict_tally()


@router.get("/questions/{question_id}/source")
def source(question_id: int, context: Annotated[int, Query(ge=0)], parts: TheParts) -> CitedLines:
    _, fact = parts.quiz.cite(question_id)
    return source_of(fact, context)
