"""Exporting to Anki."""

from pathlib import Path

from fastapi import APIRouter
from pydantic import Field

from recite.server.jobs.indexer import PATIENCE_SECONDS
from recite.server.routes import TOKEN_ONLY, Body, TheParts
from recite.sharing.anki.export import AnkiExport, ExportedDeck
from recite.study.caption import caption_of
from recite.study.planning.scope import subject_named

router = APIRouter()


class Destination(Body):
    path: Path
    subject: str | None = Field(default=None, max_length=500)


@router.post("/anki", dependencies=[TOKEN_ONLY])
def export_to_anki(to: Destination, parts: TheParts) -> ExportedDeck:
    parts.indexer.sweep(PATIENCE_SECONDS)
    subject = None if to.subject is None else subject_named(to.subject, parts.planner)
    export = AnkiExport(
        parts.library, parts.bank, parts.ledger, parts.revisions, parts.config(), caption_of
    )
    return export.write(to.path, subject)
