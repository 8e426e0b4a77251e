"""A mock test in the terminal."""

from typing import Any

from recite.clients.api import Client
from recite.clients.cli import quizzing
from recite.clients.cli.listings import say_code, say_with_code
from recite.clients.cli.output import say, show_citation, warn
from recite.core.errors import RequestError


def sit(client: Client, wanted: dict[str, Any]) -> None:
    """One that was left running is taken up again, in place of the one that is wanted."""
    mock = client.get("mocks/latest", timeout=None)
    if mock and not mock["finished"]:
        say("Carrying on with the mock test that is still running.")
    else:
        mock = client.post("mocks", wanted)
    route = f"mocks/{mock['id']}"
    say(f"Mock test: {mock['title']}. It is marked at the end.", "bold")
    say("Type nothing to leave a question blank, and :q to leave with the clock running.", "dim")
    try:
        for number, question in enumerate(mock["questions"], 1):
            if question["text"] is None and not _put(client, route, question["prompt"], number):
                say("Time is up.", "bold")
                break
    except (EOFError, KeyboardInterrupt):
        say("\nYour answers are saved. `recite quiz --mock` carries on while there is time.")
        return
    _go_through(client, route, client.post(f"{route}/finish", timeout=None))


def _put(client: Client, route: str, prompt: dict[str, Any], number: int) -> bool:
    """False if the time ran out."""
    while not (mock := client.get(route, timeout=None))["finished"]:
        quizzing.show_prompt(prompt, number)
        quizzing.show_how_to_answer(prompt)
        minutes, seconds = divmod(mock["seconds_left"], 60)
        typed = quizzing.read_answer(prompt, f"[{minutes}:{seconds:02} left] > ")
        confident = quizzing.read_confidence() if typed and mock["ask_confidence"] else None
        try:
            answer = {"text": typed, "confident": confident}
            client.post(f"{route}/questions/{prompt['id']}/answer", answer)
        except RequestError as error:
            warn(error)
        else:
            return True
    return False


def _go_through(client: Client, route: str, mock: dict[str, Any]) -> None:
    may_ask = True
    for number, question in enumerate(list(mock["questions"]), 1):
        if not (result := question["result"]):
            continue
        quizzing.show_prompt(question["prompt"], number)
        if "\n" in (question["text"] or ""):
            say("You wrote:")
            say_code(question["text"])
        elif question["text"]:
            say(f"You wrote: {question['text']}")
        say(*quizzing.VERDICTS[result["verdict"]])
        say_with_code(result["feedback"])
        quizzing.show_points(result["points"])
        if result["citation"]:
            show_citation(result["citation"])
        if result["right"] is None and may_ask:
            try:
                mark = {"right": quizzing.read_mark()}
                mock = client.post(f"{route}/questions/{question['prompt']['id']}/mark", mark)
            except (EOFError, KeyboardInterrupt):
                may_ask = False
    unmarked = f", with {mock['unmarked']} left unmarked" if mock["unmarked"] else ""
    say(f"\n{mock['score']} of {len(mock['questions'])} right{unmarked}.", "bold")
