"""Stopping, on request or after an upgrade."""

from fastapi import APIRouter

from recite.server.routes import TOKEN_ONLY, Given
from recite.server.shutdown import Shutdown
from recite.server.status import Activities

router = APIRouter(dependencies=[TOKEN_ONLY])


@router.post("/stop")
def stop(shutdown: Given[Shutdown]) -> None:
    shutdown.stop()


@router.post("/retire")
def retire(shutdown: Given[Shutdown], activities: Given[Activities]) -> None:
    """Stop, so that a newer Recite can start, unless that would interrupt the student."""
    shutdown.retire(is_busy=activities.is_serving_student())
