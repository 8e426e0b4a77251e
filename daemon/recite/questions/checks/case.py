"""A draft before the gate, with what the checks may consult."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from recite.core.language import is_foreign
from recite.grading.grader import Grader, OwnText
from recite.grading.keys import key_to
from recite.grading.verdict import Finding, Key
from recite.grounding.language import is_english
from recite.index.search import Search
from recite.models.encoders import Inference
from recite.notes.document import Sentence
from recite.notes.passages import Passage
from recite.questions.examinable import Examinable, Shape, examinable_in
from recite.store.bank import Draft, QuestionType

StandIn = Callable[[Passage, str], str]
"""A language model in the reader's place. It answers from a passage, without seeing the key."""


class Reason(StrEnum):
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


class Examined(NamedTuple):
    draft: Draft
    """As it is to be banked."""
    ran: list[str]
    reason: Reason | None
    detail: str | None = None


@dataclass(frozen=True)
class Case:
    draft: Draft
    search: Search
    grader: Grader
    stand_in: StandIn | None = None

    @cached_property
    def key(self) -> Key:
        return key_to(self.draft, self.draft.fact)

    @property
    def asked(self) -> str:
        """The question, or the statement that is to be judged."""
        return self.key.statement or self.draft.text

    @cached_property
    def examinables(self) -> list[Examinable]:
        """What the note's structure shows where the fact stands."""
        fact = self.draft.fact
        found = examinable_in(fact.note, fact.passage)
        return [each for each in found if each.fact.span.overlaps(fact.span)]

    @cached_property
    def cut_from(self) -> Examinable | None:
        """The one with its fact, key and wording. Who claims to have written it plays no part."""
        draft = self.draft
        mine = draft.fact.span, draft.text, draft.answer
        return next((e for e in self.examinables if (e.fact.span, e.question, e.key) == mine), None)

    @property
    def is_the_students_own(self) -> bool:
        return self.cut_from is not None and self.cut_from.shape is Shape.PAIR

    @property
    def is_judged(self) -> bool:
        return self.draft.type is QuestionType.TRUE_FALSE

    @cached_property
    def sentences(self) -> tuple[Sentence, ...]:
        """The whole passage, and any of the fact that runs past its end."""
        fact = self.draft.fact
        return tuple(dict.fromkeys([*fact.passage.sentences, *fact.rest]))

    @cached_property
    def setting(self) -> tuple[str, ...]:
        """The headings, lead-in and parent bullets under which the fact is meant."""
        fact = self.draft.fact
        return fact.passage.lines_over(fact.sentence)

    @cached_property
    def is_english(self) -> bool:
        """A label or a row is too terse to show its language, so the question has a say."""
        passage = self.draft.fact.passage.text
        return is_english(passage) or (is_english(self.asked) and not is_foreign(passage))

    def grade(self, key: Key, typed: str) -> Finding:
        """The passage and the choices stand in for the notes, which would be slow to search."""
        nearby = " ".join([self.draft.fact.passage.text, key.source, *self.draft.choices])
        return self.grader.grade(key, typed, OwnText(replace(key, source=nearby)))

    def infer(self, *pairs: tuple[str, str]) -> list[Inference] | None:
        """For each premise and claim. None if the entailment model cannot judge."""
        return self.search.models.entailer.infer(pairs) if self.is_english else None


Check = Callable[[Case], Reason | None]
"""Gives a reason to reject the draft, or None. `CANNOT_VERIFY` says that it could not run."""


def as_prose(*lines: str) -> str:
    """Headings and bullets have no full stops, without which a model runs them together."""
    return " ".join(line if line.endswith(tuple(".!?:;,")) else f"{line}." for line in lines)
