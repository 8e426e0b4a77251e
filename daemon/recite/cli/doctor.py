"""Checking that everything works."""

from dataclasses import asdict
from typing import Any

import typer
from rich.table import Table

from recite.cli.output import AsJson, err, out, report, say, text
from recite.paths import Home

app = typer.Typer()

_COLOURS = {"ok": "green", "warning": "yellow", "failed": "bold red"}


@app.command()
def doctor(as_json: AsJson = False) -> None:
    """Check folders, models, Ollama and the desktop, and say how to mend what is wrong."""
    from recite.cli.checkup import examine  # Pydantic is slow to import

    with err.status("Checking"):
        checks = examine(Home.locate())
    is_sound = all(check.state != "failed" for check in checks)
    report({"ok": is_sound, "checks": [asdict(check) for check in checks]}, as_json, _show)
    if not is_sound:
        raise typer.Exit(1)


def _show(result: dict[str, Any]) -> None:
    table = Table.grid(padding=(0, 2))
    table.add_column(no_wrap=True)
    table.add_column(no_wrap=True)
    table.add_column(overflow="fold")
    for check in result["checks"]:
        state = text(check["state"], _COLOURS[check["state"]])
        table.add_row(state, text(check["name"]), text(check["detail"]))
        if check["remedy"]:
            table.add_row("", "", text(check["remedy"], "cyan"))
    out.print(table)
    say()
    if not result["ok"]:
        say("Something is broken. The remedy is under each line that says failed.", "bold")
    elif any(check["state"] == "warning" for check in result["checks"]):
        say("Nothing is broken. A warning is something that Recite works without.", "bold")
    else:
        say("All is well.", "bold")
