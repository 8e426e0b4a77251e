"""Course bundles. The daemon reads and writes the file itself, since it may be large."""

from pathlib import Path

from fastapi import APIRouter

from recite.core.errors import RequestError
from recite.core.schemas.sharing import (
    CourseName,
    ExportedCourse,
    ExportRequest,
    ImportedCourse,
    ImportRequest,
    InstalledCourse,
)
from recite.server.courses import Courses
from recite.server.routes import TOKEN_ONLY, Given
from recite.server.routes.questions import TheJudge

router = APIRouter()


@router.get("/courses")
def list_courses(courses: Given[Courses]) -> list[InstalledCourse]:
    return courses.all()


@router.post("/courses/export", dependencies=[TOKEN_ONLY])
def export_course(order: ExportRequest, courses: Given[Courses]) -> ExportedCourse:
    return courses.export(order.subject, _full(order.file))


@router.post("/courses/import", dependencies=[TOKEN_ONLY])
def import_course(order: ImportRequest, judge: TheJudge, courses: Given[Courses]) -> ImportedCourse:
    return courses.add(_full(order.file), order.name, replace=order.replace, judge=judge)


@router.post("/courses/remove")
def remove_course(course: CourseName, courses: Given[Courses]) -> CourseName:
    return CourseName(name=courses.remove(course.name))


@router.post("/courses/cancel")
def cancel(courses: Given[Courses]) -> None:
    courses.cancel()


def _full(file: Path) -> Path:
    if not file.is_absolute():
        raise RequestError("The file cannot be used: it must be a full path.", "Give all of it.")
    return file.resolve()
