"""Whether text is English, which is all that most of the encoders know."""

from recite.grounding.terms import words

# Common in English and rare in its neighbours, unlike "is", "in", "was", "do" and "for".
_TELLS = frozenset(
    """
    the and that with from this are were does did has have which what when where who whom whose why
    how it its they their not can be been about between of to you your if or than would into
    """.split()  # noqa: SIM905
)
# English prose has about a quarter of them. Other languages have only the odd English title.
_LEAST_SHARE = 0.06


def is_english(text: str) -> bool:
    found = words(text)
    return sum(word in _TELLS for word in found) > _LEAST_SHARE * len(found)
