"""Taking a writer through the passages that it has not tried."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Protocol

from recite.config import Config
from recite.errors import UnusableReplyError
from recite.notes.library import Library
from recite.notes.note import Note
from recite.notes.passages import Passage
from recite.questions.gate import Gate, Reader
from recite.store.bank import Candidate
from recite.store.ledger import LedgerEntry
from recite.store.worklist import Worklist

_UNUSABLE_IN_A_ROW = 3


class Writer(Protocol):
    @property
    def name(self) -> str: ...

    def is_promising(self, note: Note, passage: Passage) -> bool: ...

    def write(self, note: Note, passage: Passage) -> Iterator[Candidate]: ...


@dataclass(frozen=True)
class Writing:
    library: Library
    worklist: Worklist
    gate: Gate
    config: Callable[[], Config]
    weak_passages: Callable[[], Mapping[str, float]]
    """By passage key, how badly the student needs more questions on it, from 0 to 1."""

    def run(
        self, writer: Writer, reader: Reader | None, give_way: Callable[[], bool]
    ) -> Iterator[LedgerEntry]:
        """The fate of each candidate, for as long as the caller wants more.

        A passage is ticked off only when it has been dealt with, so a run that ends for any
        reason, a crash included, leaves the rest for the next.
        """
        unusable: list[UnusableReplyError] = []
        for note, passage in self._promising_first(writer):
            if give_way():
                return
            try:
                for entry in self._work_on(note, passage, writer, reader):
                    unusable.clear()
                    yield entry
            except UnusableReplyError as error:
                self.worklist.mark_tried(writer.name, passage.key, finished=False)
                yield self.gate.turn_away(writer.name, error.reply)
                unusable.append(error)
                if len(unusable) == _UNUSABLE_IN_A_ROW:
                    break
        if unusable:
            raise unusable[-1]

    def _promising_first(self, writer: Writer) -> Iterator[tuple[Note, Passage]]:
        untried = self.worklist.untried(writer.name)
        for wanted in (True, False):
            for record, key in untried:
                note = self.library.try_read(record.folder, record.path)
                passage = note and note.passage(key)
                if note and passage and writer.is_promising(note, passage) is wanted:
                    yield note, passage

    def _work_on(
        self, note: Note, passage: Passage, writer: Writer, reader: Reader | None
    ) -> Iterator[LedgerEntry]:
        candidates = list(writer.write(note, passage))
        yield from (self.gate.admit(each, reader) for each in candidates[:-1])
        last = [self.gate.admit(each, reader) for each in candidates[-1:]]
        # Before the last entry is handed over, since the caller may stop at it.
        self.worklist.mark_tried(writer.name, passage.key, finished=True)
        yield from last
