"""Which language a text is in. Most of the encoders know only English."""

from enum import Enum, auto

from recite.core.language import is_foreign
from recite.notes.text.terms import words
from recite.notes.text.word_lists import word_set

# Common in English and rare in its neighbours, unlike "is", "in", "was", "do" and "for".
_TELLS = word_set(
    """
    the and that with from this are were does did has have which what when where who whom whose why
    how it its they their not can be been about between of to you your if or than would into
    """
)
_GERMAN_TELLS = word_set("der die das den dem ein eine ist und im von hat")
# English prose has about a quarter of them. Other languages have only the odd English title.
_LEAST_SHARE = 0.06


class Language(Enum):
    """A note's language, as far as the wording of a question goes."""

    ENGLISH = auto()
    GERMAN = auto()
    OTHER = auto()


_SAMPLE = 5000
# German prose has a tenth of them. Its neighbours share "die", "der", "das" or "den".
_ONLY_GERMAN = word_set("dem ein eine einer ist sind und von mit wird nicht auf zu im fur wenn")
_LEAST_GERMAN_SHARE = 0.02


def is_english(text: str) -> bool:
    """Whether it plainly is. Terse notes are neither this nor `is_foreign`."""
    found = words(text)
    has_tells = sum(word in _TELLS for word in found) > _LEAST_SHARE * len(found)
    return has_tells and not is_foreign(text)


def is_german(text: str) -> bool:
    """Of a sentence. German writes 1.500 for fifteen hundred, and inflects its nouns."""
    return not is_english(text) and not _GERMAN_TELLS.isdisjoint(words(text))


def language_of(text: str) -> Language:
    """Of a whole note. Jottings with no grammar at all count as English, if their letters are."""
    sample = text[:_SAMPLE]
    if not is_foreign(sample):
        return Language.ENGLISH
    found = words(sample)
    is_in_german = sum(word in _ONLY_GERMAN for word in found) > _LEAST_GERMAN_SHARE * len(found)
    return Language.GERMAN if is_in_german else Language.OTHER
