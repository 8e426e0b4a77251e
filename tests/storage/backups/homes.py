"""Homes that are only their two databases, which takes milliseconds."""

from recite.storage.backups.health import BANK, PROGRESS, inspect
from recite.storage.databases import open_storage


def add_row(database, table, **values):
    """With a 0 in every other column that needs something."""
    columns = database.rows(f"PRAGMA table_info({table})")
    needed = {each["name"]: 0 for each in columns if each["notnull"] and not each["pk"]}
    return database.insert(table, needed | values)


def fill(home, clock, questions=0, answers=0):
    """Opens and closes it as the daemon does, and gives the ids of the new questions."""
    home.create()
    with open_storage(home, clock) as storage:
        ids = [add_row(storage.bank, "questions") for _ in range(questions)]
        for _ in range(answers):
            add_row(storage.progress, "answers", question_id=1, text="words " * 500)
        storage.before_closing()
    return ids


def counts(home):
    return tuple(inspect(home.data / name).size for name in (BANK, PROGRESS))
