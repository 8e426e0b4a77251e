"""`mastery`, `coverage`, `overview` and `verdicts`: how the studying is going."""

from itertools import groupby
from typing import Annotated

import typer

from recite.clients import launch
from recite.clients.cli.output import (
    indented,
    report,
    say,
    show_citation,
    table,
    text,
    wants_json,
)
from recite.core.schemas.answers import VERDICTS
from recite.core.schemas.topics import (
    COVERAGE,
    MASTERY,
    OVERVIEW,
    Level,
    Mastery,
)
from recite.core.wording import counted

OnlySubject = Annotated[str | None, typer.Argument(help="Only this subject.")]

_COLOURS = {Level.STRONG: "green", Level.FAIR: "yellow", Level.WEAK: "red"}


def mastery(subject: OnlySubject = None) -> None:
    """Show how much of each topic is covered by questions, seen and remembered."""
    rows = report(launch.connect().call(MASTERY.at(subject=subject)))
    if not rows:
        say("There are no topics to study. `recite status` shows how things stand.")
    for name, group in groupby(rows, lambda row: row.subject):
        own = list(group)
        shown = table(["Topic"], ["Covered", "Seen", "Remembered", "Asked", "Level"])
        for row in own:
            colour, level = _COLOURS.get(row.level, "dim"), row.level.replace("_", " ")
            shown.add_row(
                text(row.topic),
                *_shares([row]),
                f"{row.tested} of {row.questions}",
                text(level if row.questions else "no questions", colour),
            )
        say("{}: {} covered, {} seen, {} remembered".format(name, *_shares(own)), "bold")
        indented(shown)
    if subject is None and not wants_json.get():
        say()
        verdicts()


def coverage(subject: OnlySubject = None) -> None:
    """Show how many sections of each note have questions, and how many you have seen."""
    rows = report(launch.connect().call(COVERAGE.at(subject=subject)))
    if not rows:
        say("There are no notes to study. `recite status` shows how things stand.")
    for name, group in groupby(rows, lambda row: row.subject):
        own = list(group)
        shown = table(["Note"], ["Sections", "Covered", "Seen"])
        counts = [(row.sections, row.with_questions, row.reviewed) for row in own]
        for row, figures in zip(own, counts, strict=True):
            shown.add_row(text(row.path), *map(str, figures))
        sections, covered, seen = map(sum, zip(*counts, strict=True))
        say(f"{name}: {covered} of {counted(sections, 'section')} covered, {seen} seen", "bold")
        indented(shown)


def overview(
    subject: str, topic: Annotated[str | None, typer.Argument(help="From `recite mastery`.")] = None
) -> None:
    """Show a subject's main themes and how they connect, in the words of your notes."""
    found = report(launch.connect().call(OVERVIEW.at(subject=subject, topic=topic)))
    say(" › ".join(filter(None, (found.subject, found.topic))), "bold")
    if not found.themes:
        say("These notes have no full sentence to quote yet.")
        return
    for theme in found.themes:
        say(f"\n{theme.name}", "bold")
        show_citation(theme.citation)
    say("\nHow they connect", "bold underline")
    for each in found.connections:
        say(f"\n{each.source} → {each.target}, through “{each.through}”", "bold")
        show_citation(each.citation)
    if not found.connections:
        say("No sentence under one theme links to another, or mentions it.")


def verdicts() -> None:
    """Show how often you have overruled a verdict, and how often Recite was unsure."""
    tally = report(launch.connect().call(VERDICTS))
    decided, unsure = tally.decided, tally.unsure
    if not decided + unsure:
        say("Recite has not marked a typed answer yet.")
        return
    to_right, to_wrong = tally.overruled_to_right, tally.overruled_to_wrong
    say(f"Recite decided {decided} of your {decided + unsure} typed answers.", "bold")
    say(f"  You overruled {to_right + to_wrong}: {to_right} to right, {to_wrong} to wrong.")
    say(f"  It left {unsure} to you as unsure.")


def _shares(rows: list[Mastery]) -> list[str]:
    """Covered, seen and remembered, over all the sections of these topics."""
    sections = sum(row.sections for row in rows)
    amounts = (
        sum(row.with_questions for row in rows),
        sum(row.reviewed for row in rows),
        sum((row.recall or 0) * row.sections for row in rows),
    )
    return [f"{each / sections:.0%}" if sections else "–" for each in amounts]
