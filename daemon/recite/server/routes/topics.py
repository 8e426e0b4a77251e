"""Mastery, coverage, overviews and the digest."""

import logging
from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, Query

from recite.core.errors import StorageError
from recite.server.jobs.indexer import PATIENCE_SECONDS
from recite.server.parts import Parts
from recite.server.routes import TheParts
from recite.study.coverage import NoteCoverage, coverage_by_note
from recite.study.digest import Digest, markdown
from recite.study.mastery import Mastery, mastery_in_scope
from recite.study.overview import Overview, overview

log = logging.getLogger(__name__)

router = APIRouter()

Name = Annotated[str | None, Query(max_length=500)]

_TOPICS_SECONDS = 30


@router.get("/mastery")
def get_mastery(parts: TheParts, subject: Name = None) -> list[Mastery]:
    _catch_up(parts)
    wanted = None if subject is None else parts.topics.subject_called(subject)
    return [row for row in mastery_in_scope(parts.planner) if wanted in (None, row.subject)]


@router.get("/coverage")
def get_coverage(parts: TheParts, subject: Name = None) -> list[NoteCoverage]:
    _catch_up(parts)
    wanted = None if subject is None else parts.topics.subject_called(subject)
    return coverage_by_note(parts.planner.notes(wanted), parts.planner.state())


@router.get("/overview")
def get_overview(
    parts: TheParts, subject: Annotated[str, Query(max_length=500)], topic: Name = None
) -> Overview:
    _catch_up(parts)
    return overview(parts.topics, subject, topic)


@router.get("/digest")
def get_digest(parts: TheParts) -> Digest:
    """It also brings the day's file up to date."""
    parts.indexer.settle(PATIENCE_SECONDS)
    digest = parts.digest()
    try:
        markdown.save(digest, parts.home)
    except StorageError as error:  # which is no reason to keep the digest itself back
        log.warning("%s", error)
        return replace(digest, file=None)
    return digest


def _catch_up(parts: Parts) -> None:
    parts.indexer.settle(PATIENCE_SECONDS)
    parts.topics.settle(_TOPICS_SECONDS)
