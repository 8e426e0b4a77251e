"""Today's plan, the calendar and the forecast, exams, and the scope of study."""

import datetime
from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import Field

from recite.server.jobs.indexer import PATIENCE_SECONDS
from recite.server.routes import Body, TheParts
from recite.study.planning import outlook, scope
from recite.study.planning.exams import Exam, exams, set_exam
from recite.study.planning.outlook import DayAhead, DayGone, Plan
from recite.study.planning.scope import Scope

router = APIRouter()

Days = Annotated[int, Query(ge=1, le=1000)]


class ExamDay(Body):
    """The day of a subject's exam."""

    subject: str
    date: datetime.date | None
    """None clears it."""


class Archiving(Body):
    """A subject to archive, or to bring back."""

    subject: str
    archived: bool = True


class SearchOnly(Body):
    """A place to mark as search-only, or to unmark."""

    path: str
    """A file or folder: inside a notes folder, with that folder's name in front, or in full."""
    search_only: bool = True


class Mapping(Body):
    """A place, and the subject that it belongs to."""

    path: str
    subject: str | None = Field(default="", max_length=100)
    """Empty to name it after the folder, or None to take the mapping away."""


@router.get("/plan")
def plan(parts: TheParts) -> Plan:
    return outlook.plan_for_today(parts.planner)


@router.get("/forecast")
def forecast(parts: TheParts, days: Days = 30) -> list[DayAhead]:
    return outlook.forecast(parts.planner, days)


@router.get("/calendar")
def calendar(parts: TheParts, days: Days = 182) -> list[DayGone]:
    return outlook.calendar(parts.planner, days)


@router.get("/exams")
def list_exams(parts: TheParts) -> list[Exam]:
    return exams(parts.planner)


@router.post("/exams")
def change_exam(exam: ExamDay, parts: TheParts) -> list[Exam]:
    """Gives all the exams, as they then stand."""
    parts.indexer.settle(PATIENCE_SECONDS)
    set_exam(parts.planner, parts.home.config_file, exam.subject, exam.date)
    parts.batch_writer.background.wake()
    return exams(parts.planner)


@router.get("/scope")
def show_scope(parts: TheParts) -> Scope:
    return scope.scope(parts.planner)


@router.post("/scope/archive")
def archive(wish: Archiving, parts: TheParts) -> Scope:
    parts.indexer.settle(PATIENCE_SECONDS)
    scope.archive(parts.planner, parts.home.config_file, wish.subject, archived=wish.archived)
    return _changed(parts)


@router.post("/scope/search-only")
def search_only(wish: SearchOnly, parts: TheParts) -> Scope:
    parts.indexer.settle(PATIENCE_SECONDS)
    file = parts.home.config_file
    scope.set_search_only(parts.planner, file, wish.path, search_only=wish.search_only)
    return _changed(parts)


@router.post("/scope/map")
def map_folder(wish: Mapping, parts: TheParts) -> Scope:
    parts.indexer.settle(PATIENCE_SECONDS)
    scope.map_folder(parts.planner, parts.home.config_file, wish.path, wish.subject)
    return _changed(parts)


def _changed(parts: TheParts) -> Scope:
    parts.batch_writer.background.wake()
    return scope.scope(parts.planner)
