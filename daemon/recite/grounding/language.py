"""Whether text is English, which is all that most of the encoders know."""

from recite.grounding.terms import words

# Common in English and rare in its neighbours, unlike "is", "in", "was", "do" and "for".
_TELLS = frozenset(
    """
    the and that with from this are were does did has have which what when where who whom whose why
    how it its they their not can be been about between of to you your if or than would into
    """.split()  # noqa: SIM905
)
_FOREIGN_TELLS = frozenset(
    """
    der das den dem des ein eine einer ist sind und von mit wird werden nicht fur auf zu
    le les une est et du dans que el los las una por con del di che het een
    """.split()  # noqa: SIM905
)
# English prose has about a quarter of them. Other languages have only the odd English title.
_LEAST_SHARE = 0.06


def is_english(text: str) -> bool:
    found = words(text)
    return sum(word in _TELLS for word in found) > _LEAST_SHARE * len(found)


def is_foreign(text: str) -> bool:
    """Whether it is plainly not English. Terse notes are neither this nor `is_english`."""
    found = words(text)
    odd = sum(word in _FOREIGN_TELLS or not word.isascii() for word in found)
    return not is_english(text) and odd > _LEAST_SHARE * len(found)
