"""Asking the student's own questions again, when their facts have changed."""

from collections.abc import Iterable

from recite.core.question import OWN, SUBMITTED
from recite.notes.document import fingerprint
from recite.notes.note import Fact
from recite.questions.edits.carrying import successor_draft
from recite.questions.gate import Gate
from recite.questions.refusals import Reason
from recite.storage.question import Draft, Question
from recite.storage.worklist import Worklist

_JOB = "successors"


def write_successors(gate: Gate, worklist: Worklist, facts: Iterable[Fact]) -> None:
    """Each question is tried once on each new text, so a discarded successor does not return."""
    for fact in facts:
        for stale in gate.bank.changed_to(fact.fingerprint):
            key = fingerprint(f"{stale.id} {fact.fingerprint}")
            if _is_the_students(stale, gate) and not worklist.is_done(key, [_JOB]):
                draft = successor_draft(stale, fact)
                if not draft or _put_to_the_gate(gate, stale, draft):
                    worklist.mark_done([key], _JOB)


def _is_the_students(question: Question, gate: Gate) -> bool:
    """A card that stands in the note itself is read afresh by the built-in writer."""
    return question.source in {SUBMITTED, OWN} or gate.ledger.was_edited(question.id)


def _put_to_the_gate(gate: Gate, stale: Question, draft: Draft) -> bool:
    """False if it must wait for a model.

    What the student overruled about the wording stays overruled, but a new key must pass.
    """
    checked = gate.check(draft)
    is_ready = all(each.state == "ready" for each in gate.search.models.statuses())
    if checked.reason is Reason.CANNOT_VERIFY and not is_ready:
        return False
    anyway = (
        stale.source == OWN
        and checked.reason in {Reason.NOT_SELF_CONTAINED, Reason.NOT_ANSWERABLE}
        and is_ready
        and gate.key_holds(checked.draft)
    )
    gate.enter(checked, anyway=anyway)
    return True
