"""Exporting to Anki."""

from fastapi import APIRouter

from recite.core.schemas.sharing import AnkiRequest, ExportedDeck
from recite.server.jobs.indexer import PATIENCE_SECONDS, Indexer
from recite.server.routes import TOKEN_ONLY, Given
from recite.sharing.anki.export import AnkiExport
from recite.study.planning.planner import Planner

router = APIRouter()


@router.post("/anki", dependencies=[TOKEN_ONLY])
def export_to_anki(
    to: AnkiRequest, indexer: Given[Indexer], planner: Given[Planner], export: Given[AnkiExport]
) -> ExportedDeck:
    indexer.sweep(PATIENCE_SECONDS)
    subject = None if to.subject is None else planner.subject_named(to.subject)
    return export.write(to.path, subject)
