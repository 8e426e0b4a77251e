"""Code that waits for the student to read it."""

from dataclasses import dataclass

from fastapi import APIRouter

from recite.core.citation import Citation
from recite.questions.code.waiting import WaitingCode
from recite.server.routes import CURRENT_NOTES, Body, Given
from recite.server.routes.questions import Fate, fate_of
from recite.storage.bank import Bank
from recite.storage.unconfirmed import UnconfirmedCode
from recite.system.code_runner.inspection import reaches

router = APIRouter()


@dataclass(frozen=True)
class Waiting:
    id: int
    checksum: str
    source: str
    question: str
    answer: str
    solution: str
    tests: tuple[str, ...]
    citation: Citation
    reaches: list[str]
    """Names in it that do more than compute. That there are none does not make it safe."""


class Confirmation(Body):
    checksum: str


@router.get("/code")
def list_waiting(waiting_code: Given[WaitingCode]) -> list[Waiting]:
    return list(map(_shown, waiting_code.all()))


@router.get("/code/{number}")
def get_waiting(number: int, waiting_code: Given[WaitingCode]) -> Waiting:
    return _shown(waiting_code.get(number))


@router.post("/code/{number}/confirm", dependencies=[CURRENT_NOTES])
def confirm_waiting(
    number: int, confirmation: Confirmation, waiting_code: Given[WaitingCode], bank: Given[Bank]
) -> Fate:
    return fate_of(waiting_code.confirm(number, confirmation.checksum), bank)


@router.post("/code/{number}/reject")
def reject_waiting(number: int, waiting_code: Given[WaitingCode]) -> None:
    waiting_code.reject(number)


def _shown(proposal: UnconfirmedCode) -> Waiting:
    return Waiting(
        proposal.id,
        proposal.checksum,
        proposal.source,
        proposal.question,
        proposal.answer,
        proposal.solution,
        proposal.tests,
        proposal.citation,
        sorted({name for text in (proposal.solution, *proposal.tests) for name in reaches(text)}),
    )
