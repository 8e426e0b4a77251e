"""Which files Recite knows, what they held when it last looked, and when they changed."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from pathlib import Path

from recite.core.note import Folder, Note
from recite.core.schemas.digest import Change
from recite.core.subject import DEFAULT_SUBJECTS, Subject, SubjectResolver
from recite.storage.database import Database, Row, Table


@dataclass(frozen=True)
class NoteRecord:
    """A file's row in the catalogue: where it is, and which version was last read."""

    id: int
    folder: Folder
    path: str
    signature: str
    digest: str | None
    """None for a file that was skipped."""
    problem: str | None
    """Why all of it, or part of it, was skipped."""

    @property
    def subject(self) -> Subject:
        return self.folder.subject_of(self.path)

    @property
    def is_unreachable(self) -> bool:
        """Whether it was read once and cannot be opened now. What it held then is kept."""
        return self.digest is not None and not self.signature


@dataclass(frozen=True)
class SavedNote:
    """A note that has been read since questions last followed their facts."""

    record: NoteRecord
    arrived: frozenset[str]
    """The fingerprints of the sentences that it gained, unless another note just lost them."""
    unheard_of: frozenset[str]
    """Those of them that have never left a note, and so are not merely coming back."""


class NotesTable(Table):
    """A table whose rows name notes, which have a subject only by one home's settings."""

    def __init__(
        self, database: Database, subject_resolver: SubjectResolver = DEFAULT_SUBJECTS
    ) -> None:
        super().__init__(database)
        self.subject_resolver = subject_resolver

    def _folder(self, row: Row) -> Folder:
        return _folder(row["root"], row["folder"], self.subject_resolver)

    def _record(self, row: Row) -> NoteRecord:
        read = row["signature"], row["digest"], row["problem"]
        return NoteRecord(row["id"], self._folder(row), row["path"], *read)


