"""What an answer's words show, in the language of its question."""

import re

from recite.core.verdict import AnswerKey
from recite.notes.text.language import NEIGHBOURS_WORDS, is_foreign
from recite.notes.text.terms import content_words, coverage, words
from recite.notes.text.vocabulary import NEGATIONS

# Those of English and German include the "no" of Spanish and the "non" of Italian.
_NEGATIONS = NEGATIONS | {"pas", "jamais", "aucun", "aucune", "nunca"}


def telling_words(typed: str, key: AnswerKey) -> list[str]:
    """An answer's words, less those that are only grammar."""
    found = content_words(typed)
    if not is_foreign(key.text):
        return found
    # A lone letter is what an elision leaves, as in "l'eau".
    return [w for w in found if w not in NEIGHBOURS_WORDS and not re.fullmatch("[a-z]", w)]


def own_words(typed: str, key: AnswerKey, known: str) -> list[str]:
    """Its telling words of which the known text has no form."""
    return [each for each in telling_words(typed, key) if not coverage(each, by=known)]


def negations_in(text: str) -> set[str]:
    return set(words(text)) & _NEGATIONS
