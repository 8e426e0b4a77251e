"""`anki`: exporting questions as Anki decks."""

from pathlib import Path
from typing import Annotated

import typer

from recite.clients import launch
from recite.clients.cli.output import report, say, warn
from recite.core.schemas.sharing import EXPORT_TO_ANKI, AnkiRequest


def anki(
    file: Annotated[Path, typer.Argument(help="The .apkg file to write, or to replace.")],
    subject: Annotated[str | None, typer.Option(help="Only this subject.")] = None,
) -> None:
    """Write your questions as Anki decks."""
    destination = AnkiRequest(file.expanduser().absolute(), subject)
    exported = report(launch.connect().call(EXPORT_TO_ANKI, destination, timeout=None))
    if left_out := exported.unreadable:
        warn(f"Questions left out, because their notes cannot be read right now: {left_out}")
    say(f"Cards written to {exported.path}: {exported.cards}")
    for deck, count in exported.decks.items():
        say(f"  {deck}: {count}", "dim")
    say("In Anki, choose File › Import. Cards it already has are updated and keep their history.")
