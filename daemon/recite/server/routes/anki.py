"""Exporting to Anki."""

from pathlib import Path

from fastapi import APIRouter
from pydantic import Field

from recite.server.jobs.indexer import PATIENCE_SECONDS, Indexer
from recite.server.routes import TOKEN_ONLY, Body, Given
from recite.sharing.anki.export import AnkiExport, ExportedDeck
from recite.study.planning.planner import Planner

router = APIRouter()


class Destination(Body):
    path: Path
    subject: str | None = Field(default=None, max_length=500)


@router.post("/anki", dependencies=[TOKEN_ONLY])
def export_to_anki(
    to: Destination, indexer: Given[Indexer], planner: Given[Planner], export: Given[AnkiExport]
) -> ExportedDeck:
    indexer.sweep(PATIENCE_SECONDS)
    subject = None if to.subject is None else planner.subject_named(to.subject)
    return export.write(to.path, subject)
