"""Taking writers through the facts that still want a question."""

import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial

from recite.config import Config
from recite.errors import UnusableReplyError
from recite.notes.library import Library
from recite.notes.note import Fact
from recite.questions.batches.needs import Needs
from recite.questions.batches.order import Order
from recite.questions.batches.rounds import Round
from recite.questions.batches.ticks import Ticks, fact_key
from recite.questions.batches.wish import Wish
from recite.questions.checks import StandIn
from recite.questions.code.writing import CodeWriting
from recite.questions.examinable import Examinable
from recite.questions.gate import Gate
from recite.questions.writers.builtin import BuiltinWriter
from recite.questions.writers.writer import Writer
from recite.store.bank import BUILTIN
from recite.store.ledger import LedgerEntry
from recite.store.worklist import Worklist
from recite.threads import overlapped

_UNUSABLE_IN_A_ROW = 3


class _InHand:
    """The facts that some run is working on at this moment."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._held: set[str] = set()

    @contextmanager
    def take(self, found: Examinable) -> Iterator[bool]:
        """Whether the fact is the caller's to work on."""
        key = fact_key(found)
        with self._lock:
            is_free = key not in self._held
            self._held.add(key)
        try:
            yield is_free
        finally:
            if is_free:
                self._held.discard(key)


@dataclass(frozen=True)
class Writing:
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
        stand_in: StandIn | None,
        give_way: Callable[[], bool],
        wish: Wish,
        at_once: Callable[[], int] = lambda: 1,
    ) -> Iterator[LedgerEntry]:
        """The fate of each candidate, for as long as the caller wants more.

        A fact is ticked off only when it has been dealt with, so a run that ends for any reason,
        a crash included, leaves the rest for the next. `at_once` says how many facts may be in
        hand together.
        """
        unusable: list[UnusableReplyError] = []

        def room() -> int:
            return at_once() if len(unusable) < _UNUSABLE_IN_A_ROW else 0

        to_do = self._to_do(writer, wish, give_way)
        jobs = (partial(self._work_on, each, found, stand_in) for each, found in to_do)
        code = CodeWriting(self.gate, self.worklist)
        for outcome in overlapped(code.among(jobs, wish, give_way), room):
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
        CodeWriting(self.gate, self.worklist).follow_up(facts)
        (new,) = self._rounds(BuiltinWriter(), Wish())
        for fact in facts:
            for found in new.open_facts(fact.note, [fact.passage]):
                with self._in_hand.take(found) as is_ours:
                    if is_ours and found.fact.span.overlaps(fact.span):
                        new.work_on(found, None)

    def _work_on(
        self, each: Round, found: Examinable, stand_in: StandIn | None
    ) -> list[LedgerEntry] | UnusableReplyError:
        try:
            with self._in_hand.take(found) as is_ours:
                return each.work_on(found, stand_in) if is_ours else []
        except UnusableReplyError as error:
            each.ticks.count_failure(found.fact.passage)
            return error

    def _to_do(
        self, writer: Writer, wish: Wish, give_way: Callable[[], bool]
    ) -> Iterator[tuple[Round, Examinable]]:
        gate = self.gate
        among = wish.passages(gate.search)
        needs = Needs(self.worklist, gate.search, self.config(), self.weak_passages(), gate.clock)
        for each in self._rounds(writer, wish):
            order = Order(self.library, each.ticks, needs, among, each.open_facts)
            yield from ((each, found) for found in order.facts(give_way))

    def _rounds(self, writer: Writer, wish: Wish) -> list[Round]:
        """A new question is worth more than better words for an old one."""
        can_verify = all(each.state == "ready" for each in self.gate.search.models.statuses())
        new = Ticks(self.worklist, writer.name, wish, can_verify)
        if writer.name == BUILTIN:
            return [Round(self.gate, [writer], new)]
        again = Ticks(self.worklist, f"{writer.name} rewording", wish, can_verify)
        return [
            Round(self.gate, [writer, BuiltinWriter()], new),
            Round(self.gate, [writer], again, rewords=True),
        ]
