"""Which unit of the passages found fits a question best, or which two it compares."""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from recite.models.encoders import Reranker
from recite.search.ask.query import WeightedQuery
from recite.search.ask.titles import is_a_bare_title
from recite.search.ask.units import MOST_WORDS, Unit, UnitShape, near, units_at
from recite.search.search import Hit


class MatchSigns(NamedTuple):
    """The measures of how a unit fits a question, before a model has read it."""

    lag: float
    """By how many logits the reranker puts its passage behind the best."""
    rank: float
    covered: float
    """The share of the question that it has, with what it stands under."""
    in_head: float
    named: float
    """How fully the question names it and asks for nothing else."""
    is_surplus: float
    """Whether what it stands under has as much of the question without it."""
    size: float
    excess: float
    """Its length, in so far as its head does not account for the question."""
    is_too_long: float
    as_row: float
    """`covered` again, for a row: the reranker thinks little of tables."""


# A softmax fit of "this is the unit" over the 69 covered questions in half of a set of students'
# questions: see "Asking" in docs/measurements.md. The rest were set by eye on that half.
_WEIGHTS = MatchSigns(-0.72, -0.3, 2.8, 1.5, 2.5, -0.5, 0.87, -0.004, -2.5, 3.2)
_PER_LOGIT = 0.6
_ANSWERING = 0.7, 0.3, -0.15, 0.1, 0.025, -0.65
_PASSING_MENTION, _BESIDE_THE_POINT, _FURTHEST_LAG, _LAG_WHEN_NAMED = -2.0, -6.0, 8.0, 2.0  # logits
_NEARLY_ALL, _ENOUGH_OF_A_SIDE, _MOST_OF_IT, _ENOUGH_OF_A_NAME = 0.85, 0.75, 0.7, 0.3  # of words
_ITS_TOPIC, _MAINLY = 0.9, 0.5  # of words
_WITHIN_REACH, _KINSHIP = 4.0, 2.0  # of a score
_RERANKED, _WORDS_RERANKED = 6, 90
_LONGEST_SECTION_UNASKED, _LONGEST_NAME_WORDS = 120, 4
_MOST_ROWS, _MOST_HEADINGS = 3, 3


@dataclass(frozen=True)
class UnitMatch:
    """A unit, held against a question."""

    query: WeightedQuery
    unit: Unit
    rank: int
    lag: float
    relevance: float | None = None
    """The reranker's logit for the unit itself, where it can judge."""

    @cached_property
    def signs(self) -> MatchSigns:
        query, unit, length = self.query, self.unit, self.unit.length
        covered, in_head = query.share_in(*self.texts), query.share_in(unit.head)
        named = (query.share_of(name) * query.share_in(name, *unit.trail) for name in unit.names)
        return MatchSigns(
            lag=self.lag,
            rank=math.log1p(self.rank),
            covered=covered,
            in_head=in_head,
            named=max(named, default=0.0),
            is_surplus=query.share_in(*unit.trail[1:]) >= covered,
            size=math.log(min(length, MOST_WORDS) + 5),
            excess=min(length, MOST_WORDS) * (1 - in_head),
            is_too_long=length > MOST_WORDS * 2 / 3,
            as_row=covered * (unit.shape is UnitShape.ROW),
        )

    @cached_property
    def texts(self) -> list[str]:
        return [*self.unit.trail, self.unit.head, *(each.text for each in self.unit.entries)]

    @property
    def opening(self) -> str:
        """As much of it as a model is given."""
        text = " ".join([*self.unit.trail[-2:], self.unit.text])
        return " ".join(text.split(" ")[:_WORDS_RERANKED])

    @property
    def score(self) -> float:
        fit = sum(weight * sign for weight, sign in zip(_WEIGHTS, self.signs, strict=True))
        return fit + _PER_LOGIT * (self.relevance or 0)

    @property
    def in_name(self) -> float:
        """The share of the question that one of its names has."""
        return max(map(self.query.share_in, self.unit.names), default=0.0)

    @property
    def is_named(self) -> bool:
        """Whether the question is mainly one of its names."""
        return self.signs.named >= _MAINLY

    @property
    def answers(self) -> bool:
        """Whether it has enough of the question, and does not just mention it in passing."""
        signs, relevance, first = self.signs, self.relevance or 0, self.unit.facts[0]
        missing = max(self.query.missing_from(*self.texts).values(), default=0)
        if self.is_named and not missing:
            return True
        is_its_topic = self.is_named or signs.covered >= _ITS_TOPIC
        if relevance < (_BESIDE_THE_POINT if is_its_topic else _PASSING_MENTION):
            return False
        nearby = (each.text for each in near(first.note, first.passage))
        in_note = self.query.share_in(*self.texts, *nearby)
        # Bullets leave their topic unsaid, if the lines round them have said it.
        is_a_branch = self.unit.shape is UnitShape.BRANCH
        if is_a_branch and in_note >= _NEARLY_ALL and relevance >= _PASSING_MENTION:
            return True
        features = signs.covered, in_note, missing, signs.named, relevance, 1
        return sum(w * x for w, x in zip(_ANSWERING, features, strict=True)) > 0

    @property
    def needs_reading(self) -> bool:
        """Running text can have every word of a question, and still not its answer."""
        is_running_text = self.unit.is_prose and self.unit.shape is not UnitShape.BRANCH
        return is_running_text and self.query.asks_for_a_fact and self.in_name < _MOST_OF_IT

    @property
    def is_about_another_thing(self) -> bool:
        names = [] if self.needs_reading else [*self.unit.names, *self.unit.trail[1:][-1:]]
        short = [each for each in names if len(each.split()) <= _LONGEST_NAME_WORDS]
        return self.query.is_about_another(short, *self.texts)


