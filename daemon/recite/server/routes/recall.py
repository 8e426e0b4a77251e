"""Recalling a note, a section or a topic from memory."""

from typing import Annotated

from fastapi import APIRouter, Depends

from recite.core.schemas.recall import Choice, Marking, Task, Written
from recite.server.jobs.indexer import PATIENCE_SECONDS, Indexer
from recite.server.routes import CURRENT_NOTES, Given
from recite.study.attention import Attention
from recite.study.planning.planner import Planner
from recite.study.recall.exercise import Recall, check_recollection

router = APIRouter()


@router.get("/recall/notes")
def list_notes(planner: Given[Planner]) -> list[str]:
    """Those that can be chosen, each with its folder's name in front."""
    return sorted(f"{each.folder.name}/{each.path}" for each in planner.notes())


@router.get("/recall", dependencies=[CURRENT_NOTES])
def task(choice: Annotated[Choice, Depends()], recall: Given[Recall]) -> Task:
    return recall.task(choice)


@router.post("/recall")
def mark(
    written: Written, attention: Given[Attention], indexer: Given[Indexer], recall: Given[Recall]
) -> Marking:
    check_recollection(written.text)
    attention.saw_student()
    indexer.read_changes(PATIENCE_SECONDS)
    return recall.mark(written.choice, written.text)
