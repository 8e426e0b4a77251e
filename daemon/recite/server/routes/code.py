"""Code that waits for the student to read it."""

from fastapi import APIRouter

from recite.core.schemas.bank import Fate
from recite.core.schemas.code import CodeToConfirm, Confirmation
from recite.questions.code.waiting import WaitingCode
from recite.server.routes import CURRENT_NOTES, Given
from recite.server.routes.questions import fate_of
from recite.storage.bank import Bank
from recite.storage.unconfirmed import UnconfirmedCode
from recite.system.code_runner.inspection import reaches

router = APIRouter()


@router.get("/code")
def list_waiting(waiting_code: Given[WaitingCode]) -> list[CodeToConfirm]:
    return list(map(_shown, waiting_code.all()))


@router.get("/code/{number}")
def get_waiting(number: int, waiting_code: Given[WaitingCode]) -> CodeToConfirm:
    return _shown(waiting_code.get(number))


@router.post("/code/{number}/confirm", dependencies=[CURRENT_NOTES])
def confirm_waiting(
    number: int, confirmation: Confirmation, waiting_code: Given[WaitingCode], bank: Given[Bank]
) -> Fate:
    return fate_of(waiting_code.confirm(number, confirmation.checksum), bank)


@router.post("/code/{number}/reject")
def reject_waiting(number: int, waiting_code: Given[WaitingCode]) -> None:
    waiting_code.reject(number)


def _shown(proposal: UnconfirmedCode) -> CodeToConfirm:
    return CodeToConfirm(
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
