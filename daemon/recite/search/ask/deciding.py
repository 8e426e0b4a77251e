"""Deciding what answers a question: two units, one unit, one sentence, or nothing."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from recite.core.note import Fact
from recite.models.encoders import LocalEmbedder, Reader, Reranker
from recite.search.ask.choosing import UnitMatch, candidates, compared, shortlist
from recite.search.ask.meaning import is_a_paraphrase
from recite.search.ask.query import WeightedQuery
from recite.search.ask.reading import best_evidence
from recite.search.ask.titles import is_a_bare_title
from recite.search.ask.units import MOST_WORDS, Unit, UnitShape, prose
from recite.search.search import Hit

# Set on the same questions as the weights in `meaning`.
_NEARLY_ALL, _MOST, _SOME = 0.85, 0.7, 0.25  # shares of a question
_SURELY_NOT, _SURELY_SO = -8.0, 3.0  # the reader's margin
_SURELY_RELEVANT, _SURELY_THE_PASSAGE = 2.0, 4.0  # the reranker's logits
_SURE_READING = 0.5
_AS_LIKELY, _WORTH_ADDING, _WORTH_WIDENING = 1.0, 2.0, 3.0  # how far a score is behind the best
_LONGEST_ACCOUNT_WORDS = 150


@dataclass(frozen=True)
class AnswerChoice:
    """The choice of an answer to one question, among the passages that search found."""

    query: WeightedQuery
    hits: Sequence[Hit]
    left_out: Collection[str]
    """The fingerprints of sentences that must not be shown."""
    reranker: Reranker
    reader: Reader
    embedder: LocalEmbedder

    @cached_property
    def likeliest(self) -> list[UnitMatch]:
        """The units that come closest, the best first, whether or not they answer."""
        return shortlist(self._options, self.reranker if self._models_can_judge else None)

    def answer(self) -> list[Unit]:
        """Empty if the notes do not say."""
        units = (self._two_sides() or self._one_unit()) if self.likeliest else []
        return [each.within(MOST_WORDS // len(units)) for each in units]

    def _two_sides(self) -> list[Unit]:
        """Nothing if the notes have the comparison under one name, or in a table's columns."""
        best = self.likeliest[0]
        is_whole = best.unit.shape is UnitShape.TABLE and best.signs.in_head >= _MOST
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
        if not best.needs_reading and best.answers and self._has_the_detail(best):
            is_plain = best.signs.covered >= _NEARLY_ALL or query.asks_for_an_account
            read = self._read(_SURE_READING) if self._models_can_judge and not is_plain else []
            return read if read and read[0].note is best.unit.note else self._with_rival(best)
        may_read = best.needs_reading or (self._models_can_judge and query.asks_for_a_fact)
        if may_read and best.signs.covered >= _SOME and (read := self._read()):
            return read
        return self._with_rival(best) if self._answers_unread(best) else []

    def _answers_unread(self, best: UnitMatch) -> bool:
        """The reader looks for a few words of running text, so it misses reasons and lists."""
        unit, wants_a_reason = best.unit, self.query.asks_for_a_reason
        if wants_a_reason and best.answers and unit.shape is not UnitShape.PROSE:
            return True
        if not (best.needs_reading or self._models_can_judge):
            return self._is_surely_relevant(best)
        is_its_entry = best.needs_reading and best.is_named and best.answers
        if is_its_entry and self._margin(unit) > _SURELY_SO:
            return True
        if best.needs_reading and not (wants_a_reason and self._margin(unit) > _SURELY_NOT):
            return False
        return self._has_the_detail(best) and is_a_paraphrase(
            best, self._margin(unit), self.embedder
        )

    def _is_surely_relevant(self, best: UnitMatch) -> bool:
        """The reranker is English, so in other languages it may only confirm most of the words."""
        if best.signs.covered < _MOST:
            return False
        logits = self.reranker.scores(self.query.text, [best.opening])
        return bool(logits and logits[0] > _SURELY_RELEVANT)

    def _has_the_detail(self, best: UnitMatch) -> bool:
        """The reader is unsure of terse lines, so it overrules them only when it alone is sure."""
        names_a_column = self.query.share_in(*best.unit.entries[0].columns) > 0
        is_asked = self.query.asks_for_a_detail and not names_a_column
        is_sure = not best.lag and (self.hits[0].relevance or 0) > _SURELY_THE_PASSAGE
        return not is_asked or is_sure or self._margin(best.unit) > _SURELY_NOT

    def _margin(self, unit: Unit) -> float:
        text = " ".join([*unit.trail[-1:], unit.text]).split()
        reading = self.reader.read(self.query.text, text) if self._models_can_judge else None
        return reading.margin if reading else 0.0

    def _read(self, least_confidence: float = 0) -> list[Unit]:
        evidence = best_evidence(self.query.text, self.hits, self.reader, self.left_out)
        if not evidence or evidence.confidence <= least_confidence:
            return []
        if is_a_bare_title(evidence.fact.text, self.query):
            return []
        holding = self._holding(evidence.fact)
        if holding and holding[0].is_about_another_thing:
            return []
        lists = (
            each.unit
            for each in holding
            if each.unit.shape is UnitShape.BRANCH and evidence.fact in each.unit.entries[0].facts
        )
        whole = self._account(evidence.fact) or next((u for u in lists if u.entries[1:]), None)
        return [whole or prose(evidence.facts(self.left_out), evidence.shortened)]

    def _with_rival(self, best: UnitMatch) -> list[Unit]:
        """The unit, widened if it may be part of an account, and another that fits as well."""
        if not (_is_short_text(best.unit) or best.unit.shape is UnitShape.ROW):
            return [best.unit]
        rivals = [
            (each.unit, best.score - each.score)
            for each in self.likeliest
            if _is_short_text(each.unit)
            and each.signs.covered >= _NEARLY_ALL * best.signs.covered
            and not each.is_about_another_thing
        ]
        may_widen = self.query.asks_for_an_account and best.signs.named < _MOST
        reach = _WORTH_WIDENING if may_widen else 0
        round_it = (each for each, lag in rivals if lag < reach and each.overlaps(best.unit))
        widest = max([best.unit, *round_it], key=lambda each: each.length)
        apart = (each for each, lag in rivals if lag < _WORTH_ADDING and not each.overlaps(widest))
        return [widest, *islice(apart, 1)]

    def _account(self, fact: Fact) -> Unit | None:
        """For a why or a how, the whole of the short section or list that a sentence is in."""
        units = (each.unit for each in self._holding(fact) if self.query.asks_for_a_reason)
        short = [
            each for each in units if each.entries[1:] and each.length <= _LONGEST_ACCOUNT_WORDS
        ]
        return short[-1] if short else None

    def _holding(self, fact: Fact) -> list[UnitMatch]:
        """The shortest first."""
        holding = (each for each in self._options if fact in each.unit.facts)
        return sorted(holding, key=lambda each: each.unit.length)

    @cached_property
    def _options(self) -> list[UnitMatch]:
        return candidates(self.query, self.hits, self.left_out)

    @property
    def _models_can_judge(self) -> bool:
        return any(hit.relevance is not None for hit in self.hits)


def _is_short_text(unit: Unit) -> bool:
    """Rows are never added to, or a neighbouring row might pass for the answer."""
    return unit.length <= _LONGEST_ACCOUNT_WORDS and not any(each.columns for each in unit.entries)
