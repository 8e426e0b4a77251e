"""Course bundles. The daemon reads and writes the file itself, since it may be large."""

from pathlib import Path
from typing import Annotated

from fastapi import APIRouter
from pydantic import AfterValidator

from recite.server.routes import TOKEN_ONLY, Body, TheParts
from recite.server.routes.questions import judge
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
def list_courses(parts: TheParts) -> list[InstalledCourse]:
    return parts.courses.all()


@router.post("/courses/export", dependencies=[TOKEN_ONLY])
def export_course(order: Export, parts: TheParts) -> ExportedCourse:
    return parts.courses.export(order.subject, order.file)


@router.post("/courses/import", dependencies=[TOKEN_ONLY])
def import_course(order: Import, parts: TheParts) -> ImportedCourse:
    return parts.courses.add(order.file, order.name, replace=order.replace, judge=judge(parts))


@router.post("/courses/remove")
def remove_course(course: Named, parts: TheParts) -> Named:
    return Named(name=parts.courses.remove(course.name))


@router.post("/courses/cancel")
def cancel(parts: TheParts) -> None:
    parts.courses.cancel()
