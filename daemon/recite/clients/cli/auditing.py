"""Rechecking the bank, and settling contradictions."""

from enum import StrEnum
from typing import Annotated, Any

import typer

from recite.clients import launch
from recite.clients.cli.output import AsJson, report, say, show_citation
from recite.system.paths import Home

app = typer.Typer()

_SIDES = "first", "second"


class Right(StrEnum):
    FIRST = "first"
    SECOND = "second"
    BOTH = "both"


@app.command()
def audit(as_json: AsJson = False) -> None:
    """Recheck every active question, and list contradictions. Exits with 1 if a question fails."""
    result = launch.connect(Home.locate()).post("audit", timeout=None)
    report(result, as_json, _show_audit)
    if result["failed"]:
        raise typer.Exit(1)


@app.command()
def settle(
    number: Annotated[int | None, typer.Argument(help="The contradiction's number.")] = None,
    right: Annotated[Right | None, typer.Argument(help="Which side is right.")] = None,
    as_json: AsJson = False,
) -> None:
    """Say which side of a contradiction is right. With no arguments, list the open ones."""
    if number is not None and right is None:
        raise typer.BadParameter("Say which side is right: first, second or both.")
    daemon = launch.connect(Home.locate())
    if number is None:
        report(daemon.get("contradictions"), as_json, _show_contradictions)
    else:
        settled = daemon.post(f"contradictions/{number}/settle", {"right": right})
        report(settled, as_json, _show_settled)


def _show_audit(result: dict[str, Any]) -> None:
    say(f"Checked: {result['checked']}. Failed: {len(result['failed'])}.")
    for failure in result["failed"]:
        say(f"  question {failure['id']}: {failure['reason'].replace('_', ' ')}", "red")
    _show_contradictions(result["contradictions"])


def _show_contradictions(contradictions: list[dict[str, Any]]) -> None:
    for each in contradictions:
        is_of_keys = each["kind"] == "keys"
        what = "two keys conflict" if is_of_keys else "your notes disagree"
        say(f"\nContradiction {each['id']}: {what}.", "bold")
        for name in _SIDES:
            side = each[name]
            held = f" (questions held: {', '.join(map(str, side['held']))})" if side["held"] else ""
            say(f" {name}{held}{': ' + side['text'] if is_of_keys else ''}", "yellow")
            show_citation(side["citation"])
    if contradictions:
        say("\nCorrect a note, or run `recite settle NUMBER first|second|both`.")
    else:
        say("No open contradictions.")


def _show_settled(settled: dict[str, Any]) -> None:
    if settled["ruling"] == Right.BOTH:
        say("Settled: both are right.")
        return
    right, wrong = _SIDES if settled["ruling"] == Right.FIRST else reversed(_SIDES)
    say(f"Settled: {settled[right]['text']}")
    if settled["kind"] == "keys":
        say("The other question is not asked until you edit it.")
    else:
        say("Nothing is asked about this line until you correct it:")
        show_citation(settled[wrong]["citation"])
