"""`mastery`, `coverage`, `overview` and `verdicts`: how the studying is going."""

from itertools import groupby
from typing import Annotated

import typer
from rich.table import Column, Table

from recite.clients import launch
from recite.clients.cli.output import AsJson, indented, report, say, show_citation, text
from recite.core.schemas.answers import VERDICTS, VerdictTally
from recite.core.schemas.topics import (
    COVERAGE,
    MASTERY,
    OVERVIEW,
    Level,
    Mastery,
    NoteCoverage,
    Overview,
)
from recite.core.wording import counted

app = typer.Typer()

OnlySubject = Annotated[str | None, typer.Argument(help="Only this subject.")]

_COLOURS = {Level.STRONG: "green", Level.FAIR: "yellow", Level.WEAK: "red"}


@app.command()
def mastery(subject: OnlySubject = None, as_json: AsJson = False) -> None:
    """Show how much of each topic is covered by questions, seen and remembered."""
    report(launch.connect().call(MASTERY.at(subject=subject)), as_json, _show_mastery)
    if subject is None and not as_json:
        say()
        _show_verdicts(launch.connect().call(VERDICTS))


@app.command()
def coverage(subject: OnlySubject = None, as_json: AsJson = False) -> None:
    """Show how many sections of each note have questions, and how many you have seen."""
    report(launch.connect().call(COVERAGE.at(subject=subject)), as_json, _show_coverage)


@app.command()
def overview(
    subject: str,
    topic: Annotated[str | None, typer.Argument(help="From `recite mastery`.")] = None,
    as_json: AsJson = False,
) -> None:
    """Show a subject's main themes and how they connect, in the words of your notes."""
    found = launch.connect().call(OVERVIEW.at(subject=subject, topic=topic))
    report(found, as_json, _show_overview)


@app.command()
def verdicts(as_json: AsJson = False) -> None:
    """Show how often you have overruled a verdict, and how often Recite was unsure."""
    report(launch.connect().call(VERDICTS), as_json, _show_verdicts)


def _show_mastery(rows: list[Mastery]) -> None:
    if not rows:
        say("There are no topics to study. `recite status` shows how things stand.")
    for subject, group in groupby(rows, lambda row: row.subject):
        own, table = list(group), _table("Topic", "Covered", "Seen", "Remembered", "Asked", "Level")
        for row in own:
            colour, level = _COLOURS.get(row.level, "dim"), row.level.replace("_", " ")
            table.add_row(
                text(row.topic),
                *_shares([row]),
                f"{row.tested} of {row.questions}",
                text(level if row.questions else "no questions", colour),
            )
        say("{}: {} covered, {} seen, {} remembered".format(subject, *_shares(own)), "bold")
        indented(table)


def _show_coverage(rows: list[NoteCoverage]) -> None:
    if not rows:
        say("There are no notes to study. `recite status` shows how things stand.")
    for subject, group in groupby(rows, lambda row: row.subject):
        own, table = list(group), _table("Note", "Sections", "Covered", "Seen")
        counts = [(row.sections, row.with_questions, row.reviewed) for row in own]
        for row, figures in zip(own, counts, strict=True):
            table.add_row(text(row.path), *map(str, figures))
        sections, covered, seen = map(sum, zip(*counts, strict=True))
        say(f"{subject}: {covered} of {counted(sections, 'section')} covered, {seen} seen", "bold")
        indented(table)


def _table(first: str, *others: str) -> Table:
    figures = (Column(each, justify="right", no_wrap=True) for each in others)
    columns = Column(first, overflow="fold"), *figures
    return Table(*columns, box=None, pad_edge=False, header_style="dim")


def _shares(rows: list[Mastery]) -> list[str]:
    """Covered, seen and remembered, over all the sections of these topics."""
    sections = sum(row.sections for row in rows)
    amounts = (
        sum(row.with_questions for row in rows),
        sum(row.reviewed for row in rows),
        sum((row.recall or 0) * row.sections for row in rows),
    )
    return [f"{each / sections:.0%}" if sections else "–" for each in amounts]


def _show_overview(overview: Overview) -> None:
    say(" › ".join(filter(None, (overview.subject, overview.topic))), "bold")
    if not overview.themes:
        say("These notes have no full sentence to quote yet.")
        return
    for theme in overview.themes:
        say(f"\n{theme.name}", "bold")
        show_citation(theme.citation)
    say("\nHow they connect", "bold underline")
    for each in overview.connections:
        say(f"\n{each.source} → {each.target}, through “{each.through}”", "bold")
        show_citation(each.citation)
    if not overview.connections:
        say("No sentence under one theme links to another, or mentions it.")


def _show_verdicts(tally: VerdictTally) -> None:
    decided, unsure = tally.decided, tally.unsure
    if not decided + unsure:
        say("Recite has not marked a typed answer yet.")
        return
    to_right, to_wrong = tally.overruled_to_right, tally.overruled_to_wrong
    say(f"Recite decided {decided} of your {decided + unsure} typed answers.", "bold")
    say(f"  You overruled {to_right + to_wrong}: {to_right} to right, {to_wrong} to wrong.")
    say(f"  It left {unsure} to you as unsure.")
