"""Mock tests. The daemon keeps the time, so a page only has to ask how things stand."""

from fastapi import APIRouter
from pydantic import Field

from recite.server.jobs.indexer import PATIENCE_SECONDS
from recite.server.routes import Body, TheParts
from recite.server.routes.study import OwnMark, Selection
from recite.study.mock import Mock

router = APIRouter()


class NewMock(Selection):
    """The mock test that is wanted."""

    count: int = Field(default=20, ge=1, le=200)
    minutes: float | None = Field(default=None, gt=0, le=600)
    """None for a minute a question."""


class MockAnswer(Body):
    """A change to one answer. What is None stays as it is, and a text of "" makes it blank."""

    text: str | None = None
    confident: bool | None = None


@router.post("/mocks")
def start(wanted: NewMock, parts: TheParts) -> Mock:
    parts.indexer.settle(PATIENCE_SECONDS)
    return _attended(parts.mocks.start(wanted.session(), wanted.count, wanted.minutes), parts)


@router.get("/mocks/latest")
def latest(parts: TheParts) -> Mock | None:
    """Running or finished. It is where a page that was reloaded picks up."""
    found = parts.mocks.latest()
    return _attended(found, parts) if found else None


@router.get("/mocks/{mock_id}")
def mock(mock_id: int, parts: TheParts) -> Mock:
    return _attended(parts.mocks.get(mock_id), parts)


@router.post("/mocks/{mock_id}/questions/{question_id}/answer")
def answer(mock_id: int, question_id: int, answer: MockAnswer, parts: TheParts) -> None:
    """Saves it, and says nothing of whether it is right."""
    parts.mocks.save(mock_id, question_id, answer.text, answer.confident)


@router.post("/mocks/{mock_id}/finish")
def finish(mock_id: int, parts: TheParts) -> Mock:
    marked = parts.mocks.finish(mock_id)
    parts.attention.quiz_ended()
    return marked


@router.post("/mocks/{mock_id}/questions/{question_id}/mark")
def mark(mock_id: int, question_id: int, mark: OwnMark, parts: TheParts) -> Mock:
    return parts.mocks.mark(mock_id, question_id, right=mark.right)


def _attended(mock: Mock, parts: TheParts) -> Mock:
    if not mock.finished:
        parts.attention.saw_quiz(until=mock.deadline)
        parts.attention.shown.update(each.prompt.id for each in mock.questions)
    return mock
