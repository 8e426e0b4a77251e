"""The questions."""

import json
from collections.abc import Collection
from dataclasses import asdict, dataclass, fields
from datetime import datetime
from enum import StrEnum
from pathlib import Path

from recite.errors import RequestError
from recite.notes.note import Citation, Fact, Folder
from recite.store.database import Database, Row, to_moment, to_text

BUILTIN = "builtin"
SUBMITTED = "submitted"
BLANK = "_____"
_LARGEST_ID = 2**63 - 1


class QuestionType(StrEnum):
    SHORT_ANSWER = "short_answer"
    EXPLAIN = "explain"
    """Why, or how."""
    GAP = "gap"
    LIST = "list"
    MULTIPLE_CHOICE = "multiple_choice"
    TRUE_FALSE = "true_false"
    """Its one point is the statement to be judged. Its key is `True`, or `False: ` and the words
    that put it right."""


class State(StrEnum):
    ACTIVE = "active"
    SUSPENDED = "suspended"
    DISCARDED = "discarded"
    HELD = "held"
    STALE = "stale"
    ORPHANED = "orphaned"


@dataclass(frozen=True)
class Candidate:
    """A question that has been written and has yet to pass the gate."""

    source: str
    type: QuestionType
    text: str
    answer: str
    fact: Fact
    choices: tuple[str, ...] = ()
    """For multiple choice, in the order shown. The key is one of them."""
    points: tuple[str, ...] = ()
    """What a right answer says, each as a full statement."""
    wordings: tuple[str, ...] = ()
    """Other ways to give the key."""
    tokens: int = 0
    seconds: float = 0.0


@dataclass(frozen=True)
class Question:
    id: int
    created_at: datetime
    state: State
    source: str
    type: QuestionType
    text: str
    answer: str
    choices: tuple[str, ...]
    points: tuple[str, ...]
    wordings: tuple[str, ...]
    hint: str | None
    fingerprint: str
    sentence: str
    """The clean text of the fact that it asks about."""
    folder: Folder
    citation: Citation
    """Where the fact was last seen."""
    replaced_by: int | None


class Bank:
    def __init__(self, database: Database) -> None:
        self._db = database
        self.transaction = database.transaction

    def add(self, candidate: Candidate, hint: str | None, now: datetime) -> int:
        values = {"created_at": to_text(now), "state": State.ACTIVE, "source": candidate.source}
        return self._db.insert("questions", values | _content(candidate, hint))

    def rewrite(self, question: Question, candidate: Candidate, hint: str | None) -> None:
        """The same question, with its id and its history, in other words."""
        self._update(question, _content(candidate, hint))

    def get(self, question_id: int) -> Question:
        if abs(question_id) <= _LARGEST_ID and (found := self._where("id = ?", question_id)):
            return found[0]
        raise RequestError(
            f"There is no question {question_id}.", "`recite questions` lists them with their ids."
        )

    def all(self) -> list[Question]:
        return self._where("TRUE")

    def active(self) -> list[Question]:
        return self._where("state = ?", State.ACTIVE)

    def active_ids(self, folders: Collection[Folder]) -> list[int]:
        sql = """
            SELECT id FROM questions
            WHERE state = ? AND root IN (SELECT value FROM json_each(?)) ORDER BY id
        """
        roots = json.dumps([str(folder.root) for folder in folders])
        return [found for (found,) in self._db.rows(sql, (State.ACTIVE, roots))]

    def active_count(self) -> int:
        return int(self._db.value("SELECT count(*) FROM questions WHERE state = ?", [State.ACTIVE]))

    def resembling(self, candidate: Candidate) -> list[Question]:
        """Questions on the same fact, in the same words or with the same key, in any state."""
        return self._where(
            "fingerprint = ? OR text = ? COLLATE NOCASE OR answer = ? COLLATE NOCASE",
            candidate.fact.fingerprint,
            candidate.text,
            candidate.answer,
        )

    def adrift(self) -> list[Question]:
        """Active questions whose note changed or went, and lost ones whose fact is back."""
        return self._where(
            """
            state = 'active' AND (root, folder, path, digest) NOT IN
                (SELECT root, folder, path, digest FROM notes WHERE digest IS NOT NULL)
            OR state IN ('stale', 'orphaned')
                AND substr(fingerprint, 1, 24) IN (SELECT fingerprint FROM facts)
            """
        )

    def anchor(self, question: Question, fact: Fact) -> None:
        self._update(question, _anchor(fact) | {"state": State.ACTIVE})

    def set_state(self, question: Question, state: State) -> None:
        self._update(question, {"state": state})

    def replace(self, question: Question, successor_id: int) -> None:
        self._update(question, {"state": State.DISCARDED, "replaced_by": successor_id})

    def _update(self, question: Question, values: dict[str, object]) -> None:
        """Does nothing if another thread has changed the question's state since it was read."""
        assignments = ", ".join(f"{name} = :{name}" for name in values)
        self._db.run(
            f"UPDATE questions SET {assignments} WHERE id = :id AND state = :expected",
            values | {"id": question.id, "expected": question.state},
        )

    def _where(self, condition: str, *parameters: object) -> list[Question]:
        sql = f"SELECT * FROM questions WHERE {condition} ORDER BY id"
        return [_to_question(row) for row in self._db.rows(sql, parameters)]


def _content(candidate: Candidate, hint: str | None) -> dict[str, object]:
    return _anchor(candidate.fact) | {
        "type": candidate.type,
        "text": candidate.text,
        "answer": candidate.answer,
        "choices": json.dumps(candidate.choices),
        "points": json.dumps(candidate.points),
        "wordings": json.dumps(candidate.wordings),
        "hint": hint,
    }


def _anchor(fact: Fact) -> dict[str, object]:
    return asdict(fact.citation) | {
        "fingerprint": fact.fingerprint,
        "sentence": fact.text,
        "root": str(fact.note.folder.root),
        "digest": fact.note.digest,
    }


def _to_question(row: Row) -> Question:
    return Question(
        id=row["id"],
        created_at=to_moment(row["created_at"]),
        state=State(row["state"]),
        source=row["source"],
        type=QuestionType(row["type"]),
        text=row["text"],
        answer=row["answer"],
        choices=tuple(json.loads(row["choices"])),
        points=tuple(json.loads(row["points"])),
        wordings=tuple(json.loads(row["wordings"])),
        hint=row["hint"],
        fingerprint=row["fingerprint"],
        sentence=row["sentence"],
        folder=Folder(Path(row["root"]), row["folder"]),
        citation=Citation(*(row[field.name] for field in fields(Citation))),
        replaced_by=row["replaced_by"],
    )
