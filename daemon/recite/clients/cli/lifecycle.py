"""The commands that start, stop, open and look in on Recite."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal

import typer

from recite.clients import launch, window
from recite.clients.api import Client
from recite.clients.cli.model import introduce_model
from recite.clients.cli.output import report, say, wants_json, warn
from recite.clients.cli.progress import with_progress
from recite.clients.cli.status import STOPPED, report_with_coverage, show_status
from recite.core.errors import ReciteError
from recite.core.schemas.status import RECOGNISE_FOLDERS, STATUS, SYNC
from recite.notes.sample import following, install_sample
from recite.server.web import Page
from recite.system.autostart import autostart_for
from recite.system.paths import Home


def start(
    folder: Annotated[Path | None, typer.Argument(help="A folder of notes to follow.")] = None,
    sample: Annotated[bool, typer.Option("--sample", help="Try the sample notes.")] = False,
    no_tray: Annotated[bool, typer.Option("--no-tray", help="No tray and no window.")] = False,
    foreground: Annotated[bool, typer.Option("--foreground", help="Run until Ctrl-C.")] = False,
    yes: Annotated[
        bool, typer.Option("--yes", "-y", help="Do not ask before reading a home folder or drive.")
    ] = False,
) -> None:
    """Follow a folder of notes, and start the daemon and the tray."""
    home = Home.locate()
    is_first_run = not home.bank.exists()
    home.create()
    if folder or sample:
        _remember(home, folder, sample=sample, is_confirmed=yes)

    def greet() -> None:
        client = launch.connect(home)
        if folder:
            with suppress(ReciteError):  # the daemon comes to this by itself, but a moment later
                client.call(RECOGNISE_FOLDERS)
        status = client.call(STATUS)
        is_new = bool(folder or sample or is_first_run)
        if introduces_model := is_new and status.writer_advice and not wants_json.get():
            show_status(replace(status, writer_advice=None))  # it is given at length below
        else:
            report_with_coverage(status, client)
        if not no_tray:
            # Without a folder, the home page leads to set-up. A start at login opens nothing.
            _appear(home, client, with_window=is_new or not status.folders)
        if introduces_model:
            introduce_model(client)
        if is_first_run:
            warn("To have Recite start when you log in, run `recite autostart on`.", "")

    if foreground:
        from recite.system.memory import frugal_start

        with frugal_start():
            from recite.server.daemon import run  # heavy, and of no use to any other command

        run(home, on_ready=greet)
        launch.stop(home)
    else:
        greet()


def stop() -> None:
    """Stop the daemon and the tray."""
    was_running = launch.stop(Home.locate())
    report(STOPPED)
    say("Recite has stopped." if was_running else "Recite was not running.")


def sync() -> None:
    """Bring the index and the citations up to date with the files, now."""
    show_status(report(with_progress(launch.connect(), SYNC)))


def open_(
    page: Annotated[Page, typer.Argument()] = Page.HOME,
    link: Annotated[bool, typer.Option("--link", help="Print a link that works once.")] = False,
) -> None:
    """Open Recite's window."""
    url = launch.connect().link(page)
    if link or not window.has_desktop():
        say(url)
    else:
        window.open_window(url)


def autostart(switch: Literal["on", "off", "status"]) -> None:
    """Turn starting at login on or off, or see which it is."""
    entry = autostart_for(Home.locate())
    if switch == "on":
        entry.enable()
    elif switch == "off":
        entry.disable()
    enabled = entry.is_enabled()
    report({"enabled": enabled, "location": entry.location})
    say(f"Start at login is on ({entry.location})." if enabled else "Start at login is off.")


def _remember(home: Home, folder: Path | None, *, sample: bool, is_confirmed: bool) -> None:
    from recite.clients.cli.folders import confirm_if_broad, existing
    from recite.core import config

    known = config.load(home.config_file).notes.folders
    chosen = [existing(folder)] if folder else []
    if chosen and not is_confirmed and chosen[0] not in known:
        confirm_if_broad(chosen[0])
    if sample:
        chosen.append(install_sample(home.sample))
    folders = following(known, chosen, home.sample)
    if home.sample in known and home.sample not in folders:
        warn("Your notes take the sample's place. `recite start --sample` brings it back.", "")
    config.save_folders(home.config_file, folders)


def _appear(home: Home, client: Client, *, with_window: bool) -> None:
    """Whatever the desktop lacks, the daemon is running, so nothing here is a failure."""
    if not window.has_desktop():
        warn(
            "There is no display here, so no tray, window or notifications. Everything else "
            "works: try `recite quiz`, or `recite open` for a link to the pages."
        )
        return
    try:
        for limit in launch.start_tray(home):
            warn(limit)
        if with_window:
            window.open_window(client.link(Page.HOME))
    except ReciteError as error:
        warn(f"{error} `recite quiz` and `recite open` work all the same.")
