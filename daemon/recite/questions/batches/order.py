"""The order of work: what is urgent, then subjects in turn, then their least covered notes.

Only one row a note is fetched to begin with. A note is read when its turn comes, and only a few
of its passages are looked at, so the first question comes as soon from a library as from a page.
"""

import heapq
from collections import Counter, deque
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import TypeVar

from recite.core.config import Config
from recite.core.note import Note
from recite.core.subject import Subject
from recite.notes.loader import NoteLoader
from recite.questions.batches.priorities import TopicPriorities, TopicPriority, Urgency
from recite.questions.batches.visited import VisitedPassages
from recite.questions.writers.writer import Target, Writer
from recite.search.search import Search
from recite.search.table import PassageTable
from recite.storage.worklist import Backlog, UntriedPassage, Worklist

_PASSAGES_AT_ONCE = 60
# So that a subject with little to ask about is not read to its end before the next has a turn.
_EMPTY_LOOKS_PER_TURN = 5

T = TypeVar("T")


@dataclass(frozen=True)
class _TargetKey:
    """Where to find a target again. Keeping the target would keep its whole note in memory."""

    passage: str
    target: str
    priority: TopicPriority


@dataclass
class _NoteWork:
    """What is left to do in one note."""

    backlog: Backlog
    priority: TopicPriority
    turns: int = 0
    waiting: deque[_TargetKey] = field(default_factory=deque)
    looked_at: set[str] = field(default_factory=set)

    @property
    def urgency(self) -> Urgency:
        return self.priority.urgency(self.turns)

    def __lt__(self, other: "_NoteWork") -> bool:
        return self._rank() < other._rank()

    def _rank(self) -> tuple[Urgency, bool, int, int]:
        depth = self.backlog.questions + self.turns
        return self.urgency, not self.priority.is_stressed, depth, -self.backlog.size


@dataclass
class _SubjectWork:
    """What is left to do in one subject."""

    share: float
    """How many turns it has for each turn of a subject without an exam."""
    notes: list[_NoteWork] = field(default_factory=list)
    """A heap."""
    questions: int = 0
    turns: int = 0
    empty_looks: int = 0

    def rank(self) -> tuple[Urgency, float, int]:
        turns = self.turns + self.empty_looks // _EMPTY_LOOKS_PER_TURN
        return self.notes[0].urgency, (turns + 1) / self.share, self.questions


@dataclass(frozen=True)
class WorkOrder:
    """Decides which place in the notes a writer is given next."""

    loader: NoteLoader
    search: Search
    table: PassageTable
    worklist: Worklist
    config: Callable[[], Config]
    weak_passages: Callable[[], Mapping[str, float]]
    """By passage key, how badly the student needs more questions on it, from 0 to 1."""
    clock: Callable[[], datetime]

    def targets(
        self, writer: Writer, visited: VisitedPassages, should_pause: Callable[[], bool]
    ) -> Iterator[Target]:
        weak = self.weak_passages()
        priorities = TopicPriorities(self.worklist, self.table, self.config(), weak, self.clock)
        among = visited.request.passages(self.search)
        queue = _Queue(self.loader, self.worklist, writer, visited, priorities, among)
        return queue.targets(should_pause)


@dataclass(frozen=True)
class _Queue:
    """The order of work in one run."""

    loader: NoteLoader
    worklist: Worklist
    writer: Writer
    visited: VisitedPassages
    priorities: TopicPriorities
    among: Collection[str] | None
    """The keys of the passages to keep to."""

    def targets(self, should_pause: Callable[[], bool]) -> Iterator[Target]:
        subjects = self._subjects()
        while (subjects := [each for each in subjects if each.notes]) and not should_pause():
            subject = min(subjects, key=_SubjectWork.rank)
            work = heapq.heappop(subject.notes)
            record = work.backlog.record
            if not (note := self.loader.try_read(record.folder, record.path)):
                continue
            if not work.waiting:
                if not self._look_further(work, note):
                    continue
                subject.empty_looks += not work.waiting
            elif found := self._target_at(work.waiting.popleft(), note):
                work.turns += 1
                subject.turns += 1
                yield found
            if work.waiting:
                work.priority = work.waiting[0].priority
            heapq.heappush(subject.notes, work)

    def _subjects(self) -> list[_SubjectWork]:
        holders = None if self.among is None else self.worklist.by_note(self.among)
        subjects: dict[Subject, _SubjectWork] = {}
        for backlog in self.visited.backlogs():
            record = backlog.record
            if (holders is None or record.id in holders) and self.priorities.is_studied(record):
                name = record.folder.subject_of(record.path)
                if not (subject := subjects.get(name)):
                    subject = subjects[name] = _SubjectWork(self.priorities.share_of(name))
                subject.questions += backlog.questions
                work = _NoteWork(backlog, self.priorities.of_note(record.id, backlog.best))
                heapq.heappush(subject.notes, work)
        return list(subjects.values())

    def _look_further(self, work: _NoteWork, note: Note) -> bool:
        """Find targets in the note's next few passages. False if it has no more passages."""
        untried = self.visited.untried(work.backlog.record)
        wanted = (key for key in untried if self.among is None or key in self.among)
        if not (left := set(wanted) - work.looked_at):
            done = work.looked_at.intersection(untried)
            # A last look marks what is done, so that the next run need not read it.
            self.visited.open_targets(
                self.writer, note, [each for each in note.passages if each.key in done]
            )
            return False
        asked = self.worklist.questions_by_heading(work.backlog.record)
        passages = _spread(
            (
                (
                    each,
                    each.heading_path,
                    self.priorities.of_passages([each.key], untried[each.key]),
                )
                for each in note.passages
                if each.key in left
            ),
            asked,
        )[:_PASSAGES_AT_ONCE]
        work.looked_at.update(each.key for each in passages)
        work.waiting.extend(
            self._ranked(self.visited.open_targets(self.writer, note, passages), untried, asked)
        )
        return bool(passages)

    def _ranked(
        self, targets: Sequence[Target], untried: dict[str, UntriedPassage], asked: Counter[str]
    ) -> list[_TargetKey]:
        keys = []
        for found in sorted(targets, key=lambda each: each.rank):
            passage = found.fact.passage
            priority = self.priorities.of_target(found, untried[passage.key])
            key = _TargetKey(passage.key, found.key, priority)
            keys.append((key, passage.heading_path, priority))
        # Every passage of a section offers it. The most pressing of those is enough.
        firsts: dict[str, _TargetKey] = {}
        for key in _spread(keys, asked):
            firsts.setdefault(key.target, key)
        return list(firsts.values())

    def _target_at(self, key: _TargetKey, note: Note) -> Target | None:
        """None if the note has changed since, or another run has dealt with the target."""
        passage = note.passage(key.passage)
        targets = self.visited.open_targets(self.writer, note, [passage]) if passage else []
        return next((each for each in targets if each.key == key.target), None)


def _spread(items: Iterable[tuple[T, str, TopicPriority]], asked: Counter[str]) -> list[T]:
    """By priority, then one from each heading before a second from any. Ties keep their order."""
    depths = asked.copy()
    ranked = []
    for item, heading, priority in items:
        ranked.append(((priority.urgency(), not priority.is_stressed, depths[heading]), item))
        depths[heading] += 1
    return [item for _, item in sorted(ranked, key=lambda pair: pair[0])]
