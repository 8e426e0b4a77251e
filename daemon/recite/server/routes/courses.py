"""Course bundles. The daemon reads and writes the file itself, since it may be large."""

from pathlib import Path
from typing import Annotated

from fastapi import APIRouter
from pydantic import AfterValidator

from recite.server.courses import Courses
from recite.server.routes import TOKEN_ONLY, Body, Given
from recite.server.routes.questions import TheJudge
from recite.sharing.courses.reports import ExportedCourse, ImportedCourse, InstalledCourse

router = APIRouter()


def _full(file: Path) -> Path:
    if not file.is_absolute():
        raise ValueError("it must be a full path")
    return file.resolve()


_File = Annotated[Path, AfterValidator(_full)]


class Export(Body):
    subject: str
    file: _File


class Import(Body):
    file: _File
    name: str | None = None
    replace: bool = False


class Named(Body):
    name: str


@router.get("/courses")
def list_courses(courses: Given[Courses]) -> list[InstalledCourse]:
    return courses.all()


@router.post("/courses/export", dependencies=[TOKEN_ONLY])
def export_course(order: Export, courses: Given[Courses]) -> ExportedCourse:
    return courses.export(order.subject, order.file)


@router.post("/courses/import", dependencies=[TOKEN_ONLY])
def import_course(order: Import, judge: TheJudge, courses: Given[Courses]) -> ImportedCourse:
    return courses.add(order.file, order.name, replace=order.replace, judge=judge)


@router.post("/courses/remove")
def remove_course(course: Named, courses: Given[Courses]) -> Named:
    return Named(name=courses.remove(course.name))


@router.post("/courses/cancel")
def cancel(courses: Given[Courses]) -> None:
    courses.cancel()
