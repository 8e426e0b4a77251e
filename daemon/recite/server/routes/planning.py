"""Today's plan, the calendar and the forecast, exams, and the scope of study."""

from typing import Annotated

from fastapi import APIRouter, Query

from recite.core.schemas.planning import Archiving, Exam, ExamDay, FolderMapping, Scope, SearchOnly
from recite.server.jobs.batch_writer import BatchWriter
from recite.server.routes import CURRENT_NOTES, Clock, Given
from recite.storage.progress import Progress
from recite.study.planning import outlook
from recite.study.planning.exams import Exams
from recite.study.planning.outlook import DayAhead, DayGone, Plan
from recite.study.planning.planner import Planner
from recite.study.planning.scope import StudySettingsEditor

router = APIRouter()

Days = Annotated[int, Query(ge=1, le=1000)]


@router.get("/plan")
def plan(planner: Given[Planner], progress: Given[Progress]) -> Plan:
    return outlook.plan_for_today(planner, progress)


@router.get("/forecast")
def forecast(planner: Given[Planner], days: Days = 30) -> list[DayAhead]:
    return outlook.forecast(planner, days)


@router.get("/calendar")
def calendar(progress: Given[Progress], clock: Given[Clock], days: Days = 182) -> list[DayGone]:
    return outlook.calendar(progress, clock(), days)


@router.get("/exams")
def list_exams(exams: Given[Exams]) -> list[Exam]:
    return exams.all()


@router.post("/exams", dependencies=[CURRENT_NOTES])
def change_exam(
    exam: ExamDay,
    settings: Given[StudySettingsEditor],
    batch_writer: Given[BatchWriter],
    exams: Given[Exams],
) -> list[Exam]:
    """Gives all the exams, as they then stand."""
    settings.set_exam(exam.subject, exam.date)
    batch_writer.wake()
    return exams.all()


@router.get("/scope")
def show_scope(settings: Given[StudySettingsEditor]) -> Scope:
    return settings.scope()


@router.post("/scope/archive", dependencies=[CURRENT_NOTES])
def archive(
    wish: Archiving, settings: Given[StudySettingsEditor], batch_writer: Given[BatchWriter]
) -> Scope:
    settings.archive(wish.subject, archived=wish.archived)
    return _changed(settings, batch_writer)


@router.post("/scope/search-only", dependencies=[CURRENT_NOTES])
def search_only(
    wish: SearchOnly, settings: Given[StudySettingsEditor], batch_writer: Given[BatchWriter]
) -> Scope:
    settings.set_search_only(wish.path, search_only=wish.search_only)
    return _changed(settings, batch_writer)


@router.post("/scope/map", dependencies=[CURRENT_NOTES])
def map_folder(
    wish: FolderMapping, settings: Given[StudySettingsEditor], batch_writer: Given[BatchWriter]
) -> Scope:
    settings.map_folder(wish.path, wish.subject)
    return _changed(settings, batch_writer)


def _changed(settings: StudySettingsEditor, batch_writer: BatchWriter) -> Scope:
    batch_writer.wake()
    return settings.scope()
