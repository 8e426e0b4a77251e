"""Lists of words that are written as running text."""

from recite.notes.text.terms import fold


def word_set(text: str) -> frozenset[str]:
    """Folded, as `words` gives them."""
    return frozenset(fold(text).split())


def one_of(phrases: str) -> str:
    """A pattern for any of these, which are parted by commas and may be patterns themselves."""
    return f"(?:{'|'.join(' '.join(each.split()) for each in phrases.split(','))})"
