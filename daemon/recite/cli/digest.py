"""The digest in the terminal."""

from typing import Any

import typer

from recite import launch
from recite.cli.output import AsJson, report, say, show_citation
from recite.paths import Home

app = typer.Typer()

_MOST_CHANGES_SHOWN = 20


@app.command()
def digest(as_json: AsJson = False) -> None:
    """Show today's plan, your recent mistakes, and what has changed in your notes."""
    report(launch.connect(Home.locate()).get("digest"), as_json, _show_digest)


def _show_digest(digest: dict[str, Any]) -> None:
    say(f"{digest['date']}: {digest['summary']}", "bold")
    if digest["missed"]:
        say("\nMissed yesterday", "bold")
    for miss in digest["missed"]:
        say(miss["question"])
        show_citation(miss["citation"])
    if changed := digest["changed"]:
        say("\nNotes that changed", "bold")
    for change in changed[:_MOST_CHANGES_SHOWN]:
        say(f"  {change['kind']:<8} {change['folder']}/{change['path']}")
    if len(changed) > _MOST_CHANGES_SHOWN:
        say(f"  and {len(changed) - _MOST_CHANGES_SHOWN} more", "dim")
