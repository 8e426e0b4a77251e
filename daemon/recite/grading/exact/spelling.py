"""Telling a typo from a neighbouring term that looks like it."""

import re

from rapidfuzz.distance import OSA, Postfix, Prefix

from recite.core.verdict import AnswerKey, NotesLookup
from recite.notes.text.dictionary import is_in_the_dictionary
from recite.notes.text.forms import american, is_slip, same_word
from recite.notes.text.language import is_foreign
from recite.notes.text.terms import fold, stem, stems, words

LANGUAGES = ("en", "de", "fr", "es", "it", "pt", "nl")

# Lengths and shares here were chosen on the pairs in tests/grading/test_spelling.py.
_SHORTEST_TERM = 5
_SHARED_ENDING = 0.7
# Affixes that science sets against each other. Latin twins of Greek ones (uni, mono) are left out.
_CONTRASTS = [
    r"^(?:hyp(?:o|er)|iso|endo|exo|ecto|meso|homo|hetero|ana|cata|meta|telo|eu|auto|photo|chemo"
    r"|inter|intra|extra|mono|di|tri|tetra|poly|m[ia]cro|pr[eo]|post)(?=\w{4})|^[ae](?=ffer)",
    r"^(?:m?eth|prop|but|pent|hex)(?=[aey][nl])",
    r"[aey](?=n(?:es?|ol|oic|oate)$)",
    r"(?<=an)(?:ol|al|one)(?=s?$)",
    r"(?:[ai]t|id|[ao]s)(?=es?$)|(?<=nucleo)[st]",
]
_VOWEL = re.compile("[aeiouy]")
# Whether an exchange of these changes the meaning is for the models to say.
_LOOSE_PREFIXES = {"a", "an", "un", "in", "im", "non", "dis", "de", "bi", "di"}


def respelt(key: AnswerKey, typed: str, notes: NotesLookup) -> str:
    """The answer with plain typos of the key's, question's and source's words put right."""
    text = f"{key.answer} {key.question} {key.source}"
    known = {fold(word): word for word in re.findall(r"[^\W\d_]{5,}", text)[::-1]}

    def put_right(found: re.Match[str]) -> str:
        word = fold(found[0])
        meant = [known[term] for term in known if word not in known and _is_a_slip(word, term)]
        is_a_typo = len(set(stems(" ".join(meant)))) == 1 and not _is_real(found[0], key, notes)
        return found[0][0] + meant[0][1:].lower() if is_a_typo else found[0]

    return re.sub(r"(?<![\w\\])[^\W\d_]{5,}(?![\w'’])", put_right, typed)


def is_neighbour(word: str, term: str, key: AnswerKey, notes: NotesLookup) -> bool:
    """Whether it is another real term that looks like this one, and not a form or a slip of it."""
    shorter, longer = sorted(map(len, (word, term)))
    if shorter < _SHORTEST_TERM or same_word(word, term) or stem(word) == stem(term):
        return False
    word, term = american(word), american(term)
    sounds_alike = _VOWEL.sub("", word) == _VOWEL.sub("", term) or sorted(word) == sorted(term)
    if _contrast(word, term):
        return not sounds_alike or term.endswith(("anol", "anal")) or _is_real(word, key, notes)
    roots = [{each.removeprefix(prefix) for prefix in _LOOSE_PREFIXES} for each in (word, term)]
    if Prefix.similarity(word, term) >= shorter - 2 or roots[0] & roots[1]:
        return False
    distance, ending = OSA.distance(word, term), Postfix.similarity(word, term)
    if distance <= longer / 3 and word in words(key.source):  # the source tells them apart
        return True
    is_close = distance <= 1 + (shorter > 6) or _SHARED_ENDING * longer < ending < shorter
    # Short roots are everyday words, like "makes" and "takes". "Collage" is a misspelling.
    is_a_term = min(len(stem(word)), len(stem(term))) > _SHORTEST_TERM and not sounds_alike
    return is_close and is_a_term and _is_real(word, key, notes)


def language_of(text: str) -> str:
    """The first language whose dictionary has most of its words, or else English."""
    found = re.findall(r"[^\W\d_]{3,}", text.lower())[:20]
    shares = ((each, sum(is_in_the_dictionary(w, each) for w in found)) for each in LANGUAGES)
    return next((each for each, count in shares if count > len(found) * 2 / 3), "en")


def _is_a_slip(word: str, term: str) -> bool:
    """One mistake, clear of the first letter and of a telling affix."""
    if OSA.distance(word, term) != 1 or same_word(word, term) or _contrast(word, term):
        return False
    place = Prefix.similarity(word, term)
    is_inside = len(term) > _SHORTEST_TERM and place < len(term) - 2
    return place > 0 and (is_inside or sorted(word) == sorted(term) or is_slip(word, term))


def _is_real(word: str, key: AnswerKey, notes: NotesLookup) -> bool:
    text = f"{key.question} {key.source}"
    if notes.mentions(word) or is_in_the_dictionary(american(fold(word)), "en"):
        return True
    return is_foreign(text) and is_in_the_dictionary(word.lower(), language_of(text))


def _contrast(word: str, term: str) -> bool:
    return any(re.sub(each, "*", word) == re.sub(each, "*", term) for each in _CONTRASTS)
