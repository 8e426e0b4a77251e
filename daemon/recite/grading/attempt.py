"""An answer set beside its key: the evidence that the checks weigh."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property

from recite.grading.forms import is_slip, operators, same_word
from recite.grading.verdict import Key
from recite.grounding.terms import content_words, is_number, stem, terms, words
from recite.grounding.vocabulary import ALTERNATIVES, DIRECTIONS, NEGATIONS

_LONGEST_TERM = 3
_MOST_WORDS_LOOKED_UP = 24


@dataclass(frozen=True)
class Attempt:
    key: Key
    typed: str
    mentions: Callable[[str], bool]
    """Whether a word is anywhere in the notes."""
    compare: Callable[[str, str], float | None]
    """How alike two texts are in meaning, or None without the model."""

    @cached_property
    def wanted(self) -> list[str]:
        """The key's words. Asked "which wave?", "transverse" will do for "transverse wave"."""
        in_key = content_words(self.key.answer) or words(self.key.answer)
        given = content_words(self.key.question) if self.key_is_a_term else []
        return _absent(in_key, given) or in_key

    @cached_property
    def said(self) -> list[str]:
        return [self._respelt(word) for word in words(self.typed)]

    @cached_property
    def missing(self) -> list[str]:
        return _absent(self.wanted, self.said)

    @cached_property
    def added(self) -> list[str]:
        """What the answer says that neither the key nor the question does."""
        given = words(f"{self.key.answer} {self.key.question}")
        return _absent(content_words(" ".join(self.said)), given)

    @property
    def coverage(self) -> float:
        return 1 - len(self.missing) / len(self.wanted) if self.wanted else 0.0

    @property
    def key_is_a_term(self) -> bool:
        return len(content_words(self.key.answer)) <= _LONGEST_TERM

    @cached_property
    def likeness(self) -> float | None:
        return self.compare(self.typed, self.key.answer)

    @cached_property
    def unmentioned(self) -> list[str]:
        """Words of the answer that are nowhere in the notes."""
        new = dict.fromkeys(word for word in self.added if not is_number(word))
        return [word for word in list(new)[:_MOST_WORDS_LOOKED_UP] if not self.mentions(word)]

    @cached_property
    def keeps_the_sense(self) -> bool:
        """Whether the key's words are used as the key uses them.

        The same words can say the opposite: negated, offered as one of two guesses, or with their
        roles, directions or signs exchanged.
        """
        key, said = words(self.key.answer), self.said
        asked = words(self.key.question)
        ours, theirs = DIRECTIONS.intersection(said), DIRECTIONS.intersection(key)
        telling = set(terms(self.key.answer)) | (ours & theirs)
        return (
            _negations(said) in {_negations(key), _negations(key) + _negations(asked)}
            and ALTERNATIVES.intersection(said) <= set(key)
            and not (ours - theirs and theirs - ours)
            and operators(self.typed) == operators(self.key.answer)
            and _in_order([s for s in map(stem, said) if s in telling], map(stem, key))
        )

    def _respelt(self, word: str) -> str:
        """A slip for one of the key's words becomes that word, unless the notes use it as it is."""
        meant = next((each for each in self.wanted if is_slip(word, each)), None)
        return meant if meant and not self.mentions(word) else word


def _absent(these: Iterable[str], from_those: list[str]) -> list[str]:
    those = set(from_those)
    return [word for word in these if not any(same_word(word, other) for other in those)]


def _negations(said: list[str]) -> int:
    return sum(word in NEGATIONS for word in said)


def _in_order(part: list[str], whole: Iterable[str]) -> bool:
    remaining = iter(whole)
    return all(word in remaining for word in part)
