"""What the student studies: archiving a subject, search-only notes, and folders as subjects."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from recite.core import config
from recite.core.errors import RequestError
from recite.core.places import nearest, place_key
from recite.core.subject import Subject
from recite.storage.catalogue import NoteRecord
from recite.study.naming import named
from recite.study.planning.planner import Planner


@dataclass(frozen=True)
class SubjectSummary:
    """A subject, with whether it is archived and how much it holds."""

    name: Subject
    archived: bool
    folders: list[str]
    """The places that the student has mapped to it."""
    notes: int
    questions: int
    """Those in scope."""
    due: int


@dataclass(frozen=True)
class Scope:
    """Every subject, and the places that are only searched."""

    subjects: list[SubjectSummary]
    search_only: list[str]


def scope(planner: Planner) -> Scope:
    settings, items, due = planner.config(), planner.state().items, set(planner.agenda().due)
    notes = Counter(each.folder.subject_of(each.path) for each in _readable_notes(planner))
    questions = Counter(item.subject for item in items)
    dues = Counter(item.subject for item in items if item.id in due)
    subjects = [
        SubjectSummary(
            name, table.archived, table.folders, notes[name], questions[name], dues[name]
        )
        for name in sorted(notes)
        for table in [settings.subject(name)]
    ]
    return Scope(subjects, settings.notes.search_only)


def archive(planner: Planner, config_file: Path, name: str, *, archived: bool) -> None:
    subject = any_subject_named(name, planner)
    set_for_subject(planner, config_file, subject, archived=archived or None)


def set_search_only(planner: Planner, config_file: Path, path: str, *, search_only: bool) -> None:
    places = planner.config().notes.search_only
    place = place_named(path, planner, known=places)
    others = [each for each in places if not _is_same(each, place, planner)]
    if not search_only and others == places:
        raise RequestError(
            f"{place} is not marked as search-only itself.", "`recite scope` lists what is."
        )
    marked = [*others, place] if search_only else others
    config.save(config_file, {("notes", "search_only"): marked})
    planner.state()


def map_folder(planner: Planner, config_file: Path, path: str, subject: str | None) -> None:
    """A subject of "" is named after the folder, and None takes the mapping away."""
    owners = planner.config().subjects_by_place()
    place = place_named(path, planner, known=list(owners))
    kept = {each: owner for each, owner in owners.items() if not _is_same(each, place, planner)}
    if subject is not None:
        name = " ".join(subject.split()) or PurePosixPath(place).name
        kept[place] = planner.config().table_name(Subject(name).spelt_as_in(_subjects(planner)))
    elif kept == owners:
        raise RequestError(f"{place} is not mapped to a subject.", "`recite scope` lists what is.")
    values: dict[tuple[str, ...], object] = {
        ("subjects", name, "folders"): [each for each in kept if kept[each] == name] or None
        for name in {*owners.values(), *kept.values()}
    }
    config.save(config_file, values)
    planner.state()


def set_for_subject(planner: Planner, config_file: Path, subject: str, **keys: object) -> None:
    table = planner.config().table_name(subject)
    config.save(config_file, {("subjects", table, key): value for key, value in keys.items()})
    planner.state()  # so that the cards obey it at once


def subject_named(name: str, planner: Planner) -> Subject:
    return named(name, _subjects(planner), "subject")


def any_subject_named(name: str, planner: Planner) -> Subject:
    """One whose notes have gone still has settings to clear."""
    gone = {Subject(k) for k, v in planner.config().subjects.items() if v.exam or v.archived}
    return named(name, _subjects(planner) | gone, "subject")


def refuse_if_archived(subject: str, planner: Planner) -> None:
    if planner.config().subject(subject).archived:
        raise archived_error(subject)


def archived_error(subject: str) -> RequestError:
    return RequestError(
        f"{subject} is archived.",
        f'Bring it back on the Progress page, or with `recite scope restore "{subject}"`.',
    )


def _readable_notes(planner: Planner) -> list[NoteRecord]:
    planner.config()  # reading it is what puts a new mapping into force
    return [each for each in planner.catalogue.records() if each.digest]


def _subjects(planner: Planner) -> set[Subject]:
    return {each.folder.subject_of(each.path) for each in _readable_notes(planner)}


def place_named(typed: str, planner: Planner, known: list[str]) -> str:
    """A file or folder that holds notes, or one that a setting names although it has gone."""
    records, place = planner.catalogue.records(), typed.strip().replace("\\", "/").strip("/")
    if (path := Path(typed)).is_absolute():
        for folder in {each.folder for each in records}:
            for spelling in (path.resolve(), path):
                if spelling.is_relative_to(folder.root):
                    place = (folder.name / spelling.relative_to(folder.root)).as_posix()
    if _notes_in(place, records) or place_key(place) in map(place_key, known):
        return place
    paths = [PurePosixPath(each.path) for each in records]
    places = {str(each) for path in paths for each in (path, *path.parents[:-1])}
    return named(place, places, "file or folder of notes")


def _notes_in(place: str, records: list[NoteRecord]) -> list[NoteRecord]:
    wanted = {place_key(place): True}
    return [each for each in records if nearest(wanted, each.folder.name, each.path)]


def _is_same(one: str, other: str, planner: Planner) -> bool:
    """With or without the name of the notes folder in front."""
    short, long = sorted(map(place_key, (one, other)), key=len)
    names = {place_key(each.folder.name) for each in planner.catalogue.records()}
    return long == short or any(long == f"{name}/{short}" for name in names)
