"""What an agent was asked to remember from one conversation to the next."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime

from recite.core.config import subject_key
from recite.storage.database import Database, to_moment, to_text


@dataclass(frozen=True)
class Memory:
    id: int
    at: datetime
    subject: str | None
    """None if it holds for every subject."""
    text: str


class Memories:
    def __init__(self, database: Database) -> None:
        self._db = database
        self.transaction = database.transaction

    def all(self) -> list[Memory]:
        """The latest first."""
        rows = self._db.rows("SELECT * FROM memories ORDER BY id DESC")
        return [
            Memory(row["id"], to_moment(row["at"]), row["subject"], row["text"]) for row in rows
        ]

    def add(self, text: str, subject: str | None, now: datetime) -> Memory:
        values = {"at": to_text(now), "subject": subject, "text": text}
        return Memory(self._db.insert("memories", values), now, subject, text)

    def rename_subjects(self, renamed: Mapping[str, str]) -> None:
        names = {subject_key(old): new for old, new in renamed.items()}
        for memory in self.all() if names else ():
            if name := names.get(subject_key(memory.subject or "")):
                self._db.run("UPDATE memories SET subject = ? WHERE id = ?", (name, memory.id))

    def delete(self, memory_id: int) -> None:
        self._db.run("DELETE FROM memories WHERE id = ?", [memory_id])
