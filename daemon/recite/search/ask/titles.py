"""Telling a line that only names a topic from one that says something about it."""

import re

from recite.notes.text.terms import UNSPACED, content_words
from recite.search.ask.query import WeightedQuery

_A_FEW_WORDS = re.compile(rf"(?:[^\W\d{UNSPACED}]|[][ '’-]){{1,40}}")
_LONGEST_TERM_WORDS = 2


def is_a_bare_title(line: str, query: WeightedQuery) -> bool:
    """As over a handwritten page. A name that the question lacks may well be its answer."""
    if not (_A_FEW_WORDS.fullmatch(line) and query.share_in(line)):
        return False
    parts = line.split()
    is_capitalised = not any(each.islower() and content_words(each) for each in parts)
    return is_capitalised or (len(parts) <= _LONGEST_TERM_WORDS and query.share_of(line) == 1)
