"""The exercise from start to finish: suggesting a section, setting it and marking it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from itertools import chain, islice
from random import Random

from recite.core.errors import RequestError
from recite.core.note import Fact, Note
from recite.core.schemas.answers import PointResult
from recite.core.schemas.recall import (
    Choice,
    Contradicted,
    Marking,
    ShownExtract,
    Suggestion,
    Task,
)
from recite.core.verdict import PointVerdict
from recite.models.encoders import Infer
from recite.notes.loader import NoteLoader
from recite.storage.disputes import Disputes
from recite.storage.recollections import Recollection, Recollections
from recite.study.days import DAY, start_of, study_day
from recite.study.planning.planner import Planner
from recite.study.recall.choosing import address_of, extracts, name_of, shown, trails_in
from recite.study.recall.marking import Embed, mark
from recite.study.recall.points import points_of
from recite.study.topics import Extract, Topic, Topics

LONGEST_TEXT = 20_000
MOST_POINTS = 1000

_SUGGESTED_POINTS = range(3, 26)
_NOT_SUGGESTED_AGAIN_FOR = 14 * DAY
_MOST_NOTES_TRIED = 20
_ASKED_FIRST = PointVerdict.CONTRADICTED, PointVerdict.MISSED, PointVerdict.UNSURE


@dataclass(frozen=True)
class Recall:
    """Recall from memory, on the notes that are studied."""

    planner: Planner
    topics: Topics
    loader: NoteLoader
    disputes: Disputes
    recollections: Recollections
    embed: Embed
    infer: Infer
    write_questions: Callable[[], None]
    """On the missed points that have none."""
    clock: Callable[[], datetime]

    def task(self, choice: Choice) -> Task:
        title, chosen = extracts(choice, self.planner, self.topics, self.loader)
        count = len(self._points(choice, chosen))
        sections = trails_in(chosen[0].note) if choice.note else []
        fault = _fault(title, count)
        return Task(title, count, sections, str(fault) if fault else None)

    def mark(self, choice: Choice, text: str) -> Marking:
        """It also records which points were missed."""
        title, chosen = extracts(choice, self.planner, self.topics, self.loader)
        points = self._points(choice, chosen)
        if fault := _fault(title, len(points)):
            raise fault
        marked = mark(points, text, self.embed, self.infer)

        def fingerprints(*verdicts: PointVerdict) -> list[str]:
            return [e.fact.fingerprint for v in verdicts for e in marked if e.verdict is v]

        recalled, missed = fingerprints(PointVerdict.RECALLED), fingerprints(*_ASKED_FIRST)
        self.recollections.add(Recollection(self.clock(), recalled, missed))
        self.write_questions()
        listed = {PointVerdict.CONTRADICTED: PointVerdict.MISSED}
        results = [
            PointResult(each.fact.text, listed.get(each.verdict, each.verdict), each.fact.citation)
            for each in marked
        ]
        contradicted = [
            Contradicted(each.match.stretch.sentence, each.fact.citation)
            for each in marked
            if each.match and each.verdict is PointVerdict.CONTRADICTED
        ]
        source = [ShownExtract(e.note.folder.name, e.note.path, shown(e)) for e in chosen]
        return Marking(results, contradicted, source, self._questions_on(set(missed)))

    def suggestion(self, weak: Iterable[Topic]) -> Suggestion | None:
        """From a weak topic, else for the nearest exam. None after the day's first try."""
        now = self.clock()
        today = study_day(now)
        lately = self.recollections.between(now - _NOT_SUGGESTED_AGAIN_FOR, now)
        if lately and lately[0].at >= start_of(today, now):
            return None
        tried = {point for each in lately for point in (*each.recalled, *each.missed)}
        in_weak_topics = (found for topic in weak for found in self.topics.read(topic))
        studied = {(each.folder, each.path) for each in self.planner.notes()}
        chance = Random(today.toordinal())
        for extract in islice(chain(in_weak_topics, self._by_exam(chance)), _MOST_NOTES_TRIED):
            note, headings = extract.note, extract.headings
            untried = [
                (heading, len(points))
                for heading, points in _innermost_sections(note).items()
                if heading in headings
                and len(points) in _SUGGESTED_POINTS
                and tried.isdisjoint(each.fingerprint for each in points)
            ]
            if untried and (note.folder, note.path) in studied:
                heading, count = chance.choice(untried)
                title = heading.rpartition(" › ")[2] or name_of(note)
                return Suggestion(title, address_of(note), heading or None, count)
        return None

    def _questions_on(self, points: set[str]) -> int:
        items = self.planner.state().items
        return sum(not points.isdisjoint(each.fingerprint.split()) for each in items)

    def _by_exam(self, chance: Random) -> Iterator[Extract]:
        """Whole notes, those of the nearest exam first, and otherwise shuffled."""
        exams, records = self.planner.state().exams, self.planner.notes()
        chance.shuffle(records)
        records.sort(key=lambda each: exams.get(each.subject, date.max))
        for record in records:
            if note := self.loader.try_read(record.folder, record.path):
                yield Extract(note, note.passages)

    def _points(self, choice: Choice, chosen: Sequence[Extract]) -> list[Fact]:
        """A section of nothing but asides, such as a worked example, is taken as it is."""
        points = [p for each in chosen for p in points_of(each.note, each.headings)]
        if choice.section and not points:
            points = points_of(chosen[0].note, chosen[0].headings, with_asides=True)
        ruled_wrong = self.disputes.ruled_wrong()
        return [each for each in points if each.fingerprint not in ruled_wrong]


def check_recollection(text: str) -> None:
    if not text.strip():
        raise RequestError("There is nothing to mark.", "Write what you remember first.")
    if len(text) > LONGEST_TEXT:
        raise RequestError(
            f"That is {len(text):,} characters, and Recite marks up to {LONGEST_TEXT:,}.",
            "Recall one section at a time.",
        )


def _fault(title: str, points: int) -> RequestError | None:
    if not points:
        return RequestError(f"“{title}” has no points to recall.", "Choose another section.")
    if points > MOST_POINTS:
        return RequestError(
            f"“{title}” has {points:,} points, and Recite marks up to {MOST_POINTS:,} at once.",
            "Choose one section.",
        )
    return None


def _innermost_sections(note: Note) -> dict[str, list[Fact]]:
    """The points under each heading that has no headings below it."""
    above = {" › ".join(p.headings[:n]) for p in note.passages for n in range(len(p.headings))}
    found = defaultdict(list)
    for point in points_of(note, {p.heading_path for p in note.passages} - above):
        found[point.passage.heading_path].append(point)
    return found
