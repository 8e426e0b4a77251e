"""Mastery, coverage and overviews."""

from itertools import groupby
from operator import itemgetter
from typing import Annotated, Any
from urllib.parse import urlencode

import typer
from rich.table import Column, Table

from recite.clients import launch
from recite.clients.cli.output import AsJson, indented, report, say, show_citation, text
from recite.clients.cli.verdicts import show_verdicts
from recite.core.wording import counted
from recite.system.paths import Home

app = typer.Typer()

OnlySubject = Annotated[str | None, typer.Argument(help="Only this subject.")]

_COLOURS = {"strong": "green", "fair": "yellow", "weak": "red"}


@app.command()
def mastery(subject: OnlySubject = None, as_json: AsJson = False) -> None:
    """Show how much of each topic is covered by questions, seen and remembered."""
    report(_get("mastery", subject=subject), as_json, _show_mastery)
    if subject is None and not as_json:
        say()
        show_verdicts(_get("verdicts"))


@app.command()
def coverage(subject: OnlySubject = None, as_json: AsJson = False) -> None:
    """Show how many sections of each note have questions, and how many you have seen."""
    report(_get("coverage", subject=subject), as_json, _show_coverage)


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
    for subject, group in groupby(rows, itemgetter("subject")):
        own, table = list(group), _table("Topic", "Covered", "Seen", "Remembered", "Asked", "Level")
        for row in own:
            colour, level = _COLOURS.get(row["level"], "dim"), row["level"].replace("_", " ")
            table.add_row(
                text(row["topic"]),
                *_shares([row]),
                f"{row['tested']} of {row['questions']}",
                text(level if row["questions"] else "no questions", colour),
            )
        say("{}: {} covered, {} seen, {} remembered".format(subject, *_shares(own)), "bold")
        indented(table)


def _show_coverage(rows: list[dict[str, Any]]) -> None:
    if not rows:
        say("There are no notes to study. `recite status` shows how things stand.")
    counts = "sections", "with_questions", "reviewed"
    for subject, group in groupby(rows, itemgetter("subject")):
        own, table = list(group), _table("Note", "Sections", "Covered", "Seen")
        for row in own:
            table.add_row(text(row["path"]), *(str(row[each]) for each in counts))
        sections, covered, seen = (sum(row[each] for row in own) for each in counts)
        say(f"{subject}: {covered} of {counted(sections, 'section')} covered, {seen} seen", "bold")
        indented(table)


def _table(first: str, *others: str) -> Table:
    figures = (Column(each, justify="right", no_wrap=True) for each in others)
    columns = Column(first, overflow="fold"), *figures
    return Table(*columns, box=None, pad_edge=False, header_style="dim")


def _shares(rows: list[dict[str, Any]]) -> list[str]:
    """Covered, seen and remembered, over all the sections of these topics."""
    sections = sum(row["sections"] for row in rows)
    amounts = (
        sum(row["with_questions"] for row in rows),
        sum(row["reviewed"] for row in rows),
        sum((row["recall"] or 0) * row["sections"] for row in rows),
    )
    return [f"{each / sections:.0%}" if sections else "–" for each in amounts]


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
