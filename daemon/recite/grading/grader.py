"""The grader: named checks, of which the first with an opinion decides.

Only the key's own words earn a pass. Likeness of meaning cannot tell a paraphrase from its
opposite, so it is used only to hold back a fail, and then the student decides.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass

from recite.errors import RequestError
from recite.grading.attempt import Attempt
from recite.grading.forms import looks_like, same_answer
from recite.grading.verdict import Grade, Key, Verdict
from recite.grounding.spoilers import abbreviates, wordings
from recite.grounding.terms import content_words, coverage, is_number, stem, words

LONGEST_ANSWER = 2000

# Cosines of all-MiniLM-L6-v2, chosen with benchmarks/grading.py on the SciEntsBank training set.
_UNRELATED = 0.25
_NEARLY_THE_SAME = 0.75
_DONT_KNOW = {"", "idk", "dunno", "pass", "no idea", "do not know", "i do not know", "not sure"}

_COMPARE = "Compare your answer with the lines from your notes, and mark it yourself."


def _is_the_key(attempt: Attempt) -> Grade | None:
    if any(same_answer(attempt.typed, each) for each in wordings(attempt.key.answer)):
        return Grade(Verdict.CORRECT, 1.0, "That is what your notes say.")
    return None


def _is_no_answer(attempt: Attempt) -> Grade | None:
    if " ".join(words(attempt.typed)) in _DONT_KNOW:
        return given_up(attempt.key)
    if (
        coverage(attempt.typed, by=attempt.key.question) == 1
        and attempt.missing
        and not attempt.added
    ):
        return Grade(
            Verdict.INCORRECT, 0.0, f"That adds nothing to the question. {_told(attempt.key)}"
        )
    return None


def _says_the_key(attempt: Attempt) -> Grade | None:
    """In a sentence, with a slip, or with fewer small words, and with no claim of its own."""
    if attempt.missing or attempt.added or not attempt.keeps_the_sense:
        return None
    if attempt.said != words(attempt.typed):
        return Grade(Verdict.CORRECT, 0.95, f"Mind the spelling. {_told(attempt.key)}")
    return Grade(Verdict.CORRECT, 0.95, "That is what your notes say.")


def _has_another_number(attempt: Attempt) -> Grade | None:
    """With other words as well, it may be the same quantity in other units."""
    if (
        attempt.added
        and all(map(is_number, attempt.added))
        and any(map(is_number, attempt.missing))
    ):
        return Grade(Verdict.INCORRECT, 0.02, f"The number differs. {_told(attempt.key)}")
    return None


def _may_be_the_term(attempt: Attempt) -> Grade | None:
    """Its initials, another form of its word, or a near spelling that the notes do not use."""
    if not (attempt.key_is_a_term and attempt.missing):
        return None
    if abbreviates(attempt.typed.strip(), attempt.key.answer) or all(
        any(stem(word) == stem(wanted) for word in attempt.added)
        or any(looks_like(word, wanted) for word in attempt.unmentioned)
        for wanted in attempt.missing
    ):
        return Grade(Verdict.UNSURE, 0.5, f"That is close to the term, but not it. {_COMPARE}")
    return None


def _is_outside_the_notes(attempt: Attempt) -> Grade | None:
    """Recite makes no claim about an answer whose terms the notes barely contain."""
    given = set(words(attempt.key.question))
    own = {word for word in content_words(attempt.typed) if word not in given}
    if not own or len(attempt.unmentioned) < len(own) / 2 or attempt.coverage >= 1 / 2:
        return None
    may_be_converted = any(map(is_number, attempt.wanted)) and any(map(is_number, own))
    if may_be_converted or (attempt.likeness or 0) >= _NEARLY_THE_SAME:
        return None
    listed = ", ".join(f"“{word}”" for word in attempt.unmentioned[:4])
    return Grade(
        Verdict.NOT_IN_NOTES,
        0.05,
        f"Your notes do not mention {listed}, so Recite cannot judge that. {_told(attempt.key)}",
    )


def _is_another_term(attempt: Attempt) -> Grade | None:
    """The key is a term, and the answer is a different one from the notes."""
    is_a_term = len(attempt.added) <= len(attempt.wanted) + 1
    if attempt.key_is_a_term and attempt.missing and attempt.added and is_a_term:
        if attempt.unmentioned or any(map(is_number, attempt.wanted)):
            return None
        if not set(attempt.added) <= set(_beside_the_key(attempt.key)):
            return Grade(Verdict.INCORRECT, 0.05, _told(attempt.key))
    return None


def _is_part_of_the_key(attempt: Attempt) -> Grade | None:
    if attempt.added or not attempt.keeps_the_sense or attempt.coverage > 1 / 2:
        return None
    if attempt.key_is_a_term or (attempt.likeness or 0) >= _NEARLY_THE_SAME:
        return None
    return Grade(Verdict.PARTIAL, 0.25, f"That is part of it. {_told(attempt.key)}")


def _is_about_something_else(attempt: Attempt) -> Grade | None:
    if attempt.coverage < 1 / 3 and attempt.likeness is not None and attempt.likeness < _UNRELATED:
        return Grade(Verdict.INCORRECT, 0.1, _told(attempt.key))
    return None


_CHECKS: tuple[Callable[[Attempt], Grade | None], ...] = (
    _is_the_key,
    _is_no_answer,
    _says_the_key,
    _has_another_number,
    _may_be_the_term,
    _is_outside_the_notes,
    _is_another_term,
    _is_part_of_the_key,
    _is_about_something_else,
)


@dataclass(frozen=True)
class Grader:
    mentions: Callable[[str], bool]
    compare: Callable[[str, str], float | None]

    def grade(self, key: Key, typed: str) -> Grade:
        if not typed.strip():
            raise RequestError("The answer is empty.", 'Type an answer, or "I don\'t know".')
        if len(typed) > LONGEST_ANSWER:
            raise RequestError(
                f"The answer is longer than {LONGEST_ANSWER} characters.",
                "Answer in a sentence or two.",
            )
        attempt = Attempt(key, typed, self.mentions, self.compare)
        for check in _CHECKS:
            if grade := check(attempt):
                return grade
        return Grade(Verdict.UNSURE, 0.5, f"Recite cannot tell from the words alone. {_COMPARE}")


def given_up(key: Key) -> Grade:
    return Grade(Verdict.INCORRECT, 0.0, _told(key))


def _told(key: Key) -> str:
    return f"Your notes say: “{key.answer}”."


def _beside_the_key(key: Key) -> list[str]:
    """Words that the notes put in brackets or after "or" by the key: perhaps its other name."""
    after = key.source.partition(key.answer)[2]
    found = re.match(r",? (?:\(([^)]*)\)|(?:or|also called|also known as) ([^,.;]*))", after)
    return words(found[0]) if found else []
