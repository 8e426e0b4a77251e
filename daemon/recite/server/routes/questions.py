"""The bank: listing it, submitting to it and changing it."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Request

from recite.core.citation import Citation
from recite.core.errors import RequestError
from recite.core.question import OWN, Question, QuestionType, State
from recite.grading.hints import hint_for_question
from recite.questions import submitting, suspending
from recite.questions.checks.judge import Judge, ModelJudge
from recite.questions.edits.changed import new_text
from recite.questions.edits.successors import successor_draft
from recite.questions.locating import current_fact
from recite.questions.redaction import without_secret_entries
from recite.questions.refusals import can_add_anyway, why_refused
from recite.questions.rubrics import lines_of
from recite.server.jobs.indexer import PATIENCE_SECONDS
from recite.server.parts import Parts
from recite.server.routes import Body, TheParts
from recite.server.routes.library import PAGE_SIZE, Offset, TheListing
from recite.storage.bank import Bank
from recite.storage.ledger import LedgerEntry, SourceTally
from recite.storage.listing import Rejection
from recite.storage.progress import Card
from recite.study.bank_search import Filters, Order, in_order, matching, outlines

router = APIRouter()

_MOVES = {"suspend": suspending.suspend, "resume": suspending.resume, "discard": suspending.discard}
_REJECTIONS_SHOWN = 5
_MOST_HELD = 5


@dataclass(frozen=True)
class CitedPoint:
    """One point of a key, with the lines that it rests on."""

    text: str
    citation: Citation


@dataclass(frozen=True)
class TextChange:
    """A stale question's text, as it read and as it reads."""

    old: str
    new: str
    citation: Citation
    """Of the new text."""


@dataclass(frozen=True)
class ProposedEdit:
    """How a stale question might read on its new text."""

    question: str
    answer: str
    choices: list[str] | None


@dataclass(frozen=True)
class ListedQuestion:
    """A question as the bank lists it, with its key and its schedule."""

    id: int
    type: QuestionType
    question: str
    choices: list[str] | None
    answer: str
    hint: str | None
    citation: Citation
    source: str
    state: State
    reviews: int
    due: datetime
    solution: str | None
    tests: list[str] | None
    points: list[CitedPoint]
    change: TextChange | None


@dataclass(frozen=True)
class BankPage:
    """One page of the questions that match the filters."""

    total: int
    page_size: int
    states: dict[str, int]
    """How many the other filters leave in each state."""
    questions: list[ListedQuestion]


@dataclass(frozen=True)
class Fate:
    """Whether the gate accepted a question, and if not, why."""

    accepted: bool
    id: int | None
    """The question it became or, for a duplicate, the one it repeats."""
    reason: str | None
    detail: str | None
    """What the check that refused it found, if it said."""
    why: str | None
    """Every refusal has this, in plain words."""
    can_add_anyway: bool
    is_own: bool
    """Whether it was accepted only because the student overruled the gate."""


@dataclass(frozen=True)
class Held:
    """A question that has been checked, and is entered only when its ticket is sent back."""

    ticket: str


@dataclass(frozen=True)
class Entering:
    """Enters a checked question at once or, with `hold`, once its sender says to go ahead.

    The check can take seconds, and a student who cancels meanwhile never says so.
    """

    request: Request
    parts: TheParts
    hold: bool = False

    def __call__(self, enter: Callable[[], LedgerEntry]) -> Fate | Held:
        if not self.hold:
            return fate_of(enter(), self.parts.bank)
        held = self.request.app.state.held_questions
        held[ticket := secrets.token_hex(8)] = enter
        for abandoned in list(held)[:-_MOST_HELD]:
            held.pop(abandoned, None)
        return Held(ticket)


class StateChange(Body):
    """Suspending, resuming or discarding a question."""

    move: Literal["suspend", "resume", "discard"]


@router.get("/questions")
def list_questions(parts: TheParts) -> list[ListedQuestion]:
    parts.indexer.settle(PATIENCE_SECONDS)
    cards = parts.planner.state().cards
    return [_listed(parts, question, cards.get(question.id)) for question in parts.bank.all()]


@router.get("/bank")
def search_bank(
    parts: TheParts,
    filters: Annotated[Filters, Depends()],
    order: Order = Order.NEWEST,
    offset: Offset = 0,
) -> BankPage:
    study = parts.planner.state()
    ids, states = matching(outlines(parts.bank, parts.home.bank), filters, parts.bank.subject_map)
    shown = in_order(ids, order, study.cards, study.today)[offset:][:PAGE_SIZE]
    found = [_listed(parts, parts.bank.get(each), study.cards.get(each)) for each in shown]
    return BankPage(len(ids), PAGE_SIZE, states, found)


