"""Rechecking the bank against the files, without trusting the catalogue or the index."""

from dataclasses import dataclass

from recite.grounding.terms import has_phrase
from recite.notes.library import Library
from recite.questions.checks import Reason
from recite.questions.following import current_fact
from recite.store.bank import Bank, Question


@dataclass(frozen=True)
class Failure:
    id: int
    reason: Reason


@dataclass(frozen=True)
class Audit:
    checked: int
    failed: list[Failure]


def audit(library: Library, bank: Bank) -> Audit:
    """Questions from a folder that is away are left alone."""
    questions = [each for each in bank.active() if each.folder.is_present()]
    failed = [Failure(each.id, reason) for each in questions if (reason := _fault(library, each))]
    return Audit(len(questions), failed)


def _fault(library: Library, question: Question) -> Reason | None:
    fact = current_fact(library, question)
    if not fact or fact.citation != question.citation:
        return Reason.QUOTE_NOT_FOUND
    return None if has_phrase(fact.sentence.text, question.answer) else Reason.WRONG_ANSWER_KEY
