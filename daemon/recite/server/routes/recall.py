"""Recalling a note, a section or a topic from memory."""

from typing import Annotated

from fastapi import APIRouter, Depends

from recite.server.jobs.indexer import PATIENCE_SECONDS
from recite.server.routes import Body, TheParts
from recite.study.recall.choosing import Choice
from recite.study.recall.exercise import Marking, Task, check_recollection

router = APIRouter()


class Written(Body):
    """What the student remembers, and of what."""

    choice: Choice
    text: str


@router.get("/recall/notes")
def notes(parts: TheParts) -> list[str]:
    """Those that can be chosen, each with its folder's name in front."""
    return sorted(f"{each.folder.name}/{each.path}" for each in parts.planner.notes())


@router.get("/recall")
def task(choice: Annotated[Choice, Depends()], parts: TheParts) -> Task:
    parts.indexer.settle(PATIENCE_SECONDS)
    return parts.recall.task(choice)


@router.post("/recall")
def mark(written: Written, parts: TheParts) -> Marking:
    check_recollection(written.text)
    parts.attention.saw_student()
    parts.indexer.settle(PATIENCE_SECONDS)
    return parts.recall.mark(written.choice, written.text)
