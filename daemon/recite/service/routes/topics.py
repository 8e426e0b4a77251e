"""Mastery, overviews and the digest."""

from fastapi import APIRouter

from recite.service.indexer import PATIENCE_SECONDS
from recite.service.routes import TheParts
from recite.study.digest import Digest
from recite.study.mastery import Mastery, mastery

router = APIRouter()


@router.get("/mastery")
def get_mastery(parts: TheParts) -> list[Mastery]:
    return mastery(parts.topics, parts.bank.active(), parts.progress.cards(), parts.clock())


# Still to be wired, with these shapes:
#   GET /topics?subject=            -> list[recite.study.topic_map.TopicMap]  (subject optional)
#   GET /overview?subject=&topic=   -> recite.study.overview.Overview         (topic optional)


@router.get("/digest")
def get_digest(parts: TheParts) -> Digest:
    parts.indexer.settle(PATIENCE_SECONDS)
    return parts.digest()
