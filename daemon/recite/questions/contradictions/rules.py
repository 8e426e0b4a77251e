"""Whether two claims disagree. Raising a false alarm is worse than missing one."""

import math
import re
from collections.abc import Callable

from recite.grading.evidence import Infer
from recite.grading.exact import units
from recite.grading.forms import operators
from recite.grounding.language import is_german
from recite.grounding.terms import is_number, stems, terms, words
from recite.grounding.vocabulary import POINTERS
from recite.questions.contradictions.claims import LONGEST_NAME, Amount, Gist, are_opposites, gist
from recite.questions.contradictions.vocabulary import ADMITS_SEVERAL, ATTRIBUTES, EMPTY_HEADINGS
from recite.questions.edits.respelling import corrections
from recite.store.claims import Claim
from recite.store.disputes import Kind

_ROUNDING = 0.02
_TERMS_THAT_SAY_IT_ALL = 7
_LIKELY = 0.5
_SURE = 0.9
_CONDITION = re.compile(r"(?i)(?:in|at|on|under|with|without|for|when|if|during|before|after)\b")
_NO_SUBJECT = re.compile(r"(?:Is|Are|Has|Have|Does|Can|Not|No|\w+ed (?:in|by|at|to|as|for))\b")
# What can be said of one thing only.
_NAMES_ONE = re.compile(
    r"(?i)\b(?:(?:is|are|was|were) (?:the|called|known as|measured in|located)|was \w+ by|"
    r"is (?:produced|secreted|made) (?:by|in)|"
    r"(?:occurs?|happens?|takes? place) in|stands for|wrote|discovered|invented|founded)\b"
)
_IS_ONE = re.compile(r"(?i)the .* (?:is|was) (?!an? )")


def suspicion(one: Claim, other: Claim) -> Kind | None:
    """How the two differ, if they are about one thing and differ in one way."""
    first, second = gist(one.text), gist(other.text)
    if operators(first.clause) != operators(second.clause):
        return None
    kind = next((kind for kind, differ in _DIFFERENCES if differ(first, second)), None)
    is_parallel = one.note_id == other.note_id and (
        one.is_row or (one.setting == other.setting and kind is Kind.TERM)
    )
    return kind if kind and not is_parallel and share_a_topic(one, other) else None


def is_confirmed(kind: Kind, one: Claim, other: Claim, infer: Infer) -> bool | None:
    """None while the entailer is not to be had. It reads only English."""
    first, second = gist(one.text).clause, gist(other.text).clause
    if is_german(first):
        return kind in (Kind.NUMBER, Kind.NEGATION)
    if (both_ways := infer([(first, second), (second, first)])) is None:
        return None
    # A rule is surer of a number or a "not" than of what a word means.
    chances = [each.contradicted for each in both_ways]
    return min(chances) >= _SURE if kind is Kind.TERM else max(chances) >= _LIKELY


def _by_number(one: Gist, other: Gist) -> bool:
    """With two amounts changed, it is another case: 100 °C at 1 atm, 120 °C at 2 atm."""
    if set(one.terms) != set(other.terms) or one.is_negated or other.is_negated:
        return False
    if len(one.amounts) != len(other.amounts):
        return False
    differing = [(a, b) for a, b in zip(one.amounts, other.amounts, strict=True) if not _same(a, b)]
    if len(differing) != 1:
        return False
    ours, theirs = differing[0]
    is_year = not ours.unit and one.clause.startswith("In ")
    return bool(ours.position or is_year) and _converted(ours, theirs) is not None


def _by_negation(one: Gist, other: Gist) -> bool:
    return one.is_negated != other.is_negated and one.terms == other.terms and _agree(one, other)


def _by_opposite(one: Gist, other: Gist) -> bool:
    """In what is said, and not in what it is said of: "strong acids" and "weak acids" are two."""
    start, ours, theirs = _exchange(one, other)
    return bool(start) and len(ours) == len(theirs) == 1 and are_opposites(ours[0], theirs[0])


