"""Settings, and choosing folders."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Any

from fastapi import APIRouter
from pydantic import BaseModel, Field

from recite.core.config import Config, save, save_folders, version_of
from recite.core.config.form import Setting, settings_of
from recite.core.config.unlikely import fault_in
from recite.core.errors import RequestError
from recite.core.subject import Subject
from recite.notes.sample import following, install_sample
from recite.notes.survey import FolderSurvey, survey, why_too_broad
from recite.server.parts import Parts
from recite.server.routes import Body, TheParts
from recite.server.routes.sources import folder_named
from recite.study.planning.planner import Planner
from recite.study.planning.scope import place_named
from recite.system import editor, folder_browser
from recite.system.folder_browser import FolderListing, NamedFolder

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
def get_settings(parts: TheParts) -> Settings:
    file = parts.home.config_file
    version = version_of(file)  # first, so that it is never newer than the values
    config, today = parts.config(), parts.clock().date()
    names = {*parts.search.subjects(), *map(Subject, config.subjects)}
    return Settings(
        version,
        file,
        str(parts.config.problem) if parts.config.problem else None,
        {name: settings_of(table, today) for name, table in config if isinstance(table, BaseModel)},
        {
            config.table_name(name): settings_of(config.subject(name), today)
            for name in sorted(names)
        },
        _subfolders(parts),
    )


@router.post("/settings")
def change_setting(change: SettingChange, parts: TheParts) -> Settings:
    if change.key == ("notes", "folders"):
        raise RequestError("Folders are not changed as a setting.", "Use the folder chooser.")
    check = partial(_refuse_if_unlikely, change.key, parts.planner)
    save(parts.home.config_file, {change.key: change.value}, change.version, check=check)
    return get_settings(parts)


@router.get("/folders/suggestions")
def suggest_folders(parts: TheParts) -> Suggestions:
    return Suggestions(
        parts.home.sample, folder_browser.obsidian_vaults(), folder_browser.usual_places()
    )


@router.get("/folders/contents")
def browse(path: str = "~") -> FolderListing:
    return folder_browser.browse(path)


@router.get("/folders/survey")
def survey_folder(path: str) -> FolderSurvey | None:
    return survey(folder_browser.notes_folder(path))


@router.post("/folders")
def follow_folder(choice: FolderChoice, parts: TheParts) -> None:
    sample = parts.home.sample
    chosen = (
        install_sample(sample) if choice.path is None else folder_browser.notes_folder(choice.path)
    )
    if not choice.confirmed:
        _refuse_if_broad(chosen, parts)
    _set_folders(parts, following(parts.config().notes.folders, [chosen], sample))
    parts.moves.recognise_folders()


@router.post("/folders/recognise")
def recognise_moved_folders(parts: TheParts) -> None:
    parts.moves.recognise_folders()


@router.post("/folders/forget")
def forget_folder(choice: FolderChoice, parts: TheParts) -> None:
    gone = Path(choice.path or parts.home.sample)
    _set_folders(parts, [each for each in parts.config().notes.folders if each != gone])


@router.post("/folders/open")
def open_folder(wanted: FolderName, parts: TheParts) -> None:
    """In the file manager."""
    editor.open_folder(folder_named(parts, wanted.name).root)


def _refuse_if_unlikely(key: tuple[str, ...], planner: Planner, changed: Config) -> None:
    """Only what is being entered is judged, so a bad value elsewhere in the file blocks nothing."""
    old, new = (_value_at(key, each) for each in (planner.config(), changed))
    if fault := fault_in(new, planner.clock().date()):
        raise fault
    if key[-1] in {"search_only", "folders"}:
        for place in new:
            place_named(place, planner, known=old)


def _value_at(key: tuple[str, ...], config: Config) -> Any:
    table = config.subject(key[1]) if key[0] == "subjects" else getattr(config, key[0], None)
    return getattr(table, key[-1], [])


def _refuse_if_broad(folder: Path, parts: Parts) -> None:
    if folder not in parts.config().notes.folders and (cause := why_too_broad(folder.resolve())):
        raise RequestError(
            cause, "Pick it in the folder chooser, to see what would be read and to confirm it."
        )


def _subfolders(parts: Parts) -> list[str]:
    paths = (PurePosixPath(each.path) for each in parts.catalogue.records() if each.digest)
    return sorted({str(folder) for path in paths for folder in path.parents[:-1]})


def _set_folders(parts: Parts, folders: list[Path]) -> None:
    save_folders(parts.home.config_file, folders)
    parts.indexer.hint(None)
