"""What the student studies: archiving a subject, search-only notes, and folders as subjects."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Any

from recite.core.config import Config, save
from recite.core.config.unlikely import fault_in
from recite.core.errors import RequestError
from recite.core.places import place_key
from recite.core.schemas.planning import Scope, SubjectSummary
from recite.core.subject import Subject
from recite.storage.catalogue import Catalogue
from recite.study.naming import named
from recite.study.planning.moved_settings import Location
from recite.study.planning.planner import Planner


@dataclass(frozen=True)
class StudySettingsEditor:
    """Checks and saves the settings that say what is studied, and by when."""

    planner: Planner
    catalogue: Catalogue
    config: Callable[[], Config]
    file: Path
    clock: Callable[[], datetime]

    def scope(self) -> Scope:
        settings, items = self.config(), self.planner.state().items
        due = set(self.planner.agenda().due)
        notes = self.planner.subjects()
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

    def archive(self, name: str, *, archived: bool) -> None:
        self._set_for_subject(self._any_subject_named(name), "archived", archived or None)

    def set_search_only(self, path: str, *, search_only: bool) -> None:
        places = self.config().notes.search_only
        place = self._place_named(path, known=places)
        others = [each for each in places if not self._is_same(each, place)]
        if not search_only and others == places:
            raise RequestError(
                f"{place} is not marked as search-only itself.", "`recite scope` lists what is."
            )
        marked = [*others, place] if search_only else others
        self._save({("notes", "search_only"): marked})

    def map_folder(self, path: str, subject: str | None) -> None:
        """A subject of "" is named after the folder, and None takes the mapping away."""
        owners = self.config().subjects_by_place()
        place = self._place_named(path, known=list(owners))
        kept = {each: owner for each, owner in owners.items() if not self._is_same(each, place)}
        if subject is not None:
            name = " ".join(subject.split()) or PurePosixPath(place).name
            spelt = Subject(name).spelt_as_in(self.planner.subjects())
            kept[place] = self.config().table_name(spelt)
        elif kept == owners:
            raise RequestError(
                f"{place} is not mapped to a subject.", "`recite scope` lists what is."
            )
        values: dict[tuple[str, ...], object] = {
            ("subjects", name, "folders"): [each for each in kept if kept[each] == name] or None
            for name in {*owners.values(), *kept.values()}
        }
        self._save(values)

    def set_exam(self, name: str, day: date | None) -> str:
        """None clears it. Returns the subject as Recite spells it."""
        subject, now = self._any_subject_named(name), self.clock()
        if day is None:
            if not self.config().subject(subject).exam:
                raise RequestError(f"{subject} has no exam to clear.", "`recite exam` lists them.")
        elif fault := fault_in(day, now.date()):
            raise fault
        else:
            self.planner.refuse_if_archived(subject)
        self._set_for_subject(subject, "exam", day and day.isoformat())
        return subject

    def change(self, key: tuple[str, ...], value: object, version: str) -> None:
        """Save any one setting, as entered in a form that showed this version of the file."""
        if key == ("notes", "folders"):
            raise RequestError("Folders are not changed as a setting.", "Use the folder chooser.")
        save(self.file, {key: value}, version, check=partial(self._refuse_if_unlikely, key))

    def _refuse_if_unlikely(self, key: tuple[str, ...], changed: Config) -> None:
        """Only what is entered is judged, so a bad value elsewhere in the file blocks nothing."""
        old, new = (_value_at(key, each) for each in (self.config(), changed))
        if fault := fault_in(new, self.clock().date()):
            raise fault
        if key[-1] in {"search_only", "folders"}:
            for place in new:
                self._place_named(place, known=old)

    def _set_for_subject(self, subject: str, key: str, value: object) -> None:
        self._save({("subjects", self.config().table_name(subject), key): value})

    def _save(self, values: dict[tuple[str, ...], object]) -> None:
        save(self.file, values)
        self.planner.state()  # so that the cards obey it at once

    def _any_subject_named(self, name: str) -> Subject:
        """One whose notes have gone still has settings to clear."""
        gone = {Subject(k) for k, v in self.config().subjects.items() if v.exam or v.archived}
        return named(name, set(self.planner.subjects()) | gone, "subject")

    def _place_named(self, typed: str, known: list[str]) -> str:
        """A file or folder that holds notes, or one that a setting names although it has gone."""
        records, place = self.catalogue.records(), typed.strip().replace("\\", "/").strip("/")
        if (path := Path(typed)).is_absolute():
            for folder in {each.folder for each in records}:
                for spelling in (path.resolve(), path):
                    if spelling.is_relative_to(folder.root):
                        place = (folder.name / spelling.relative_to(folder.root)).as_posix()
        holds_notes = any(Location.of(each.folder, each.path).is_in(place) for each in records)
        if holds_notes or place_key(place) in map(place_key, known):
            return place
        paths = [PurePosixPath(each.path) for each in records]
        places = {str(each) for path in paths for each in (path, *path.parents[:-1])}
        return named(place, places, "file or folder of notes")

    def _is_same(self, one: str, other: str) -> bool:
        """With or without the name of the notes folder in front."""
        short, long = sorted(map(place_key, (one, other)), key=len)
        names = {place_key(each.folder.name) for each in self.catalogue.records()}
        return long == short or any(long == f"{name}/{short}" for name in names)


def _value_at(key: tuple[str, ...], config: Config) -> Any:
    table = config.subject(key[1]) if key[0] == "subjects" else getattr(config, key[0], None)
    return getattr(table, key[-1], [])
