"""`quiz`, `answer`, `mark` and `undo`: answering questions."""

from contextlib import suppress
from dataclasses import replace
from typing import Annotated, Literal

import typer

from recite.clients import launch
from recite.clients.api import Client
from recite.clients.cli.mock import take_mock
from recite.clients.cli.output import place, report, say, wants_json, warn
from recite.clients.cli.quiz_turn import QuizTurn, show_outcome, show_prompt
from recite.core.errors import RequestError
from recite.core.schemas.answers import (
    ANSWER,
    MARK,
    UNDO,
    FirstAnswer,
    FollowUp,
    OwnMark,
    WhichAnswer,
)
from recite.core.schemas.mock import NewMock
from recite.core.schemas.quiz import (
    END_QUIZ,
    NEXT_QUESTION,
    Ending,
    NextQuestion,
    QuizKind,
    QuizSoFar,
    Summary,
)

QuestionId = Annotated[int, typer.Argument(metavar="ID", help="From `recite questions`.")]
AnswerId = Annotated[int | None, typer.Option(min=1, help="Its id, if not the latest answer.")]

_HOW_TO_TYPE = "Type ? for a hint, nothing if you don't know, and :q to leave."
_HOW_TO_REVEAL = "Answer in your head or on paper. Type ? for a hint, and :q to leave."


def answer(question_id: QuestionId, text: str) -> None:
    """Grade one final answer, and record the review."""
    client = launch.connect()
    outcome = report(client.call(ANSWER.at(question_id), FirstAnswer(text=text)))
    if isinstance(outcome, FollowUp):
        say(outcome.follow_up)
    elif not wants_json.get():  # showing the lines takes another request
        show_outcome(client, question_id, outcome)
        if outcome.verdict == "unsure":
            say(f"Run `recite mark {question_id} right` or `recite mark {question_id} wrong`.")


def mark(question_id: QuestionId, mark: Literal["right", "wrong"], answer: AnswerId = None) -> None:
    """Settle or overrule the last verdict on a question."""
    launch.connect().call(MARK.at(question_id), OwnMark(mark == "right", answer_id=answer))
    report({"id": question_id, "mark": mark})
    say(f"Marked {mark}.")


def undo(question_id: QuestionId, answer: AnswerId = None) -> None:
    """Take back your last mark on a question or, if there is none, its last review."""
    launch.connect().call(UNDO.at(question_id), WhichAnswer(answer_id=answer))
    report({"id": question_id})
    say("Undone.")


def quiz(
    count: Annotated[int | None, typer.Option(min=1, help="How many questions.")] = None,
    ahead: Annotated[bool, typer.Option("--ahead", help="Go on past what is due.")] = False,
    subject: Annotated[str | None, typer.Option(help="Keep to this subject.")] = None,
    topic: Annotated[str | None, typer.Option(help="Keep to this topic.")] = None,
    note: Annotated[str | None, typer.Option(help="Keep to this file or folder.")] = None,
    weak: Annotated[bool, typer.Option("--weak", help="Work on your weak areas.")] = False,
    cram: Annotated[bool, typer.Option("--cram", help="Practise; nothing is counted.")] = False,
    mock: Annotated[bool, typer.Option("--mock", help="A timed test, marked at the end.")] = False,
    minutes: Annotated[float | None, typer.Option(help="The time for a mock test.")] = None,
    reveal: Annotated[bool, typer.Option("--reveal", help="Mark yourself; type nothing.")] = False,
) -> None:
    """Take a quiz in the terminal."""
    if weak + cram + mock > 1:
        raise typer.BadParameter("choose one of --weak, --cram and --mock")
    if mock and (reveal or ahead):
        raise typer.BadParameter("--mock goes with neither --reveal nor --ahead")
    if minutes is not None and not (mock and minutes > 0):
        raise typer.BadParameter("it goes with --mock, and must be above 0", param_hint="--minutes")
    client = launch.connect()
    if mock:
        wanted = NewMock(subject, topic, note, count=count or NewMock.count, minutes=minutes)
        take_mock(client, wanted)
    else:
        kind: QuizKind = "weak" if weak else "cram" if cram else "due"
        _run(client, QuizSoFar(subject, topic, note, ahead=ahead, kind=kind), count, reveal=reveal)


def _run(client: Client, session: QuizSoFar, count: int | None, *, reveal: bool) -> None:
    asked: list[int] = []
    answered: list[tuple[int, int]] = []
    turn = None
    try:
        with suppress(EOFError, KeyboardInterrupt):
            while True:
                turn = client.call(NEXT_QUESTION, replace(session, asked=frozenset(asked)))
                if not turn.prompt or len(asked) >= (count or turn.quiz_length):
                    break
                if not asked:
                    say(_HOW_TO_REVEAL if reveal else _HOW_TO_TYPE, "dim")
                asked.append(turn.prompt.id)
                show_prompt(turn.prompt, len(asked))
                is_cram = session.kind == "cram"
                asking = QuizTurn(client, turn.prompt, turn.ticket, turn.ask_confidence, is_cram)
                try:
                    answered.append((asked[-1], asking.reveal() if reveal else asking.grade()))
                except RequestError as error:
                    warn(error)
    finally:
        summary = client.call(END_QUIZ, Ending(tuple(answered)))
    if asked:
        _show_summary(summary)
    elif turn:
        say(_why_nothing_was_asked(session, turn))


def _why_nothing_was_asked(session: QuizSoFar, turn: NextQuestion) -> str:
    if session.kind == "weak":
        return "Nothing stands out as weak. `recite quiz` asks what is due."
    if turn.askable:
        return "Nothing is due. `recite quiz --ahead` practises all the same."
    return "There are no questions yet. `recite status` and `recite scope` show how things stand."


def _show_summary(summary: Summary) -> None:
    say(f"\n{summary.recalled} of {summary.answered} recalled.", "bold")
    for slip in summary.missed:
        label = "Sure, but wrong" if slip.confident else "Missed"
        asked = slip.question.partition("\n\n```")[0]
        say(f"{label}: {asked} ({place(slip.citation)})")
    if summary.due:
        say(f"Still due today: {summary.due}, about {summary.minutes} min.", "dim")