@router.post("/questions")
def submit(
    given: submitting.Submission,
    parts: TheParts,
    entering: Annotated[Entering, Depends()],
    source: Literal["submitted", "agent"] = "submitted",
    anyway: bool = False,
) -> Fate | Held:
    parts.indexer.settle(PATIENCE_SECONDS)
    return entering(parts.submissions.check_submission(given, judge(parts), source, anyway=anyway))


@router.post("/held-questions/{ticket}")
def enter_held(ticket: str, request: Request, parts: TheParts) -> Fate:
    if not (enter := request.app.state.held_questions.pop(ticket, None)):
        raise RequestError("The question has to be checked again.", "Send it once more.")
    return fate_of(enter(), parts.bank)


@router.get("/questions/{question_id}")
def get_question(question_id: int, parts: TheParts) -> ListedQuestion:
    parts.indexer.settle(PATIENCE_SECONDS)
    return _listed(parts, parts.bank.get(question_id), parts.progress.card(question_id))


@router.get("/questions/{question_id}/proposal")
def get_proposal(question_id: int, parts: TheParts) -> ProposedEdit | None:
    question = parts.bank.get(question_id)
    fact = new_text(parts.library, parts.bank, parts.catalogue, question)
    draft = successor_draft(question, fact) if fact else None
    return ProposedEdit(draft.text, draft.answer, list(draft.choices) or None) if draft else None


@router.post("/questions/{question_id}/edit")
def edit(
    question_id: int,
    change: submitting.QuestionEdit,
    parts: TheParts,
    entering: Annotated[Entering, Depends()],
    anyway: bool = False,
) -> Fate | Held:
    parts.indexer.settle(PATIENCE_SECONDS)
    old = parts.bank.get(question_id)
    return entering(parts.submissions.check_edit(old, change, judge(parts), anyway=anyway))


@router.post("/questions/{question_id}/state")
def change_state(question_id: int, body: StateChange, parts: TheParts) -> ListedQuestion:
    parts.indexer.settle(PATIENCE_SECONDS)
    _MOVES[body.move](parts.bank, parts.bank.get(question_id))
    return _listed(parts, parts.bank.get(question_id), parts.progress.card(question_id))


@router.get("/ledger/tallies")
def get_tallies(parts: TheParts) -> list[SourceTally]:
    return parts.ledger.tallies()


@router.get("/ledger/rejections")
def get_rejections(source: str, reason: str, listing: TheListing) -> list[Rejection]:
    return listing.latest_rejections(source, reason, _REJECTIONS_SHOWN)


@router.get("/ledger")
def get_ledger(parts: TheParts) -> list[LedgerEntry]:
    parts.indexer.settle(PATIENCE_SECONDS)
    return without_secret_entries(parts.ledger.entries(), parts.library, parts.folders())


def judge(parts: Parts) -> Judge | None:
    model = parts.roles.recent(parts.config().writer).model
    return ModelJudge(model) if model else None


def fate_of(entry: LedgerEntry, bank: Bank) -> Fate:
    return Fate(
        accepted=entry.reason is None,
        id=entry.question_id,
        reason=entry.reason,
        detail=entry.detail if entry.reason else None,
        why=why_refused(entry, bank),
        can_add_anyway=can_add_anyway(entry, bank),
        is_own=entry.source == OWN,
    )


def _change(parts: Parts, question: Question) -> TextChange | None:
    fact = new_text(parts.library, parts.bank, parts.catalogue, question)
    return TextChange(question.sentence, fact.text, fact.citation) if fact else None


def _points(parts: Parts, question: Question) -> list[CitedPoint]:
    """A note is read only if some point rests on a part of the citation."""
    whole = 0, question.fingerprint.count(" ")
    is_parted = any((each.first, each.last) != whole for each in question.rubric)
    fact = current_fact(parts.library, question) if is_parted else None
    return [
        CitedPoint(each.text, lines_of(each, fact).citation if fact else question.citation)
        for each in question.rubric
    ]


def _listed(parts: Parts, question: Question, card: Card | None) -> ListedQuestion:
    return ListedQuestion(
        id=question.id,
        type=question.type,
        question=question.text,
        choices=list(question.choices) or None,
        answer=question.answer,
        hint=hint_for_question(question),
        citation=question.citation,
        source=question.source,
        state=question.state,
        reviews=card.reviews if card else 0,
        due=card.due if card else question.created_at,
        solution=question.solution or None,
        tests=list(question.tests) or None,
        points=_points(parts, question),
        change=_change(parts, question),
    )
