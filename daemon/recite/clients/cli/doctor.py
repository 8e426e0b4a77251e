"""`doctor`: checking that everything works."""

import sys
from contextlib import suppress
from typing import Annotated

import typer
from rich.table import Column, Table

from recite.clients.cli.output import draw, err, report, say, text, wants_json, warn
from recite.clients.doctor.check import Check
from recite.core.errors import ReciteError
from recite.system.paths import Home
from recite.system.process_lock import ProcessLock

_COLOURS = {"ok": "green", "warning": "yellow", "failed": "bold red"}


def doctor(
    test_popup: Annotated[bool, typer.Option("--test-popup", help="Send a test pop-up.")] = False,
) -> None:
    """Check folders, models, Ollama and the desktop, and say how to mend what is wrong."""
    from recite.clients.doctor import examine  # Pydantic is slow to import

    home = Home.locate()
    has_terminal = all(each and each.isatty() for each in (sys.stdin, sys.stdout))
    can_ask = has_terminal and not wants_json.get()
    with err.status("Checking"):
        checks = examine(home)
        if test_popup and not can_ask:
            checks.append(_send_popup(home))
    is_sound = all(check.state != "failed" for check in checks)
    report({"ok": is_sound, "checks": checks})
    _show(checks, is_sound)
    if can_ask and (test_popup or ProcessLock(home, "tray").announcement()):
        with suppress(typer.Abort):  # leaving a question unanswered is no failed check
            if test_popup or typer.confirm("Send a test pop-up?"):
                _find_visible_style(home)
    if not is_sound:
        raise typer.Exit(1)


def _send_popup(home: Home) -> Check:
    from recite.system.popup_trial import try_popup

    try:
        try_popup(home)
    except ReciteError as error:
        return Check.warning("notifications", error.cause, error.remedy)
    unseen = "If you did not see it, run `recite doctor --test-popup` in a terminal."
    return Check.ok("notifications", f"A test pop-up was sent. {unseen}")


def _find_visible_style(home: Home) -> None:
    from recite.system.popup_trial import fall_back, try_popup

    try:
        while not typer.confirm((trial := try_popup(home)).question, default=None):
            fall_back(home, trial.style)
    except ReciteError as error:
        warn(error)
        return
    say("Good. Quizzes will be offered that way.")
    if trial.style != "standard":
        say("`recite open settings`, under Pop-ups, can switch back.")


def _show(checks: list[Check], is_sound: bool) -> None:
    columns = Column(no_wrap=True), Column(no_wrap=True), Column(overflow="fold")
    table = Table.grid(*columns, padding=(0, 2))
    for check in checks:
        state = text(check.state, _COLOURS[check.state])
        table.add_row(state, text(check.name), text(check.detail))
        if check.remedy:
            table.add_row("", "", text(check.remedy, "cyan"))
    draw(table)
    say()
    if not is_sound:
        say("Something is broken. The remedy is under each line that says failed.", "bold")
    elif any(check.state == "warning" for check in checks):
        say("Nothing is broken. A warning is something that Recite works without.", "bold")
    else:
        say("All is well.", "bold")
