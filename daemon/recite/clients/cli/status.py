"""`status`. Scripts and status bars ask often, so this imports as little as it can."""

from contextlib import suppress
from itertools import islice

from recite.clients.api import OUTDATED, RESTART, Client
from recite.clients.cli.plain_output import report, say, wants_json, warn
from recite.core.errors import ReciteError
from recite.core.schemas.model import BUILTIN_COVERAGE, BuiltinCoverage
from recite.core.schemas.status import STATUS, Activity, Skipped, Status
from recite.storage.backups.damage_report import DamageReport
from recite.system.paths import Home

_MOST_FILES_NAMED = 3
_COUNTING_SECONDS = 3.0
STOPPED = {"running": False, "skipped": [], "embedded": 0, "parsed": 0} | dict.fromkeys(
    ("pid", "url", "writer", "notes", "passages", "questions", "due")
)


def status() -> None:
    """Show what is followed, what is due and what is wrong. Never starts the daemon."""
    home = Home.locate()
    if client := Client.find(home):
        if client.daemon.is_outdated():
            warn(f"{OUTDATED} {RESTART}")
        report_with_coverage(client.call(STATUS), client)
        return
    loss = DamageReport.of(home)
    report(STOPPED | ({"problems": [str(loss)]} if loss else {}))
    say("Recite is not running. Start it with `recite start`.")
    if loss:
        say(loss, "yellow")


def report_with_coverage(status: Status, client: Client) -> None:
    """A script may ask every second, so only a reader has the notes counted."""
    is_counted = status.writer == "builtin" and not wants_json.get()
    show_status(report(status), coverage_from(client) if is_counted else None)


def coverage_from(client: Client) -> BuiltinCoverage | None:
    """What the built-in writer covers, if that can be told in a moment."""
    with suppress(ReciteError):  # the count goes on, and is there the next time
        return client.call(BUILTIN_COVERAGE, timeout=_COUNTING_SECONDS)
    return None


def show_status(status: Status, coverage: BuiltinCoverage | None = None) -> None:
    say("Recite is paused." if status.paused else "Recite is running.", "bold")
    rows = [
        *(
            ("Course", each.name) if each.imported else ("Folder", each.path)
            for each in status.folders
        ),
        ("Notes", f"{status.notes}, in {status.passages} passages"),
        ("Questions", f"{status.questions}, of which {status.due} due"),
        ("Writer", status.writer),
        *(("Busy", _activity(each)) for each in status.activities),
        ("Settings", status.config_file),
        ("Logs", status.logs),
    ]
    for group in status.skipped_by_cause:
        rows += [("Skipped", some_of(group.files)), ("", group.reason)]
    for name, value in rows:
        say(f"  {name:<10} {value}")
    for destination in status.notes_sent_to:
        say(destination.notice, "bold")
    if coverage:
        say(coverage.summary)
    if status.writer_advice:
        say(status.writer_advice, "dim")
    for problem in status.problems:
        say(problem, "yellow")


def some_of(files: list[Skipped]) -> str:
    """The first few of the skipped files by name, and how many others there are."""
    paths = (each.folder if each.path == "." else each.path for each in files)
    named, others = ", ".join(islice(paths, _MOST_FILES_NAMED)), len(files) - _MOST_FILES_NAMED
    return f"{named} and {others:,} more" if others > 0 else named


def _activity(busy: Activity) -> str:
    return f"{busy.label} ({busy.done / busy.total:.0%})" if busy.total else busy.label
