"""Answering questions."""

from contextlib import suppress
from enum import StrEnum
from typing import Annotated, Any

import typer
from rich.table import Table

from recite import launch
from recite.cli.output import (
    TAKES_TEXT,
    AsJson,
    indented,
    place,
    report,
    say,
    text,
    warn,
)
from recite.client import Client
from recite.errors import RequestError
from recite.paths import Home

app = typer.Typer()

QuestionId = Annotated[int, typer.Argument(metavar="ID", help="From `recite questions`.")]

_HOW_TO_ANSWER = {
    "true_false": "Type true, or false and what is right instead.",
    "list": "Type every item, with commas between them.",
}
_VERDICTS = {
    "correct": ("Correct.", "bold green"),
    "partial": ("Partly right.", "bold yellow"),
    "incorrect": ("Not right.", "bold red"),
    "not_in_notes": ("Not in your notes.", "bold yellow"),
    "unsure": ("You decide.", "bold yellow"),
}


class Mark(StrEnum):
    RIGHT = "right"
    WRONG = "wrong"


@app.command(context_settings=TAKES_TEXT)
def answer(question_id: QuestionId, text: str, as_json: AsJson = False) -> None:
    """Grade one final answer, and record the review."""
    client = launch.connect(Home.locate())
    outcome = client.post(f"questions/{question_id}/answer", {"text": text})

    def show(outcome: dict[str, Any]) -> None:
        _show_outcome(client, question_id, outcome)
        if outcome["verdict"] == "unsure":
            say(f"Run `recite mark {question_id} right` or `recite mark {question_id} wrong`.")

    report(outcome, as_json, show)


@app.command()
def mark(question_id: QuestionId, mark: Mark, as_json: AsJson = False) -> None:
    """Settle or overrule the last verdict on a question."""
    client = launch.connect(Home.locate())
    client.post(f"questions/{question_id}/mark", {"right": mark is Mark.RIGHT})
    report({"id": question_id, "mark": mark}, as_json, lambda _: say(f"Marked {mark}."))


@app.command()
def undo(question_id: QuestionId, as_json: AsJson = False) -> None:
    """Take back your last mark on a question or, if there is none, its last review."""
    launch.connect(Home.locate()).post(f"questions/{question_id}/undo")
    report({"id": question_id}, as_json, lambda _: say("Undone."))


@app.command()
def quiz(
    count: Annotated[int | None, typer.Option(min=1, help="How many questions.")] = None,
    ahead: Annotated[bool, typer.Option("--ahead", help="Go on past what is due.")] = False,
) -> None:
    """Take a quiz in the terminal."""
    client = launch.connect(Home.locate())
    asked: list[int] = []
    recalled: list[bool] = []
    turn = None
    try:
        with suppress(EOFError, KeyboardInterrupt):
            while True:
                turn = client.post("quiz/next", {"asked": asked, "ahead": ahead})
                if not turn["prompt"] or len(asked) >= (count or turn["quiz_length"]):
                    break
                if not asked:
                    say("Type ? for a hint, nothing if you don't know, and :q to leave.", "dim")
                asked.append(turn["prompt"]["id"])
                try:
                    recalled.append(_ask(client, turn["prompt"], len(asked)))
                except RequestError as error:
                    warn(error)
    finally:
        client.post("quiz/end")
    if asked:
        say(f"\n{sum(recalled)} of {len(recalled)} recalled.", "bold")
    elif turn and turn["askable"]:
        say("Nothing is due. `recite quiz --ahead` practises all the same.")
    elif turn:
        say("There are no questions yet. `recite status` shows how things stand.")


def _ask(client: Client, prompt: dict[str, Any], number: int) -> bool:
    """Put one question, and return whether it was recalled."""
    say(f"\n{' › '.join(prompt['topic'])}", "dim")
    say(f"{number}. {prompt['question']}", "bold")
    for label, choice in prompt["choices"].items():
        say(f"   {label}) {choice}")
    if how := _HOW_TO_ANSWER.get(prompt["type"]):
        say(how, "dim")
    route = f"questions/{prompt['id']}"
    outcome = client.post(f"{route}/answer", {"text": _read_answer(prompt), "may_retry": True})
    if outcome["second_try"]:
        say(*_VERDICTS[outcome["verdict"]])
        say(" ".join(filter(None, (outcome["feedback"], "Try again.", outcome["hint"]))))
        second = client.post(f"{route}/retry", {"text": _read_answer(prompt)})
        _show_outcome(client, prompt["id"], second)
        say(
            f"Only the first try counts. If it was right: `recite mark {prompt['id']} right`.",
            "dim",
        )
        return False
    _show_outcome(client, prompt["id"], outcome)
    if outcome["verdict"] != "unsure":
        return bool(outcome["verdict"] == "correct")
    while (reply := _read("Were you right? [y/n] ").lower()) not in {"y", "yes", "n", "no"}:
        pass
    right = reply.startswith("y")
    client.post(f"{route}/mark", {"right": right})
    return right


def _read_answer(prompt: dict[str, Any]) -> str | None:
    while (typed := _read("> ")) == "?":
        say(prompt["hint"] or "There is no hint for this one.", "dim")
    return typed or None


def _read(prompt: str) -> str:
    typed = input(prompt).strip()
    if typed == ":q":
        raise EOFError
    return typed


def _show_outcome(client: Client, question_id: int, outcome: dict[str, Any]) -> None:
    say(*_VERDICTS[outcome["verdict"]])
    say(outcome["feedback"])
    source = client.get(f"questions/{question_id}/source?context=0")
    lines = Table.grid(padding=(0, 2))
    lines.add_column(justify="right", style="dim")
    for line in source["lines"]:
        shown = (
            text(line["before"], "dim")
            + text(line["cited"], "not dim bold")
            + text(line["after"], "dim")
        )
        lines.add_row(str(line["number"] or ""), shown)
    say(f"  {place(source['citation'])}", "cyan")
    indented(lines)
