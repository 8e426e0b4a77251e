"""The bank: listing it, submitting to it and changing it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Literal

from fastapi import APIRouter, Depends

from recite.core.config import LiveConfig
from recite.core.question import OWN, Question
from recite.core.schemas.bank import (
    CitedPoint,
    Fate,
    LedgerEntry,
    ListedQuestion,
    QuestionEdit,
    SourceTally,
    StateChange,
    Submission,
    TextChange,
)
from recite.grading.hints import hint_for_question
from recite.notes.loader import NoteLoader
from recite.questions import suspending
from recite.questions.checks.judge import Judge
from recite.questions.edits.changed import ChangedFacts
from recite.questions.edits.successors import successor_draft
from recite.questions.held import HeldQuestions
from recite.questions.locating import current_fact
from recite.questions.redaction import without_secret_entries
from recite.questions.refusals import can_add_anyway, why_refused
from recite.questions.rubrics import lines_of
from recite.questions.submitting import QuestionSubmitter
from recite.server.roles import ModelRoles
from recite.server.routes import CURRENT_NOTES, Folders, Given
from recite.server.routes.notes import PAGE_SIZE, Offset, TheListing
from recite.storage.bank import Bank
from recite.storage.ledger import Ledger
from recite.storage.listing import Rejection
from recite.storage.progress import Card, Progress
from recite.study.bank_search import Filters, Order, in_order, matching, outlines
from recite.study.planning.planner import Planner
from recite.system.paths import Home

router = APIRouter()

_MOVES = {"suspend": suspending.suspend, "resume": suspending.resume, "discard": suspending.discard}
_REJECTIONS_SHOWN = 5


@dataclass(frozen=True)
class ProposedEdit:
    """How a stale question might read on its new text."""

    question: str
    answer: str
    choices: list[str] | None


@dataclass(frozen=True)
class BankPage:
    """One page of the questions that match the filters."""

    total: int
    page_size: int
    states: dict[str, int]
    """How many the other filters leave in each state."""
    questions: list[ListedQuestion]


@dataclass(frozen=True)
class Held:
    """A question that has been checked, and is entered only when its ticket is sent back."""

    ticket: str


@dataclass(frozen=True)
class Entering:
    """Enters a checked question at once or, with `hold`, once its sender says to go ahead.

    The check can take seconds, and a student who cancels meanwhile never says so.
    """

    bank: Given[Bank]
    held: Given[HeldQuestions]
    hold: bool = False

    def __call__(self, enter: Callable[[], LedgerEntry]) -> Fate | Held:
        return Held(self.held.hold(enter)) if self.hold else fate_of(enter(), self.bank)


def _judge(roles: Given[ModelRoles], config: Given[LiveConfig]) -> Judge | None:
    return roles.judge(config())


TheJudge = Annotated[Judge | None, Depends(_judge)]


@router.get("/questions", dependencies=[CURRENT_NOTES])
def list_questions(
    changes: Given[ChangedFacts], planner: Given[Planner], bank: Given[Bank]
) -> list[ListedQuestion]:
    cards = planner.state().cards
    return [_listed(changes, question, cards.get(question.id)) for question in bank.all()]


@router.get("/bank")
def search_bank(
    changes: Given[ChangedFacts],
    planner: Given[Planner],
    bank: Given[Bank],
    home: Given[Home],
    filters: Annotated[Filters, Depends()],
    order: Order = Order.NEWEST,
    offset: Offset = 0,
) -> BankPage:
    study = planner.state()
    ids, states = matching(outlines(bank, home.bank), filters, bank.subject_resolver)
    shown = in_order(ids, order, study.cards, study.today)[offset:][:PAGE_SIZE]
    found = [_listed(changes, bank.get(each), study.cards.get(each)) for each in shown]
    return BankPage(len(ids), PAGE_SIZE, states, found)


@router.post("/questions", dependencies=[CURRENT_NOTES])
def submit(
    given: Submission,
    submissions: Given[QuestionSubmitter],
    judge: TheJudge,
    entering: Annotated[Entering, Depends()],
    source: Literal["submitted", "agent"] = "submitted",
    anyway: bool = False,
) -> Fate | Held:
    return entering(submissions.check_submission(given, judge, source, anyway=anyway))


@router.post("/held-questions/{ticket}")
def enter_held(ticket: str, held: Given[HeldQuestions], bank: Given[Bank]) -> Fate:
    return fate_of(held.enter(ticket), bank)


@router.get("/questions/{question_id}", dependencies=[CURRENT_NOTES])
def get_question(
    question_id: int, changes: Given[ChangedFacts], bank: Given[Bank], progress: Given[Progress]
) -> ListedQuestion:
    return _listed(changes, bank.get(question_id), progress.card(question_id))


@router.get("/questions/{question_id}/proposal")
def get_proposal(
    question_id: int, bank: Given[Bank], changes: Given[ChangedFacts]
) -> ProposedEdit | None:
    question = bank.get(question_id)
    fact = changes.new_text(question)
    draft = successor_draft(question, fact) if fact else None
    return ProposedEdit(draft.text, draft.answer, list(draft.choices) or None) if draft else None


@router.post("/questions/{question_id}/edit", dependencies=[CURRENT_NOTES])
def edit(
    question_id: int,
    change: QuestionEdit,
    bank: Given[Bank],
    submissions: Given[QuestionSubmitter],
    judge: TheJudge,
    entering: Annotated[Entering, Depends()],
    anyway: bool = False,
) -> Fate | Held:
    old = bank.get(question_id)
    return entering(submissions.check_edit(old, change, judge, anyway=anyway))


@router.post("/questions/{question_id}/state", dependencies=[CURRENT_NOTES])
def change_state(
    question_id: int,
    body: StateChange,
    changes: Given[ChangedFacts],
    bank: Given[Bank],
    progress: Given[Progress],
) -> ListedQuestion:
    _MOVES[body.move](bank, bank.get(question_id))
    return _listed(changes, bank.get(question_id), progress.card(question_id))


@router.get("/ledger/tallies")
def get_tallies(ledger: Given[Ledger]) -> list[SourceTally]:
    return ledger.tallies()


@router.get("/ledger/rejections")
def get_rejections(source: str, reason: str, listing: TheListing) -> list[Rejection]:
    return listing.latest_rejections(source, reason, _REJECTIONS_SHOWN)


@router.get("/ledger", dependencies=[CURRENT_NOTES])
def get_ledger(
    ledger: Given[Ledger], loader: Given[NoteLoader], folders: Given[Folders]
) -> list[LedgerEntry]:
    return without_secret_entries(ledger.entries(), loader, folders())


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


def _points(loader: NoteLoader, question: Question) -> list[CitedPoint]:
    """A note is read only if some point rests on a part of the citation."""
    whole = 0, question.fingerprint.count(" ")
    is_parted = any((each.first, each.last) != whole for each in question.rubric)
    fact = current_fact(loader, question) if is_parted else None
    return [
        CitedPoint(each.text, lines_of(each, fact).citation if fact else question.citation)
        for each in question.rubric
    ]


def _listed(changes: ChangedFacts, question: Question, card: Card | None) -> ListedQuestion:
    loader, changed = changes.loader, changes.new_text(question)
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
        points=_points(loader, question),
        change=TextChange(question.sentence, changed.text, changed.citation) if changed else None,
    )
