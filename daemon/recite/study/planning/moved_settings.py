"""What becomes of exams, profiles, archiving, mappings and search-only marks when notes move."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path, PurePosixPath
from statistics import mode

from recite.core.config import Config, SubjectConfig
from recite.core.note import Folder
from recite.core.places import nearest, place_key
from recite.core.subject import Subject, SubjectResolver

# What a merge of subjects keeps. Archiving, or leave to run code, must not spread to other notes.
_MERGED = {"exam", "profile"}


@dataclass(frozen=True)
class Location:
    """A file or folder within a notes folder. With no parts, it is the notes folder itself."""

    folder: Folder
    parts: tuple[str, ...]

    @classmethod
    def of(cls, folder: Folder, path: str) -> "Location":
        return cls(folder, PurePosixPath(path).parts)

    @property
    def path(self) -> str:
        return "/".join(self.parts)

    @property
    def on_disk(self) -> Path:
        return self.folder.root.joinpath(*self.parts)

    def cut_to(self, depth: int) -> "Location":
        return Location(self.folder, self.parts[: max(depth, 0)])

    def holds(self, other: "Location") -> bool:
        return other.cut_to(len(self.parts)) == self

    def is_in(self, *places: str) -> bool:
        """In any of them."""
        return bool(nearest({place_key(p): True for p in places}, self.folder.name, self.path))

    def subject(self, owners: Mapping[str, str]) -> Subject:
        """That of a note, under these mappings from place to subject."""
        subject_resolver = SubjectResolver()
        subject_resolver.remap(owners)
        return Folder(self.folder.root, self.folder.name, subject_resolver).subject_of(self.path)


@dataclass(frozen=True)
class NoteMove:
    """A note that has left its place. It has no new one if it has not turned up."""

    old: Location
    new: Location | None

    def destination_of(self, above: Location) -> Location | None:
        """Where a folder that held the note is now, if the note has moved along with it."""
        below = len(self.old.parts) - len(above.parts)
        return self.new and self.new.cut_to(len(self.new.parts) - below)


@dataclass
class SettingChanges:
    """What to save in the configuration, and which notes a setting is still waiting for."""

    renamed: dict[str, str] = field(default_factory=dict)
    """Subjects, from the old name to the new."""
    values: dict[tuple[str, ...], object] = field(default_factory=dict)
    """Their keys have the new names."""
    awaited: set[Location] = field(default_factory=set)


def after_moves(
    config: Config, moves: Sequence[NoteMove], others: Sequence[Location]
) -> SettingChanges:
    """What to change. A setting follows once no note stays where it pointed, as `others` do."""
    return _Rewriter(config, moves, others).changes()


class _Rewriter:
    """Works out the new settings: first those that name a place, and then each subject's."""

    def __init__(
        self, config: Config, moves: Sequence[NoteMove], others: Sequence[Location]
    ) -> None:
        self._config = config
        self._moves = moves
        self._others = others
        self._owners = config.subjects_by_place()
        self._changes = SettingChanges()
        self._inherited: dict[Subject, dict[str, object]] = defaultdict(dict)
        notes = (*others, *(each.new for each in moves if each.new))
        self._has_several_folders = len({each.folder for each in notes}) > 1

    def changes(self) -> SettingChanges:
        marks = self._config.notes.search_only
        marked = [new for old in marks for new in self._places_for(old, file_by_file=True)]
        if marked != marks:
            self._changes.values["notes", "search_only"] = list(dict.fromkeys(marked))
        self._owners = {
            new: owner
            for old, owner in self._owners.items()
            for new in self._places_for(old, file_by_file=False)
        }
        for folder, moves in self._by_subject_folder():
            self._follow_subject(folder, moves)
        self._write_subjects()
        return self._changes

    def _places_for(self, place: str, *, file_by_file: bool) -> list[str]:
        """What a place has become. `file_by_file` names notes that went in among others."""
        moves = [each for each in self._moves if each.old.is_in(place)]
        if not moves:
            return [place]
        groups = defaultdict(list)
        for move in moves:
            above = map(move.old.cut_to, range(len(move.old.parts) + 1))
            groups[next(each for each in above if each.is_in(place))].append(move)
        places = [place] if any(each.is_in(place) for each in self._others) else []
        for folder, group in groups.items():
            if any(map(folder.holds, self._others)):
                self._await_the_rest(folder, group)
            elif _have_turned_up(group):
                places += self._new_places(place, folder, group, file_by_file=file_by_file)
            else:
                self._changes.awaited.update(each.old for each in group)
                places.append(place)
        return list(dict.fromkeys(places))

    def _new_places(
        self, place: str, folder: Location, moves: Sequence[NoteMove], *, file_by_file: bool
    ) -> Iterator[str]:
        is_whole = cache(lambda new: self._has_only(new, folder))
        for move in moves:
            if move.new and (whole := move.destination_of(folder)):
                if move.new.is_in(place):
                    yield place
                elif is_whole(whole):
                    yield self._spelt(whole)
                elif file_by_file:
                    yield self._spelt(move.new)

    def _by_subject_folder(self) -> list[tuple[Location, list[NoteMove]]]:
        """The moves out of each folder that named a subject and has none of its notes left."""
        mapped, groups = self._config.subjects_by_place(), defaultdict(list)
        for move in self._moves:
            if not move.old.is_in(*mapped):
                groups[_subject_folder(move.old)].append(move)
        in_use = {_subject_folder(each) for each in self._others if not each.is_in(*mapped)}
        for folder, moves in groups.items():
            if folder in in_use and _settings(self._config.subject(moves[0].old.subject({}))):
                self._await_the_rest(folder, moves)
        emptied = [(folder, moves) for folder, moves in groups.items() if folder not in in_use]
        return sorted(emptied, key=lambda group: len(group[0].parts))

    def _await_the_rest(self, folder: Location, moves: Sequence[NoteMove]) -> None:
        """Remember notes that went to a folder of the same name: it may be moving file by file."""
        for move in moves:
            if (new := move.destination_of(folder)) and new.parts[-1:] == folder.parts[-1:]:
                self._changes.awaited.add(move.old)

    def _follow_subject(self, folder: Location, moves: Sequence[NoteMove]) -> None:
        name, table_name = moves[0].old.subject({}), self._config.table_name
        settings = _settings(self._config.subject(name))
        if not _have_turned_up(moves):
            self._changes.awaited.update(each.old for each in moves if settings)
            return
        subjects = Counter(each.new.subject(self._owners) for each in moves if each.new)
        ((likeliest, count),) = subjects.most_common(1)
        if likeliest == name:
            return
        whole = mode(filter(None, (each.destination_of(folder) for each in moves)))
        # Its notes are where they were, and only the choice of notes folder has changed.
        is_unmoved = whole.on_disk == folder.on_disk
        if self._needs_mapping(folder, whole, is_unmoved=is_unmoved):
            if settings or (is_unmoved and self._config.subject(likeliest).archived):
                self._owners[self._spelt(whole)] = table_name(name)
            return
        taken = {each.subject(self._owners) for each in self._others}
        for subject in subjects:
            if subject not in taken:
                if subject == likeliest and not self._goes_on(name, folder):
                    self._changes.renamed[table_name(name)] = table_name(subject)
                self._inherited[subject] |= {k: v for k, v in settings.items() if k != "folders"}
            elif subject == likeliest and count * 2 > len(moves):
                self._inherited[subject] |= {k: v for k, v in settings.items() if k in _MERGED}

    def _needs_mapping(self, old: Location, new: Location, *, is_unmoved: bool) -> bool:
        """Whether a subject's folder is whole, but now lies where no folder names a subject."""
        if len(new.parts) <= 1:
            return is_unmoved and bool(old.parts) and not new.parts
        keeps_its_name = place_key(new.on_disk.name) == place_key(old.on_disk.name)
        return self._has_only(new, old) and (
            keeps_its_name or not self._has_only(new.cut_to(1), old)
        )

    def _has_only(self, new: Location, old: Location) -> bool:
        """Whether every note in a place that was known before has come from that other place."""
        return not any(map(new.holds, self._others)) and all(
            old.holds(each.old) for each in self._moves if each.new and new.holds(each.new)
        )

    def _goes_on(self, name: Subject, moved: Location) -> bool:
        """Whether another notes folder has a subfolder of the same name."""
        folders = {_subject_folder(each) for each in self._others} - {moved}
        names = (each.parts[0] if each.parts else each.folder.name for each in folders)
        return name in names

    def _write_subjects(self) -> None:
        renamed, values = self._changes.renamed, self._changes.values
        tables = {k: v for k, v in self._config.subjects.items() if k not in renamed}
        for old, new in renamed.items():
            if old in self._config.subjects:
                tables.setdefault(new, self._config.subjects[old])
        for subject, inherited in self._inherited.items():
            name = self._config.table_name(subject)
            own = _settings(tables.get(name, SubjectConfig()))
            # A table left over from an earlier folder of the new name gives way.
            kept = [k for k in own if name not in renamed.values() or own[k] == inherited.get(k)]
            values |= {("subjects", name, k): v for k, v in inherited.items() if k not in kept}
        places = defaultdict(list)
        for place, owner in {place_key(p): (p, o) for p, o in self._owners.items()}.values():
            places[renamed.get(owner, owner)].append(place)
        for name in dict.fromkeys([*tables, *places]):
            if places[name] != tables.get(name, SubjectConfig()).folders:
                values["subjects", name, "folders"] = places[name] or None

    def _spelt(self, place: Location) -> str:
        is_plain = place.parts and not self._has_several_folders
        return place.path if is_plain else "/".join((place.folder.name, *place.parts))


def _have_turned_up(moves: Sequence[NoteMove]) -> bool:
    """A few notes that were saved from a deleted folder are not that folder."""
    return sum(each.new is not None for each in moves) * 2 >= len(moves)


def _subject_folder(note: Location) -> Location:
    """The folder that names a note's subject, unless a mapping does."""
    return note.cut_to(min(1, len(note.parts) - 1))


def _settings(subject: SubjectConfig) -> dict[str, object]:
    return subject.model_dump(mode="json", exclude_defaults=True)