class Catalogue(NotesTable):
    """The tables of known notes, their passages and their changes."""

    def records(self) -> list[NoteRecord]:
        return self._records("TRUE")

    def below(self, folder: Folder, path: str) -> list[NoteRecord]:
        """The record of one file, or those of everything in one subfolder."""
        # "0" is the character after "/", which makes this a prefix search on the index.
        return self._records(
            "root = :root AND (path = :path OR path > :path || '/' AND path < :path || '0')",
            root=str(folder.root),
            path=path,
        )

    def has_files_in(self, folder: Folder) -> bool:
        return bool(self._db.row("SELECT 1 FROM notes WHERE root = ? LIMIT 1", [str(folder.root)]))

    def skipped(self) -> list[NoteRecord]:
        return self._records("problem IS NOT NULL")

    def unreachable(self) -> list[NoteRecord]:
        return self._records("digest IS NOT NULL AND signature = ''")

    def holding_passage(self, key: str) -> list[NoteRecord]:
        return self._records("id IN (SELECT note_id FROM passages WHERE key = :key)", key=key)

    def holding_fact(self, fingerprint: str) -> list[NoteRecord]:
        """The notes with its first sentence. Only a note itself can tell what follows that."""
        return self._records(
            "id IN (SELECT note_id FROM facts WHERE fingerprint = :first)",
            first=fingerprint.split()[0],
        )

    def some_facts(self, record: NoteRecord, limit: int) -> list[str]:
        """Fingerprints from all over a note, by which it can be known again after an edit."""
        sql = "SELECT fingerprint FROM facts WHERE note_id = ? ORDER BY fingerprint LIMIT ?"
        return self._db.column(sql, (record.id, limit))

    def newest_id(self) -> int:
        """Every file that is found from now on gets a higher one."""
        return int(self._db.value("SELECT coalesce(max(id), 0) FROM notes"))

    def copied_questions(self) -> list[tuple[int, NoteRecord]]:
        """The id of each question whose first sentence is in another note too, and that note."""
        sql = """
            SELECT questions.id AS question_id, notes.* FROM questions
            JOIN facts ON facts.fingerprint
                = substr(questions.fingerprint, 1, instr(questions.fingerprint || ' ', ' ') - 1)
            JOIN notes ON notes.id = note_id
            WHERE lost IS NULL AND (notes.root, notes.path) != (questions.root, questions.path)
            ORDER BY questions.id, notes.id
        """
        return [(row["question_id"], self._record(row)) for row in self._db.rows(sql)]

    def unfollowed(self) -> list[SavedNote]:
        sql = """
            SELECT fingerprint, departures.is_new IS NULL
            FROM facts LEFT JOIN departures USING (fingerprint)
            WHERE note_id = ? AND facts.is_new AND departures.is_new IS NOT TRUE
        """
        saved = []
        for record in self._records("id IN (SELECT id FROM notes WHERE NOT is_followed)"):
            rows = self._db.rows(sql, [record.id])
            unheard_of = frozenset(found for found, is_first in rows if is_first)
            saved.append(SavedNote(record, frozenset(found for found, _ in rows), unheard_of))
        return saved

    def mark_followed(self) -> None:
        saved = "SELECT id FROM notes WHERE NOT is_followed"
        with self.transaction():
            self._db.run(f"UPDATE facts SET is_new = FALSE WHERE note_id IN ({saved}) AND is_new")
            self._db.run("UPDATE notes SET is_followed = TRUE WHERE NOT is_followed")
            self._db.run("UPDATE departures SET is_new = FALSE WHERE is_new")

    def note_count(self) -> int:
        return int(self._db.value("SELECT count(digest) FROM notes"))

    def passage_count(self) -> int:
        return int(self._db.value("SELECT count(*) FROM passages"))

    def keys(self) -> set[str]:
        return set(self._db.column("SELECT DISTINCT key FROM passages"))

    def keys_of(self, records: Iterable[NoteRecord]) -> set[str]:
        sql = "SELECT key FROM passages WHERE note_id IN (SELECT value FROM json_each(?))"
        return set(self._db.column(sql, [[each.id for each in records]]))

    def digests(self) -> set[str]:
        return set(self._db.column("SELECT digest FROM notes WHERE digest != ''"))

    def unused(self, keys: Collection[str]) -> set[str]:
        """Those of the keys that no note holds."""
        sql = "SELECT value FROM json_each(?) WHERE value NOT IN (SELECT key FROM passages)"
        return set(self._db.column(sql, [list(keys)]))

    def save(self, note: Note, signature: str, now: datetime) -> set[str]:
        """Record a note. Returns the keys of the passages that it no longer holds."""
        note_id = self._put(note.folder, note.path, signature, note.digest, note.document.omission)
        keys = {passage.key for passage in note.passages}
        fingerprints = {fact.sentence.fingerprint for fact in note.facts()}
        dropped = self._keep_only(note_id, keys, fingerprints)
        sql = "INSERT OR IGNORE INTO passages SELECT ?, value, ? FROM json_each(?)"
        self._db.run(sql, (note_id, now, list(keys)))
        sql = "INSERT OR IGNORE INTO facts (note_id, fingerprint) SELECT ?, value FROM json_each(?)"
        self._db.run(sql, (note_id, list(fingerprints)))
        return dropped

    def skip(self, folder: Folder, path: str, signature: str, problem: str) -> set[str]:
        """Record why a file is not read. Returns the keys that it held."""
        return self._keep_only(self._put(folder, path, signature, None, problem), (), ())

    def set_unreachable(self, record: NoteRecord, problem: str | None) -> None:
        """Keep all that a note held. Without a signature, it is tried again at every sweep."""
        if not record.is_unreachable or record.problem != problem:
            self._db.update("notes", record.id, signature="", problem=problem)

    def sign(self, record: NoteRecord, signature: str) -> None:
        self._db.update("notes", record.id, signature=signature)

    def move(self, record: NoteRecord, folder: Folder, path: str) -> None:
        self._db.update("notes", record.id, root=str(folder.root), folder=folder.name, path=path)

    def move_unread(self, record: NoteRecord, folder: Folder, path: str) -> None:
        """Its questions go with it, since they cannot follow their facts into an unread file."""
        self.move(record, folder, path)
        self._db.run(
            "UPDATE questions SET root = ?, folder = ?, path = ? WHERE root = ? AND path = ?",
            (str(folder.root), folder.name, path, str(record.folder.root), record.path),
        )

    def remove(self, record: NoteRecord) -> set[str]:
        """Forget a file. Returns the keys that it held."""
        dropped = self._keep_only(record.id, (), ())
        self._db.run("DELETE FROM notes WHERE id = ?", [record.id])
        return dropped

    def log_change(self, change: Change, now: datetime) -> None:
        self._db.insert("changes", vars(change) | {"at": now})

    def changes_since(self, moment: datetime, until: datetime | None = None) -> list[Change]:
        sql = "SELECT * FROM changes WHERE at BETWEEN ? AND coalesce(?, at) ORDER BY id"
        return self._db.load(Change, sql, (moment, until))

    def _put(
        self, folder: Folder, path: str, signature: str, digest: str | None, problem: str | None
    ) -> int:
        sql = """
            INSERT INTO notes (root, folder, path, signature, digest, problem)
            VALUES (?, ?, ?, ?, ?, ?)
            ON CONFLICT (root, path) DO UPDATE SET
                folder = excluded.folder, signature = excluded.signature,
                digest = excluded.digest, problem = excluded.problem,
                is_followed = FALSE, is_compared = FALSE
            RETURNING id
        """
        values = (str(folder.root), folder.name, path, signature, digest, problem)
        return int(self._db.value(sql, values))

    def _keep_only(self, note_id: int, keys: Iterable[str], facts: Iterable[str]) -> set[str]:
        sql = """
            DELETE FROM facts
            WHERE note_id = ? AND fingerprint NOT IN (SELECT value FROM json_each(?))
            RETURNING fingerprint
        """
        departed = self._db.rows(sql, (note_id, list(facts)))
        self._db.run_each("INSERT OR REPLACE INTO departures VALUES (?, TRUE)", departed)
        sql = """
            DELETE FROM passages WHERE note_id = ? AND key NOT IN (SELECT value FROM json_each(?))
            RETURNING key
        """
        return set(self._db.column(sql, (note_id, list(keys))))

    def _records(self, condition: str, **parameters: object) -> list[NoteRecord]:
        sql = f"SELECT * FROM notes WHERE {condition} ORDER BY root, path"
        return list(map(self._record, self._db.rows(sql, parameters)))


# Making a path takes longer than all the rest of a record.
@lru_cache
def _folder(root: str, name: str, subject_resolver: SubjectResolver) -> Folder:
    return Folder(Path(root), name, subject_resolver)
