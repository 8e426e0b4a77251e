"""Mastery and overviews."""

from itertools import groupby
from operator import itemgetter
from typing import Annotated, Any
from urllib.parse import urlencode

import typer
from rich.table import Table

from recite.clients import launch
from recite.clients.cli.output import AsJson, indented, report, say, show_citation, text
from recite.clients.cli.verdicts import show_verdicts
from recite.system.paths import Home

app = typer.Typer()

_BAR_WIDTH = 10
_COLOURS = {"strong": "green", "fair": "yellow", "weak": "red"}


@app.command()
def mastery(
    subject: Annotated[str | None, typer.Argument(help="Only this subject.")] = None,
    as_json: AsJson = False,
) -> None:
    """Show how much of each topic you are predicted to recall."""
    report(_get("mastery", subject=subject), as_json, _show_mastery)
    if subject is None and not as_json:
        say()
        show_verdicts(_get("verdicts"))


@app.command()
def overview(
    subject: str,
    topic: Annotated[str | None, typer.Argument(help="From `recite mastery`.")] = None,
    as_json: AsJson = False,
) -> None:
    """Show a subject's main themes and how they connect, in the words of your notes."""
    report(_get("overview", subject=subject, topic=topic), as_json, _show_overview)


def _get(route: str, **names: str | None) -> Any:
    given = {key: name for key, name in names.items() if name is not None}
    return launch.connect(Home.locate()).get(f"{route}?{urlencode(given, errors='replace')}")


def _show_mastery(rows: list[dict[str, Any]]) -> None:
    if not rows:
        say("There are no topics to study. `recite status` shows how things stand.")
    for subject, own in groupby(rows, itemgetter("subject")):
        table = Table.grid(padding=(0, 2))
        for row in own:
            colour, recall = _COLOURS.get(row["level"], "dim"), row["recall"]
            bar = "█" * round((recall or 0) * _BAR_WIDTH)
            tested = f"{row['tested']} of {row['questions']} tested"
            table.add_row(
                text(row["topic"]),
                text("" if recall is None else f"{bar:·<{_BAR_WIDTH}} {recall:4.0%}", colour),
                text(row["level"].replace("_", " "), colour),
                text(tested if row["questions"] else "no questions", "dim"),
            )
        say(subject, "bold")
        indented(table)


def _show_overview(overview: dict[str, Any]) -> None:
    say(" › ".join(filter(None, (overview["subject"], overview["topic"]))), "bold")
    if not overview["themes"]:
        say("These notes have no full sentence to quote yet.")
        return
    for theme in overview["themes"]:
        say(f"\n{theme['name']}", "bold")
        show_citation(theme["citation"])
    say("\nHow they connect", "bold underline")
    for each in overview["connections"]:
        say(f"\n{each['source']} → {each['target']}, through “{each['through']}”", "bold")
        show_citation(each["citation"])
    if not overview["connections"]:
        say("No sentence under one theme links to another, or mentions it.")
