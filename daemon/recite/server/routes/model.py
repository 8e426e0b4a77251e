"""Getting a language model, and what it would add."""

from dataclasses import dataclass

from fastapi import APIRouter

from recite.core.schemas.model import BuiltinCoverage, FirstQuestions, OllamaStatus
from recite.server.jobs.indexer import Indexer
from recite.server.model_setup import ModelSetup
from recite.server.routes import Clock, Given
from recite.storage.progress import Progress, StoredMoment
from recite.study.coverage.builtin import CoverageCounter

router = APIRouter(prefix="/model")


@dataclass(frozen=True)
class ModelOffer:
    """Whether Today should lead the student to a model."""

    is_open: bool


@router.get("")
def get_model(setup: Given[ModelSetup]) -> OllamaStatus:
    return setup.status()


@router.get("/coverage")
def coverage_without_a_model(
    counter: Given[CoverageCounter], indexer: Given[Indexer]
) -> BuiltinCoverage | None:
    return None if indexer.reading else counter.coverage()


@router.get("/offer")
def get_offer(setup: Given[ModelSetup]) -> ModelOffer:
    return ModelOffer(setup.is_on_offer())


@router.post("/decline")
def decline_offer(progress: Given[Progress], clock: Given[Clock]) -> None:
    progress.set_memo(StoredMoment.MODEL_DECLINED, clock())


@router.post("/pull")
def pull_model(setup: Given[ModelSetup]) -> OllamaStatus:
    setup.download()
    return setup.status()


@router.post("/cancel")
def cancel_pull(setup: Given[ModelSetup]) -> OllamaStatus:
    setup.cancel_download()
    return setup.status()


@router.get("/questions")
def get_first_questions(setup: Given[ModelSetup]) -> FirstQuestions | None:
    return setup.first_questions()


@router.post("/questions")
def write_first_questions(setup: Given[ModelSetup]) -> FirstQuestions | None:
    setup.write_first_questions()
    return setup.first_questions()
