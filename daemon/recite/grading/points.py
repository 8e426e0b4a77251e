"""Splitting a key into the points that an answer must make, and an answer into its claims."""

import re

from recite.notes import sentences
from recite.notes.text.terms import content_words

_MOST_POINTS = 4
_FEWEST_WORDS = 3
_FEWEST_ASKED, _MOST_ASKED = 8, 36
# "If", "so" and "because" are not here: a condition or a cause is one point with its outcome.
_JOINT = re.compile(r"(;\s+|,?\s+(?:and|but|while|whereas)\s+)", re.IGNORECASE)
_ASIDE = re.compile(r"(?<=\w) \([^()]*\w{3} [^()]*\)")


def points(text: str) -> list[str]:
    """Its sentences and clauses. One too short to stand alone stays with its neighbour."""
    found = [clause for span in sentences.split(text) for clause in _clauses(span.of(text).strip())]
    found = [each for each in found if content_words(each)] or [text]
    if len(found) > _MOST_POINTS:
        found[_MOST_POINTS - 1 :] = [" ".join(found[_MOST_POINTS - 1 :])]
    return found


def _clauses(sentence: str) -> list[str]:
    first, *rest = _JOINT.split(sentence)
    clauses = [first]
    for joint, clause in zip(rest[::2], rest[1::2], strict=True):
        if min(len(content_words(each)) for each in (clauses[-1], clause)) >= _FEWEST_WORDS:
            clauses.append(clause)
        else:
            clauses[-1] += joint + clause
    return clauses


def without_asides(key: str) -> str:
    """What an answer must say: a key cut from notes often has a remark in brackets as well."""
    return _ASIDE.sub("", key)


def asked_part(question: str) -> str:
    """What a question asks, without the story that leads up to it. "Why?" alone would not do."""
    kept: list[str] = []
    for span in reversed(sentences.split(question)):
        kept[:0] = span.of(question).split()
        if len(kept) >= _FEWEST_ASKED:
            break
    return " ".join(kept[-_MOST_ASKED:])


def followed_by(asked: str, answer: str) -> str:
    """A question and an answer, as one text for the entailment model."""
    is_closed = asked.endswith(tuple(".?!:？。"))
    return f"{asked}{'' if is_closed else ':'} {answer}"
