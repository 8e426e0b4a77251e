"""Why the gate refuses a draft, how the student is told, and what they may overrule."""

from enum import StrEnum
from typing import NamedTuple

from recite.core.question import Draft, Question, QuestionType, State
from recite.core.schemas.bank import LedgerEntry
from recite.grading.choosing import judgement_in
from recite.notes.text.terms import words
from recite.storage.bank import Bank


class Reason(StrEnum):
    """Why a draft was refused, as the ledger records it."""

    QUOTE_NOT_FOUND = "quote_not_found"
    NOT_ANSWERABLE = "not_answerable"
    WRONG_ANSWER_KEY = "wrong_answer_key"
    GIVES_AWAY_ANSWER = "gives_away_answer"
    NOT_SELF_CONTAINED = "not_self_contained"
    DISTRACTOR_NOT_WRONG = "distractor_not_wrong"
    DUPLICATE = "duplicate"
    CANNOT_VERIFY = "cannot_verify"
    UNUSABLE_REPLY = "unusable_reply"
    REFERENCE_SOLUTION_FAILED = "reference_solution_failed"
    TESTS_TOO_WEAK = "tests_too_weak"
    RUN_CODE_IS_OFF = "run_code_is_off"
    NEEDS_CONFIRMATION = "needs_confirmation"
    """Not for good: it waits outside the bank until the student has read its code."""


class Objection(NamedTuple):
    """Why a check turns a draft away."""

    reason: Reason
    detail: str
    """One plain sentence, for the student."""


def wrong_key(detail: str) -> Objection:
    return Objection(Reason.WRONG_ANSWER_KEY, detail)


def unanswerable(detail: str) -> Objection:
    return Objection(Reason.NOT_ANSWERABLE, detail)


# These are the gate's judgement, which can be mistaken. A missing quote is not.
_JUDGEMENTS = frozenset(
    {
        Reason.NOT_ANSWERABLE,
        Reason.WRONG_ANSWER_KEY,
        Reason.GIVES_AWAY_ANSWER,
        Reason.NOT_SELF_CONTAINED,
        Reason.DISTRACTOR_NOT_WRONG,
        Reason.DUPLICATE,
        Reason.CANNOT_VERIFY,
    }
)
_MOST_CHOICES = 26  # each has a letter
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


def may_overrule(reason: str | None, kind: QuestionType) -> bool:
    """Code is proved by running it, and never taken on anyone's word."""
    return reason in _JUDGEMENTS and not kind.is_code


def why_unaskable(draft: Draft) -> str | None:
    """What would keep a quiz from asking or marking it, whoever vouches for it."""
    if not words(draft.text):
        return "It has no question. Write one."
    if not draft.answer:
        return "It has no answer. Write one."
    if draft.choices and draft.answer not in draft.choices:
        return "Its answer is not among its choices. Add it to them."
    if draft.choices and not 1 < len(set(draft.choices)) == len(draft.choices) <= _MOST_CHOICES:
        return f"A quiz needs from 2 to {_MOST_CHOICES} choices, all different."
    if draft.type is QuestionType.TRUE_FALSE:
        is_true, correction = judgement_in(draft.answer)
        if not (is_true or (is_true is False and correction)):
            return "Its answer must be “True”, or “False:” and the words that put it right."
    return None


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
