"""A draft before the gate, with what the checks may consult."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

from recite.core.document import Sentence
from recite.core.note import Fact
from recite.core.question import BLANK, Draft, QuestionType
from recite.core.verdict import AnswerKey, Finding
from recite.grading.grader import Grader, TextAsNotes
from recite.grading.keys import key_to
from recite.grading.points import followed_by
from recite.models.encoders import Inference
from recite.models.registry import ModelRegistry
from recite.notes.sentences import as_prose
from recite.notes.text.language import is_far_from_english, is_foreign
from recite.questions.checks.judge import Judge
from recite.questions.finders import QuestionCandidate, candidates_at
from recite.questions.refusals import Objection
from recite.search.search import Search

_TOPIC = re.compile(r"^.{1,150} — (?=[¿A-ZÀ-Þ]\S* \S)|^[^—]{1,150} — (?=\S+ \S+ \S)")
_NEAREST_HEADINGS = 2


@dataclass(frozen=True)
class DraftCase:
    """A draft, with the models that judge it and what the checks have worked out about it."""

    draft: Draft
    models: ModelRegistry
    grader: Grader
    search: Search
    judge: Judge | None = None
    waits_for_models: bool = False
    """Whether it is worth waiting for the first download of the model for its language."""

    @cached_property
    def key(self) -> AnswerKey:
        return key_to(self.draft, self.draft.fact)

    @property
    def asked(self) -> str:
        """The question, or the statement that is to be judged."""
        return self.key.statement or self.draft.text

    @property
    def without_topic(self) -> str:
        """What is asked, less an opening such as "DNS › Records — "."""
        return _TOPIC.sub("", self.asked)

    @cached_property
    def candidates(self) -> list[QuestionCandidate]:
        """What the note's structure shows where the fact stands."""
        return candidates_at(self.draft.fact)

    @property
    def is_a_gap(self) -> bool:
        return self.draft.text.count(BLANK) == 1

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
    def is_foreign(self) -> bool:
        return is_foreign(f"{premise_of(self.draft.fact)} {self.asked} {self.draft.answer}")

    @cached_property
    def opinion(self) -> float:
        """The judge's log-odds that the lines give this key. It takes seconds, so ask last."""
        lines = premise_of(self.draft.fact)
        return self.judge(lines, self.draft.text, self.draft.answer) if self.judge else 0.0

    def answered(self, answer: str) -> str:
        """The question with an answer, as a claim."""
        if self.is_a_gap:
            return self.draft.text.replace(BLANK, answer)
        return followed_by(self.asked, answer)

    def grade(self, key: AnswerKey, typed: str) -> Finding:
        """The passage and the choices stand in for the notes, which would be slow to search."""
        nearby = " ".join([self.draft.fact.passage.text, key.source, *self.draft.choices])
        return self.grader.grade(key, typed, TextAsNotes(replace(key, source=nearby)))

    def infer(self, *pairs: tuple[str, str]) -> list[Inference] | None:
        """For each premise and claim. None while the entailment model is not to be had."""
        if self.waits_for_models and any(is_far_from_english(" ".join(pair)) for pair in pairs):
            self.models.multilingual_entailer.prepare()
        return self.models.infer(pairs)


Check = Callable[[DraftCase], Objection | None]
"""Gives None if the draft passes."""


def premise_of(fact: Fact) -> str:
    """Its lines, under their nearest headings and lead-in."""
    above = fact.passage.lines_over(fact.sentence)[-_NEAREST_HEADINGS:]
    return as_prose(*above, *fact.text.splitlines())
