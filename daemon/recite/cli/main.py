"""The entry point: global options, and failures in words instead of tracebacks."""

import io
import json
import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from recite.cli import (
    agents,
    anki,
    asking,
    auditing,
    bank,
    code,
    courses,
    doctor,
    evaluating,
    generating,
    keys,
    lifecycle,
    planning,
    study,
    topics,
    usage,
)
from recite.cli.output import warn
from recite.errors import ReciteError

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
_COMMANDS = (
    lifecycle,
    asking,
    generating,
    bank,
    auditing,
    study,
    planning,
    topics,
    code,
    anki,
    courses,
    agents,
    usage,
    keys,
    doctor,
)
for commands in _COMMANDS:
    app.add_typer(commands.app)
app.add_typer(evaluating.app, name="eval")


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"Recite {version('recite-notes')}")
        raise typer.Exit


@app.callback()
def _options(
    home: Annotated[
        Path | None, typer.Option(help="Keep all state here, as RECITE_HOME does.")
    ] = None,
    _: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Quizzes from your own notes, with the line behind every verdict."""
    if home:
        os.environ["RECITE_HOME"] = str(home)  # the daemon and the tray inherit it


def main() -> None:
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a Windows pipe cannot carry every character
    try:
        app(prog_name="recite")
    except OSError as error:
        _fail(ReciteError(f"{error}.", "Check that the path exists, and that you may use it."))
    except ReciteError as error:
        _fail(error)


def _fail(error: ReciteError) -> None:
    warn(error.cause, "red")
    warn(error.remedy, "")
    if "--json" in sys.argv:
        print(json.dumps({"error": error.cause, "remedy": error.remedy}))
    sys.exit(1)
