"""Marking a recollection against the points of a note.

A hurried student seldom says all that a sentence says, so entailment is read both ways: a point is
recalled if the recollection implies it, or if it implies a stretch that is about it and no other.
Each point costs at most seven pairs, however long the recollection is.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from recite.core.document import Style
from recite.core.errors import ModelError
from recite.core.note import Fact
from recite.core.vector import Vector
from recite.core.verdict import PointVerdict
from recite.grading.exact.typography import plain
from recite.models.encoders import Infer, Inference
from recite.notes.sentences import as_prose
from recite.notes.text.terms import terms
from recite.questions.finders.line import labelled
from recite.study.recall.stretches import Match, nearest, stretches_of

T = TypeVar("T")
Embed = Callable[[Sequence[str]], list[Vector] | None]

# These were chosen on the tuning sets that docs/measurements.md describes.
_LIKELY, _CERTAIN, _BEYOND_DOUBT = 0.5, 0.9, 0.95
_NEAR, _CLOSE = 0.28, 0.4
_FAR_BEHIND, _BEHIND, _LEVEL, _AHEAD, _FAR_AHEAD = -0.25, -0.1, -0.05, 0.04, 0.2
_FEWEST_TERMS, _FEWEST_BESIDE_A_LABEL = 3, 2

_BEST_FIRST = (
    PointVerdict.RECALLED,
    PointVerdict.CONTRADICTED,
    PointVerdict.UNSURE,
    PointVerdict.MISSED,
)


@dataclass(frozen=True)
class MarkedFact:
    """A point of the note, and what the recollection made of it."""

    fact: Fact
    verdict: PointVerdict
    match: Match | None = None
    """The student's words that decided it, if any were near."""


def mark(points: Sequence[Fact], text: str, embed: Embed, infer: Infer) -> list[MarkedFact]:
    """Each of the points, in their order."""
    if not (points and (stretches := stretches_of(text, (each.setting for each in points)))):
        return [MarkedFact(each, PointVerdict.MISSED) for each in points]
    texts = [plain(each.text) for each in points]
    matches = nearest(texts, stretches, lambda some: _needed(embed(some)))
    marked = [_best(*each, infer) for each in zip(points, matches, strict=True)]
    right = [each for each in marked if each.verdict is PointVerdict.RECALLED]
    rows = {term for each in points for term in _row_name(each)}
    return [
        replace(each, verdict=PointVerdict.MISSED)
        if _names_only_other_rows(each, rows) or _is_about_another(each, right, infer)
        else each
        for each in marked
    ]


def _best(point: Fact, matches: Sequence[Match], infer: Infer) -> MarkedFact:
    found = [MarkedFact(point, PointVerdict.MISSED)]
    for match in matches:
        is_near = match.nearness >= _NEAR and match.lead > _FAR_BEHIND
        if is_near and found[-1].verdict is not PointVerdict.RECALLED:
            found.append(MarkedFact(point, _verdict(point, match, infer), match))
    return min(found, key=lambda each: _BEST_FIRST.index(each.verdict))


def _verdict(point: Fact, match: Match, infer: Infer) -> PointVerdict:
    stretch, lead, source = match.stretch, match.lead, _in_its_setting(point)
    gives = _entailment(stretch.in_context, plain(point.text), infer)
    is_given = _entailment(source, stretch.with_heading, infer)
    says_the_gist = is_given.follows > _CERTAIN and _is_a_statement(stretch.text, point)
    if gives.contradicted > _CERTAIN and lead > _BEHIND:
        # The error may stand in the same sentence as a stretch that is right.
        back = _entailment(source, stretch.sentence, infer) if says_the_gist else is_given
        if back.contradicted > _CERTAIN:
            return PointVerdict.CONTRADICTED
    says_it_all = (
        gives.follows > _LIKELY
        if lead > _LEVEL
        else gives.follows > _BEYOND_DOUBT and set(_label(point)) <= set(terms(stretch.in_context))
    )
    if (says_it_all and is_given.contradicted < _CERTAIN) or (says_the_gist and lead > _AHEAD):
        return PointVerdict.RECALLED
    is_on_it = lead > _FAR_AHEAD and _is_a_statement(stretch.sentence, point)
    if says_it_all or (says_the_gist and lead > _LEVEL) or (is_on_it and match.nearness > _CLOSE):
        return PointVerdict.UNSURE
    return PointVerdict.MISSED


def _in_its_setting(point: Fact) -> str:
    over = point.passage.headings[-1:] + point.passage.context_of(point.sentence)[-1:]
    return as_prose(*map(plain, [*over, point.text]))


def _label(point: Fact) -> list[str]:
    """The terms before its colon, which the model overlooks when the rest fits."""
    return terms(found.term) if (found := labelled(point.sentence)) else []


def _row_name(point: Fact) -> set[str]:
    """The terms of a table row's first cell, less those of its column's name."""
    text, marks = point.sentence.text, point.sentence.marks
    cell = next((each.span for each in marks if each.style is Style.CELL), None)
    return set(terms(cell.of(text))).difference(terms(text[: cell.start])) if cell else set()


def _names_only_other_rows(marked: MarkedFact, rows: set[str]) -> bool:
    """To the model, what is said of one row of a table contradicts the rows beside it."""
    if not marked.match or marked.verdict is not PointVerdict.CONTRADICTED:
        return False
    named = rows.intersection(terms(marked.match.stretch.in_context))
    own = _row_name(marked.fact)
    return bool(own and named) and own.isdisjoint(named)


def _is_a_statement(said: str, point: Fact) -> bool:
    """Whether it does more than name what the point is about, which any point would imply."""
    own, names = set(terms(said)), [*_label(point), *terms("".join(point.passage.headings[-1:]))]
    return len(own) >= _FEWEST_TERMS and len(own.difference(names)) >= _FEWEST_BESIDE_A_LABEL


def _is_about_another(marked: MarkedFact, right: Sequence[MarkedFact], infer: Infer) -> bool:
    """Whether it is in doubt only through words that are true of a point that was recalled."""
    if not (own := marked.match) or marked.verdict is PointVerdict.RECALLED:
        return False
    beside = [
        (e.fact, e.match) for e in right if e.match and e.match.stretch.place == own.stretch.place
    ]
    if own.lead <= _AHEAD and any(own.stretch.overlaps(match.stretch) for _, match in beside):
        return True
    if marked.verdict is not PointVerdict.CONTRADICTED or not beside:
        return False
    return _entailment(_in_its_setting(beside[0][0]), own.stretch.text, infer).follows > _CERTAIN


def _entailment(premise: str, claim: str, infer: Infer) -> Inference:
    return _needed(infer([(as_prose(premise), as_prose(claim))]))[0]


def _needed(result: T | None) -> T:
    if result is None:
        raise ModelError(
            "The model that marks this is not ready, so nothing was marked.",
            "Try again in a few minutes. `recite status` shows how its download stands.",
        )
    return result
