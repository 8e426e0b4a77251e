"""Telling the student why a question was refused."""

from recite.core.question import QuestionType, State
from recite.notes.text.terms import words
from recite.questions.checks import Reason
from recite.questions.overruling import may_overrule
from recite.storage.bank import Bank
from recite.storage.ledger import LedgerEntry
from recite.storage.question import Question

# For a check that gave no sentence of its own. Each must be true of every refusal for its reason.
_IN_GENERAL: dict[str, str] = {
    Reason.QUOTE_NOT_FOUND: (
        "No sentence, bullet or row of your notes has that quote. "
        "Take it from the note as it is now."
    ),
    Reason.NOT_ANSWERABLE: (
        "Recite could not see it as one open question that the quoted lines answer. "
        "Ask one thing that they state, and name its subject."
    ),
    Reason.WRONG_ANSWER_KEY: (
        "Recite could not confirm that answer from the quoted lines. "
        "Keep closer to their words, or quote the lines that give it."
    ),
    Reason.GIVES_AWAY_ANSWER: "The question has words of its own answer. Take them out of it.",
    Reason.NOT_SELF_CONTAINED: (
        "It seems to lean on something that a quiz will not show, such as “this” or “the above”. "
        "Name the thing instead."
    ),
    Reason.DISTRACTOR_NOT_WRONG: (
        "Recite could not confirm that exactly one of its choices is right. "
        "Give three or four, with the answer among them."
    ),
    Reason.CANNOT_VERIFY: (
        "No model here can check it. A gap (_____) in the note’s own sentence needs none."
    ),
    Reason.REFERENCE_SOLUTION_FAILED: "Its solution does not work.",
    Reason.TESTS_TOO_WEAK: "Its tests prove nothing.",
    Reason.RUN_CODE_IS_OFF: "Running code is off for its subject.",
    Reason.NEEDS_CONFIRMATION: "Its code came from outside. `recite code` lists what is waiting.",
}
_STANDING = {
    State.DISCARDED: ", which was discarded,",
    State.SUSPENDED: ", which is suspended,",
    State.HELD: ", which is on hold,",
}


def why_refused(entry: LedgerEntry, bank: Bank) -> str | None:
    """In plain words, or None if it was accepted."""
    if entry.reason is None:
        return None
    if other := _repeated(entry, bank):
        asks = "has the same wording" if _is_worded_as(entry, other) else "seems to ask the same"
        return f"Question {other.id}{_STANDING.get(other.state, '')} {asks}: “{other.text}”"
    return entry.detail or in_general(entry.reason)


def in_general(reason: str) -> str:
    return _IN_GENERAL.get(reason, "It did not pass Recite’s checks.")


def can_add_anyway(entry: LedgerEntry, bank: Bank) -> bool:
    """Whether it is worth offering the student the last word."""
    if entry.type is None or not may_overrule(entry.reason, QuestionType(entry.type)):
        return False
    other = _repeated(entry, bank)
    return not (other and _is_worded_as(entry, other))


def _repeated(entry: LedgerEntry, bank: Bank) -> Question | None:
    is_repeat = entry.reason == Reason.DUPLICATE
    return bank.get(entry.question_id) if is_repeat and entry.question_id else None


def _is_worded_as(entry: LedgerEntry, question: Question) -> bool:
    return words(entry.question) == words(question.text)
