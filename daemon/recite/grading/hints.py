"""Hints, built from the key and checked not to give it away."""

from collections.abc import Iterator

from recite.grading.forms import name_words
from recite.grounding.spoilers import gives_away, wordings
from recite.grounding.terms import content_words, is_number

_COUNTS = ("One word", "Two words", "Three words", "Four words")
# In a word this short, the first letter is most of the answer.
_SHORT_WORD = 3


def hint_for(key: str) -> str | None:
    return next((hint for hint in _hints(key) if not gives_away(hint, key)), None)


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
