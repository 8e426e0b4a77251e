"""How pressing it is to have questions on a passage."""

import math
import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import lru_cache

from recite.core.config import Config
from recite.core.note import Fact
from recite.notes.folders import is_studied
from recite.notes.text.terms import content_words, stem, terms, words
from recite.notes.text.vocabulary import NEGATIONS
from recite.questions.writers.writer import Target
from recite.search.table import PassageTable
from recite.storage.catalogue import NoteRecord
from recite.storage.worklist import UntriedPassage, Worklist

_NEW_FOR = timedelta(days=7)
# How many turns in a run a note may take ahead of the others, so that none has the whole run.
_TURNS_WHEN_NEW = 10
_TURNS_WHEN_WEAKEST = 6
# An exam in a month triples its subject's turns, and one in a week gives it nearly nine for one.
_EXAM_PULL_DAYS = 60
_PASSAGES_FOR_A_PROFILE = 500

Urgency = tuple[float, ...]
"""The lower, the sooner."""
_CLAUSE_END = re.compile(r"[.;!?\n]|\bbut\b|(?=\b(?:not|rather than|instead of|except)\b)")
_AGAINST = NEGATIONS | {"skip", "avoid", "ignore", "omit", "exclude", "except", "rather", "instead"}
# Words about examining say nothing of the subject matter.
_ABOUT_EXAMS = frozenset(
    terms(
        """
        ask question answer exam examiner paper board style focus stress emphasis emphasise
        emphasize concentrate prefer prioritise important mostly mainly especially please use word
        wording command write make keep give like want need test level course topic term key short
        long simple hard easy state explain describe define definition name more most all always
        only first year student
        """
    )
)


@dataclass(frozen=True)
class TopicPriority:
    """What brings a passage forward in the order of work, or puts it back."""

    failures: int
    saved_at: datetime | None
    """If that was lately."""
    weakness: float
    is_stressed: bool

    def urgency(self, turns: int = 0) -> Urgency:
        """For a note that has had so many turns. Urgent notes alternate, the newest first."""
        if self.saved_at and turns < _TURNS_WHEN_NEW:
            return self.failures, turns, -self.saved_at.timestamp(), -self.weakness
        if turns < self.weakness * _TURNS_WHEN_WEAKEST:
            return self.failures, turns, 0, -self.weakness
        return self.failures, math.inf


class TopicPriorities:
    """The priorities of notes, passages and subjects, as they stand at the start of a run."""

    def __init__(
        self,
        worklist: Worklist,
        table: PassageTable,
        config: Config,
        weak_passages: Mapping[str, float],
        clock: Callable[[], datetime],
    ) -> None:
        self._config = config
        self._weak = weak_passages
        # What came with the first reading of the folder is not news, nor what a clock that ran
        # ahead has dated in the future.
        self._now = now = clock()
        first = worklist.first_arrival() or now
        self._new_after = max(now - _NEW_FOR, first) if first <= now else now - _NEW_FOR
        self._stressed = {
            key
            for subject in config.subjects.values()
            if (wanted := " ".join(_stressed_words(subject.profile)))
            for key in table.by_keyword(wanted, _PASSAGES_FOR_A_PROFILE)
        }
        self._special = worklist.by_note(self._stressed.union(weak_passages))

    def is_studied(self, record: NoteRecord) -> bool:
        return is_studied(self._config, record.folder, record.path)

    def share_of(self, subject: str) -> float:
        """Its turns for each of a subject without an exam: the nearer its exam, the more."""
        exam = self._config.subject(subject).exam
        days = (exam - self._now.date()).days if exam else -1
        return 1 + _EXAM_PULL_DAYS / (days + 1) if days >= 0 else 1

    def of_note(self, note_id: int, best: UntriedPassage) -> TopicPriority:
        """The most that any of its facts can have, judged without reading it."""
        return self.of_passages(self._special.get(note_id, ()), best)

    def of_passages(self, keys: Collection[str], untried: UntriedPassage) -> TopicPriority:
        return TopicPriority(
            untried.failures,
            untried.added_at
            if self._new_after < untried.added_at <= self._now + _NEW_FOR
            else None,
            max((self._weak.get(key, 0) for key in keys), default=0),
            not self._stressed.isdisjoint(keys),
        )

    def of_target(self, found: Target, untried: UntriedPassage) -> TopicPriority:
        note = found.fact.note
        profile = self._config.subject(note.folder.subject_of(note.path)).profile
        priority = self.of_passages([found.fact.passage.key], untried)
        return replace(priority, is_stressed=_is_stressed(found.fact, profile))


@lru_cache(maxsize=64)
def _stressed_words(profile: str) -> tuple[str, ...]:
    """The subject matter that a profile names, other than in order to rule it out."""
    wanted = (each for each in _CLAUSE_END.split(profile) if _AGAINST.isdisjoint(words(each)))
    said = content_words(" ".join(wanted))
    return tuple(word for word in said if stem(word) not in _ABOUT_EXAMS and len(word) > 1)


def _is_stressed(fact: Fact, profile: str) -> bool:
    wanted = set(map(stem, _stressed_words(profile)))
    return bool(wanted) and not wanted.isdisjoint(terms(f"{fact.passage.heading_path} {fact.text}"))
