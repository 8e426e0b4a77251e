"""Mock tests. The daemon keeps the time, so a page only has to ask how things stand."""

from fastapi import APIRouter

from recite.core.schemas.answers import OwnMark
from recite.core.schemas.mock import Mock, MockAnswer, NewMock
from recite.server.routes import CURRENT_NOTES, Given
from recite.study.attention import Attention
from recite.study.mock import Mocks

router = APIRouter()


@router.post("/mocks", dependencies=[CURRENT_NOTES])
def start(wanted: NewMock, mocks: Given[Mocks], attention: Given[Attention]) -> Mock:
    return _attended(mocks.start(wanted, wanted.count, wanted.minutes), attention)


@router.get("/mocks/latest")
def latest(mocks: Given[Mocks], attention: Given[Attention]) -> Mock | None:
    """Running or finished. It is where a page that was reloaded picks up."""
    found = mocks.latest()
    return _attended(found, attention) if found else None


@router.get("/mocks/{mock_id}")
def mock(mock_id: int, mocks: Given[Mocks], attention: Given[Attention]) -> Mock:
    return _attended(mocks.get(mock_id), attention)


@router.post("/mocks/{mock_id}/questions/{question_id}/answer")
def answer(mock_id: int, question_id: int, answer: MockAnswer, mocks: Given[Mocks]) -> None:
    """Saves it, and says nothing of whether it is right."""
    mocks.save(mock_id, question_id, answer.text, answer.confident)


@router.post("/mocks/{mock_id}/finish")
def finish(mock_id: int, mocks: Given[Mocks], attention: Given[Attention]) -> Mock:
    marked = mocks.finish(mock_id)
    attention.quiz_ended()
    return marked


@router.post("/mocks/{mock_id}/questions/{question_id}/mark")
def mark(mock_id: int, question_id: int, mark: OwnMark, mocks: Given[Mocks]) -> Mock:
    return mocks.mark(mock_id, question_id, right=mark.right)


def _attended(mock: Mock, attention: Attention) -> Mock:
    if not mock.finished:
        attention.saw_quiz(until=mock.deadline)
        attention.shown.update(each.prompt.id for each in mock.questions)
    return mock
