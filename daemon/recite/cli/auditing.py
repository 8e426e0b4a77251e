"""Rechecking the bank."""

from typing import Any

import typer

from recite import launch
from recite.cli.output import (
    AsJson,
    report,
    say,
)
from recite.paths import Home

app = typer.Typer()


@app.command()
def audit(as_json: AsJson = False) -> None:
    """Recheck every active question against the files. Exits with 1 if one fails."""
    result = launch.connect(Home.locate()).post("audit", timeout=None)
    report(result, as_json, _show_audit)
    if result["failed"]:
        raise typer.Exit(1)


def _show_audit(result: dict[str, Any]) -> None:
    say(f"Checked: {result['checked']}. Failed: {len(result['failed'])}.")
    for failure in result["failed"]:
        say(f"  question {failure['id']}: {failure['reason'].replace('_', ' ')}", "red")
