"""`backup` and `restore`. Neither needs the daemon, which may be unable to start."""

import json
from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from recite.clients import launch
from recite.clients.cli.output import report, say, warn
from recite.core.errors import ConfigError, DaemonError, RequestError
from recite.core.schemas.codec import from_json
from recite.storage.backups import archive, backups, damage_report, restoring
from recite.storage.backups.later_history import Restored
from recite.system.paths import Home
from recite.system.process_lock import ProcessLock


def backup(
    place: Annotated[
        Path | None, typer.Argument(help="A new file, or a folder. By default, Recite's own.")
    ] = None,
) -> None:
    """Save your questions, history, settings and imported courses in one file."""
    home, now = Home.locate(), datetime.now().astimezone()
    if not (home.bank.exists() or home.seal.exists()):
        raise RequestError(f"There is nothing to back up in {home.data}.", "Run `recite start`.")
    if place:
        taken = archive.pack(home, _new_file(place, now), "manual", now)
    else:
        taken = backups.take(home, "manual", now)
    report(_described(taken))
    say(f"Backed up to {taken.file}: {taken}.\nYour own notes are not in it.")


def restore(
    source: Annotated[
        Path | None,
        typer.Argument(help="A backup, or a folder with both databases. By default, the latest."),
    ] = None,
    listing: Annotated[bool, typer.Option("--list", help="Only show the backups.")] = False,
    decline: Annotated[
        bool, typer.Option("--decline", help="After damage, carry on without the backup.")
    ] = False,
) -> None:
    """Go back to a backup. What it replaces is set aside, not deleted."""
    home = Home.locate()
    if listing + decline + bool(source) > 1:
        raise typer.BadParameter("Give only one of a backup, --list and --decline.")
    if listing:
        found = backups.backups_in(home)
        report([_described(each) for each in found])
        for each in found:
            say(each)
            say(f"  {each.file}", "cyan")
        if not found:
            say("There are no backups yet. `recite backup` makes one.")
    elif decline:
        damage_report.forget(home)
        report({"declined": True})
        say("Recite carries on as it is. `recite restore --list` still shows the backups.")
    else:
        _restore(home, source and source.expanduser().resolve())


def _restore(home: Home, source: Path | None) -> None:
    home.create()
    daemon, tray = ProcessLock(home, "daemon"), ProcessLock(home, "tray")
    was_running, had_tray, own_folders = daemon.is_claimed(), tray.is_claimed(), _folders(home)
    prepared = restoring.prepare(home, datetime.now().astimezone(), source)
    launch.stop(home)
    with daemon.claim():
        restoring.finish_restoring(home, datetime.now().astimezone())
        # From the file, since a daemon may have finished it first.
        restored = from_json(Restored, json.loads(home.restored.read_bytes()))
        if prepared.has_settings and own_folders:
            _follow_also(home, own_folders)
    try:
        if was_running:
            launch.connect(home)
        if had_tray:
            launch.start_tray(home)
    except DaemonError as error:
        warn(error)
    missing = [each for each in _folders(home) if not each.is_dir()]
    report(vars(prepared) | vars(restored) | {"missing_folders": missing})
    _show_restored(prepared, restored, missing)


def _folders(home: Home) -> list[Path]:
    from recite.core import config

    try:
        return list(config.load(home.config_file).notes.folders)
    except ConfigError:
        return []  # a broken configuration must not stand in the way of a restore


def _follow_also(home: Home, folders: list[Path]) -> None:
    """Those chosen on this laptop take the place of any of the backup's that are not here."""
    from recite.core import config

    present = [each for each in _folders(home) if each.is_dir()]
    try:
        config.save_folders(home.config_file, present + folders)
    except ConfigError as error:
        warn(error)


def _new_file(place: Path, now: datetime) -> Path:
    file = place.expanduser().resolve()
    if file.is_dir():
        return backups.unused_name(file, now, "-recite.zip")
    if file.exists():
        raise RequestError(f"{file} exists, and is left as it is.", "Give a new name, or a folder.")
    if not file.parent.is_dir():
        raise RequestError(f"There is no folder at {file.parent}.", "Make it, or choose another.")
    return file


def _described(found: archive.Backup) -> dict[str, object]:
    return {
        "file": str(found.file),
        "taken_at": found.taken_at.isoformat(),
        "reason": found.reason,
        "questions": found.questions,
        "answers": found.answers,
    }


def _show_restored(
    prepared: restoring.VerifiedBackup, restored: Restored, missing: list[Path]
) -> None:
    say(f"Restored {prepared.source}.", "bold")
    say(f"  Questions  {restored.questions}")
    say(f"  Answers    {restored.answers}")
    for course in prepared.courses:
        say(f"  Course     {course}")
    if left := restored.answers_set_aside:
        remain = "answer remains" if left == 1 else "answers remain"
        say(f"{left} other {remain} set aside.", "yellow")
    if prepared.lacks_courses:
        say("Its imported courses were in a file beside it, which is missing or damaged.", "yellow")
        say("Import any that you lack again, and their history returns.", "yellow")
    if prepared.has_settings:
        say("The settings are now the backup's.")
    if restored.set_aside:
        say(f"What it replaced is in {restored.set_aside}. Restore that folder to go back.")
    for folder in missing:
        say(f"{folder} is not here. Run `recite start FOLDER` on its new place.", "yellow")
