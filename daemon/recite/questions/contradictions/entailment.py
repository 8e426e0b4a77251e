"""Putting a nominated pair to the entailment model, which alone may call it a contradiction.

Each function gives None while the model is not to be had.
"""

from collections.abc import Callable
from dataclasses import replace

from recite.core.schemas.audit import DisputeKind
from recite.models.encoders import Infer, Inference
from recite.questions.contradictions.claims import topic_of
from recite.questions.contradictions.differences import agreeing
from recite.questions.contradictions.parsed_sentence import main_clause
from recite.storage.claims import Claim

FOLLOWS = 0.5
_LONGEST_HEADING = 80
# These three were fitted on the "fit" half of benchmarks/contradictions.py.
_LIKELY = 0.75
_SURE = 0.9
_ANOTHER_SUBJECT = 0.7


def is_confirmed(kind: DisputeKind, one: Claim, other: Claim, infer: Infer) -> bool | None:
    """Each contradicts the other, and would agree if their one difference were taken away.

    The model also finds a contradiction between sentences that are merely on two subjects.
    """
    first, second = (replace(each, text=main_clause(each.text).text) for each in (one, other))
    mended = replace(other, text=agreeing(other.text, with_=one.text))
    # Two names may both be right where two figures cannot: the liver makes bile, and urea.
    least = _LIKELY if kind in (DisputeKind.NUMBER, DisputeKind.NEGATION) else _SURE
    return (
        contradict(first, second, infer, least)
        and _say_the_same(first.text, mended.text, infer)
        and _have_one_subject(first, mended, infer)
    )


def contradict(one: Claim, other: Claim, infer: Infer, least: float = _SURE) -> bool | None:
    ours, theirs = _under_its_headings(one), _under_its_headings(other)
    return _both_ways(ours, theirs, infer, lambda found: found.contradicted >= least)


def _say_the_same(one: str, other: str, infer: Infer) -> bool | None:
    return one == other or _both_ways(one, other, infer, lambda found: found.follows >= FOLLOWS)


def _have_one_subject(one: Claim, other: Claim, infer: Infer) -> bool | None:
    """Of two that say the same: whether their headings leave it so."""
    ours, theirs = _with_its_headings_after(one), _with_its_headings_after(other)
    return ours == theirs or _both_ways(
        ours, theirs, infer, lambda found: found.contradicted < _ANOTHER_SUBJECT
    )


def _both_ways(
    one: str, other: str, infer: Infer, holds: Callable[[Inference], bool]
) -> bool | None:
    """Most pairs fail in the first direction, which saves the second."""
    for pair in (one, other), (other, one):
        if (found := infer([pair])) is None:
            return None
        if not holds(found[0]):
            return False
    return True


def _under_its_headings(claim: Claim) -> str:
    topic = " › ".join(_headings(claim))
    return f"{topic}: {claim.text}" if topic else claim.text


def _with_its_headings_after(claim: Claim) -> str:
    """Put first, any two headings would seem to disagree, even "Energy" and "Pathways"."""
    topic = ", ".join(_headings(claim))
    return f"{claim.text} ({topic})." if topic else claim.text


def _headings(claim: Claim) -> list[str]:
    return [line.rstrip(":")[:_LONGEST_HEADING] for line in topic_of(claim)]
