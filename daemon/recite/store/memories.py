"""What an agent was asked to remember from one conversation to the next."""

from recite.store.database import Database


class Memories:
    def __init__(self, database: Database) -> None:
        self._db = database
