"""Finding the answer to a student's question in their notes, or saying that it is not there."""

import time
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace

from recite.core.citation import Citation
from recite.core.note import Fact
from recite.core.schemas.search import ShortAnswer
from recite.core.schemas.usage import Ask, ConsideredPassage
from recite.models.language import LanguageModel
from recite.search.ask.choosing import UnitMatch
from recite.search.ask.composing import compose
from recite.search.ask.deciding import AnswerChoice
from recite.search.ask.query import WeightedQuery, read_query
from recite.search.ask.units import Unit, citations, excerpts
from recite.search.search import Hit, Search, fuse
from recite.storage.traces import Traces

_REFUSAL = "Your notes don't cover this."

_CONSIDERED, _FURTHER = 12, 30
_NEAREST = 3


@dataclass(frozen=True)
class Answer:
    """What the notes say to a question."""

    question: str
    read_as: str | None
    """The question with its typos put right, if it had any."""
    units: Sequence[Unit]
    """One, two for a comparison or for what the notes say twice, or none for a refusal."""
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
    """Answers questions from the notes alone. No language model has a say in which lines."""

    search: Search
    ruled_wrong: Callable[[], Collection[str]]
    """The fingerprints of the sentences that lost a contradiction."""
    composer: Callable[[], LanguageModel | None]
    traces: Traces

    def ask(self, question: str, subject: str | None = None) -> Answer:
        """Answer, and record that it was asked."""
        started = time.monotonic()
        answer, hits = self._answered(question, subject)
        passages = [_considered(hit, answer.facts) for hit in hits]
        seconds = time.monotonic() - started
        outcome = answer.covered, answer.text, None
        self.traces.record_ask(Ask(question, subject, passages, *outcome, seconds))
        return answer

    def look_up(self, question: str, subject: str | None = None) -> Answer:
        """As `ask`, for a question that is on record already."""
        return self._answered(question, subject)[0]

    def in_words(self, answer: Answer) -> ShortAnswer | None:
        """The language model's short answer, if there is a model and the lines entail it."""
        if not (answer.covered and (model := self.composer())):
            return None
        question = answer.read_as or answer.question
        if short := compose(model, self.search.models.infer, question, answer.units):
            self.traces.record_wording(answer.question, short.text, short.composed_by)
        return short

    def _answered(self, question: str, subject: str | None) -> tuple[Answer, Sequence[Hit]]:
        query, models = read_query(question, self.search), self.search.models
        hits = self._found(query, subject)
        decision = AnswerChoice(
            query, hits, self.ruled_wrong(), models.reranker, models.reader, models.english
        )
        units = decision.answer()
        nearest = [] if units else list(_nearest(decision.likeliest))[:_NEAREST]
        is_respelt = query.text.replace("'", "") != question.replace("'", "")
        return Answer(question, query.text if is_respelt else None, units, nearest), hits

    def _found(self, query: WeightedQuery, subject: str | None) -> list[Hit]:
        """Search's hits, and if none has all the question's words, a further passage that does."""
        hits = self.search.find(query.text, _CONSIDERED, subject)
        if not hits or any(query.is_all_in(each.passage.text) for each in hits):
            return hits
        ranked = fuse([self.search.table.by_keyword(query.text, _FURTHER)])
        for each in self.search.hits(ranked, subject):
            if query.is_all_in(each.passage.text):
                return [*hits, replace(each, score=0, relevance=hits[-1].relevance)]
        return hits


def _nearest(likeliest: Sequence[UnitMatch]) -> Iterator[Citation]:
    """Of each section among them, the entry that has most of the question."""
    sections = set()
    for candidate in likeliest:
        share_in = candidate.query.share_in
        entry = max(candidate.unit.entries, key=lambda each: share_in(each.text))
        if (section := (candidate.unit.note, entry.block.headings)) not in sections:
            sections.add(section)
            yield excerpts(entry.facts)[0].citation


def _considered(hit: Hit, cited: Sequence[Fact]) -> ConsideredPassage:
    whole = Fact(hit.note, hit.passage, hit.passage.sentences[0], hit.passage.sentences[1:])
    at = whole.citation
    is_cited = any(fact.passage.key == hit.passage.key for fact in cited)
    where = at.folder, at.path, at.heading, at.line_start, at.line_end, at.page
    return ConsideredPassage(*where, hit.score, is_cited)
