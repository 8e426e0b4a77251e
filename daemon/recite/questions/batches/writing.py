"""Taking writers through the facts that still want a question."""

import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial

from recite.config import Config
from recite.errors import UnusableReplyError
from recite.notes.library import Library
from recite.notes.note import Fact, Note
from recite.notes.passages import Passage
from recite.questions.batches.ticks import Ticks, fact_key
from recite.questions.batches.wish import Wish
from recite.questions.borrowing import have_other_subjects
from recite.questions.code.writing import CodeWriting
from recite.questions.examinable import Examinable
from recite.questions.gate import Gate, Reader
from recite.questions.needs import Needs
from recite.questions.order import Order
from recite.questions.writers import builtin
from recite.questions.writers.writer import BuiltinWriter, Writer, is_in_the_bank
from recite.store.bank import BUILTIN, Candidate, Question, State
from recite.store.ledger import LedgerEntry
from recite.store.worklist import Worklist
from recite.threads import overlapped

_UNUSABLE_IN_A_ROW = 3


class _Claims:
    """The facts that some run is working on at this moment."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._held: set[str] = set()

    @contextmanager
    def of(self, found: Examinable) -> Iterator[bool]:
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
class _Round:
    """One pass over the notes: for facts without a question, or for questions to reword."""

    gate: Gate
    writers: Sequence[Writer]
    """Each is the fallback of the one before."""
    ticks: Ticks
    rewords: bool = False

    def open_facts(self, note: Note, passages: Sequence[Passage]) -> list[Examinable]:
        """Passages that turn out to have none are ticked off."""
        facts = [list(filter(self._offers, self.writers[0].facts(note, p))) for p in passages]
        self.ticks.tick_passages([p for p, found in zip(passages, facts, strict=True) if not found])
        return [each for found in facts for each in found]

    def work_on(self, found: Examinable, reader: Reader | None) -> list[LedgerEntry]:
        entries: list[LedgerEntry] = []
        for writer, forms in self._offers(found):
            attempts = writer.attempt(found, forms, self.gate, reader)
            self.ticks.tick_fact(writer.name, found, attempts)
            entries += attempts
            if any(map(is_in_the_bank, attempts)):
                self.ticks.tick_fact(BUILTIN, found, attempts)
                break
        return entries

    def _offers(self, found: Examinable) -> list[tuple[Writer, list[Candidate]]]:
        """The writers that have something left to try, each with the forms that were wished for."""
        offers = [
            (writer, forms)
            for writer in self.writers
            if not self.ticks.has_tried(writer.name, found)
            and (forms := [f for f in writer.forms(found) if self.ticks.wish.allows(found, f)])
        ]
        return offers if offers and self._is_wanted(found) else []

    def _is_wanted(self, found: Examinable) -> bool:
        forms = builtin.forms(found)
        keys = {found.key, *(each.answer for each in forms)}
        banked = [
            question
            for form in forms[-1:]
            for question in self.gate.bank.resembling(form)
            if question.fingerprint == found.fact.fingerprint
            and question.answer in keys
            and not have_other_subjects(form, question)
            and question.state not in {State.STALE, State.ORPHANED}
        ]
        if self.rewords:
            return bool(banked) and all(self._may_be_reworded(each, found) for each in banked)
        return not banked

    def _may_be_reworded(self, question: Question, found: Examinable) -> bool:
        return (
            (question.source, question.state) == (BUILTIN, State.ACTIVE)
            and question.answer.casefold() == found.key.casefold()
            and not self.gate.was_asked(question.id)
            and not self.gate.ledger.was_edited(question.id)
        )


@dataclass(frozen=True)
class Writing:
    library: Library
    worklist: Worklist
    gate: Gate
    config: Callable[[], Config]
    weak_passages: Callable[[], Mapping[str, float]]
    """By passage key, how badly the student needs more questions on it, from 0 to 1."""
    _claims: _Claims = field(default_factory=_Claims)

    def run(
        self,
        writer: Writer,
        reader: Reader | None,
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
        jobs = (partial(self._work_on, each, found, reader) for each, found in to_do)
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
                with self._claims.of(found) as is_ours:
                    if is_ours and found.fact.span.overlaps(fact.span):
                        new.work_on(found, None)

    def _work_on(
        self, each: _Round, found: Examinable, reader: Reader | None
    ) -> list[LedgerEntry] | UnusableReplyError:
        try:
            with self._claims.of(found) as is_ours:
                return each.work_on(found, reader) if is_ours else []
        except UnusableReplyError as error:
            each.ticks.count_failure(found)
            return error

    def _to_do(
        self, writer: Writer, wish: Wish, give_way: Callable[[], bool]
    ) -> Iterator[tuple[_Round, Examinable]]:
        gate = self.gate
        among = wish.passages(gate.search)
        needs = Needs(self.worklist, gate.search, self.config(), self.weak_passages(), gate.clock)
        for each in self._rounds(writer, wish):
            order = Order(self.library, each.ticks, needs, among, each.open_facts)
            yield from ((each, found) for found in order.facts(give_way))

    def _rounds(self, writer: Writer, wish: Wish) -> list[_Round]:
        """A new question is worth more than better words for an old one."""
        can_verify = all(each.state == "ready" for each in self.gate.search.models.statuses())
        new = Ticks(self.worklist, writer.name, wish, can_verify)
        if writer.name == BUILTIN:
            return [_Round(self.gate, [writer], new)]
        again = Ticks(self.worklist, f"{writer.name} rewording", wish, can_verify)
        return [
            _Round(self.gate, [writer, BuiltinWriter()], new),
            _Round(self.gate, [writer], again, rewords=True),
        ]
