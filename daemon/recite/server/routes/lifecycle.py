"""Stopping, and giving way to a newer daemon."""

from fastapi import APIRouter, Request

from recite.core.errors import RequestError
from recite.server.routes import TOKEN_ONLY, TheParts

router = APIRouter(dependencies=[TOKEN_ONLY])


@router.post("/stop")
def stop(request: Request) -> None:
    request.app.state.stop()


@router.post("/retire")
async def retire(request: Request, parts: TheParts) -> None:
    """On the event loop, so that no request can begin between the last look and the closing."""
    state = request.app.state
    if not state.may_retire:
        raise RequestError("Recite is running in a terminal.", "Start it again there.")
    if (
        not await state.traffic.falls_quiet()
        or parts.attention.is_quizzing()
        or parts.batch_writer.has_requests
        or parts.roles.model_download.is_pulling
    ):
        raise RequestError("Recite is in the middle of something.", "Try again when it is done.")
    state.traffic.is_closed = True
    state.stop()
