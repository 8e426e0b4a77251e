"""The order of work: what is urgent, then subjects in turn, then their least covered notes.

Only one row a note is fetched to begin with. A note is read when its turn comes, and only a few
of its passages are looked at, so the first question comes as soon from a library as from a page.
"""

import heapq
from collections import Counter, deque
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from recite.notes.library import Library
from recite.notes.note import Note
from recite.notes.passages import Passage
from recite.questions.batches.priorities import TopicPriorities, TopicPriority, Urgency
from recite.questions.batches.visited import VisitedPassages
from recite.questions.writers.writer import Target
from recite.storage.worklist import Backlog, Untried

_PASSAGES_AT_ONCE = 60
# So that a subject with little to ask about is not read to its end before the next has a turn.
_BARREN_LOOKS_PER_TURN = 5

T = TypeVar("T")


@dataclass(frozen=True)
class _Lead:
    """Where to find a target again. Keeping the target would keep its whole note in memory."""

    passage: str
    target: str
    need: TopicPriority


@dataclass
class _Pile:
    """What is left to do in one note."""

    backlog: Backlog
    need: TopicPriority
    turns: int = 0
    leads: deque[_Lead] = field(default_factory=deque)
    looked_at: set[str] = field(default_factory=set)

    @property
    def urgency(self) -> Urgency:
        return self.need.urgency(self.turns)

    def __lt__(self, other: "_Pile") -> bool:
        return self._rank() < other._rank()

    def _rank(self) -> tuple[Urgency, bool, int, int]:
        depth = self.backlog.questions + self.turns
        return self.urgency, not self.need.is_stressed, depth, -self.backlog.size


@dataclass
class _Subject:
    """What is left to do in one subject."""

    share: float
    """How many turns it has for each turn of a subject without an exam."""
    piles: list[_Pile] = field(default_factory=list)
    """A heap."""
    questions: int = 0
    turns: int = 0
    barren_looks: int = 0

    def rank(self) -> tuple[Urgency, float, int]:
        turns = self.turns + self.barren_looks // _BARREN_LOOKS_PER_TURN
        return self.piles[0].urgency, (turns + 1) / self.share, self.questions


@dataclass(frozen=True)
class Order:
    library: Library
    ticks: VisitedPassages
    needs: TopicPriorities
    among: Collection[str] | None
    """The keys of the passages to keep to."""
    open_targets: Callable[[Note, Sequence[Passage]], list[Target]]
    """The targets in these passages that still want a question."""

    def targets(self, should_pause: Callable[[], bool]) -> Iterator[Target]:
        subjects = self._subjects()
        while (subjects := [each for each in subjects if each.piles]) and not should_pause():
            subject = min(subjects, key=_Subject.rank)
            pile = heapq.heappop(subject.piles)
            record = pile.backlog.record
            if not (note := self.library.try_read(record.folder, record.path)):
                continue
            if not pile.leads:
                if not self._look_further(pile, note):
                    continue
                subject.barren_looks += not pile.leads
            elif found := self._follow(pile.leads.popleft(), note):
                pile.turns += 1
                subject.turns += 1
                yield found
            if pile.leads:
                pile.need = pile.leads[0].need
            heapq.heappush(subject.piles, pile)

    def _subjects(self) -> list[_Subject]:
        holders = None if self.among is None else self.ticks.worklist.by_note(self.among)
        subjects: dict[str, _Subject] = {}
        for backlog in self.ticks.backlogs():
            record = backlog.record
            if (holders is None or record.id in holders) and self.needs.is_studied(record):
                name = record.folder.subject_of(record.path)
                if not (subject := subjects.get(name)):
                    subject = subjects[name] = _Subject(self.needs.share_of(name))
                subject.questions += backlog.questions
                pile = _Pile(backlog, self.needs.of_note(record.id, backlog.best))
                heapq.heappush(subject.piles, pile)
        return list(subjects.values())

    def _look_further(self, pile: _Pile, note: Note) -> bool:
        """Find leads in the note's next few passages. False if it has no more passages."""
        untried = self.ticks.untried(pile.backlog.record)
        wanted = (key for key in untried if self.among is None or key in self.among)
        if not (left := set(wanted) - pile.looked_at):
            done = pile.looked_at.intersection(untried)
            # A last look ticks off what has been dealt with, so the next run need not read it.
            self.open_targets(note, [each for each in note.passages if each.key in done])
            return False
        asked = self.ticks.worklist.questions_by_heading(pile.backlog.record)
        passages = _spread(
            (
                (each, each.heading_path, self.needs.of_passages([each.key], untried[each.key]))
                for each in note.passages
                if each.key in left
            ),
            asked,
        )[:_PASSAGES_AT_ONCE]
        pile.looked_at.update(each.key for each in passages)
        pile.leads.extend(self._leads(self.open_targets(note, passages), untried, asked))
        return bool(passages)

    def _leads(
        self, targets: Sequence[Target], untried: dict[str, Untried], asked: Counter[str]
    ) -> list[_Lead]:
        leads = []
        for found in sorted(targets, key=lambda each: each.rank):
            passage = found.fact.passage
            need = self.needs.of_target(found, untried[passage.key])
            leads.append((_Lead(passage.key, found.key, need), passage.heading_path, need))
        # Every passage of a section leads to it. The most pressing of those leads is enough.
        firsts: dict[str, _Lead] = {}
        for lead in _spread(leads, asked):
            firsts.setdefault(lead.target, lead)
        return list(firsts.values())

    def _follow(self, lead: _Lead, note: Note) -> Target | None:
        """None if the note has changed since, or another run has dealt with the target."""
        passage = note.passage(lead.passage)
        targets = self.open_targets(note, [passage]) if passage else []
        return next((each for each in targets if each.key == lead.target), None)


def _spread(items: Iterable[tuple[T, str, TopicPriority]], asked: Counter[str]) -> list[T]:
    """By need, and then one from each heading before a second from any. Ties keep their order."""
    depths = asked.copy()
    ranked = []
    for item, heading, need in items:
        ranked.append(((need.urgency(), not need.is_stressed, depths[heading]), item))
        depths[heading] += 1
    return [item for _, item in sorted(ranked, key=lambda pair: pair[0])]
