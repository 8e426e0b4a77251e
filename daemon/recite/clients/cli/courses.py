"""`export`, `import` and `courses`: sharing a subject as one file, and studying someone else's."""

from pathlib import Path
from typing import Annotated, TypeVar

import typer

from recite.clients import launch
from recite.clients.cli.output import report, say, wants_json, warn
from recite.clients.cli.progress import cancelled_by, with_progress
from recite.core.schemas.route import Route, Sent
from recite.core.schemas.sharing import (
    CANCEL_COURSE,
    COURSES,
    EXPORT_COURSE,
    IMPORT_COURSE,
    REMOVE_COURSE,
    CourseName,
    ExportedCourse,
    ExportRequest,
    ImportedCourse,
    ImportRequest,
)

_MOST_WARNINGS_SHOWN = 10
_Report = TypeVar("_Report", ExportedCourse, ImportedCourse)


def export(
    subject: Annotated[str, typer.Argument(help="The subject to share.")],
    file: Annotated[Path, typer.Argument(help="The file to write, like biology.recite.")],
) -> None:
    """Write a subject's notes and questions to one file. Your answers and history stay out."""
    result = _run(EXPORT_COURSE, ExportRequest(subject, file.absolute()))
    say(f"Exported {result.subject} to {result.file}", "bold")
    _row("notes", result.notes)
    _row("figures", result.figures)
    _row("questions", result.questions)
    for reason, count in result.left_out.items():
        say(f"    left out, {reason}: {count}", "dim")
    notice = "The notes themselves are inside, in full. Anyone who has the file can read them."
    (warn if wants_json.get() else say)(notice, "yellow")


def import_(
    file: Annotated[Path, typer.Argument(help="A file that `recite export` wrote.")],
    name: Annotated[str | None, typer.Option("--as", help="Call the course this.")] = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Update the imported course of that name.")
    ] = False,
) -> None:
    """Add a course that someone has exported. It is kept apart from your own notes."""
    result = _run(IMPORT_COURSE, ImportRequest(file.absolute(), name, replace))
    say(f"Imported {result.subject}", "bold")
    _row("notes", f"{result.notes}, in {result.passages} passages")
    _row("vectors", f"{result.reused} reused, {result.embedded} made here")
    _row("questions", f"{result.accepted} added")
    for reason, count in result.rejected.items():
        why = reason.replace("_", " ")
        why = "already in your bank" if reason == "duplicate" else f"rejected, {why}"
        say(f"    {why}: {count}", "dim")
    if result.waiting:
        _row("code", f"{result.waiting} waiting, unrun, until you read them: `recite code`")
    if result.profile:
        _row("profile", result.profile)
    say(f'Study it with `recite quiz --subject "{result.subject}"`.')


def courses(
    remove: Annotated[
        str | None, typer.Option(metavar="NAME", help="Delete this one. Its history is kept.")
    ] = None,
) -> None:
    """List the imported courses, or remove one."""
    client = launch.connect()
    if remove is not None:
        gone = report(with_progress(client, REMOVE_COURSE, CourseName(remove)))
        say(f"Removed {gone.name}. Its questions and history return if you import it again.")
        return
    listed = report(client.call(COURSES))
    if not listed:
        say("No course has been imported. `recite import FILE` adds one.")
    for course in listed:
        say(course.name, "bold")
        _row("notes", course.notes)
        _row("questions", course.questions)
        _row("path", course.path)


def _run(route: Route[Sent, _Report], order: Sent) -> _Report:
    client = launch.connect()
    with cancelled_by(client, CANCEL_COURSE):
        result = report(with_progress(client, route, order))
    warnings = result.warnings
    for warning in warnings[:_MOST_WARNINGS_SHOWN]:
        warn(warning)
    if len(warnings) > _MOST_WARNINGS_SHOWN:
        warn(f"There are {len(warnings)} warnings in all; --json lists them.")
    return result


def _row(name: str, value: object) -> None:
    say(f"  {name.capitalize():<10} {value}")
