"""Splitting a key into points, and finding the lines of each."""

from collections.abc import Iterable
from dataclasses import replace

from recite.core.note import Fact
from recite.core.question import Draft, QuestionType
from recite.core.rubric import Point, Rubric
from recite.grading.keys import items_of
from recite.grading.points import points
from recite.notes.text.terms import coverage


def rubric_of(texts: Iterable[str], fact: Fact) -> Rubric:
    """Each point rests on the one sentence that has all of its words, or else on the whole fact."""

    def placed(text: str) -> Point:
        shares = [coverage(text, by=each.text) for each in fact.sentences]
        at = shares.index(max(shares))
        return Point(text, at, at) if shares[at] == 1 else Point(text, 0, len(fact.rest))

    return tuple(map(placed, texts))


def with_rubric(draft: Draft) -> Draft:
    """A draft that brings none has a point for each item or clause of its key."""
    if draft.rubric:
        return draft
    split = {QuestionType.LIST: items_of, QuestionType.EXPLAIN: points}.get(draft.type)
    texts = split(draft.answer) if split else [draft.answer]
    return replace(draft, rubric=rubric_of(texts, draft.fact))


def lines_of(point: Point, fact: Fact) -> Fact:
    """The part of a question's fact on which one point rests."""
    first, *rest = fact.sentences[point.first : point.last + 1] or fact.sentences
    return replace(fact.note.fact_at(first), rest=tuple(rest))
