"""How much of the notes the built-in writer could cover, and examples of what it cannot."""

import threading
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path
from random import Random

from recite.core.citation import Citation
from recite.core.config import Config
from recite.core.note import Fact, Note
from recite.core.passages import Passage
from recite.core.schemas.model import BuiltinCoverage
from recite.core.section import Section, sections
from recite.core.wording import counted
from recite.notes.loader import NoteLoader
from recite.questions.finders import candidates_in
from recite.questions.finders.asides import is_aside
from recite.storage.bank import Bank
from recite.storage.catalogue import NoteRecord
from recite.study.planning.planner import Planner
from recite.study.topics.outline import teaches

# So many sections give a share to within five points, 19 times in 20.
_SAMPLE = 400
# An estimate stands until this share of the notes has changed.
_DRIFT = 0.05
_EXAMPLES = 2
# In characters: enough to teach something, and little enough to read at a glance.
_EXAMPLE_LENGTHS = range(60, 400)


class CoverageCounter:
    """Counts the built-in writer's coverage when asked to, and again only if the notes change."""

    def __init__(
        self, planner: Planner, bank: Bank, config: Callable[[], Config], extracted: Path
    ) -> None:
        self._planner, self._bank, self._config, self._extracted = planner, bank, config, extracted
        self._lock = threading.Lock()
        self._latest = _count([], is_estimate=False)
        self._counted: frozenset[NoteRecord] = frozenset()
        self._checked_at: object = None

    def coverage(self) -> BuiltinCoverage | None:
        """None if no note teaches anything."""
        with self._lock:
            version = self._bank.version(), self._config()
            if version != self._checked_at:
                notes = frozenset(each for each in self._planner.notes() if each.signature)
                if not self._holds_for(notes):
                    self._latest, self._counted = self._count_in(notes), notes
                self._checked_at = version
            return self._latest if self._latest.sections else None

    def _holds_for(self, notes: frozenset[NoteRecord]) -> bool:
        changed = self._counted ^ notes
        quoted = {(each.folder, each.path) for each in self._latest.examples}
        if any((each.folder.name, each.path) in quoted for each in changed):
            return False
        return len(changed) <= (_DRIFT * len(notes) if self._latest.is_estimate else 0)

    def _count_in(self, notes: frozenset[NoteRecord]) -> BuiltinCoverage:
        """Notes are drawn and then their sections, so each section has the same chance."""
        chance, records = Random(0), sorted(notes, key=lambda each: each.id)
        drawn = chance.sample(records, min(_SAMPLE, len(records)))
        # A loader of its own, so that the notes in use are not pushed out of the daemon's cache.
        with closing(NoteLoader(self._extracted)) as loader:
            read = (loader.try_read(each.folder, each.path) for each in drawn)
            found = [section for note in read if note for section in sections(note)]
        sample = chance.sample(found, min(_SAMPLE, len(found)))
        return _count(sample, is_estimate=max(len(records), len(found)) > _SAMPLE)


def _count(sample: Sequence[Section], *, is_estimate: bool) -> BuiltinCoverage:
    others = [s for s in sample if not any(any(candidates_in(s.note, p)) for p in s.passages)]
    askable, unasked = len(sample) - len(others), list(filter(teaches, others))
    total = askable + len(unasked)
    share = f"{askable / max(total, 1):.0%}"
    amount = f"{askable} of {counted(total, 'section')} in your notes ({share})"
    if is_estimate:
        amount = f"about {share} of the sections in your notes, going by {total} drawn at random"
    summary = f"Without a language model, Recite finds something to ask in {amount}."
    return BuiltinCoverage(total, askable, is_estimate, _examples(unasked), summary)


def _examples(unasked: Sequence[Section]) -> list[Citation]:
    """The fullest, no two from one note."""
    openings = (_opening(each.note, passage) for each in unasked for passage in each.passages)
    by_length = sorted(filter(None, openings), key=lambda each: len(each.quote))
    fullest = {(each.folder, each.path): each for each in by_length}
    return sorted(fullest.values(), key=lambda each: -len(each.quote))[:_EXAMPLES]


def _opening(note: Note, passage: Passage) -> Citation | None:
    """The start of a passage of prose, in as many whole sentences as can be read at a glance."""
    facts = [Fact(note, passage, sentence) for sentence in passage.sentences]
    if len(passage.prose) < len(facts) or any(map(is_aside, facts)):
        return None
    starts = (note.extended(facts[0], by) for by in reversed(range(len(facts))))
    quotable = (each for each in starts if len(each.span.of(note.text)) in _EXAMPLE_LENGTHS)
    return next((each.citation for each in quotable), None)
