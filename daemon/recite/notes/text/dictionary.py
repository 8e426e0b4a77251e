"""Whether a word is a real one, and how often people say it."""

import gzip
import json
from functools import cache
from importlib.resources import files

from recite.core.caches import until_idle
from recite.notes.text.terms import fold

_LANGUAGES = ("en", "de")
_RAREST_EVERYDAY_SHARE = 1e-6


def is_in_the_dictionary(word: str, *languages: str) -> bool:
    """For a word in lower case, and in any of the languages unless some are named."""
    return any(f" {word} " in _words(each) for each in languages or _LANGUAGES)


@until_idle
@cache
def everyday_words(language: str) -> dict[str, float]:
    """Each one's share of all that is said in films, by its folded form."""
    counts = _counts(language)
    total = sum(counts.values())
    common = (word for word, count in counts.items() if count > total * _RAREST_EVERYDAY_SHARE)
    return {fold(word): counts[word] / total for word in sorted(common, key=counts.__getitem__)}


@until_idle
@cache
def _words(language: str) -> str:
    """One string takes a tenth of the memory of a set, and is seldom searched."""
    return f" {' '.join(_counts(language))} "


def _counts(language: str) -> dict[str, int]:
    """Straight from pyspellchecker's file, which its own class takes much longer to load."""
    packed = files("spellchecker").joinpath(f"resources/{language}.json.gz").read_bytes()
    counts: dict[str, int] = json.loads(gzip.decompress(packed))
    return counts
