"""What a student can choose in the menu or on a notification, and how each is carried out."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from recite.clients import launch, window
from recite.system.editor import open_folder
from recite.system.paths import Home
from recite_tray.status import Page


class Action(Protocol):
    """A value, so that two menus can be compared. Performing it may block, and may fail."""

    def perform(self, home: Home) -> None: ...


Choose = Callable[[Action], None]


@dataclass(frozen=True)
class OpenPage:
    page: Page

    def perform(self, home: Home) -> None:
        window.open_window(launch.connect(home).link(self.page))


@dataclass(frozen=True)
class OpenFolder:
    path: Path

    def perform(self, home: Home) -> None:
        open_folder(self.path)


@dataclass(frozen=True)
class Snooze:
    def perform(self, home: Home) -> None:
        launch.connect(home).post("snooze")


@dataclass(frozen=True)
class SetPaused:
    paused: bool

    def perform(self, home: Home) -> None:
        launch.connect(home).post("pause", {"paused": self.paused})


@dataclass(frozen=True)
class Quit:
    def perform(self, home: Home) -> None:
        launch.stop(home)
