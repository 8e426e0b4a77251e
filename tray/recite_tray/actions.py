"""What a student can choose in the menu or on a notification, and how each is carried out."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Protocol

from recite.clients import launch, window
from recite.core.schemas.desktop import PAUSE, SNOOZE, Pause
from recite.system.editor import open_folder
from recite.system.paths import Home


class Action(Protocol):
    """Something to carry out, which may block or fail. It is a value, so menus can be compared."""

    def perform(self, home: Home) -> None: ...


Choose = Callable[[Action], None]


@dataclass(frozen=True)
class OpenPage:
    """Open the window at a page."""

    page: Literal["home", "quiz", "digest"]

    def perform(self, home: Home) -> None:
        window.open_window(launch.connect(home).link(self.page))


@dataclass(frozen=True)
class OpenFolder:
    """Open a notes folder in the file manager."""

    path: Path

    def perform(self, home: Home) -> None:
        open_folder(self.path)


@dataclass(frozen=True)
class Snooze:
    """Hold pop-ups back for a while."""

    def perform(self, home: Home) -> None:
        launch.connect(home).call(SNOOZE)


@dataclass(frozen=True)
class SetPaused:
    """Pause pop-ups, or resume them."""

    paused: bool

    def perform(self, home: Home) -> None:
        launch.connect(home).call(PAUSE, Pause(self.paused))


@dataclass(frozen=True)
class Quit:
    """Stop the daemon and the tray."""

    def perform(self, home: Home) -> None:
        launch.stop(home)
