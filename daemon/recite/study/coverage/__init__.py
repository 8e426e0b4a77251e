"""How much of the notes has questions, has been seen, and is remembered.

All three are measured in sections, so what has no question, or has not been asked, is unknown.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from datetime import date
from statistics import fmean
from typing import NamedTuple

from recite.core.note import Note
from recite.core.schemas.topics import Coverage, NoteCoverage
from recite.storage.catalogue import NoteRecord
from recite.storage.progress import Card
from recite.study.planning.schedule import recall_after_review, stands_missed
from recite.study.planning.state import PlannedQuestion, StudyState
from recite.study.topics import Topic
from recite.study.topics.outline import SectionOutline, section_outlines
from recite.study.topics.parts import NotePath


class StudiedSection(NamedTuple):
    """A section that teaches something or has a question, with the ids of its questions."""

    topic: Topic
    note: NotePath
    questions: Sequence[int]


def studied_sections(notes: Iterable[NoteRecord], state: StudyState) -> list[StudiedSection]:
    """As the topics last saw them, so that no note is read. One that is newer is one section."""
    outlined: dict[NotePath, list[SectionOutline]] = defaultdict(list)
    for grouping in state.groupings.values():
        for shares in grouping.topics.values():
            for share in shares:
                outlined[share.note] += share.sections
    on_note = defaultdict(list)
    for item in (*state.items, *state.unreachable):
        on_note[item.note].append(item)
    found = []
    for record in notes:
        note, subject = NotePath.of(record), record.subject
        outlines = outlined.get(note, [] if note in on_note else [SectionOutline("")])
        for heading, ids in _questions_by_section(outlines, on_note.get(note, [])):
            found.append(StudiedSection(state.topic_at(subject, note, heading), note, ids))
    return found


def coverage(sections: Sequence[StudiedSection], cards: Collection[int]) -> Coverage:
    return _counted([each.questions for each in sections], cards)


def coverage_by_note(notes: Sequence[NoteRecord], state: StudyState) -> list[NoteCoverage]:
    within = defaultdict(list)
    for section in studied_sections(notes, state):
        within[section.note].append(section)
    rows = (
        NoteCoverage(
            **vars(coverage(within[NotePath.of(each)], state.cards)),
            subject=each.subject,
            path=each.path,
        )
        for each in notes
    )
    return sorted(rows, key=lambda row: (row.subject, row.path))


def coverage_as_read(
    note: Note, items: Iterable[PlannedQuestion], cards: Collection[int]
) -> Coverage:
    """Of a note that is at hand, whether or not it is studied or has been grouped."""
    return _counted([ids for _, ids in _questions_by_section(section_outlines(note), items)], cards)


def share_of_notes(sections: Sequence[StudiedSection], scores: Mapping[int, float]) -> float:
    """The mean over the sections of each one's mean score. A missing score or question is 0."""
    means = [fmean([scores.get(q, 0) for q in each.questions] or [0]) for each in sections]
    return round(fmean(means or [0]), 3)


def remembered(sections: Sequence[StudiedSection], cards: Mapping[int, Card], day: date) -> float:
    """The share of them that FSRS expects to be recalled on a day. A miss counts as forgotten."""
    seen = {q: cards[q] for each in sections for q in each.questions if q in cards}
    chances = {q: recall_after_review(c, day) for q, c in seen.items() if not stands_missed(c)}
    return share_of_notes(sections, chances)


def _counted(questions: Sequence[Sequence[int]], cards: Collection[int]) -> Coverage:
    """From the ids of each section's questions."""
    reviewed = sum(any(each in cards for each in ids) for ids in questions)
    return Coverage(len(questions), sum(map(bool, questions)), reviewed)


def _questions_by_section(
    outlines: Iterable[SectionOutline], items: Iterable[PlannedQuestion]
) -> list[tuple[str, list[int]]]:
    """Each section's heading and question ids. A question is on the section where it starts."""
    under: dict[str, list[tuple[SectionOutline, list[int]]]] = defaultdict(list)
    for outline in outlines:
        under[outline.heading].append((outline, []))
    for item in items:
        heading = item.heading or ""
        sections = under.setdefault(heading, [(SectionOutline(heading), [])])
        holding = (ids for outline, ids in sections if outline.holds(item.fingerprint))
        next(holding, sections[0][1]).append(item.id)
    every = (pair for sections in under.values() for pair in sections)
    return [(outline.heading, ids) for outline, ids in every if outline.teaches or ids]
