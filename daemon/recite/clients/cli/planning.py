"""Exams and the scope of study."""

from datetime import date
from pathlib import Path
from typing import Annotated, Any

import typer

from recite.clients import launch
from recite.clients.cli.output import AsJson, report, say
from recite.core.errors import RequestError
from recite.core.subject import Subject
from recite.core.wording import in_days
from recite.system.paths import Home

app = typer.Typer()
scope = typer.Typer()
app.add_typer(scope, name="scope")

Place = Annotated[Path, typer.Argument(help="A file or folder of notes, like Year2/Anatomy.")]
Off = Annotated[bool, typer.Option("--off", help="Take it back.")]

_MOST_TOPICS_SHOWN = 5


@app.command()
def exam(
    subject: Annotated[str | None, typer.Argument(help="Leave it out to list all.")] = None,
    day: Annotated[str | None, typer.Argument(metavar="[DATE]", help="Like 2031-06-14.")] = None,
    clear: Annotated[bool, typer.Option("--clear", help="Forget the subject's exam.")] = False,
    as_json: AsJson = False,
) -> None:
    """Set the day of an exam and plan for it, or show how you stand."""
    if clear and (day or not subject):
        raise typer.BadParameter("give a subject and no date", param_hint="--clear")
    wish = {"subject": subject, "date": None if day is None else _iso_date(day)}
    client = launch.connect(Home.locate())
    exams = client.post("exams", wish, timeout=None) if clear or day else client.get("exams")
    if clear:
        report(exams, as_json, lambda _: say("The exam is cleared."))
    elif subject is None:
        report(exams, as_json, _show_exams)
    elif own := [each for each in exams if each["subject"] == Subject(subject)]:
        report(own[0], as_json, _show_exam)
    else:
        raise RequestError(
            f"No exam is coming in “{subject}”.", "`recite exam SUBJECT DATE` sets one."
        )


@scope.callback(invoke_without_command=True)
def show(context: typer.Context, as_json: AsJson = False) -> None:
    """Show or change what you are quizzed on."""
    if not context.invoked_subcommand:
        report(launch.connect(Home.locate()).get("scope"), as_json, _show_scope)


@scope.command()
def archive(subject: str, as_json: AsJson = False) -> None:
    """Stop studying a subject. It is still searched, and its history is kept."""
    _change("archive", {"subject": subject}, as_json)


@scope.command()
def restore(subject: str, as_json: AsJson = False) -> None:
    """Study an archived subject again."""
    _change("archive", {"subject": subject, "archived": False}, as_json)


@scope.command()
def search_only(path: Place, off: Off = False, as_json: AsJson = False) -> None:
    """Search a file or folder, a textbook say, but ask nothing about it."""
    _change_place("search-only", path, {"search_only": not off}, as_json)


@scope.command("map")
def map_folder(
    path: Place,
    subject: Annotated[str, typer.Argument(help="By default, the folder's own name.")] = "",
    off: Off = False,
    as_json: AsJson = False,
) -> None:
    """Make a nested folder a subject, or part of one."""
    _change_place("map", path, {"subject": None if off else subject}, as_json)


def _iso_date(typed: str) -> str:
    try:
        return date.fromisoformat(typed).isoformat()
    except ValueError:
        raise typer.BadParameter(
            f"“{typed}” is not a date. Give year, month and day, like 2031-06-14.",
            param_hint="DATE",
        ) from None


def _change(route: str, wish: dict[str, Any], as_json: bool) -> None:
    report(launch.connect(Home.locate()).post(f"scope/{route}", wish), as_json, _show_scope)


def _change_place(route: str, path: Path, wish: dict[str, Any], as_json: bool) -> None:
    """A path is taken within the notes first, and then from the current directory."""
    try:
        _change(route, wish | {"path": str(path)}, as_json)
    except RequestError:
        if path.is_absolute() or not path.exists():
            raise
        _change(route, wish | {"path": str(path.absolute())}, as_json)


def _show_exams(exams: list[dict[str, Any]]) -> None:
    for each in exams:
        _show_exam(each)
    if not exams:
        say("No exam is coming. `recite exam SUBJECT DATE` sets one.")


def _show_exam(exam: dict[str, Any]) -> None:
    say(f"{exam['subject']}: {exam['date']}, {in_days(exam['days_left'])}", "bold")
    if exam["recall"] is None:
        say("  It has no questions yet. `recite status` shows how things stand.")
        return
    say(f"  Sections covered by questions: {exam['with_questions']} of {exam['sections']}")
    say(f"  Sections seen: {exam['reviewed']} of {exam['sections']}")
    say(f"  Predicted recall of the notes on the day, if you stopped now: {exam['recall']:.0%}")
    if exam["days_left"]:
        say(f"  With the plan and the questions so far: {exam['recall_with_plan']:.0%}")
        say(f"  Questions a day: about {exam['questions_per_day']} ({exam['minutes_per_day']} min)")
        say(f"  Final pass from {exam['final_pass_from']}")
    if unseen := exam["unseen_topics"]:
        more = ", …" if len(unseen) > _MOST_TOPICS_SHOWN else ""
        names = ", ".join(unseen[:_MOST_TOPICS_SHOWN])
        say(f"  Topics not yet seen, {len(unseen)} of {exam['topics']}: {names}{more}")


def _show_scope(found: dict[str, Any]) -> None:
    for each in found["subjects"]:
        counts = f"notes {each['notes']}, questions {each['questions']}, due {each['due']}"
        mapped = f" (from {', '.join(each['folders'])})" if each["folders"] else ""
        say(f"{each['name']}{mapped}: {'archived' if each['archived'] else counts}")
    for path in found["search_only"]:
        say(f"Search only: {path}")
    if not found["subjects"]:
        say("There are no notes yet. `recite status` shows how things stand.")
