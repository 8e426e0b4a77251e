"""What an agent was asked to remember from one conversation to the next."""

from collections.abc import Mapping
from datetime import datetime

from recite.core.schemas.agents import Memory
from recite.core.subject import Subject
from recite.storage.database import Table


class Memories(Table):
    """The table of memories."""

    def all(self) -> list[Memory]:
        """The latest first."""
        return self._db.load(Memory, "SELECT * FROM memories ORDER BY id DESC")

    def add(self, text: str, subject: str | None, now: datetime) -> Memory:
        sql = "INSERT INTO memories (at, subject, text) VALUES (?, ?, ?) RETURNING *"
        return self._db.load(Memory, sql, (now, subject, text))[0]

    def rename_subjects(self, renamed: Mapping[str, str]) -> None:
        names = {Subject(old): new for old, new in renamed.items()}
        for memory in self.all() if names else ():
            if memory.subject and (name := names.get(memory.subject)):
                self._db.update("memories", memory.id, subject=name)

    def delete(self, memory_id: int) -> None:
        self._db.run("DELETE FROM memories WHERE id = ?", [memory_id])
