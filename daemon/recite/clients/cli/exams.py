"""`exam` and `scope`: the days of exams, and what is studied."""

from collections.abc import Callable
from datetime import date
from pathlib import Path
from typing import Annotated

import typer

from recite.clients import launch
from recite.clients.cli.output import report, say
from recite.core.errors import RequestError
from recite.core.schemas.planning import (
    ARCHIVE,
    EXAMS,
    MAP_FOLDER,
    SCOPE,
    SET_EXAM,
    SET_SEARCH_ONLY,
    Archiving,
    Exam,
    ExamDay,
    FolderMapping,
    Scope,
    SearchOnly,
)
from recite.core.schemas.route import Route, Sent
from recite.core.wording import in_days

scope = typer.Typer()

Place = Annotated[Path, typer.Argument(help="A file or folder of notes, like Year2/Anatomy.")]
Off = Annotated[bool, typer.Option("--off", help="Take it back.")]

_MOST_TOPICS_SHOWN = 5


def exam(
    subject: Annotated[str | None, typer.Argument(help="Leave it out to list all.")] = None,
    day: Annotated[str | None, typer.Argument(metavar="[DATE]", help="Like 2031-06-14.")] = None,
    clear: Annotated[bool, typer.Option("--clear", help="Forget the subject's exam.")] = False,
) -> None:
    """Set the day of an exam and plan for it, or show how you stand."""
    if clear and (day or not subject):
        raise typer.BadParameter("give a subject and no date", param_hint="--clear")
    chosen = None if day is None else _date(day)
    client = launch.connect()
    if subject is not None and (clear or day):
        exams = client.call(SET_EXAM, ExamDay(subject, chosen), timeout=None)
    else:
        exams = client.call(EXAMS)
    if clear:
        report(exams)
        say("The exam is cleared.")
    elif subject is None:
        for each in report(exams):
            _show_exam(each)
        if not exams:
            say("No exam is coming. `recite exam SUBJECT DATE` sets one.")
    elif own := [each for each in exams if each.subject == subject]:
        _show_exam(report(own[0]))
    else:
        raise RequestError(
            f"No exam is coming in “{subject}”.", "`recite exam SUBJECT DATE` sets one."
        )


@scope.callback(invoke_without_command=True)
def show(context: typer.Context) -> None:
    """Show or change what you are quizzed on."""
    if not context.invoked_subcommand:
        _call_and_show(SCOPE)


@scope.command()
def archive(subject: str) -> None:
    """Stop studying a subject. It is still searched, and its history is kept."""
    _call_and_show(ARCHIVE, Archiving(subject))


@scope.command()
def restore(subject: str) -> None:
    """Study an archived subject again."""
    _call_and_show(ARCHIVE, Archiving(subject, archived=False))


@scope.command()
def search_only(path: Place, off: Off = False) -> None:
    """Search a file or folder, a textbook say, but ask nothing about it."""
    _at_place(path, lambda place: _call_and_show(SET_SEARCH_ONLY, SearchOnly(place, not off)))


@scope.command("map")
def map_folder(
    path: Place,
    subject: Annotated[str, typer.Argument(help="By default, the folder's own name.")] = "",
    off: Off = False,
) -> None:
    """Make a nested folder a subject, or part of one."""
    name = None if off else subject
    _at_place(path, lambda place: _call_and_show(MAP_FOLDER, FolderMapping(place, name)))


def _date(typed: str) -> date:
    try:
        return date.fromisoformat(typed)
    except ValueError:
        raise typer.BadParameter(
            f"“{typed}” is not a date. Give year, month and day, like 2031-06-14.",
            param_hint="DATE",
        ) from None


def _at_place(path: Path, change: Callable[[str], None]) -> None:
    """A path is taken within the notes first, and then from the current directory."""
    try:
        change(str(path))
    except RequestError:
        if path.is_absolute() or not path.exists():
            raise
        change(str(path.absolute()))


def _show_exam(exam: Exam) -> None:
    say(f"{exam.subject}: {exam.date}, {in_days(exam.days_left)}", "bold")
    if exam.recall is None:
        say("  It has no questions yet. `recite status` shows how things stand.")
        return
    say(f"  Sections covered by questions: {exam.with_questions} of {exam.sections}")
    say(f"  Sections seen: {exam.reviewed} of {exam.sections}")
    say(f"  Predicted recall of the notes on the day, if you stopped now: {exam.recall:.0%}")
    if exam.days_left:
        say(f"  With the plan and the questions so far: {exam.recall_with_plan:.0%}")
        say(f"  Questions a day: about {exam.questions_per_day} ({exam.minutes_per_day} min)")
        say(f"  Final pass from {exam.final_pass_from}")
    if unseen := exam.unseen_topics:
        more = ", …" if len(unseen) > _MOST_TOPICS_SHOWN else ""
        names = ", ".join(unseen[:_MOST_TOPICS_SHOWN])
        say(f"  Topics not yet seen, {len(unseen)} of {exam.topics}: {names}{more}")


def _call_and_show(route: Route[Sent, Scope], change: Sent | None = None) -> None:
    found = report(launch.connect().call(route, change))
    for each in found.subjects:
        counts = f"notes {each.notes}, questions {each.questions}, due {each.due}"
        mapped = f" (from {', '.join(each.folders)})" if each.folders else ""
        say(f"{each.name}{mapped}: {'archived' if each.archived else counts}")
    for path in found.search_only:
        say(f"Search only: {path}")
    if not found.subjects:
        say("There are no notes yet. `recite status` shows how things stand.")
