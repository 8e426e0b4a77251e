"""How things stand. Scripts and status bars ask often, so this imports as little as it can."""

from itertools import islice
from typing import Any

from recite.cli.saying import report, say, warn
from recite.client import OUTDATED, Client
from recite.keeping.loss import Loss
from recite.paths import Home

_MOST_FILES_NAMED = 3
STOPPED = {"running": False, "skipped": [], "embedded": 0, "parsed": 0} | dict.fromkeys(
    ("pid", "url", "writer", "notes", "passages", "questions", "due")
)


def report_status(*, as_json: bool) -> None:
    home = Home.locate()
    if client := Client.find(home):
        if client.daemon.is_outdated():
            warn(OUTDATED)
        status = client.get("status")
    else:
        status = STOPPED | ({"problems": [str(loss)]} if (loss := Loss.of(home)) else {})
    report(status, as_json, show_status)


def show_status(status: dict[str, Any]) -> None:
    if not status["running"]:
        say("Recite is not running. Start it with `recite start`.")
        for problem in status.get("problems", ()):
            say(problem, "yellow")
        return
    say("Recite is paused." if status["paused"] else "Recite is running.", "bold")
    rows = [
        *(
            ("Course", each["name"]) if each["imported"] else ("Folder", each["path"])
            for each in status["folders"]
        ),
        ("Notes", f"{status['notes']}, in {status['passages']} passages"),
        ("Questions", f"{status['questions']}, of which {status['due']} due"),
        ("Writer", status["writer"]),
        *(("Busy", _activity(**each)) for each in status["activities"]),
        ("Settings", status["config_file"]),
        ("Logs", status["logs"]),
    ]
    for group in status.get("skipped_by_cause", ()):
        rows += [("Skipped", some_of(group["files"])), ("", group["reason"])]
    for name, value in rows:
        say(f"  {name:<10} {value}")
    for destination in status["notes_sent_to"]:
        say(destination["notice"], "bold")
    if status["writer_advice"]:
        say(status["writer_advice"], "dim")
    for problem in status["problems"]:
        say(problem, "yellow")


def some_of(files: list[dict[str, str]]) -> str:
    """The first few of the skipped files by name, and how many others there are."""
    paths = (each["folder"] if each["path"] == "." else each["path"] for each in files)
    named, others = ", ".join(islice(paths, _MOST_FILES_NAMED)), len(files) - _MOST_FILES_NAMED
    return f"{named} and {others:,} more" if others > 0 else named


def _activity(label: str, done: int, total: int) -> str:
    return f"{label} ({done / total:.0%})" if total else label
