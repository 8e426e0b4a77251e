"""Writing cards to an .apkg file, a deck for each subject."""

import math
import re
import tempfile
import time
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import genanki

from recite.core.errors import RequestError
from recite.core.subject import Subject
from recite.sharing.anki import note_types
from recite.sharing.anki.cards import AnkiCard

_PARENT_DECK = "Recite"
_LOWEST_DECK_ID = 2**32


class _Package(genanki.Package):  # type: ignore[misc]
    """genanki leaves its scratch database, with every quote in it, in the temporary folder."""

    scratch: Path | None = None

    def write_to_db(self, cursor: Any, *others: object) -> None:
        _, _, file = cursor.execute("PRAGMA database_list").fetchone()
        self.scratch = Path(file)
        super().write_to_db(cursor, *others)

    def write_to_file(self, file: Path, timestamp: float) -> None:
        try:
            super().write_to_file(file, timestamp)
        finally:
            if self.scratch:
                self.scratch.unlink()


def check_destination(path: Path) -> None:
    """Only a deck is ever overwritten, so that a slip of the hand cannot cost a note."""
    if "\0" in str(path) or not path.is_absolute():
        raise RequestError(f"{path} is not a full path.", "Say which folder the file is to go in.")
    if path.suffix.lower() != ".apkg":
        raise RequestError(
            f"Anki would not open {path}.", "Give the file a name that ends in .apkg."
        )


def write_package(cards: Sequence[AnkiCard], path: Path) -> dict[str, int]:
    """Replace the file in one step. Returns how many cards each deck has."""
    decks: dict[Subject, Any] = {}
    for position, card in enumerate(cards):
        name = deck_name(card.subject)
        deck = decks.setdefault(Subject(name), genanki.Deck(_deck_id(name), name))
        deck.add_note(_note(card, position))
    # Anki updates a note only from one that is newer, in whole seconds. So the file is dated the
    # next second, and is not handed over before then: no two exports or imports can tie.
    stamp = math.floor(time.time()) + 1
    try:
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".recite-") as folder:
            draft = Path(folder, "draft")
            _Package(list(decks.values())).write_to_file(draft, stamp)
            time.sleep(min(1.0, max(0.0, stamp - time.time())))
            draft.replace(path)
    except OSError as error:
        raise RequestError(
            f"{path} cannot be written: {error.strerror}.",
            "Name a file in a folder that exists, has room, and that you may write to.",
        ) from error
    return {deck.name: len(deck.notes) for deck in decks.values()}


def deck_name(subject: str) -> str:
    """Two colons would make a subdeck."""
    return f"{_PARENT_DECK}::{re.sub('::+', '∷', subject)}"


def _deck_id(name: str) -> int:
    return _LOWEST_DECK_ID + zlib.crc32(name.casefold().encode())


def _note(card: AnkiCard, position: int) -> Any:
    is_cloze = card.origin.is_cloze
    sides = [card.question] if is_cloze else [card.question, card.answer]
    return genanki.Note(
        note_types.GAP if is_cloze else note_types.QUESTION,
        [*sides, card.topic, card.quote, card.place],
        guid=genanki.guid_for(card.origin.key),
        due=position,
    )
