"""Settings, and choosing folders."""

from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from fastapi import APIRouter
from pydantic import BaseModel, Field

from recite.core.config import LiveConfig, version_of
from recite.core.config.form import Setting, settings_of
from recite.core.subject import Subject
from recite.notes.survey import FolderSurvey, survey
from recite.search.indexed_notes import IndexedNotes
from recite.search.search import Search
from recite.server.folder_chooser import FolderChooser
from recite.server.routes import Body, Clock, Given
from recite.storage.catalogue import Catalogue
from recite.study.planning.moves import MoveFollower
from recite.study.planning.scope import StudySettingsEditor
from recite.system import editor, folder_browser
from recite.system.folder_browser import FolderListing, NamedFolder
from recite.system.paths import Home

router = APIRouter()

_Scalar = bool | int | float | str


@dataclass(frozen=True)
class Settings:
    """The whole configuration as a form."""

    version: str
    file: Path
    problem: str | None
    """Why the file cannot be used. The values are then the last good ones."""
    tables: dict[str, list[Setting]]
    subjects: dict[str, list[Setting]]
    places: list[str]
    """The subfolders that hold notes, to be suggested where a setting names one."""


class SettingChange(Body):
    """A new value for one key, made on this version of the file."""

    version: str
    key: tuple[str, ...] = Field(min_length=2, max_length=3)
    value: _Scalar | list[_Scalar] | None
    """None puts it back to its default."""


@dataclass(frozen=True)
class Suggestions:
    """Folders in which a student's notes are likely to be."""

    sample: Path
    vaults: list[NamedFolder]
    places: list[NamedFolder]


class FolderName(Body):
    """One of the notes folders, by the name that citations give it."""

    name: str


class FolderChoice(Body):
    """A folder to follow, or to stop following."""

    path: str | None
    """None for the sample."""
    confirmed: bool = False
    """Whether the student has seen its survey, and agreed."""


@router.get("/settings")
def get_settings(
    home: Given[Home],
    config: Given[LiveConfig],
    clock: Given[Clock],
    search: Given[Search],
    catalogue: Given[Catalogue],
) -> Settings:
    file = home.config_file
    version = version_of(file)  # first, so that it is never newer than the values
    values, today = config(), clock().date()
    names = {*search.subjects(), *map(Subject, values.subjects)}
    paths = (PurePosixPath(each.path) for each in catalogue.records() if each.digest)
    return Settings(
        version,
        file,
        str(config.problem) if config.problem else None,
        {name: settings_of(table, today) for name, table in values if isinstance(table, BaseModel)},
        {
            values.table_name(name): settings_of(values.subject(name), today)
            for name in sorted(names)
        },
        sorted({str(folder) for path in paths for folder in path.parents[:-1]}),
    )


@router.post("/settings")
def change_setting(
    change: SettingChange,
    settings: Given[StudySettingsEditor],
    home: Given[Home],
    config: Given[LiveConfig],
    clock: Given[Clock],
    search: Given[Search],
    catalogue: Given[Catalogue],
) -> Settings:
    settings.change(change.key, change.value, change.version)
    return get_settings(home, config, clock, search, catalogue)


@router.get("/folders/suggestions")
def suggest_folders(home: Given[Home]) -> Suggestions:
    return Suggestions(home.sample, folder_browser.obsidian_vaults(), folder_browser.usual_places())


@router.get("/folders/contents")
def browse(path: str = "~") -> FolderListing:
    return folder_browser.browse(path)


@router.get("/folders/survey")
def survey_folder(path: str) -> FolderSurvey | None:
    return survey(folder_browser.notes_folder(path))


@router.post("/folders")
def follow_folder(choice: FolderChoice, folder_chooser: Given[FolderChooser]) -> None:
    folder_chooser.follow(choice.path, confirmed=choice.confirmed)


@router.post("/folders/recognise")
def recognise_moved_folders(moves: Given[MoveFollower]) -> None:
    moves.recognise_folders()


@router.post("/folders/forget")
def forget_folder(choice: FolderChoice, folder_chooser: Given[FolderChooser]) -> None:
    folder_chooser.forget(choice.path)


@router.post("/folders/open")
def open_folder(wanted: FolderName, notes: Given[IndexedNotes]) -> None:
    """In the file manager."""
    editor.open_folder(notes.folder(wanted.name).root)
