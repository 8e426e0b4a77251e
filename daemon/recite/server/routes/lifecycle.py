"""Stopping, on request or after an upgrade."""

from fastapi import APIRouter, Request

from recite.core.errors import RequestError
from recite.server.routes import TOKEN_ONLY, TheParts

router = APIRouter(dependencies=[TOKEN_ONLY])


@router.post("/stop")
def stop(request: Request) -> None:
    request.app.state.stop()


@router.post("/retire")
def retire(request: Request, parts: TheParts) -> None:
    """Stop, so that a newer Recite can start, unless that would interrupt the student."""
    state = request.app.state
    if not state.may_retire:
        raise RequestError("Recite is running in a terminal.", "Start it again there.")
    if (
        len(state.requests_under_way) > 1  # this is one
        or parts.attention.is_quizzing()
        or parts.batch_writer.has_requests
        or parts.roles.model_download.is_pulling
    ):
        raise RequestError("Recite is in the middle of something.", "Try again when it is done.")
    state.stop()
