"""The topics of each subject.

A subject is cut into parts, the parts are joined in a graph, and its communities are named.
"""

import difflib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from recite.core.errors import RequestError
from recite.core.note import Note
from recite.core.passages import Passage
from recite.core.question import Question
from recite.core.subject import Subject
from recite.notes.text.terms import fold, has_run, stems
from recite.search.search import Search
from recite.storage.catalogue import NoteRecord
from recite.study.naming import named
from recite.study.topics.grouping import Grouping, NoteShare
from recite.study.topics.parts import NotePath
from recite.study.topics.regrouping import Regrouper

_LOOKUP_SECONDS, _LISTING_SECONDS = 1, 10


@dataclass(frozen=True, order=True)
class Topic:
    """A topic, by its subject and its name, which is unique there."""

    subject: Subject
    name: str


class Extract(NamedTuple):
    """Some of a note's passages."""

    note: Note
    passages: Sequence[Passage]

    @property
    def headings(self) -> set[str]:
        """Their heading paths."""
        return {each.heading_path for each in self.passages}


def topics_in(groupings: Mapping[Subject, Grouping]) -> list[Topic]:
    return [Topic(subject, name) for subject, each in groupings.items() for name in each.topics]


class Topics:
    """The topics of every subject, and the notes and passages in each.

    While a subject is being grouped it keeps its old topics or, the first time, is one topic.
    """

    def __init__(self, search: Search) -> None:
        self.search = search
        self._regrouper = Regrouper(search)

    def all(self) -> list[Topic]:
        """With or without questions."""
        self._regrouper.refresh(_LISTING_SECONDS)
        return sorted(topics_in(self.groupings()))

    def groupings(self) -> dict[Subject, Grouping]:
        """By subject, as they were when the notes were last checked. It never waits."""
        return self._regrouper.groupings()

    def of(self, question: Question) -> Topic:
        folder, path, regrouper = question.folder, question.citation.path, self._regrouper
        subject, note = folder.subject_of(path), NotePath(folder.name, path)

        def known() -> str | None:
            return self.grouping(subject).topic_at(note, question.citation.heading or "")

        def has_just_come() -> bool:
            is_free = not (known() or regrouper.is_running or regrouper.is_resting)
            return is_free and any(r.digest for r in self.search.catalogue.below(folder, path))

        if self._regrouper.is_time_to_check or has_just_come():
            self._regrouper.refresh(_LOOKUP_SECONDS)
        return Topic(subject, known() or str(subject))

    def notes(self, topic: Topic) -> list[NoteRecord]:
        return [record for record, _ in self._shares(topic)]

    def passages(self, topic: Topic) -> set[str]:
        """Their keys."""
        shares = list(self._shares(topic))
        keys = self.search.catalogue.keys_of(r for r, share in shares if share.is_whole)
        parts = [(record, share) for record, share in shares if not share.is_whole]
        return keys | {each.key for _, passages in self._read(parts) for each in passages}

    def read(self, topic: Topic) -> Iterator[Extract]:
        """Its passages as their files stand now, from the note that has most of them."""
        return self._read(list(self._shares(topic)))

    def grouping(self, subject: Subject) -> Grouping:
        return self.groupings().get(subject) or Grouping({str(subject): []})

    def wait_for_latest(self, seconds: float) -> None:
        """For a student who has asked to see the topics, which may have yet to follow an edit."""
        self._regrouper.finish(seconds)

    def forget(self) -> None:
        """Hold nothing in memory until a topic is next asked for."""
        self._regrouper.forget()

    def subject_called(self, name: str) -> Subject:
        return named(name, {each.subject for each in self.all()}, "subject")

    def passages_called(self, name: str | None, subject: str | None) -> frozenset[str]:
        """Those of every topic with this name. There are none if no topic has it."""
        topics = self._called(name, subject) if name else []
        return frozenset(key for topic in topics for key in self.passages(topic))

    def one_called(self, name: str, subject: str) -> Topic:
        """Part of a name will do, if only one topic has it."""
        subject = self.subject_called(subject)
        names = list(self.grouping(subject).topics)
        partly = [Topic(subject, each) for each in names if has_run(stems(each), stems(name))]
        found = self._called(name, subject) or partly
        if len(found) == 1:
            return found[0]
        nearest = difflib.get_close_matches(name, names, len(names), cutoff=0)
        raise RequestError(
            f"{subject} has {'several topics' if found else 'no topic'} called “{name}”.",
            f"Choose from: {'; '.join([each.name for each in found] or nearest)}.",
        )

    def _called(self, name: str, subject: str | None = None) -> list[Topic]:
        """Those with exactly this name, in any case."""
        within = subject and self.subject_called(subject)
        wanted = fold(name.strip())
        return [t for t in self.all() if fold(t.name) == wanted and within in (None, t.subject)]

    def _shares(self, topic: Topic) -> Iterator[tuple[NoteRecord, NoteShare]]:
        if self._regrouper.is_time_to_check:
            self._regrouper.refresh(_LISTING_SECONDS)
        records = self._regrouper.records
        for share in self.grouping(topic.subject).topics.get(topic.name, []):
            if share.note in records:
                yield records[share.note], share

    def _read(self, shares: Sequence[tuple[NoteRecord, NoteShare]]) -> Iterator[Extract]:
        for record, share in shares:
            if note := self.search.loader.try_read(record.folder, record.path):
                yield Extract(note, [p for p in note.passages if share.has(p.heading_path)])
