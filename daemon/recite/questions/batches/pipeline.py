"""Taking a writer through the places that still want a question."""

import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial

from recite.core.config import Config
from recite.core.errors import UnusableReplyError
from recite.core.threads import overlapped
from recite.notes.library import Library
from recite.notes.note import Fact
from recite.questions.batches.order import Order
from recite.questions.batches.priorities import TopicPriorities
from recite.questions.batches.rounds import Round
from recite.questions.batches.visited import VisitedPassages
from recite.questions.batches.write_request import WriteRequest
from recite.questions.checks.judge import Judge
from recite.questions.code.writing import CodeWriting
from recite.questions.edits.successors import write_successors
from recite.questions.gate import Gate
from recite.questions.writers.builtin import BuiltinWriter
from recite.questions.writers.writer import Target, Writer
from recite.storage.ledger import LedgerEntry
from recite.storage.worklist import Worklist

_UNUSABLE_IN_A_ROW = 3

_Outcome = list[LedgerEntry] | UnusableReplyError
_Work = Generator[_Outcome, None, None]
"""The work on one target, a question at a step."""


class _InHand:
    """The targets that some run is working on at this moment."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._held: set[str] = set()

    @contextmanager
    def take(self, target: Target) -> Iterator[bool]:
        """Whether the target is the caller's to work on."""
        key = target.key
        with self._lock:
            is_free = key not in self._held
            self._held.add(key)
        try:
            yield is_free
        finally:
            if is_free:
                self._held.discard(key)


@dataclass(frozen=True)
class Pipeline:
    library: Library
    worklist: Worklist
    gate: Gate
    config: Callable[[], Config]
    weak_passages: Callable[[], Mapping[str, float]]
    """By passage key, how badly the student needs more questions on it, from 0 to 1."""
    _in_hand: _InHand = field(default_factory=_InHand)

    def run(
        self,
        writer: Writer,
        judge: Judge | None,
        should_pause: Callable[[], bool],
        wish: WriteRequest,
        at_once: Callable[[], int] = lambda: 1,
    ) -> Iterator[LedgerEntry]:
        """The fate of each draft, for as long as the caller wants more.

        A target is ticked off only when it has been dealt with, so a run that ends for any reason,
        a crash included, leaves the rest for the next. `at_once` says how many questions may be in
        hand together.
        """
        unusable: list[UnusableReplyError] = []

        def room() -> int:
            return at_once() if len(unusable) < _UNUSABLE_IN_A_ROW else 0

        for outcome in self._outcomes(writer, judge, should_pause, wish, room):
            if isinstance(outcome, UnusableReplyError):
                unusable.append(outcome)
                yield self.gate.turn_away(writer.name, outcome.reply)
                continue
            if any(entry.source == writer.name for entry in outcome):
                unusable.clear()
            yield from outcome
        if unusable:
            raise unusable[-1]

    def follow_up(self, facts: Sequence[Fact]) -> None:
        """Have the built-in writer ask about just these, unless it has tried to."""
        write_successors(self.gate, self.worklist, facts)
        CodeWriting(self.gate, self.worklist).follow_up(facts)
        builtin = self._round(BuiltinWriter(self.gate.bank), WriteRequest())
        for fact in facts:
            for target in builtin.open_targets(fact.note, [fact.passage]):
                if target.fact.span.overlaps(fact.span):
                    list(self._work_on(builtin, target, None))

    def _outcomes(
        self,
        writer: Writer,
        judge: Judge | None,
        should_pause: Callable[[], bool],
        wish: WriteRequest,
        room: Callable[[], int],
    ) -> Iterator[_Outcome]:
        """A target is finished before the next is begun, while a model still has it in mind."""
        gate, the_round = self.gate, self._round(writer, wish)
        begun: deque[_Work] = deque()

        def step(work: _Work) -> _Outcome:
            if (outcome := next(work, None)) is not None:
                begun.append(work)
            return outcome or []

        def first_steps() -> Iterator[Callable[[], _Outcome]]:
            weak = self.weak_passages()
            needs = TopicPriorities(self.worklist, gate.search, self.config(), weak, gate.clock)
            among = wish.passages(gate.search)
            order = Order(self.library, the_round.ticks, needs, among, the_round.open_targets)
            for target in order.targets(should_pause):
                yield partial(step, self._work_on(the_round, target, judge))

        fresh = CodeWriting(gate, self.worklist).among(first_steps(), wish, should_pause)

        def next_job() -> Callable[[], _Outcome] | None:
            if begun:
                return None if should_pause() else partial(step, begun.popleft())
            return next(fresh, None)

        try:
            yield from overlapped(next_job, room)
        finally:
            for work in begun:
                work.close()

    def _work_on(self, the_round: Round, target: Target, judge: Judge | None) -> _Work:
        try:
            with self._in_hand.take(target) as is_ours:
                if is_ours:
                    yield from the_round.work_on(target, judge)
        except UnusableReplyError as error:
            for passage in target.passages:
                the_round.ticks.count_failure(passage)
            yield error

    def _round(self, writer: Writer, wish: WriteRequest) -> Round:
        can_verify = all(each.state == "ready" for each in self.gate.search.models.statuses())
        return Round(
            self.gate, writer, VisitedPassages(self.worklist, writer.job, wish, can_verify)
        )
