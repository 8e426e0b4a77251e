"""Putting a question aside, for a while or for good, and taking it up again."""

from recite.core.errors import RequestError
from recite.core.question import Question, State
from recite.storage.bank import Bank


def suspend(bank: Bank, question: Question) -> None:
    if question.state is State.DISCARDED:
        raise RequestError(
            f"Question {question.id} has been discarded, so it is not asked anyway.",
            f"`recite resume {question.id}` brings it back.",
        )
    bank.set_state(question, State.SUSPENDED)


def discard(bank: Bank, question: Question) -> None:
    """It stays in the bank with its history, which is how the gate keeps writers off it."""
    bank.set_state(question, State.DISCARDED)


def resume(bank: Bank, question: Question) -> None:
    """Only what the student put aside. If its fact has changed since, it comes back as stale."""
    if question.state is State.DISCARDED and question.replaced_by:
        raise RequestError(
            f"Question {question.id} was replaced by question {question.replaced_by}.",
            "Edit or resume that one instead.",
        )
    if question.state not in {State.ACTIVE, State.SUSPENDED, State.DISCARDED}:
        raise RequestError(
            f"Question {question.id} is {question.state}, which is not something you set.",
            "Put the note right, or change the question with `recite edit`.",
        )
    bank.set_state(question, State.ACTIVE)
