"""Finding the answer to a student's question in their notes, or saying that it is not there."""

import time
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field

from recite.core.citation import Citation
from recite.notes.note import Fact
from recite.search.ask.choosing import Candidate
from recite.search.ask.query import read_query
from recite.search.ask.settling import Inquiry
from recite.search.ask.units import Unit, citations, excerpts
from recite.search.search import Hit, Search
from recite.storage.traces import Ask, Considered

_REFUSAL = "Your notes don't cover this."

_CONSIDERED = 12
_NEAREST = 3


@dataclass(frozen=True)
class Answer:
    """What the notes say to a question."""

    question: str
    """As it was read, with any typo put right."""
    units: Sequence[Unit]
    """One, two for a comparison, or none for a refusal."""
    nearest: list[Citation] = field(default_factory=list)
    """For a refusal: the lines that come closest."""

    @property
    def covered(self) -> bool:
        return bool(self.units)

    @property
    def text(self) -> str:
        return "\n\n".join(each.text for each in self.units) or _REFUSAL

    @property
    def facts(self) -> list[Fact]:
        return [fact for unit in self.units for fact in unit.facts]

    @property
    def citations(self) -> list[Citation]:
        return citations(self.units)


@dataclass(frozen=True)
class Asker:
    """Answers questions from the notes alone. No language model has a say in it."""

    search: Search
    ruled_wrong: Callable[[], Collection[str]]
    """The fingerprints of the sentences that lost a contradiction."""
    trace: Callable[[Ask], None]

    def ask(self, question: str, subject: str | None = None) -> Answer:
        """Answer, and record that it was asked."""
        started = time.monotonic()
        answer, hits = self._answered(question, subject)
        passages = [_considered(hit, answer.facts) for hit in hits]
        seconds = time.monotonic() - started
        self.trace(Ask(question, subject, passages, answer.covered, answer.text, None, seconds))
        return answer

    def _answered(self, question: str, subject: str | None) -> tuple[Answer, Sequence[Hit]]:
        query, models = read_query(question, self.search), self.search.models
        hits = self.search.find(query.text, _CONSIDERED, subject)
        inquiry = Inquiry(query, hits, self.ruled_wrong(), models.reranker, models.reader)
        units = inquiry.answer()
        nearest = [] if units else list(_nearest(inquiry.likeliest))[:_NEAREST]
        return Answer(query.text, units, nearest), hits


def _nearest(likeliest: Sequence[Candidate]) -> Iterator[Citation]:
    """Of each section among them, the entry that has most of the question."""
    sections = set()
    for candidate in likeliest:
        share_in = candidate.query.share_in
        entry = max(candidate.unit.entries, key=lambda each: share_in(each.text))
        if (section := (candidate.unit.note, entry.block.headings)) not in sections:
            sections.add(section)
            yield excerpts(entry.facts)[0].citation


def _considered(hit: Hit, cited: Sequence[Fact]) -> Considered:
    whole = Fact(hit.note, hit.passage, hit.passage.sentences[0], hit.passage.sentences[1:])
    at = whole.citation
    is_cited = any(fact.passage.key == hit.passage.key for fact in cited)
    where = at.folder, at.path, at.heading, at.line_start, at.line_end, at.page
    return Considered(*where, hit.score, is_cited)
