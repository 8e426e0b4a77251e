"""The student's yes to code that came from an agent or an import."""

from recite.core.errors import RequestError
from recite.core.question import QuestionType
from recite.notes.note import Fact
from recite.questions.code.consent import how_to_turn_on, runs_code
from recite.questions.gate import Gate
from recite.questions.locating import find_fact
from recite.storage.ledger import LedgerEntry
from recite.storage.question import Draft
from recite.storage.unconfirmed import UnconfirmedCode


def waiting(gate: Gate) -> list[UnconfirmedCode]:
    """Less what could not be confirmed, since its lines or its course are gone for now."""
    return [each for each in gate.consent.unconfirmed.all() if _fact_of(each, gate)]


def confirm(gate: Gate, number: int, checksum: str) -> LedgerEntry:
    """Run it, and bank it if it passes. `checksum` is that of the code that was shown."""
    proposal = gate.consent.unconfirmed.get(number)
    if checksum != proposal.checksum:
        raise RequestError(
            f"That is not the checksum of the code that waits under number {number}.",
            f"Nothing was run. Read it again with `recite code show {number}`.",
        )
    if not (fact := _fact_of(proposal, gate)):
        raise RequestError(
            f"The lines that it cites are no longer in {proposal.citation.path}.",
            f"Bring them back, or run `recite code reject {number}`.",
        )
    folder, path = fact.note.folder, fact.note.path
    if not runs_code(gate.consent.config(), folder, path):
        raise RequestError(
            f"Running code is off for {folder.subject_of(path)}, so it is still waiting.",
            how_to_turn_on(folder, path),
        )
    draft = Draft(
        proposal.source,
        QuestionType.CODE_CHALLENGE if proposal.tests else QuestionType.CODE_OUTPUT,
        proposal.question,
        proposal.answer,
        fact,
        solution=proposal.solution,
        tests=proposal.tests,
    )
    entry = gate.enter(gate.check(draft, is_confirmed=True))
    gate.consent.unconfirmed.remove(proposal)
    return entry


def _fact_of(proposal: UnconfirmedCode, gate: Gate) -> Fact | None:
    return find_fact(gate.library, gate.search.catalogue, proposal.fingerprint, proposal.citation)