def _by_term(one: Gist, other: Gist) -> bool:
    start, ours, theirs = _exchange(one, other)
    if not (0 < len(ours) <= LONGEST_NAME and 0 < len(theirs) <= LONGEST_NAME):
        return False
    names_one = _NAMES_ONE.search(one.clause) or _IS_ONE.match(one.clause)
    if not names_one or one.is_negated or corrections(one.clause, other.clause) is not None:
        return False
    is_said_of_it = start >= max(len(gist(one.clause[: names_one.end()]).terms), 2)
    if not start and names_one[0] in ("is the", "was the"):
        return gist(one.clause[: names_one.start()]).terms == ours
    return is_said_of_it and ADMITS_SEVERAL.isdisjoint(stems(one.clause[names_one.end() :]))


_DIFFERENCES: tuple[tuple[Kind, Callable[[Gist, Gist], bool]], ...] = (
    (Kind.NUMBER, _by_number),
    (Kind.NEGATION, _by_negation),
    (Kind.OPPOSITE, _by_opposite),
    (Kind.TERM, _by_term),
)


def _exchange(one: Gist, other: Gist) -> tuple[int, tuple[str, ...], tuple[str, ...]]:
    """Where two otherwise equal claims part, and the terms that each has from there."""
    if one.is_negated != other.is_negated or not _agree(one, other):
        return 0, (), ()
    ours, theirs, start = one.terms, other.terms, 0
    while ours and theirs and ours[0] == theirs[0]:
        ours, theirs, start = ours[1:], theirs[1:], start + 1
    while ours and theirs and ours[-1] == theirs[-1]:
        ours, theirs = ours[:-1], theirs[:-1]
    return start, ours, theirs


def _agree(one: Gist, other: Gist) -> bool:
    return len(one.amounts) == len(other.amounts) and all(map(_same, one.amounts, other.amounts))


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


def share_a_topic(one: Claim, other: Claim) -> bool:
    """A heading can supply what a sentence is about, or the conditions under which it holds."""
    said = set(terms(f"{one.text} {other.text}"))
    ours, theirs = (_scope(each) - said for each in (one, other))
    if ours == theirs:
        return not _points_back(one) and (bool(_scope(one) & _scope(other)) or not _leans(one))
    if _leans(one) or _leans(other):
        return False
    conditions = (line for each in (one, other) for line in each.setting if _CONDITION.match(line))
    if any(set(terms(line)) & (ours ^ theirs) for line in conditions):
        return False
    # Sections of one note, or notes on one plan, are set side by side because they differ.
    are_siblings = one.note_id == other.note_id or one.setting[1:] == other.setting[1:] != ()
    return not (are_siblings and ours - theirs and theirs - ours)


def _scope(claim: Claim) -> set[str]:
    """The number of a lecture says nothing, but that of a group or a sample does."""
    scope: set[str] = set()
    for line in claim.setting:
        found = terms(line)
        scope |= {term for term in found if not is_number(term)} - EMPTY_HEADINGS
        if found[1:] and is_number(found[-1]) and found[-2] in scope:
            scope.add(" ".join(found[-2:]))
    return scope


def _points_back(claim: Claim) -> bool:
    return not POINTERS.isdisjoint(words(claim.text)[:2])


def _leans(claim: Claim) -> bool:
    """Whether it leaves its subject to its heading: "Boils at 90 °C", "The density is 2"."""
    text, found = claim.text, gist(claim.text).terms
    if claim.is_row or _points_back(claim) or _NO_SUBJECT.match(text) or len(found) < 2:
        return True
    if len(found) >= _TERMS_THAT_SAY_IT_ALL or re.search(r"\b(?:of|for) (?!\d)|\w['’]s ", text):
        return False
    is_attribute = not ATTRIBUTES.isdisjoint(found[:2] if text.startswith("The ") else found[:1])
    return is_attribute or text[0].islower() or bool(re.match(r"[^:=]{1,30}[:=]", text))
