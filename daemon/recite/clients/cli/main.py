"""The entry point, with failures in words instead of tracebacks."""

import io
import json
import os
import sys

from recite.clients.cli.plain_output import wants_json, warn
from recite.core.errors import ReciteError
from recite.storage.backups.damage_report import DamageReport
from recite.system.paths import Home

_REPORT_DAMAGE_THEMSELVES = {"start", "status", "sync", "doctor"}


def main() -> None:
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a Windows pipe cannot carry every character
    try:
        _run(sys.argv[1:])
    except BrokenPipeError:  # as with `recite status | head -1`
        os._exit(1)
    except OSError as error:
        _fail(ReciteError(f"{error}.", "Check that the path exists, and that you may use it."))
    except ReciteError as error:
        _fail(error)


def _run(arguments: list[str]) -> None:
    if arguments in (["status"], ["status", "--json"]):
        # Loading Typer would take as long as all the rest, and here there is nothing to parse.
        from recite.clients.cli.status import status

        wants_json.set("--json" in arguments)
        status()
    else:
        from recite.clients.cli.commands import app

        try:
            app(prog_name="recite")
        finally:
            # Any command may be the one that starts the daemon, and so has damage set aside.
            has_told = not wants_json.get() and _REPORT_DAMAGE_THEMSELVES.intersection(arguments)
            if not has_told and (loss := DamageReport.of(Home.locate())):
                warn(loss)


def _fail(error: ReciteError) -> None:
    warn(error.cause, "red")
    warn(error.remedy, "")
    if "--json" in sys.argv:
        print(json.dumps({"error": error.cause, "remedy": error.remedy}))
    sys.exit(1)
