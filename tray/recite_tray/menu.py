"""The menu, as data that each desktop draws in its own way."""

from collections.abc import Sequence
from dataclasses import dataclass

from recite.core.schemas.desktop import TrayStatus
from recite.core.schemas.status import FolderStatus
from recite.core.wording import counted
from recite_tray.actions import Action, OpenFolder, OpenPage, Quit, SetPaused, Snooze
from recite_tray.text import printable


@dataclass(frozen=True)
class MenuEntry:
    """A menu item or a button."""

    label: str
    action: Action


Menu = tuple[MenuEntry | None, ...]
SEPARATOR = None

# What a plain click on the icon does, on desktops where that does not open the menu.
ICON_CLICK = OpenPage("quiz")


def menu_for(status: TrayStatus) -> Menu:
    return (
        MenuEntry(f"Quiz now ({status.due} due)" if status.due else "Quiz now", OpenPage("quiz")),
        MenuEntry("Digest", OpenPage("digest")),
        SEPARATOR,
        MenuEntry(_snooze_label(status.snooze_minutes), Snooze()),
        MenuEntry("Resume" if status.paused else "Pause", SetPaused(not status.paused)),
        SEPARATOR,
        MenuEntry("Status", OpenPage("home")),
        *(
            MenuEntry(_folder_label(one, status.folders), OpenFolder(one.path))
            for one in status.folders
        ),
        SEPARATOR,
        MenuEntry("Quit", Quit()),
    )


def _snooze_label(minutes: int | None) -> str:
    if not minutes:
        return "Snooze"
    count, unit = (minutes, "minute") if minutes % 60 else (minutes // 60, "hour")
    return f"Snooze for {counted(count, unit)}"


def _folder_label(folder: FolderStatus, folders: Sequence[FolderStatus]) -> str:
    return "Open notes folder" if len(folders) == 1 else f"Open “{printable(folder.name)}”"
