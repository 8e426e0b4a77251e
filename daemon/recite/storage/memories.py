"""What an agent was asked to remember from one conversation to the next."""

from collections.abc import Mapping
from datetime import datetime

from recite.core.schemas.agents import Memory
from recite.core.subject import Subject
from recite.storage.database import Database, to_moment, to_text


class Memories:
    """The table of memories."""

    def __init__(self, database: Database) -> None:
        self._db = database
        self.transaction = database.transaction

    def all(self) -> list[Memory]:
        """The latest first."""
        rows = self._db.rows("SELECT * FROM memories ORDER BY id DESC")
        return [
            Memory(row["id"], to_moment(row["at"]), _subject(row["subject"]), row["text"])
            for row in rows
        ]

    def add(self, text: str, subject: str | None, now: datetime) -> Memory:
        values = {"at": to_text(now), "subject": subject, "text": text}
        return Memory(self._db.insert("memories", values), now, _subject(subject), text)

    def rename_subjects(self, renamed: Mapping[str, str]) -> None:
        names = {Subject(old): new for old, new in renamed.items()}
        for memory in self.all() if names else ():
            if memory.subject and (name := names.get(memory.subject)):
                self._db.run("UPDATE memories SET subject = ? WHERE id = ?", (name, memory.id))

    def delete(self, memory_id: int) -> None:
        self._db.run("DELETE FROM memories WHERE id = ?", [memory_id])


def _subject(name: str | None) -> Subject | None:
    return None if name is None else Subject(name)
