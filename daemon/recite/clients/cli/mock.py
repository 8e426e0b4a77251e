"""`quiz --mock`: a mock test in the terminal."""

from recite.clients.api import Client
from recite.clients.cli import quiz_turn
from recite.clients.cli.code_blocks import say_code, say_with_code
from recite.clients.cli.output import say, show_citation, warn
from recite.core.errors import RequestError
from recite.core.schemas.answers import OwnMark
from recite.core.schemas.mock import (
    ANSWER_IN_MOCK,
    FINISH_MOCK,
    LATEST_MOCK,
    MARK_IN_MOCK,
    MOCK,
    START_MOCK,
    Mock,
    MockAnswer,
    NewMock,
)
from recite.core.schemas.quiz import Prompt


def take_mock(client: Client, wanted: NewMock) -> None:
    """Take a mock test. One that was left running takes the place of the one that is wanted."""
    mock = client.call(LATEST_MOCK, timeout=None)
    if mock and not mock.finished:
        say("Carrying on with the mock test that is still running.")
    else:
        mock = client.call(START_MOCK, wanted)
    say(f"Mock test: {mock.title}. It is marked at the end.", "bold")
    say("Type nothing to leave a question blank, and :q to leave with the clock running.", "dim")
    try:
        for number, question in enumerate(mock.questions, 1):
            if question.text is None and not _ask(client, mock.id, question.prompt, number):
                say("Time is up.", "bold")
                break
    except (EOFError, KeyboardInterrupt):
        say("\nYour answers are saved. `recite quiz --mock` carries on while there is time.")
        return
    _show_results(client, client.call(FINISH_MOCK.at(mock.id), timeout=None))


def _ask(client: Client, mock_id: int, prompt: Prompt, number: int) -> bool:
    """Read one answer and save it. False if the time ran out."""
    while not (mock := client.call(MOCK.at(mock_id), timeout=None)).finished:
        quiz_turn.show_prompt(prompt, number)
        quiz_turn.show_how_to_answer(prompt)
        minutes, seconds = divmod(mock.seconds_left, 60)
        typed = quiz_turn.read_answer(prompt, f"[{minutes}:{seconds:02} left] > ")
        confident = quiz_turn.read_confidence() if typed and mock.ask_confidence else None
        try:
            client.call(ANSWER_IN_MOCK.at(mock_id, prompt.id), MockAnswer(typed, confident))
        except RequestError as error:
            warn(error)
        else:
            return True
    return False


def _show_results(client: Client, mock: Mock) -> None:
    may_ask = True
    for number, question in enumerate(list(mock.questions), 1):
        if not (result := question.result):
            continue
        quiz_turn.show_prompt(question.prompt, number)
        if question.text and "\n" in question.text:
            say("You wrote:")
            say_code(question.text)
        elif question.text:
            say(f"You wrote: {question.text}")
        say(*quiz_turn.VERDICTS[result.verdict])
        say_with_code(result.feedback)
        quiz_turn.show_points(result.points)
        if result.citation:
            show_citation(result.citation)
        if result.right is None and may_ask:
            try:
                mark = OwnMark(quiz_turn.read_mark())
                mock = client.call(MARK_IN_MOCK.at(mock.id, question.prompt.id), mark)
            except (EOFError, KeyboardInterrupt):
                may_ask = False
    unmarked = f", with {mock.unmarked} left unmarked" if mock.unmarked else ""
    say(f"\n{mock.score} of {len(mock.questions)} right{unmarked}.", "bold")
