"""Which card in Anki a question is, however often it has been reworded or its fact corrected."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from recite.core.question import Question, QuestionType, State
from recite.core.schemas.bank import LedgerEntry
from recite.storage.revisions import Revision


@dataclass(frozen=True)
class CardOrigin:
    """What never changes about a card."""

    key: str
    """Every home has a question 1, but no two made theirs in the same microsecond."""
    is_cloze: bool
    """Anki will not update a note whose type has changed, so a card keeps its first."""


def origins(
    questions: Sequence[Question], revisions: Iterable[Revision], ledger: Sequence[LedgerEntry]
) -> dict[int, CardOrigin]:
    """By id. A question that took another's place has that one's origin. All are oldest first."""
    first_types = {each.question_id: each.type for each in reversed(ledger) if not each.reason}
    forerunners = {heir: old for old, heir in reversed(list(_successions(questions, revisions)))}
    found: dict[int, CardOrigin] = {}
    for question in questions:
        if forerunner := forerunners.get(question.id):
            found[question.id] = found[forerunner]
        else:
            key = f"recite {question.id} {question.created_at.isoformat()}"
            first_type = first_types.get(question.id) or question.type
            found[question.id] = CardOrigin(key, first_type == QuestionType.GAP)
    return found


def _successions(
    questions: Sequence[Question], revisions: Iterable[Revision]
) -> Iterator[tuple[int, int]]:
    """Each question that is out of use, with the one written in its place."""
    changes = {each.question_id: each for each in revisions}
    unclaimed: dict[str, list[Question]] = defaultdict(list)
    for question in questions:
        unclaimed[question.fingerprint].append(question)
    worded = {(changes[q.id].fingerprint, q.text) for q in questions if q.id in changes}
    for old in questions:
        if old.replaced_by and old.state is State.DISCARDED:
            if old.replaced_by > old.id:  # an older question has a card already
                yield old.id, old.replaced_by
        elif old.lost and (change := changes.get(old.id)):
            rivals = unclaimed[change.fingerprint]
            later = [e for e in rivals if e.id > old.id and e.created_at >= change.at]
            # Of several on one fact, one in a stale question's very words is that one's heir.
            heirs = [e for e in later if e.text == old.text]
            heirs += [e for e in later if (e.fingerprint, e.text) not in worded]
            if heirs:
                rivals.remove(heirs[0])
                yield old.id, heirs[0].id
