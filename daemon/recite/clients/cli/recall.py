"""`recall`: writing down a note from memory, and having it marked."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from recite.clients import launch
from recite.clients.cli.output import indented, place, report, say, text, warn
from recite.clients.cli.progress import with_progress
from recite.core.errors import RequestError
from recite.core.schemas.recall import (
    MARK_RECOLLECTION,
    RECALL_TASK,
    Choice,
    Marking,
    Task,
    Written,
)

_STYLES = {"recalled": "green", "missed": "yellow", "contradicted": "red", "unsure": "dim"}


def recall(
    note: Annotated[str, typer.Argument(help="Its name or path.")],
    written: Annotated[
        str | None, typer.Argument(metavar="[TEXT]", help="Without it, standard input is read.")
    ] = None,
    section: Annotated[str | None, typer.Option(help="Only what is under this heading.")] = None,
    topic: Annotated[bool, typer.Option("--topic", help="NOTE is the name of a topic.")] = False,
) -> None:
    """Write all that you remember of a note, and have it marked point by point."""
    if topic and section:
        raise typer.BadParameter("a topic has no sections.")
    is_a_path = note.startswith(".") or Path(note).is_absolute()
    name = str(Path(note).resolve()) if is_a_path and not topic else note
    choice = Choice(topic=name) if topic else Choice(name, section or None)
    client = launch.connect()
    if written is None:
        if sys.stdin.isatty():
            _invite(client.call(RECALL_TASK.at(**vars(choice))))
        written = sys.stdin.buffer.read().decode(sys.stdin.encoding, errors="replace")
    reply = with_progress(client, MARK_RECOLLECTION, Written(choice, written))
    report({"points": reply.points, "contradicted": reply.contradicted})
    _show(reply)


def _invite(task: Task) -> None:
    """A wrong choice is refused before the student has written anything."""
    if task.problem:
        raise RequestError(task.problem, "Nothing was recorded.")
    ending = "Ctrl+Z and Enter" if sys.platform == "win32" else "Ctrl+D"
    warn(f"Write all that you remember of “{task.title}”. End with {ending} on a new line.")


def _show(reply: Marking) -> None:
    points = reply.points
    for point in points:
        against = [e.text for e in reply.contradicted if e.citation == point.citation]
        verdict = "contradicted" if against else point.verdict
        say(f"{verdict.capitalize():<13}{place(point.citation)}", _STYLES[verdict])
        indented(text(point.text))
        for said in against:
            indented(text(f"You wrote: {said}", "red"))
    recalled = sum(each.verdict == "recalled" for each in points)
    say(f"\nYou recalled {recalled} of {len(points)}.", "bold")
    if reply.questions:
        say("Questions on the rest come first in `recite quiz`.")
