"""Leaving out of the exported ledger what was once written from a secret."""

from collections.abc import Sequence
from functools import cache

from recite.core.errors import NoteError
from recite.core.note import Folder
from recite.core.schemas.bank import LedgerEntry
from recite.notes.loader import NoteLoader
from recite.notes.secrets import MASK, SecretNoteError, holds_a_secret


def without_secret_entries(
    entries: Sequence[LedgerEntry], loader: NoteLoader, folders: Sequence[Folder]
) -> list[LedgerEntry]:
    """The entries that hold no secret, and cite none.

    A quote may be a secret only by its place, as a row under a column of passwords is.
    """
    by_name = {each.name: each for each in folders}

    @cache
    def what_is_left(folder: str, path: str) -> str | None:
        """Of a note that has secrets, the rest of its text."""
        try:
            text = loader.read(by_name[folder], path).text
        except SecretNoteError:
            return ""
        except (KeyError, NoteError):
            return None
        return text if MASK in text else None

    def is_secret(entry: LedgerEntry) -> bool:
        if not (cited := entry.citation):
            return holds_a_secret(f"{entry.question} :: {entry.answer}")
        left = what_is_left(cited.folder, cited.path)
        return holds_a_secret(cited.quote) or (left is not None and cited.quote not in left)

    return [each for each in entries if not is_secret(each)]
