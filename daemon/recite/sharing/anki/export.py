"""Choosing the questions that go to Anki."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from recite.core.config import Config
from recite.core.errors import RequestError
from recite.core.note import Fact
from recite.core.question import Question, State
from recite.core.schemas.sharing import ExportedDeck
from recite.notes.folders import is_search_only, is_studied
from recite.notes.loader import NoteLoader
from recite.questions.locating import current_fact
from recite.sharing.anki.cards import card_for
from recite.sharing.anki.origins import origins
from recite.storage.bank import Bank
from recite.storage.ledger import Ledger
from recite.storage.revisions import Revisions

_EVER = datetime.min.replace(tzinfo=UTC)


@dataclass(frozen=True)
class AnkiExport:
    """Writes the active questions to a file that Anki imports."""

    loader: NoteLoader
    bank: Bank
    ledger: Ledger
    revisions: Revisions
    config: Callable[[], Config]
    caption: Callable[[Question, Fact], Sequence[str]]
    """The headings that may stand above a question without giving its answer away."""

    def write(self, path: Path, subject: str | None = None) -> ExportedDeck:
        """Everything that is studied or else, archived or not, the one subject."""
        # genanki is large, and exports are rare.
        from recite.sharing.anki.package import check_destination, write_package

        check_destination(path)
        questions = self.bank.all()
        wanted = [each for each in questions if self._is_wanted(each, subject)]
        known = origins(questions, self.revisions.since(_EVER), self.ledger.entries())
        # A note at a time, so that each is parsed once.
        wanted.sort(key=lambda q: (q.citation.folder, q.citation.path, q.citation.line_start or 0))
        cards = [
            card_for(question, fact, known[question.id], self.caption(question, fact))
            for question in wanted
            if (fact := current_fact(self.loader, question))
        ]
        if not cards:
            raise _nothing_to_export(subject, is_unreadable=bool(wanted))
        decks = write_package(cards, path)
        return ExportedDeck(str(path), len(cards), decks, len(wanted) - len(cards))

    def _is_wanted(self, question: Question, subject: str | None) -> bool:
        folder, path = question.folder, question.citation.path
        if question.state is not State.ACTIVE:
            return False
        if subject is None:
            return is_studied(self.config(), folder, path)
        is_of_subject = folder.subject_of(path) == subject
        return is_of_subject and not is_search_only(self.config(), folder, path)


def _nothing_to_export(subject: str | None, *, is_unreadable: bool) -> RequestError:
    if is_unreadable:
        return RequestError(
            "The notes that the questions cite cannot be read right now, so no file was written.",
            "Check that your notes folder is there. `recite status` says more.",
        )
    about = f" on {subject}" if subject else ""
    return RequestError(
        f"There are no active questions{about}, so no file was written.",
        "`recite generate` writes some.",
    )
