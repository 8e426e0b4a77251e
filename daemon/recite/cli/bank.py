"""Listing, submitting and changing questions."""

from typing import Any

import typer

from recite import launch
from recite.cli.output import (
    AsJson,
    place,
    report,
    say,
)
from recite.paths import Home

app = typer.Typer()


@app.command()
def questions(as_json: AsJson = False) -> None:
    """List the whole bank, answers included."""
    report(launch.connect(Home.locate()).get("questions"), as_json, _show_questions)


def _show_questions(listed: list[dict[str, Any]]) -> None:
    for each in listed:
        say(f"{each['id']}. {each['question']}", "bold")
        say(f"   {each['answer']}")
        details = place(each["citation"]), each["source"], each["state"]
        say(f"   {' · '.join(details)} · reviews: {each['reviews']}", "dim")
    if not listed:
        say("There are no questions yet. `recite generate` writes some.")
