"""Which lines of a section the bank has questions on."""

from collections.abc import Callable
from dataclasses import dataclass

from recite.core.question import BUILTIN, QuestionType, State
from recite.questions.sections import Section
from recite.storage.question import Question
from recite.storage.worklist import Worklist


@dataclass(frozen=True)
class Covering:
    """A question that the student discarded still covers its lines, so that it does not return."""

    worklist: Worklist
    is_untouched: Callable[[int], bool]
    """Whether the student has neither been asked nor edited the question with this id."""

    def cited(self, section: Section) -> set[int]:
        return self._lines(section, lambda _: True)

    def covered(self, section: Section) -> set[int]:
        """Not by a built-in gap that the student has yet to meet: a model may do better."""
        return self._lines(section, lambda question: not self._may_be_bettered(question))

    def _lines(self, section: Section, counts: Callable[[Question], bool]) -> set[int]:
        questions = self.bank.on_sentences({e.fingerprint for e in section.lines.values()})
        return {
            n for each in filter(counts, questions) for n in section.numbers_of(each.fingerprint)
        }

    def _may_be_bettered(self, question: Question) -> bool:
        kind = question.source, question.type, question.state
        is_a_builtin_gap = kind == (BUILTIN, QuestionType.GAP, State.ACTIVE)
        return is_a_builtin_gap and self.is_untouched(question.id)
