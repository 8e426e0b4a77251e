"""Putting a nominated pair to the entailment model, which alone may call it a contradiction.

Each function gives None while the model is not to be had.
"""

from dataclasses import replace

from recite.grading.evidence import Infer
from recite.questions.contradictions.differences import agreeing
from recite.questions.contradictions.gist import gist
from recite.questions.contradictions.subjects import topic_of
from recite.store.claims import Claim
from recite.store.disputes import Kind

# All three were fitted on the "fit" half of benchmarks/contradictions.py.
_LIKELY = 0.75
_SURE = 0.9
_ANOTHER_SUBJECT = 0.7
_LONGEST_HEADING = 80


def is_confirmed(kind: Kind, one: Claim, other: Claim, infer: Infer) -> bool | None:
    """Each contradicts the other, and would not if their one difference were taken away.

    The model also finds a contradiction between sentences that are merely on two subjects.
    """
    first, second = (replace(each, text=gist(each.text).clause) for each in (one, other))
    # Two names may both be right where two figures cannot: the liver makes bile, and urea.
    least = _LIKELY if kind in (Kind.NUMBER, Kind.NEGATION) else _SURE
    if not (verdict := contradict(first, second, infer, least)):
        return verdict
    mended = replace(other, text=agreeing(other.text, with_=one.text))
    ours, theirs = _under_its_headings(first), _under_its_headings(mended)
    if ours == theirs:
        return True
    if (both_ways := infer([(ours, theirs), (theirs, ours)])) is None:
        return None
    return all(each.contradicted < _ANOTHER_SUBJECT for each in both_ways)


def contradict(one: Claim, other: Claim, infer: Infer, least: float = _SURE) -> bool | None:
    """In both directions. Most pairs fail in the first, which saves the second."""
    ours, theirs = _under_its_headings(one), _under_its_headings(other)
    for pair in (ours, theirs), (theirs, ours):
        if (found := infer([pair])) is None:
            return None
        if found[0].contradicted < least:
            return False
    return True


def _under_its_headings(claim: Claim) -> str:
    topic = " › ".join(line.rstrip(":")[:_LONGEST_HEADING] for line in topic_of(claim))
    return f"{topic}: {claim.text}" if topic else claim.text
