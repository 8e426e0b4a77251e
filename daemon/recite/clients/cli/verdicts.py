"""How often the student overrules Recite."""

from typing import Any

import typer

from recite.clients import launch
from recite.clients.cli.output import AsJson, report, say
from recite.system.paths import Home

app = typer.Typer()


@app.command()
def verdicts(as_json: AsJson = False) -> None:
    """Show how often you have overruled a verdict, and how often Recite was unsure."""
    report(launch.connect(Home.locate()).get("verdicts"), as_json, show_verdicts)


def show_verdicts(tally: dict[str, Any]) -> None:
    decided, unsure = tally["decided"], tally["unsure"]
    if not decided + unsure:
        say("Recite has not marked a typed answer yet.")
        return
    to_right, to_wrong = tally["overruled_to_right"], tally["overruled_to_wrong"]
    say(f"Recite decided {decided} of your {decided + unsure} typed answers.", "bold")
    say(f"  You overruled {to_right + to_wrong}: {to_right} to right, {to_wrong} to wrong.")
    say(f"  It left {unsure} to you as unsure.")
