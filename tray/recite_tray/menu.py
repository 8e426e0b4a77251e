"""The menu, as data that each desktop draws in its own way."""

from dataclasses import dataclass

from recite_tray.actions import Action, OpenFolder, OpenPage, Quit, SetPaused, Snooze
from recite_tray.status import Folder, Status


@dataclass(frozen=True)
class Entry:
    label: str
    action: Action


Menu = tuple[Entry | None, ...]
SEPARATOR = None

# What a plain click on the icon does, on desktops where that does not open the menu.
ICON_CLICK = OpenPage("quiz")


def menu_for(status: Status) -> Menu:
    return (
        Entry(f"Quiz now ({status.due} due)" if status.due else "Quiz now", OpenPage("quiz")),
        Entry("Digest", OpenPage("digest")),
        SEPARATOR,
        Entry(_snooze_label(status.snooze_minutes), Snooze()),
        Entry("Resume" if status.paused else "Pause", SetPaused(not status.paused)),
        SEPARATOR,
        Entry("Status", OpenPage("home")),
        *(
            Entry(_folder_label(one, status.folders), OpenFolder(one.path))
            for one in status.folders
        ),
        SEPARATOR,
        Entry("Quit", Quit()),
    )


def _snooze_label(minutes: int | None) -> str:
    if not minutes:
        return "Snooze"
    count, unit = (minutes, "minute") if minutes % 60 else (minutes // 60, "hour")
    return f"Snooze for {count} {unit}{'' if count == 1 else 's'}"


def _folder_label(folder: Folder, folders: tuple[Folder, ...]) -> str:
    return "Open notes folder" if len(folders) == 1 else f"Open “{folder.name}”"
