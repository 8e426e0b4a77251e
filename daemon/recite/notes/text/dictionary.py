"""Whether a word is a real one, in English or German."""

from functools import cache

from spellchecker import SpellChecker

from recite.core.caches import until_idle

_LANGUAGES = ("en", "de")


def is_in_the_dictionary(word: str, *languages: str) -> bool:
    """For a word in lower case, and in any of the languages unless some are named."""
    return any(f" {word} " in _words(each) for each in languages or _LANGUAGES)


@until_idle
@cache
def _words(language: str) -> str:
    """One string takes a tenth of the memory of a set, and is seldom searched."""
    return f" {' '.join(SpellChecker(language))} "
