"""Whether text is English, which is all that the reranker and the reader know."""

from recite.grounding.terms import words

# Common in English, and not words of its neighbours, as "is", "in", "was", "do" and "for" are.
_TELLS = frozenset(
    """
    the and that with from this are were does did has have which what when where who whom whose why
    how it its they their not can be been about between
    """.split()  # noqa: SIM905
)
# English prose has 15 to 25% of them. Other languages have only the odd English title.
_LEAST_SHARE = 0.06


def is_english(text: str) -> bool:
    found = words(text)
    return sum(word in _TELLS for word in found) > _LEAST_SHARE * len(found)
