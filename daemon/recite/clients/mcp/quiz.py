"""Tools with which an agent holds a quiz. Recite chooses the questions and grades the answers."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from recite.clients.mcp import daemon
from recite.clients.mcp.shapes import SubjectName, TopicName
from recite.core.errors import RequestError
from recite.core.schemas.answers import ANSWER, MARK, AnswerOutcome, FirstAnswer, FollowUp, OwnMark
from recite.core.schemas.quiz import NEXT_QUESTION, Prompt, QuizSoFar

QuestionId = Annotated[int, Field(ge=1, lt=2**63, description="From `next_question`.")]
AnswerId = Annotated[
    int | None, Field(ge=1, lt=2**63, description="From `answer`. Without it, the latest answer.")
]

_UNSURE = (
    "No review has been recorded. Show the student the key and the quote, ask whether they were "
    "right, and pass their reply to `mark` with this `answer_id`. Do not decide for them."
)


@dataclass(frozen=True)
class Turn:
    """The next question, and how many are due."""

    question: Prompt | None
    due: int
    """How many are due and have not been asked, this one included."""
    advice: str | None
    """What to tell the student with the question or, when there is none, what can be done."""


@dataclass(frozen=True, kw_only=True)
class Outcome(AnswerOutcome):
    """The verdict on an answer, with the key and its lines."""

    advice: str | None
    """What must happen next, if anything."""


@dataclass(frozen=True)
class Marked:
    """The student's own verdict, as it was recorded."""

    question_id: int
    right: bool
    advice: str | None


def next_question(
    asked: Annotated[
        tuple[int, ...], Field(description="The ids asked or skipped so far in this quiz.")
    ] = (),
    subject: SubjectName = None,
    topic: TopicName = None,
    kind: Annotated[
        Literal["due", "weak"], Field(description="`weak` asks what was missed or has faded.")
    ] = "due",
    ahead: Annotated[bool, Field(description="Go on to questions that are not yet due.")] = False,
) -> Turn:
    """The next question to put to the student, without its key. Show it as it is written, do not
    look up or hint at the answer, and wait for their reply."""
    so_far = QuizSoFar(
        subject, topic, asked=frozenset(asked), ahead=ahead, kind=kind, by_agent=True
    )
    turn = daemon.call(NEXT_QUESTION, so_far)
    if prompt := turn.prompt:
        advice = prompt.instruction and f"Tell the student: “{prompt.instruction}”"
    elif turn.due:
        advice = "What is left cannot be asked here. Code challenges are for `recite quiz`."
    elif turn.askable and not ahead:
        advice = "Nothing more is due. If the student wants to go on, set `ahead`."
    else:
        advice = "No question is left that fits. `generate` and `submit_questions` add more."
    return Turn(prompt, turn.due, advice)


def answer(
    question_id: QuestionId,
    text: Annotated[
        str | None, Field(description="The student's own words, or null for \"I don't know\".")
    ],
    confident: Annotated[
        bool | None, Field(description="Whether they said that they were sure.")
    ] = None,
) -> Outcome:
    """Grade the student's answer against their notes, and record a review, which moves their
    schedule. Send their words unchanged and once only, and never an answer of your own. Then show
    them the verdict and the quote. A bare "false" is sent back for its correction."""
    given = FirstAnswer(text=text, confident=confident, by_agent=True)
    outcome = daemon.call(ANSWER.at(question_id), given)
    if isinstance(outcome, FollowUp):
        raise RequestError(
            f"Nothing was recorded. Ask the student: “{outcome.follow_up}”",
            'Then call `answer` again with "False: " and their words, or null if they do not know.',
        )
    advice = _UNSURE if outcome.verdict == "unsure" else outcome.reread
    return Outcome(**vars(outcome), advice=advice)


def mark(question_id: QuestionId, right: bool, answer_id: AnswerId = None) -> Marked:
    """Record the student's own judgement of an answer, when the verdict was `unsure` or
    they dispute it. Only on their word: a wording marked right is accepted from then on."""
    marked = daemon.call(MARK.at(question_id), OwnMark(right, answer_id=answer_id))
    return Marked(question_id=question_id, right=right, advice=marked.reread)
