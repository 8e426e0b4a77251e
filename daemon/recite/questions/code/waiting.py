"""The student's yes to code that came from an agent or an import."""

from collections.abc import Callable
from dataclasses import dataclass

from recite.core.config import Config
from recite.core.errors import RequestError
from recite.core.note import Fact
from recite.core.question import Draft, QuestionType
from recite.core.schemas.bank import LedgerEntry
from recite.notes.loader import NoteLoader
from recite.questions.code.consent import how_to_turn_on, runs_code
from recite.questions.gate import Gate
from recite.questions.locating import find_fact
from recite.storage.catalogue import Catalogue
from recite.storage.unconfirmed import UnconfirmedCode, UnconfirmedCodeTable


@dataclass(frozen=True)
class WaitingCode:
    """The code questions that wait for the student to confirm or reject them."""

    gate: Gate
    unconfirmed: UnconfirmedCodeTable
    loader: NoteLoader
    catalogue: Catalogue
    config: Callable[[], Config]

    def all(self) -> list[UnconfirmedCode]:
        """Less what could not be confirmed, since its lines or its course are gone for now."""
        return list(filter(self._fact_of, self.unconfirmed.all()))

    def get(self, number: int) -> UnconfirmedCode:
        return self.unconfirmed.get(number)

    def reject(self, number: int) -> None:
        self.unconfirmed.reject(self.get(number))

    def confirm(self, number: int, checksum: str) -> LedgerEntry:
        """Run it, and bank it if it passes. `checksum` is that of the code that was shown."""
        code = self.unconfirmed.get(number)
        if checksum != code.checksum:
            raise RequestError(
                f"That is not the checksum of the code that waits under number {number}.",
                f"Nothing was run. Read it again with `recite code show {number}`.",
            )
        if not (fact := self._fact_of(code)):
            raise RequestError(
                f"The lines that it cites are no longer in {code.citation.path}.",
                f"Bring them back, or run `recite code reject {number}`.",
            )
        folder, path = fact.note.folder, fact.note.path
        if not runs_code(self.config(), folder, path):
            raise RequestError(
                f"Running code is off for {folder.subject_of(path)}, so it is still waiting.",
                how_to_turn_on(folder, path),
            )
        draft = Draft(
            code.source,
            QuestionType.CODE_CHALLENGE if code.tests else QuestionType.CODE_OUTPUT,
            code.question,
            code.answer,
            fact,
            solution=code.solution,
            tests=code.tests,
        )
        entry = self.gate.admit(draft, is_confirmed=True)
        self.unconfirmed.remove(code)
        return entry

    def _fact_of(self, code: UnconfirmedCode) -> Fact | None:
        return find_fact(self.loader, self.catalogue, code.fingerprint, code.citation)
