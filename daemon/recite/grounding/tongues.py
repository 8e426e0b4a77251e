"""Which language a note is in, as far as the wording of a question goes."""

import re
from enum import Enum, auto

from recite.grounding.terms import UNSPACED, words


class Language(Enum):
    ENGLISH = auto()
    GERMAN = auto()
    OTHER = auto()


_SAMPLE = 5000
_TELLS = {
    Language.ENGLISH: "the and that with from this are which of to it not can be by is in for an",
    Language.GERMAN: "der die das in an und ist nicht ein eine von mit wird sind zu auf für wenn",
    Language.OTHER: "de la el los las que le les des et est une il di che um uma het een",
}


def language_of(text: str) -> Language:
    """Jottings with no grammar at all count as English, if their letters are."""
    found = words(text[:_SAMPLE])
    foreign = sum(len(word) > 1 and not word.isascii() for word in found)
    counts = {
        language: sum(map(set(tells.split()).__contains__, found))
        for language, tells in _TELLS.items()
    }
    counts[Language.OTHER] += foreign // 2 + len(re.findall(f"[{UNSPACED}]", text[:_SAMPLE])) // 2
    counts[Language.GERMAN] += len(re.findall("[äöüßÄÖÜ]", text[:_SAMPLE]))
    return max(counts, key=counts.__getitem__)
