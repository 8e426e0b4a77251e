"""What of a subject goes into a bundle, and what stays behind."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from recite.core.errors import RequestError
from recite.core.note import Fact, Folder, Note
from recite.core.question import EDITED, OWN, Question, State
from recite.core.vector import Vector
from recite.notes.figures import MEDIA_TYPES, FolderPictures, mentions_in
from recite.notes.folders import is_ignored, is_present
from recite.notes.loader import NoteLoader
from recite.notes.secrets import MASK
from recite.questions.locating import current_fact
from recite.search.table import PassageTable
from recite.sharing.courses import Progress
from recite.sharing.courses.manifest import BundledQuestion
from recite.sharing.courses.names import PortablePaths, course_name
from recite.storage.bank import Bank
from recite.storage.catalogue import Catalogue
from recite.storage.ledger import Ledger

_Place = tuple[Folder, str]


@dataclass(frozen=True)
class CourseContents:
    """Everything that goes into a bundle, and what was left out."""

    subject: str
    profile: str
    files: Mapping[str, Path | bytes]
    """The notes and their figures, by their paths in the course. Bytes stand for a masked note."""
    note_count: int
    questions: Sequence[BundledQuestion]
    embedder: str | None
    vectors: Mapping[str, Vector]
    left_out: Mapping[str, int]
    """How many questions, by the reason."""
    warnings: Sequence[str]


@dataclass(frozen=True)
class CourseGatherer:
    """Collects a subject's notes, figures, vectors and questions for a bundle."""

    loader: NoteLoader
    catalogue: Catalogue
    table: PassageTable
    bank: Bank
    ledger: Ledger

    def gather(self, subject: str, profile: str, report: Progress) -> CourseContents:
        notes, warnings = self._notes(subject, report)
        figures = [each for each in dict.fromkeys(_figures(notes.values())) if each not in notes]
        ignored = [(folder, path) for folder, path in figures if is_ignored(folder, path)]
        warnings += [f"The figure {path} is ignored, so it was left out." for _, path in ignored]
        paths = _paths([*notes, *(each for each in figures if each not in ignored)])
        warnings += [
            f"{path} is called {new} in the bundle, since its name would not do on every system."
            for (_, path), new in paths.items()
            if not new.endswith(path)
        ]
        questions, left_out = self._questions({place: paths[place] for place in notes})
        keys = [passage.key for note in notes.values() for passage in note.passages]
        return CourseContents(
            subject,
            profile,
            {new: _content(place, notes.get(place)) for place, new in paths.items()},
            len(notes),
            questions,
            self.table.embedder,
            self.table.vectors(set(keys)),
            left_out,
            warnings,
        )

    def _notes(self, subject: str, report: Progress) -> tuple[dict[_Place, Note], list[str]]:
        """From the catalogue, which has no ignored file in it."""
        records = [
            each
            for each in self.catalogue.records()
            if each.folder.subject_of(each.path) == subject
        ]
        notes, warnings = {}, []
        for done, record in enumerate(records):
            report("Gathering notes", done, len(records))
            folder, path = record.folder, record.path
            if not is_present(folder):
                raise RequestError(
                    f"Notes of {subject} are in {folder.root}, which is missing.",
                    "Plug in its drive, and export again.",
                )
            note = self.loader.try_read(folder, path) if record.digest else None
            if note and MASK in note.text:
                what = (
                    "has its secrets masked"
                    if note.has_lines
                    else "was left out: it holds a secret"
                )
                warnings.append(f"{path} {what}.")
                if note.has_lines:
                    notes[folder, path] = note
            elif note:
                notes[folder, path] = note
            elif Path(path).suffix.lower() not in MEDIA_TYPES:  # it may yet go as a figure
                warnings.append(f"{path} was left out. {record.problem or 'It cannot be read.'}")
        return notes, warnings

    def _questions(self, paths: Mapping[_Place, str]) -> tuple[list[BundledQuestion], Counter[str]]:
        shared, left_out = [], Counter[str]()
        for question in self.bank.all():
            path = paths.get((question.folder, question.citation.path))
            if not path or question.replaced_by:
                continue
            if question.state is not State.ACTIVE:
                left_out[question.state] += 1
            elif question.source == OWN:  # an importer's gate would object as this one did
                left_out[OWN] += 1
            elif self.ledger.was_edited(question.id):
                left_out[EDITED] += 1
            elif fact := current_fact(self.loader, question):
                shared.append(_shared(question, fact, path))
            else:
                left_out[State.STALE] += 1
        return shared, left_out


def _content(place: _Place, note: Note | None) -> Path | bytes:
    folder, path = place
    return note.text.encode() if note and MASK in note.text else folder.root / path


def _figures(notes: Iterable[Note]) -> Iterator[_Place]:
    album_of = cache(FolderPictures)
    for note in notes:
        for mention in mentions_in(note):
            if path := album_of(note.folder).figure(mention, note.path).path:
                yield note.folder, path


def _paths(places: Sequence[_Place]) -> dict[_Place, str]:
    """As in their notes folder, so that links to figures hold. Several folders are kept apart."""
    paths, is_spread = PortablePaths(), len({folder for folder, _ in places}) > 1
    return {
        (folder, path): paths.of(f"{course_name(folder.name)}/{path}" if is_spread else path)
        for folder, path in places
    }


def _shared(question: Question, fact: Fact, path: str) -> BundledQuestion:
    return BundledQuestion(
        type=question.type,
        question=question.text,
        answer=question.answer,
        choices=question.choices,
        points=question.points,
        wordings=question.wordings,
        solution=question.solution,
        tests=question.tests,
        path=path,
        quote=fact.citation.quote,
        offset=fact.span.start,
        sentences=len(fact.sentences),
    )
