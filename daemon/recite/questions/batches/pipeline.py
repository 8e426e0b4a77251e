"""From a place in the notes, through a writer, to the gate."""

from collections import deque
from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass, field
from functools import partial

from recite.core.errors import UnusableReplyError
from recite.core.note import Fact
from recite.core.schemas.bank import LedgerEntry
from recite.core.threads import overlapped
from recite.questions.batches.order import WorkOrder
from recite.questions.batches.visited import VisitedPassages
from recite.questions.batches.write_request import WriteRequest
from recite.questions.checks.judge import Judge
from recite.questions.code.writer import CodeWriter
from recite.questions.edits.successors import SuccessorWriter
from recite.questions.gate import Gate
from recite.questions.writers.writer import Forms, Target, UnusableDraft, Writer
from recite.storage.worklist import Worklist

_UNUSABLE_IN_A_ROW = 3

_Outcome = list[LedgerEntry] | UnusableReplyError
_Work = Generator[_Outcome, None, None]
"""The work on one target, a question at a step."""


@dataclass(frozen=True)
class Pipeline:
    """Gives a writer each place that still wants a question, and takes its drafts to the gate."""

    gate: Gate
    worklist: Worklist
    order: WorkOrder
    builtin: Writer
    code_writer: CodeWriter
    successor_writer: SuccessorWriter
    can_verify: Callable[[], bool]
    _in_progress: dict[str, object] = field(default_factory=dict)
    """The keys of the targets that some run is working on."""

    def run(
        self,
        writer: Writer,
        judge: Judge | None,
        should_pause: Callable[[], bool],
        request: WriteRequest,
        at_once: Callable[[], int] = lambda: 1,
    ) -> Iterator[LedgerEntry]:
        """The ledger's entry for each draft, for as long as the caller wants more.

        A target is marked as done only when it has been dealt with, so a run that ends for any
        reason, a crash included, leaves the rest for the next. `at_once` says how many questions
        may be written at the same time.
        """
        unusable: list[UnusableReplyError] = []

        def room() -> int:
            return at_once() if len(unusable) < _UNUSABLE_IN_A_ROW else 0

        for outcome in self._outcomes(writer, judge, should_pause, request, room):
            if isinstance(outcome, UnusableReplyError):
                unusable.append(outcome)
                yield self.gate.turn_away(writer.name, outcome.reply)
                continue
            if any(entry.source == writer.name for entry in outcome):
                unusable.clear()
            yield from outcome
        if unusable:
            raise unusable[-1]

    def follow_up(self, changed: list[Fact]) -> None:
        """Ask once about just these facts, without a model: in the student's own words first."""
        for follow_up in self.successor_writer.follow_up, self.code_writer.follow_up:
            for fact in changed:
                follow_up(fact)
        writer = self.builtin
        visited = VisitedPassages(self.worklist, writer.job, WriteRequest(), self.can_verify())
        for fact in changed:
            for target in visited.open_targets(writer, fact.note, [fact.passage]):
                if target.fact.span.overlaps(fact.span):
                    list(self._work_on(target, writer, visited, None))

    def _outcomes(
        self,
        writer: Writer,
        judge: Judge | None,
        should_pause: Callable[[], bool],
        request: WriteRequest,
        room: Callable[[], int],
    ) -> Iterator[_Outcome]:
        """A target is finished before the next is begun, while a model still has it in mind."""
        visited = VisitedPassages(self.worklist, writer.job, request, self.can_verify())
        begun: deque[_Work] = deque()

        def step(work: _Work) -> _Outcome:
            if (outcome := next(work, None)) is not None:
                begun.append(work)
            return outcome or []

        def first_steps() -> Iterator[Callable[[], _Outcome]]:
            for target in self.order.targets(writer, visited, should_pause):
                yield partial(step, self._work_on(target, writer, visited, judge))

        fresh = self.code_writer.among(first_steps(), request, should_pause)

        def next_job() -> Callable[[], _Outcome] | None:
            if begun:
                return None if should_pause() else partial(step, begun.popleft())
            return next(fresh, None)

        try:
            yield from overlapped(next_job, room)
        finally:
            for work in begun:
                work.close()

    def _work_on(
        self, target: Target, writer: Writer, visited: VisitedPassages, judge: Judge | None
    ) -> _Work:
        claim = object()
        if self._in_progress.setdefault(target.key, claim) is not claim:  # atomic, so no lock
            return
        entries: list[LedgerEntry] = []
        try:
            with visited.passing_over_mistakes(target.fact.note, target.fact.passage):
                for forms in writer.write(target):
                    entries += (outcome := list(self._admit(forms, visited.request, judge)))
                    yield outcome
                visited.mark_done(target, entries)
        except UnusableReplyError as error:
            for passage in target.passages:
                visited.count_failure(passage)
            yield error
        finally:
            del self._in_progress[target.key]

    def _admit(
        self, forms: Forms | UnusableDraft, request: WriteRequest, judge: Judge | None
    ) -> Iterator[LedgerEntry]:
        if isinstance(forms, UnusableDraft):
            yield self.gate.record_withdrawn(forms.written, forms.check, forms.reason)
            return
        for draft in filter(request.allows, forms):
            yield (entry := self.gate.admit(draft, judge))
            if entry.question_id is not None:  # it is in the bank, or repeats one that is
                return
