"""Deciding what answers a question: two units, one unit, one sentence, or nothing."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from recite.core.note import Fact
from recite.models.encoders import Reader, Reranker
from recite.search.ask.choosing import Candidate, candidates, compared, shortlist
from recite.search.ask.query import Query
from recite.search.ask.reading import best_evidence
from recite.search.ask.units import MOST_WORDS, Shape, Unit, prose
from recite.search.search import Hit

# Set on the same questions as the weights in `choosing`.
_NEARLY_ALL, _MOST, _OVER_HALF, _SOME = 0.85, 0.7, 0.6, 0.25  # shares of a question
_SURELY_NOT, _SURELY = -8.0, 5.0  # the reader's margins
_SURE_READING, _DOUBTFUL_READING = 0.5, -1.2
_AS_LIKELY = 1.0
_LONGEST_ACCOUNT_WORDS = 150


@dataclass(frozen=True)
class Decision:
    """One question, and the passages that search found for it."""

    query: Query
    hits: Sequence[Hit]
    left_out: Collection[str]
    """The fingerprints of sentences that must not be shown."""
    reranker: Reranker
    reader: Reader

    @cached_property
    def likeliest(self) -> list[Candidate]:
        """The units that come closest, the best first, whether or not they answer."""
        return shortlist(self._options, self.reranker if self._models_can_judge else None)

    def answer(self) -> list[Unit]:
        """Empty if the notes do not say."""
        units = (self._two_sides() or self._one_unit()) if self.likeliest else []
        return [each.within(MOST_WORDS // len(units)) for each in units]

    def _two_sides(self) -> list[Unit]:
        """Nothing if the notes have the comparison under one name, or in a table's columns."""
        best = self.likeliest[0]
        is_whole = best.unit.shape is Shape.TABLE and best.signs.in_head >= _MOST
        if is_whole or best.in_name >= _NEARLY_ALL:
            return []
        may_be_two = self.query.compares or best.signs.covered < _NEARLY_ALL
        return compared(self.query, self._options) if may_be_two else []

    def _one_unit(self) -> list[Unit]:
        """The note's structure decides where it has any, and the reader in running text."""
        query, first = self.query, self.likeliest[0]
        close = (each for each in self.likeliest if each.score > first.score - _AS_LIKELY)
        best = next((each for each in close if each.answers), first)
        if best.is_about_another_thing:
            return []
        if not best.needs_reading and self._settles(best):
            is_plain = best.signs.covered >= _NEARLY_ALL or not self._models_can_judge
            return ([] if is_plain else self._read(_SURE_READING)) or self._with_twin(best)
        may_read = best.needs_reading or (self._models_can_judge and query.asks_for_a_fact)
        if may_read and best.signs.covered >= _SOME and (read := self._read(0)):
            return read
        if not (best.answers and query.asks_for_a_reason):
            return []
        # The reader looks for a few words, so it doubts even a good explanation.
        is_headed = best.unit.shape is not Shape.PROSE
        return [self._in_full(best)] if is_headed or self._read(_DOUBTFUL_READING) else []

    def _settles(self, best: Candidate) -> bool:
        """The reader is unsure of terse lines, so it overrules their words only when certain."""
        query, unit = self.query, best.unit
        if best.answers:
            names_a_column = query.share_in(*unit.entries[0].columns) > 0
            return not query.asks_for_a_detail or names_a_column or self._margin(unit) > _SURELY_NOT
        is_close = query.asks_for_a_fact and best.signs.covered >= _OVER_HALF
        return is_close and self._margin(unit) > _SURELY

    def _margin(self, unit: Unit) -> float:
        text = " ".join([*unit.trail[-1:], unit.text]).split()
        reading = self.reader.read(self.query.text, text) if self._models_can_judge else None
        return reading.margin if reading else 0.0

    def _read(self, least_confidence: float) -> list[Unit]:
        evidence = best_evidence(self.query.text, self.hits, self.reader, self.left_out)
        if not evidence or evidence.confidence <= least_confidence:
            return []
        holding = self._holding(evidence.fact)
        if holding and holding[0].is_about_another_thing:
            return []
        lists = (
            each.unit
            for each in holding
            if each.unit.shape is Shape.BRANCH and evidence.fact in each.unit.entries[0].facts
        )
        whole = self._account(evidence.fact) or next((u for u in lists if u.entries[1:]), None)
        return [whole or prose(evidence.facts(self.left_out), evidence.shortened)]

    def _with_twin(self, best: Candidate) -> list[Unit]:
        """What the notes have in two places under the same name is shown from both."""
        twins = (
            each.unit
            for each in self.likeliest
            if min(each.signs.named, best.signs.named) >= _MOST
            and Shape.ROW not in {each.unit.shape, best.unit.shape}
            and max(each.unit.length, best.unit.length) <= _LONGEST_ACCOUNT_WORDS
            and not each.unit.overlaps(best.unit)
            and each.answers
        )
        return [self._in_full(best), *islice(twins, 1)]

    def _in_full(self, best: Candidate) -> Unit:
        """A lone line that the question does not name may be one step of an explanation."""
        is_lone = len(best.unit.entries) == 1 and best.unit.shape is not Shape.ROW
        account = self._account(best.unit.facts[0]) if is_lone and best.in_name < _MOST else None
        return account or best.unit

    def _account(self, fact: Fact) -> Unit | None:
        """For a why or a how, the whole of the short section or list that a sentence is in."""
        units = (each.unit for each in self._holding(fact) if self.query.asks_for_a_reason)
        short = [
            each for each in units if each.entries[1:] and each.length <= _LONGEST_ACCOUNT_WORDS
        ]
        return short[-1] if short else None

    def _holding(self, fact: Fact) -> list[Candidate]:
        """The shortest first."""
        holding = (each for each in self._options if fact in each.unit.facts)
        return sorted(holding, key=lambda each: each.unit.length)

    @cached_property
    def _options(self) -> list[Candidate]:
        return candidates(self.query, self.hits, self.left_out)

    @property
    def _models_can_judge(self) -> bool:
        return any(hit.relevance is not None for hit in self.hits)