def candidates(
    query: WeightedQuery, hits: Sequence[Hit], left_out: Collection[str]
) -> list[UnitMatch]:
    """Each unit of the best passages, once."""
    found: dict[object, UnitMatch] = {}
    for rank, hit in _worth_a_look(query, hits):
        lag = min(_FURTHEST_LAG, (hits[0].relevance or 0) - (hit.relevance or 0))
        if lag == _FURTHEST_LAG and not (query.compares or query.is_all_in(hit.passage.text)):
            continue
        for unit in units_at(hit.note, hit.passage, left_out):
            is_long = unit.shape is UnitShape.SECTION and unit.length > _LONGEST_SECTION_UNASKED
            is_wanted = not is_long or query.share_in(unit.head) > _ENOUGH_OF_A_NAME
            if is_wanted and not is_a_bare_title(unit.text, query):
                place = unit.note, unit.shape, unit.head, unit.facts[0].span
                match = UnitMatch(query, _in_context(unit, query), rank, lag)
                # The reranker overlooks one line in a long passage on other things.
                if lag > _LAG_WHEN_NAMED and match.signs.named >= _MOST_OF_IT:
                    match = replace(match, lag=_LAG_WHEN_NAMED)
                found.setdefault(place, match)
    return list(found.values())


def shortlist(options: Sequence[UnitMatch], reranker: Reranker | None) -> list[UnitMatch]:
    """The likeliest few, the best first."""
    ranked = sorted(_without_other_rows(options), key=lambda each: -each.score)[:_RERANKED]
    close = [each for each in ranked if each.score > ranked[0].score - _WITHIN_REACH]
    openings = [each.opening for each in close]
    if close and reranker and (logits := reranker.scores(close[0].query.text, openings)):
        close = [replace(c, relevance=logit) for c, logit in zip(close, logits, strict=True)]
    return sorted(close, key=lambda each: -each.score)


def compared(query: WeightedQuery, options: Sequence[UnitMatch]) -> list[Unit]:
    """One unit for each of two things that the question names, if the notes keep them apart."""
    for left, right in query.sides():
        enough = _ENOUGH_OF_A_SIDE if query.compares else 1
        firsts = _naming(left, right, options, enough)
        seconds = _naming(right, left, options, enough) if firsts else []
        if apart := [(a, b) for a in firsts for b in seconds if not a.unit.overlaps(b.unit)]:
            best = max(apart, key=lambda pair: pair[0].score + pair[1].score + _kinship(*pair))
            return [each.unit for each in best]
    return []


def _worth_a_look(query: WeightedQuery, hits: Sequence[Hit]) -> Iterator[tuple[int, Hit]]:
    """Also the best note's headings that the question has, since search knows no file's name."""
    yield from enumerate(hits)
    for best in hits[:1]:
        openings = {each.headings: each for each in reversed(best.note.passages) if each.headings}
        named = [each for each in openings.values() if query.share_of(each.headings[-1]) == 1]
        yield from ((0, replace(best, passage=each)) for each in named[:_MOST_HEADINGS])


def _in_context(unit: Unit, query: WeightedQuery) -> Unit:
    """A bullet such as "Causes?" is about something that was named a little before it."""
    if not (unit.earlier and unit.entries[1:] and query.share_of(unit.head) == 1):
        return unit
    rest = WeightedQuery(query.text, query.missing_from(unit.head, *unit.trail))
    topic = max(unit.earlier, key=rest.share_in)
    return replace(unit, trail=[*unit.trail, topic]) if rest.share_in(topic) else unit


def _without_other_rows(options: Sequence[UnitMatch]) -> Iterator[UnitMatch]:
    """Words alone choose among a table's rows: to a model, each looks much like the next."""
    tables: dict[object, list[UnitMatch]] = {}
    for each in options:
        if each.unit.shape is UnitShape.ROW:
            table = each.unit.note, *each.unit.trail, *each.unit.entries[0].columns[:1]
            tables.setdefault(table, []).append(each)
        else:
            yield each
    for rows in tables.values():
        fits = [each.signs.covered + each.signs.named for each in rows]
        best = [each for each, fit in zip(rows, fits, strict=True) if math.isclose(fit, max(fits))]
        if len(best) <= _MOST_ROWS and (len(best) < len(rows) or len(rows) == 1):
            entries = tuple(entry for each in best for entry in each.unit.entries)
            yield replace(best[0], unit=replace(best[0].unit, entries=entries))


def _naming(
    side: WeightedQuery, other: WeightedQuery, options: Sequence[UnitMatch], enough: float
) -> list[UnitMatch]:
    """The best few units that have one side's own words in their name, and not the other's."""
    own, others = side.without(other), other.without(side)
    fitting = (
        # A passage on only one of the two may well lag far behind one that mentions both.
        replace(each, query=side, lag=each.lag / 4)
        for each in options
        if any(
            own.share_in(name) > others.share_in(name)
            and each.query.share_of(name) >= _ENOUGH_OF_A_NAME
            for name in each.unit.names
        )
        and each.unit.shape is not UnitShape.TABLE
    )
    covering = (each for each in fitting if each.signs.covered >= enough)
    sound = (each for each in covering if not each.is_about_another_thing)
    return sorted(sound, key=lambda each: -each.score)[:_RERANKED]


def _kinship(one: UnitMatch, other: UnitMatch) -> float:
    """Things that the student wrote down together are likelier to be the two that are meant."""
    return _KINSHIP * ((one.unit.note is other.unit.note) + (one.unit.trail == other.unit.trail))
