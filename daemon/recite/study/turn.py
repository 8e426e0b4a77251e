"""What the student is shown before an answer, and after it."""

from dataclasses import dataclass

from recite.grading.verdict import Verdict
from recite.notes.note import Citation
from recite.store.bank import QuestionType


@dataclass(frozen=True)
class Prompt:
    """A question as the student sees it: nothing here gives the answer away."""

    id: int
    type: QuestionType
    question: str
    choices: dict[str, str]
    """By the label that may be typed for each, in the order shown."""
    caption: list[str]
    """The subject and headings, less any that would give the key away."""
    hint: str | None


@dataclass(frozen=True)
class Outcome:
    verdict: Verdict
    p_correct: float
    feedback: str
    hint: str | None
    citation: Citation | None
    key: str | None
    second_try: bool = False
    """The student may try again, and until then the citation and the key are withheld."""
    reread: str | None = None
    """For a question that keeps failing, the advice to reread its lines."""
