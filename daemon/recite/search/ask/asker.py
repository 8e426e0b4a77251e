"""Finding the answer to a student's question in their notes, or saying that it is not there."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from recite.models.encoders import Reader
from recite.models.language import LanguageModel
from recite.notes.note import Fact
from recite.notes.text.terms import coverage
from recite.search.ask.composing import compose
from recite.search.ask.evidence import Evidence, by_overlap, by_reading
from recite.search.ask.lookup import lookup_for
from recite.search.ask.wording import extract, joined
from recite.search.search import Hit, Search
from recite.storage.traces import Ask, Considered

_REFUSAL = "Your notes don't cover this."

_CONSIDERED = 12
_READ = 3
_NEAREST = 3
_MOST_FACTS_COMPOSED = 2  # a list reads better as it is


@dataclass(frozen=True)
class Section:
    """What stands under one heading of a note."""

    folder: str
    path: str
    heading: str | None


@dataclass(frozen=True)
class Answer:
    covered: bool
    answer: str
    facts: list[Fact] = field(default_factory=list)
    nearest: list[Section] = field(default_factory=list)
    """For a refusal: where the notes come closest."""
    composed_by: str | None = None


@dataclass(frozen=True)
class Asker:
    search: Search
    reader: Reader
    composer: Callable[[], LanguageModel | None]
    trace: Callable[[Ask], None]

    def ask(self, question: str, subject: str | None = None) -> Answer:
        started = time.monotonic()
        hits = self.search.find(question, _CONSIDERED, subject)
        found = self._answer(question, hits)
        passages = [_considered(hit, found.facts) for hit in hits]
        outcome = found.covered, found.answer, found.composed_by
        self.trace(Ask(question, subject, passages, *outcome, time.monotonic() - started))
        return found

    def _answer(self, question: str, hits: Sequence[Hit]) -> Answer:
        """Whether the notes cover it is settled before any language model is consulted."""
        if not (evidence := self._evidence(question, hits)):
            return Answer(covered=False, answer=_REFUSAL, nearest=_nearest(hits))
        text, facts = extract(question, evidence)
        return self._composed(question, evidence, facts) or _covered(text, facts)

    def _evidence(self, question: str, hits: Sequence[Hit]) -> Evidence | None:
        lookup = lookup_for(question)
        if lookup and (fact := lookup.best(hits)):
            return Evidence(fact, None, confidence=1.0)
        weighed = [
            by_reading(question, h, self.reader) or by_overlap(question, h) for h in hits[:_READ]
        ]
        best = max(weighed, key=lambda each: each.confidence, default=None)
        return best if best and best.confidence > 0 else None

    def _composed(self, question: str, evidence: Evidence, facts: list[Fact]) -> Answer | None:
        """None unless what survives of the model's wording still holds the answer itself."""
        if len(facts) > _MOST_FACTS_COMPOSED or not (evidence.words and (model := self.composer())):
            return None
        kept = compose(model, question, facts)
        text = joined(sentence for sentence, _ in kept)
        crux = " ".join(evidence.fact.sentence.text.split()[slice(*evidence.words)])
        if coverage(crux, by=text) < 1:
            return None
        return _covered(text, [fact for _, fact in kept], model.name)


def _covered(text: str, facts: Sequence[Fact], composed_by: str | None = None) -> Answer:
    distinct = list({fact.span: fact for fact in facts}.values())
    return Answer(covered=True, answer=text, facts=distinct, composed_by=composed_by)


def _nearest(hits: Sequence[Hit]) -> list[Section]:
    sections = (
        Section(h.note.folder.name, h.note.path, h.passage.heading_path or None) for h in hits
    )
    return list(dict.fromkeys(sections))[:_NEAREST]


def _considered(hit: Hit, cited: Sequence[Fact]) -> Considered:
    whole = Fact(hit.note, hit.passage, hit.passage.sentences[0], hit.passage.sentences[1:])
    at = whole.citation
    is_cited = any(fact.passage.key == hit.passage.key for fact in cited)
    where = at.folder, at.path, at.heading, at.line_start, at.line_end, at.page
    return Considered(*where, hit.score, is_cited)
