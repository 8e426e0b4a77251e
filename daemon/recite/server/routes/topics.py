"""Mastery, coverage, overviews and the digest."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query

from recite.core.schemas.digest import Digest
from recite.core.schemas.topics import Mastery, NoteCoverage, Overview
from recite.server.jobs.indexer import PATIENCE_SECONDS, Indexer
from recite.server.routes import CURRENT_NOTES, Given
from recite.study.coverage import coverage_by_note
from recite.study.digest import DigestComposer, markdown
from recite.study.mastery import mastery_in_scope
from recite.study.overview import overview
from recite.study.planning.planner import Planner
from recite.study.topics import Topics
from recite.system.paths import Home

router = APIRouter()

Name = Annotated[str | None, Query(max_length=500)]

_TOPICS_SECONDS = 30


def _regroup(indexer: Given[Indexer], topics: Given[Topics]) -> None:
    indexer.read_changes(PATIENCE_SECONDS)
    topics.wait_for_latest(_TOPICS_SECONDS)


CURRENT_TOPICS = Depends(_regroup)
"""For a route that shows topics, which are worth waiting for."""


@router.get("/mastery", dependencies=[CURRENT_TOPICS])
def get_mastery(
    topics: Given[Topics], planner: Given[Planner], subject: Name = None
) -> list[Mastery]:
    wanted = None if subject is None else topics.subject_called(subject)
    return mastery_in_scope(planner, wanted)


@router.get("/coverage", dependencies=[CURRENT_TOPICS])
def get_coverage(
    topics: Given[Topics], planner: Given[Planner], subject: Name = None
) -> list[NoteCoverage]:
    wanted = None if subject is None else topics.subject_called(subject)
    return coverage_by_note(planner.notes(wanted), planner.state())


@router.get("/overview", dependencies=[CURRENT_TOPICS])
def get_overview(
    topics: Given[Topics], subject: Annotated[str, Query(max_length=500)], topic: Name = None
) -> Overview:
    return overview(topics, subject, topic)


@router.get("/digest", dependencies=[CURRENT_NOTES])
def get_digest(composer: Given[DigestComposer], home: Given[Home]) -> Digest:
    """It also brings the day's file up to date."""
    return markdown.save_if_possible(composer.compose(), home)
