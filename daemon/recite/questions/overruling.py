"""Which of the gate's objections the student may overrule."""

from recite.core.question import QuestionType
from recite.grading.choosing import judgement_in
from recite.notes.text.terms import words
from recite.questions.checks import Reason
from recite.storage.question import Draft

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
