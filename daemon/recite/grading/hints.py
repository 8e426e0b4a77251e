"""Hints, built from the key and checked not to give it away."""

from collections.abc import Iterator

from recite.grading.forms import name_words
from recite.grading.keys import ARROW, items_of, secrets
from recite.grounding.spoilers import gives_away, wordings
from recite.grounding.terms import content_words, is_number
from recite.store.bank import Candidate, QuestionType

_COUNTS = ("One word", "Two words", "Three words", "Four words")
# In a word this short, the first letter is most of the answer.
_SHORT_WORD = 3


def hint_to(candidate: Candidate) -> str | None:
    """One that fits the question's type."""
    safe = (
        hint
        for hint in _hints_by_type(candidate)
        if not any(gives_away(hint, secret) for secret in secrets(candidate))
    )
    return next(safe, None)


def hint_for(key: str) -> str | None:
    return next((hint for hint in _hints(key) if not gives_away(hint, key)), None)


def _hints_by_type(candidate: Candidate) -> Iterator[str]:
    key = candidate.answer
    match candidate.type:
        case QuestionType.MULTIPLE_CHOICE:
            yield from (f"It is not “{each}”." for each in candidate.choices if each != key)
        case QuestionType.TRUE_FALSE:  # the same either way, or it would tell which
            yield "Check each term and number in turn. If it is false, one has been swapped."
        case QuestionType.LIST:
            items = items_of(key)
            count = f"There are {len(items)} {'steps' if ARROW in key else 'items'}"
            first = next(iter(name_words(items[0])), "")
            if len(first) > _SHORT_WORD and first.isalpha():
                yield f"{count}. The first starts with “{first[0]}”."
            yield f"{count}."
        case _:
            yield from _hints(key)


def _hints(key: str) -> Iterator[str]:
    """From the most helpful to the least."""
    name = name_words(wordings(key)[:2][-1])
    if any(map(is_number, name)) and len(name) <= len(_COUNTS):
        yield "It includes a number."
    elif len(name) > len(_COUNTS):
        if len(carrying := content_words(key)) > len(_COUNTS) - 1:
            yield f"One of its words is “{carrying[0]}”."
        yield f"It takes about {len(name)} words."
    elif name:
        if len(name[0]) > _SHORT_WORD:
            yield f"{_COUNTS[len(name) - 1]}, starting with “{name[0][0]}”."
        yield f"{_COUNTS[len(name) - 1]}."
