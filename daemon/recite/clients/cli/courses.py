"""`export`, `import` and `courses`: sharing a subject as one file, and studying someone else's."""

from pathlib import Path
from typing import Annotated, TypeVar

import typer

from recite.clients import launch
from recite.clients.cli.output import AsJson, report, say, warn
from recite.clients.cli.progress import with_progress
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
    InstalledCourse,
)

app = typer.Typer()

_MOST_WARNINGS_SHOWN = 10
_Report = TypeVar("_Report", ExportedCourse, ImportedCourse)


@app.command()
def export(
    subject: Annotated[str, typer.Argument(help="The subject to share.")],
    file: Annotated[Path, typer.Argument(help="The file to write, like biology.recite.")],
    as_json: AsJson = False,
) -> None:
    """Write a subject's notes and questions to one file. Your answers and history stay out."""
    result = _run(EXPORT_COURSE, ExportRequest(subject, file.absolute()))
    report(result, as_json, _show_exported)
    notice = "The notes themselves are inside, in full. Anyone who has the file can read them."
    (warn if as_json else say)(notice, "yellow")


@app.command("import")
def import_course(
    file: Annotated[Path, typer.Argument(help="A file that `recite export` wrote.")],
    name: Annotated[str | None, typer.Option("--as", help="Call the course this.")] = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Update the imported course of that name.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Add a course that someone has exported. It is kept apart from your own notes."""
    result = _run(IMPORT_COURSE, ImportRequest(file.absolute(), name, replace))
    report(result, as_json, _show_imported)


@app.command()
def courses(
    remove: Annotated[
        str | None, typer.Option(metavar="NAME", help="Delete this one. Its history is kept.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """List the imported courses, or remove one."""
    client = launch.connect()
    if remove is None:
        report(client.call(COURSES), as_json, _show_courses)
    else:
        report(with_progress(client, REMOVE_COURSE, CourseName(remove)), as_json, _show_removed)


def _run(route: Route[Sent, _Report], order: Sent) -> _Report:
    client = launch.connect()
    try:
        result = with_progress(client, route, order)
    except KeyboardInterrupt:
        client.call(CANCEL_COURSE)
        raise
    warnings = result.warnings
    for warning in warnings[:_MOST_WARNINGS_SHOWN]:
        warn(warning)
    if len(warnings) > _MOST_WARNINGS_SHOWN:
        warn(f"There are {len(warnings)} warnings in all; --json lists them.")
    return result


def _show_exported(result: ExportedCourse) -> None:
    say(f"Exported {result.subject} to {result.file}", "bold")
    _row("notes", result.notes)
    _row("figures", result.figures)
    _row("questions", result.questions)
    for reason, count in result.left_out.items():
        say(f"    left out, {reason}: {count}", "dim")


def _show_imported(result: ImportedCourse) -> None:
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


def _show_courses(listed: list[InstalledCourse]) -> None:
    if not listed:
        say("No course has been imported. `recite import FILE` adds one.")
    for course in listed:
        say(course.name, "bold")
        _row("notes", course.notes)
        _row("questions", course.questions)
        _row("path", course.path)


def _show_removed(course: CourseName) -> None:
    say(f"Removed {course.name}. Its questions and history return if you import it again.")


def _row(name: str, value: object) -> None:
    say(f"  {name.capitalize():<10} {value}")
