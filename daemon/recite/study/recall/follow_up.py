"""What follows from missing a point: it gets a question, and that question is asked first."""

from collections.abc import Callable, Collection
from datetime import datetime
from functools import lru_cache
from itertools import islice

from recite.core.config import Config
from recite.core.note import Fact
from recite.notes.folders import is_studied
from recite.notes.loader import NoteLoader
from recite.questions.finders import candidates_in
from recite.storage.bank import Bank
from recite.storage.catalogue import Catalogue
from recite.storage.progress import Progress
from recite.storage.recollections import Recollections
from recite.study.days import DAY

_FOLLOWED_FOR = 7 * DAY
_MOST_FOLLOWED = 100


class MissedPoints:
    """The points that were missed lately, and have not been recalled since."""

    def __init__(
        self,
        recollections: Recollections,
        loader: NoteLoader,
        catalogue: Catalogue,
        bank: Bank,
        progress: Progress,
        config: Callable[[], Config],
        clock: Callable[[], datetime],
    ) -> None:
        self._recollections, self._loader, self._catalogue = recollections, loader, catalogue
        self._bank, self._progress, self._config, self._clock = bank, progress, config, clock
        self._kept = lru_cache(1)(lambda _: self._unanswered())  # every status poll asks

    def questions(self) -> tuple[int, ...]:
        """The ids of those that have not been answered since the miss, the latest miss first."""
        versions = self._recollections.version(), self._bank.version(), self._progress.version()
        return self._kept(versions)

    def without_questions(self, but_for: Collection[str] = ()) -> list[Fact]:
        """As they stand in the studied notes now, those first that the built-in writer can ask."""
        missed, config = [each for each in self._missed() if each not in but_for], self._config()
        questions = self._bank.on_sentences(missed) if missed else []
        asked = {each for question in questions for each in question.fingerprint.split()}
        facts = [
            fact
            for fingerprint in missed
            if fingerprint not in asked
            for record in self._catalogue.holding_fact(fingerprint)
            if is_studied(config, record.folder, record.path)
            and (note := self._loader.try_read(record.folder, record.path))
            for fact in note.find(fingerprint)[:1]
        ]
        return sorted(facts, key=lambda each: not _is_examinable(each))

    def _missed(self) -> dict[str, datetime]:
        """By fingerprint, when it was missed."""
        now = self._clock()
        latest: dict[str, datetime | None] = {}
        for each in self._recollections.between(now - _FOLLOWED_FOR, now):
            found = dict.fromkeys(each.missed, each.at) | dict.fromkeys(each.recalled)
            latest |= {point: at for point, at in found.items() if point not in latest}
        return dict(islice(((point, at) for point, at in latest.items() if at), _MOST_FOLLOWED))

    def _unanswered(self) -> tuple[int, ...]:
        missed = self._missed()
        questions = self._bank.on_sentences(missed) if missed else []
        waiting = (
            question.id
            for point, at in missed.items()
            for question in questions
            if point in question.fingerprint
            and all(review.at < at for review in self._progress.reviews_of(question.id))
        )
        return tuple(dict.fromkeys(waiting))


def _is_examinable(fact: Fact) -> bool:
    return any(e.fact.span.overlaps(fact.span) for e in candidates_in(fact.note, fact.passage))
