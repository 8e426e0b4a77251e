"""Settings, and choosing folders."""

from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from fastapi import APIRouter
from pydantic import BaseModel, Field

from recite.core.config import SubjectConfig, save, save_folders, subject_key, version_of
from recite.core.config.form import Setting, settings_of
from recite.core.errors import RequestError
from recite.notes.sample import following, install_sample
from recite.notes.survey import FolderSurvey, survey, why_too_broad
from recite.server.parts import Parts
from recite.server.routes import Body, TheParts
from recite.system import folder_browser
from recite.system.folder_browser import FolderListing, NamedFolder

router = APIRouter()

_Scalar = bool | int | float | str


@dataclass(frozen=True)
class Settings:
    version: str
    file: Path
    problem: str | None
    """Why the file cannot be used. The values are then the last good ones."""
    tables: dict[str, list[Setting]]
    subjects: dict[str, list[Setting]]
    places: list[str]
    """The subfolders that hold notes, to be suggested where a setting names one."""


class Change(Body):
    version: str
    key: tuple[str, ...] = Field(min_length=2, max_length=3)
    value: _Scalar | list[_Scalar] | None
    """None puts it back to its default."""


@dataclass(frozen=True)
class Suggestions:
    sample: Path
    vaults: list[NamedFolder]
    places: list[NamedFolder]


class FolderChoice(Body):
    path: str | None
    """None for the sample."""
    confirmed: bool = False
    """Whether the student has seen its survey, and agreed."""


@router.get("/settings")
def get_settings(parts: TheParts) -> Settings:
    file = parts.home.config_file
    version = version_of(file)  # first, so that it is never newer than the values
    config = parts.config()
    names = {subject_key(each): each for each in (*parts.search.subjects(), *config.subjects)}
    return Settings(
        version,
        file,
        str(parts.config.problem) if parts.config.problem else None,
        {name: settings_of(table) for name, table in config if isinstance(table, BaseModel)},
        {
            name: settings_of(config.subjects.get(name, SubjectConfig()))
            for _, name in sorted(names.items())
        },
        _subfolders(parts),
    )


@router.post("/settings")
def change_setting(change: Change, parts: TheParts) -> Settings:
    if change.key == ("notes", "folders"):
        raise RequestError("Folders are not changed as a setting.", "Use the folder chooser.")
    save(parts.home.config_file, {change.key: change.value}, change.version)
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
