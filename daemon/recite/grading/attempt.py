"""An answer set beside its key, word by word."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from rapidfuzz import fuzz

from recite.grading.forms import is_slip, operators, same_word
from recite.grading.points import points
from recite.grading.verdict import Key
from recite.grounding.terms import content_words, has_in_order, is_number, stem, terms, words
from recite.grounding.vocabulary import ALTERNATIVES, DIRECTIONS, NEGATIONS

# RapidFuzz's ratio from which two words are easily taken for each other: hypotonic, hypertonic.
_LOOKS_ALIKE = 70
_SHORTEST_LOOK_ALIKE = 6
_SIBILANTS = str.maketrans("cz", "ss")  # offence and offense, ionise and ionize


@dataclass(frozen=True)
class Attempt:
    key: Key
    typed: str

    @cached_property
    def wanted(self) -> list[str]:
        return content_words(self.key.answer) or words(self.key.answer)

    @cached_property
    def said(self) -> list[str]:
        return words(self.typed)

    @cached_property
    def missing(self) -> list[str]:
        return _absent(self.wanted, self.said)

    @cached_property
    def added(self) -> list[str]:
        """What the answer says that neither the key nor the question does."""
        return _absent(content_words(self.typed), words(f"{self.key.answer} {self.key.question}"))

    @property
    def coverage(self) -> float:
        return 1 - len(self.missing) / len(self.wanted) if self.wanted else 0.0

    @cached_property
    def keeps_the_sense(self) -> bool:
        """Whether the key's words are used as the key uses them.

        The same words can say the opposite: negated, offered as one of two guesses, or with their
        roles, directions or signs exchanged.
        """
        key, asked = words(self.key.answer), words(self.key.question)
        ours, theirs = DIRECTIONS.intersection(self.said), DIRECTIONS.intersection(key)
        telling = set(terms(self.key.answer)) | (ours & theirs)
        return (
            negations(self.said) in {negations(key), negations(key) + negations(asked)}
            and ALTERNATIVES.intersection(self.said) <= set(key)
            and not (ours - theirs and theirs - ours)
            and not self.swaps_roles()
            and operators(self.typed) == operators(self.key.answer)
            and has_in_order(map(stem, key), [s for s in map(stem, self.said) if s in telling])
        )

    def hedges(self, *, anywhere: bool) -> bool:
        """Whether it offers a second guess, as in "rises or falls": anywhere, or by a key word."""
        if not ALTERNATIVES.isdisjoint(words(f"{self.key.answer} {self.key.source}")):
            return False
        if anywhere:
            return not ALTERNATIVES.isdisjoint(self.said)
        own = set(terms(self.key.answer)) - set(terms(self.key.question))
        return any(
            own.intersection(
                terms(" ".join(self.said[:at]))[-2:] + terms(" ".join(self.said[at:]))[1:3]
            )
            for at, word in enumerate(self.said)
            if word in ALTERNATIVES and at
        )

    def swaps_roles(self) -> bool:
        """Whether what stood before a word of the key now stands after it, and the other way round.

        A change to or from the passive does that too, so there the fault is in not swapping.
        """
        key = terms(self.key.answer)
        for said in map(terms, points(self.typed)):
            for left, middle, right in zip(said, said[1:], said[2:], strict=False):
                if key.count(middle) != 1:
                    continue
                before, after = set(key[: key.index(middle)]), set(key[key.index(middle) + 1 :])
                if _is_passive(middle, self.typed) != _is_passive(middle, self.key.answer):
                    before, after = after, before
                if left in after - before and right in before - after:
                    return True
        return False

    def substitute(self) -> str | None:
        """A word of the key in whose place the answer has another number, or a look-alike term."""
        for wanted in self.missing:
            for word in self.added:
                if is_number(wanted) and is_number(word):
                    return wanted
                if _is_look_alike(word, wanted):
                    return wanted
        return None


def negations(said: Iterable[str]) -> int:
    return sum(word in NEGATIONS for word in said)


def _is_passive(term: str, text: str) -> bool:
    return any(stem(word) == term and after == "by" for word, after in pairwise(words(text)))


def _is_look_alike(word: str, wanted: str) -> bool:
    """Neither a slip for it, nor another form of it."""
    one, other = (stem(each.translate(_SIBILANTS)) for each in (word, wanted))
    return (
        min(len(word), len(wanted)) >= _SHORTEST_LOOK_ALIKE
        and fuzz.ratio(word, wanted) >= _LOOKS_ALIKE
        and not (one.startswith(other) or other.startswith(one) or is_slip(word, wanted))
    )


def _absent(these: Iterable[str], from_those: list[str]) -> list[str]:
    those = set(from_those)
    return [word for word in these if not any(same_word(word, other) for other in those)]
