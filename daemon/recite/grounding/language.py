"""Which language a text is in. Most of the encoders know only English."""

import re
from enum import Enum, auto

from recite.grounding.terms import UNSPACED, words
from recite.grounding.word_lists import word_set

# Common in English and rare in its neighbours, unlike "is", "in", "was", "do" and "for".
_TELLS = word_set(
    """
    the and that with from this are were does did has have which what when where who whom whose why
    how it its they their not can be been about between of to you your if or than would into
    """
)
_FOREIGN_TELLS = word_set(
    """
    der das den dem des ein eine einer ist sind und von mit wird werden nicht fur auf zu
    le les une est et du dans que el los las una por con del di che het een
    """
)
_GERMAN_TELLS = word_set("der die das den dem ein eine ist und im von hat")
# English prose has about a quarter of them. Other languages have only the odd English title.
_LEAST_SHARE = 0.06


class Language(Enum):
    """As far as the wording of a question goes."""

    ENGLISH = auto()
    GERMAN = auto()
    OTHER = auto()


_SAMPLE = 5000
_COMMONEST_WORDS = {
    Language.ENGLISH: "the and that with from this are which of to it not can be by is in for an",
    Language.GERMAN: "der die das in an und ist nicht ein eine von mit wird sind zu auf für wenn",
    Language.OTHER: "de la el los las que le les des et est une il di che um uma het een",
}


def is_english(text: str) -> bool:
    found = words(text)
    return sum(word in _TELLS for word in found) > _LEAST_SHARE * len(found)


def is_foreign(text: str) -> bool:
    """Whether it is plainly not English. Terse notes are neither this nor `is_english`."""
    found = words(text)
    odd = sum(word in _FOREIGN_TELLS or not word.isascii() for word in found)
    return not is_english(text) and odd > _LEAST_SHARE * len(found)


def is_german(text: str) -> bool:
    """Of a sentence. German writes 1.500 for fifteen hundred, and inflects its nouns."""
    return not is_english(text) and not _GERMAN_TELLS.isdisjoint(words(text))


def language_of(text: str) -> Language:
    """Of a whole note. Jottings with no grammar at all count as English, if their letters are."""
    found = words(text[:_SAMPLE])
    foreign = sum(len(word) > 1 and not word.isascii() for word in found)
    counts = {
        language: sum(map(set(tells.split()).__contains__, found))
        for language, tells in _COMMONEST_WORDS.items()
    }
    counts[Language.OTHER] += foreign // 2 + len(re.findall(f"[{UNSPACED}]", text[:_SAMPLE])) // 2
    counts[Language.GERMAN] += len(re.findall("[äöüßÄÖÜ]", text[:_SAMPLE]))
    return max(counts, key=counts.__getitem__)
