"""Getting a language model, and what it would add."""

from dataclasses import dataclass

from fastapi import APIRouter

from recite.server.jobs.model_download import OllamaStatus
from recite.server.model_setup import FirstQuestions
from recite.server.routes import TheCounter, TheParts, TheSetup
from recite.storage.progress import StoredMoment
from recite.study.coverage.builtin import BuiltinCoverage

router = APIRouter(prefix="/model")


@dataclass(frozen=True)
class Offer:
    """Whether Today should lead the student to a model."""

    is_open: bool


@router.get("")
def get_model(setup: TheSetup) -> OllamaStatus:
    return setup.status()


@router.get("/coverage")
def coverage_without_a_model(counter: TheCounter, parts: TheParts) -> BuiltinCoverage | None:
    return None if parts.indexer.reading else counter.coverage()


@router.get("/offer")
def get_offer(setup: TheSetup) -> Offer:
    return Offer(setup.is_on_offer())


@router.post("/decline")
def decline_offer(parts: TheParts) -> None:
    parts.progress.set_memo(StoredMoment.MODEL_DECLINED, parts.clock())


@router.post("/pull")
def pull_model(setup: TheSetup) -> OllamaStatus:
    setup.download()
    return setup.status()


@router.post("/cancel")
def cancel_pull(parts: TheParts, setup: TheSetup) -> OllamaStatus:
    parts.roles.model_download.cancel()
    return setup.status()


@router.get("/questions")
def get_first_questions(setup: TheSetup) -> FirstQuestions | None:
    return setup.first_questions()


@router.post("/questions")
def write_first_questions(setup: TheSetup) -> FirstQuestions | None:
    setup.write_first_questions()
    return setup.first_questions()
