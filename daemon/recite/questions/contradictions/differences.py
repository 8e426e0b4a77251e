"""The rules that nominate two sentences: they say the same, but for one thing."""

import math
from collections.abc import Callable

from rapidfuzz.distance import Postfix, Prefix

from recite.core.schemas.audit import DisputeKind
from recite.grading.exact import units
from recite.notes.text.forms import operators
from recite.notes.text.grammar import tagged
from recite.notes.text.language import is_foreign
from recite.notes.text.terms import content_words, terms, words
from recite.notes.text.vocabulary import ARTICLES
from recite.questions.contradictions.claims import LONGEST_NAME, may_share_a_subject
from recite.questions.contradictions.parsed_sentence import Amount, MainClause, main_clause
from recite.questions.edits.respelling import corrections
from recite.storage.claims import Claim

_ROUNDING = 0.02
_LARGEST_LABEL = 100


def nomination(one: Claim, other: Claim) -> DisputeKind | None:
    """How the two differ, if it is worth asking the model whether they disagree."""
    kind = difference(one.text, other.text)
    # One note says the same of several things: move the magnet faster, move the wire faster.
    is_a_series = kind is DisputeKind.TERM and one.note_id == other.note_id
    return kind if kind and not is_a_series and may_share_a_subject(one, other) else None


def difference(one: str, other: str) -> DisputeKind | None:
    first, second = main_clause(one), main_clause(other)
    if operators(first.text) != operators(second.text):
        return None
    return next((kind for kind, differ in _DIFFERENCES if differ(first, second)), None)


def agreeing(one: str, *, with_: str) -> str:
    """A nominated sentence as it would read if it agreed with the other."""
    ours, theirs = main_clause(one), main_clause(with_)
    if differing := _differing_amounts(ours, theirs):
        [(old, new)] = differing
        start, end = old.span
        return ours.text[:start] + new.span.of(theirs.text) + ours.text[end:]
    return theirs.text


def _by_number(one: MainClause, other: MainClause) -> bool:
    """With two amounts changed, it is another case: 100 °C at 1 atm, 120 °C at 2 atm."""
    if one.is_negated or other.is_negated or len(one.amounts) != len(other.amounts):
        return False
    differing = _differing_amounts(one, other)
    if len(differing) != 1 or len(set(one.terms) ^ set(other.terms)) > LONGEST_NAME:
        return False
    [(ours, theirs)] = differing
    is_a_label = _is_a_label(ours, one.text) or _is_a_label(theirs, other.text)
    return not is_a_label and _converted(ours, theirs) is not None


def _by_negation(one: MainClause, other: MainClause) -> bool:
    return one.is_negated != other.is_negated and one.terms == other.terms and _agree(one, other)


def _by_term(one: MainClause, other: MainClause) -> bool:
    """In what is said, and not in what it is said of: "strong acids" and "weak acids" are two."""
    if one.is_negated or other.is_negated or operators(one.text) or not _agree(one, other):
        return False
    opening, ours, theirs, ending = _exchange(one, other)
    longest = min(LONGEST_NAME, len(opening + ending) // 2)
    return (
        bool(terms(" ".join(opening)))
        and all(terms(" ".join(each)) and len(each) <= longest for each in (ours, theirs))
        and one.terms != other.terms
        and corrections(one.text, other.text) is None
    )


def _by_opposite(one: MainClause, other: MainClause) -> bool:
    """The word exchanged is no name, but an English adjective, adverb or verb."""
    if not _by_term(one, other) or is_foreign(one.text):
        return False
    _, ours, _, _ = _exchange(one, other)
    return any(
        [word.lower()] == ours and tag.startswith(("AJ", "AV", "VV"))
        for word, tag in tagged(one.text)
    )


_DIFFERENCES: tuple[tuple[DisputeKind, Callable[[MainClause, MainClause], bool]], ...] = (
    (DisputeKind.NUMBER, _by_number),
    (DisputeKind.NEGATION, _by_negation),
    (DisputeKind.OPPOSITE, _by_opposite),
    (DisputeKind.TERM, _by_term),
)


def _is_a_label(amount: Amount, clause: str) -> bool:
    """The 1 of "Type 1 diabetes" or of "1 Heat it" names a thing, and measures none."""
    before = clause[: amount.span.start]
    is_small = amount.span.of(clause).isdigit() and amount.number.value < _LARGEST_LABEL
    is_after_one_term = content_words(before) == words(before)[-1:]
    return is_small and is_after_one_term and not before.rstrip().endswith((":", "="))


def _exchange(
    one: MainClause, other: MainClause
) -> tuple[list[str], list[str], list[str], list[str]]:
    """The words that two clauses open with, those that only each has, and those they end with."""
    ours, theirs = ([w for w in words(each.text) if w not in ARTICLES] for each in (one, other))
    start = Prefix.similarity(ours, theirs)
    shared = Postfix.similarity(ours[start:], theirs[start:])
    end, their_end = len(ours) - shared, len(theirs) - shared
    return ours[:start], ours[start:end], theirs[start:their_end], ours[end:]


def _agree(one: MainClause, other: MainClause) -> bool:
    return len(one.amounts) == len(other.amounts) and not _differing_amounts(one, other)


def _differing_amounts(one: MainClause, other: MainClause) -> list[tuple[Amount, Amount]]:
    return [pair for pair in zip(one.amounts, other.amounts, strict=False) if not _same(*pair)]


def _same(one: Amount, other: Amount) -> bool:
    """In any unit, and allowing for rounding: 9.8 is 9.81, but 1914 is not 1915."""
    if (value := _converted(one, other)) is None:
        return False
    if one.unit != other.unit:
        return math.isclose(value, other.number.value, rel_tol=_ROUNDING, abs_tol=0.2)
    steps = one.number.step, other.number.step
    slack = max(steps) / 2 if steps[0] != steps[1] else 0
    return math.isclose(value, other.number.value, abs_tol=slack)


def _converted(amount: Amount, like: Amount) -> float | None:
    return units.convert(amount.number.value, amount.unit, like.unit)
