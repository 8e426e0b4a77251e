"""Which language a text is in, which decides the model that reads it and how it is asked about."""

import re
from collections import Counter
from enum import Enum, auto

from recite.notes.text.terms import words
from recite.notes.text.word_lists import word_set

# Letters with a space or a stop on either side: not those of "de-novo", "et_al" or `\le`.
_WORD = re.compile(r"(?<![\w\\/.@#$-])[^\W\d_]+(?![\w/(=-])")
_NOT_PROSE = re.compile(r"\$[^$\n]*\$|`[^`\n]*`|\bet al\b|https?://\S+")
# From Cyrillic to Khmer, and then Japanese, Chinese and Korean. Greek letters are also symbols.
_OTHER_SCRIPT = re.compile("[\u0400-\u17ff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]")
_ELISION = re.compile(
    r"(?<![\w'’])(?:[cdjlns]|qu|[dn]ell|all|un)['’](?=[aeiouhéèêà])", re.IGNORECASE
)
_LAST_LATIN_LETTER = "\u024f"
_FIRST_VIETNAMESE_LETTER = "\u1e00"
_SHORTEST_GREEK_WORD = 3  # or Δ, μm and πr would be Greek
_FEWEST_SIGNS = 1.5
_LEAST_SHARE = 0.06

_ENGLISH = """
    the and that with from this are were does did has have which what when where who whom whose why
    how it its they their not can be about between of to you your if or than would into is by
"""
# The commonest words of each language, less any that English prose or its formulas have too.
_OTHERS = {
    "German": """der die das den dem des ein eine einer einen einem ist sind und von mit wird werden
        wurde nicht auf zu zum zur im bei aus oder wie wer wenn welche welcher sich durch kann""",
    "French": """le la les un une est et du de dans que qui pour sur au aux sont avec ce cette il
        ne pas ou quel quelle quels quelles pourquoi""",
    "Spanish": "el los las una por con del en es se para como su sus al lo fue entre cuando",
    "Italian": """di che della delle dei degli gli nel nella alla dal dalla sono fu si da qual quale
        quali chi cosa quando""",
    "Portuguese": "um uma dos na nas ao foi em pelo pela mais seu sua quem onde",
    "Dutch": "het een van zijn niet voor wordt worden werd dat op te aan bij uit wat welke ook",
    "Nordic": "och og att er ett av af som har ikke inte det til vad hvad hva",
    "Slavic": "jest nie przez oraz czy jak je jsou jako od ze za nebo ili",
    "Finnish and Hungarian": "ja ovat oli joka ei kun az egy hogy nem volt",
    "Turkish": "ve bir bu ile olarak olan nedir",
    "Indonesian": "yang dan adalah dari dengan untuk ini itu pada dalam apa",
}
_ENGLISH_WORDS = frozenset(_ENGLISH.split())
_OTHER_WORDS = frozenset(" ".join(_OTHERS.values()).split())
_NEIGHBOURS = {
    "de": "German",
    "fr": "French",
    "es": "Spanish",
    "it": "Italian",
    "pt": "Portuguese",
    "nl": "Dutch",
}
NEIGHBOURS_WORDS = frozenset(" ".join(_OTHERS[each] for each in _NEIGHBOURS.values()).split())
_DISTANT_WORDS = _OTHER_WORDS - NEIGHBOURS_WORDS
# Common in English and rare in its neighbours, unlike "is", "in", "was", "do" and "for".
_TELLS = _ENGLISH_WORDS - {"is", "by"} | {"been"}
# English prose has about a quarter of them. Other languages have only the odd English title.
_LEAST_ENGLISH_SHARE = 0.06
_GERMAN_TELLS = word_set("der die das den dem ein eine ist und im von hat")
# German prose has a tenth of them. Its neighbours share "die", "der", "das" or "den".
_ONLY_GERMAN = word_set("dem ein eine einer ist sind und von mit wird nicht auf zu im fur wenn")
_LEAST_GERMAN_SHARE = 0.02
_SAMPLE = 5000


class Language(Enum):
    """A note's language, as far as the wording of a question goes."""

    ENGLISH = auto()
    GERMAN = auto()
    OTHER = auto()


def is_english(text: str) -> bool:
    """Whether it plainly is. Terse notes are neither this nor `is_foreign`."""
    found = words(text)
    has_tells = sum(word in _TELLS for word in found) > _LEAST_ENGLISH_SHARE * len(found)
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


def is_foreign(text: str) -> bool:
    """Whether it is plainly not English. Jottings with no grammar are not, nor is a lone "café"."""
    prose = _NOT_PROSE.sub(" ", text)
    found = _WORD.findall(_OTHER_SCRIPT.sub(" ", prose))
    english = sum(word.lower() in _ENGLISH_WORDS for word in found)
    signs = sum(map(_foreignness, found))
    signs += len(_OTHER_SCRIPT.findall(prose)) // 2 + len(_ELISION.findall(prose))
    if len({word.lower() for word in found if _foreignness(word)}) == 1 and prose.isascii():
        return False  # de jure and de facto
    return signs >= _FEWEST_SIGNS and signs > max(english, _LEAST_SHARE * len(found))


def is_far_from_english(text: str) -> bool:
    """Whether it is in neither English nor one of its Romance and Germanic neighbours."""
    if not is_foreign(text):
        return False
    found = [each.lower() for each in _WORD.findall(_NOT_PROSE.sub(" ", text))]
    near = sum(word in NEIGHBOURS_WORDS for word in found) + len(_ELISION.findall(text))
    return near <= sum(word in _DISTANT_WORDS for word in found)


def likeliest_language(text: str) -> str:
    """The code of whichever of English and its neighbours has most of the text's small words."""
    said = Counter(_WORD.findall(_NOT_PROSE.sub(" ", text).lower()))
    lists = {"en": _ENGLISH} | {code: _OTHERS[name] for code, name in _NEIGHBOURS.items()}
    return max(lists, key=lambda code: sum(said[word] for word in lists[code].split()))


def _foreignness(word: str) -> float:
    if word.isascii():
        return word.lower() in _OTHER_WORDS and not word.isupper()
    if not word.isalpha():  # cm³
        return 0
    if min(word) > _LAST_LATIN_LETTER:
        return len(word) >= _SHORTEST_GREEK_WORD
    if _LAST_LATIN_LETTER < max(word) < _FIRST_VIETNAMESE_LETTER:  # ΔH
        return 0
    return 1 / 2 if word.istitle() else 1  # English notes name Schrödinger and Ampère too
