"""Accents and tone marks, which count when the word itself is what is being learnt."""

import re
from unicodedata import normalize

from recite.core.verdict import AnswerKey, Finding
from recite.grading.exact.spelling import LANGUAGES, language_of
from recite.grading.findings import unsure, wrong
from recite.notes.text.dictionary import is_in_the_dictionary

# Latin accents, and the vowel signs and tone marks of the scripts from Devanagari to Khmer.
_LETTER = re.compile(r"[^\W\d_](?:[\u0300-\u036f]|(?!\w)[\u0900-\u0963\u0970-\u17d3])*")
_WORD = re.compile(f"(?:{_LETTER.pattern})+")
_TONES = str.maketrans("\u0304\u0301\u030c\u0300", "1234")
_KEYBOARD = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa", "œ": "oe"})
_LANGUAGE = (
    r"(?:[A-Z]\w+(?:ish|ese|ian|isch)|French|German|Dutch|Greek|Czech|Thai|Hindi|Latin|Arabic"
    r"|Deutsch|fran[cç]ais|espagnol|allemand|italien|español|francés|alemán)"
)
_ASKS_FOR_A_WORD = re.compile(
    rf"\b{_LANGUAGE}(?: (?:word|verb|noun|phrase|for)\b|:)|\b(?:[Ii]n|into|auf|ins|en) {_LANGUAGE}"
    r"(?! [^\W\d])|(?i:\b(?:pinyin|translate|übersetze|tradui[st]|traduce|do you (?:say|spell)"
    r"|conjugate (?!acid|base)|plural|participle|preterite|subjunctive|tense of))"
)
_LONGEST_SIDE = 3  # words on a vocabulary card; a definition has more


def restored(typed: str, key: AnswerKey) -> str:
    """The answer with the key's marks in place of a keyboard's spelling, as in schoen and ma3."""
    if _has_tone_numbers(typed, key) and _pinyin(typed) == _pinyin(key.answer):
        return key.answer
    spelt = {word.casefold().translate(_KEYBOARD): word for word in _WORD.findall(key.answer)}
    marked = {spelling: word for spelling, word in spelt.items() if spelling != word.casefold()}
    return _WORD.sub(lambda found: marked.get(found[0].casefold(), found[0]), typed)


def judge(key: AnswerKey, typed: str) -> Finding | None:
    """The fault in a word that is being learnt, if it has the key's letters or all but the last."""
    if _has_tone_numbers(typed, key):
        return wrong(key, "A tone differs.")
    said, wanted = _words(typed), _words(key.answer)
    pairs = [(a, b) for a in said if a not in wanted for b in wanted if b not in said]
    for word, other in pairs:
        if _bare(word) == _bare(other) and _is_being_learnt(key):
            return wrong(key, _which_mark(word, other))
    if len(pairs) != 1 or len(said) != len(wanted):
        return None
    word, other = map(_bare, pairs[0])
    is_an_article = said[1:] and pairs[0][0] == said[0] and max(len(word), len(other)) <= 3
    is_a_form = is_an_article or {word, word[:-1]} & {other, other[:-1]}
    is_at_stake = is_a_form and not _is_in(key.answer, "en") and _is_being_learnt(key)
    return unsure("That may be another form of the word.") if is_at_stake else None


def _is_being_learnt(key: AnswerKey) -> bool:
    """Whether the question asks for a translation, or its source is a card in two languages."""
    if _ASKS_FOR_A_WORD.search(key.question):
        return True
    cue = [word for word in _words(key.source) if word not in _words(key.answer)]
    is_a_card = 0 < len(cue) <= _LONGEST_SIDE and set(cue) <= set(_words(key.question))
    if not is_a_card or (key.answer.istitle() and len(_words(key.source)) > 2):  # a name
        return False
    own = language_of(key.question)
    foreign = [side for side in (" ".join(cue), key.answer) if not _is_in(side, own)]
    # A technical term is in no dictionary, and is no sign of a second language.
    is_a_word = (_is_in(side, language) for side in foreign for language in LANGUAGES)
    return len(foreign) == 1 and (own == "en" or any(is_a_word))


def _which_mark(word: str, other: str) -> str:
    letters = zip(_LETTER.findall(word), _LETTER.findall(other), strict=True)
    given, wanted = next(pair for pair in letters if pair[0] != pair[1])
    fault = "has the wrong mark" if len(given) >= len(wanted) else "lacks a mark"
    return f"Your “{normalize('NFC', given)}” {fault if wanted[1:] else 'takes no mark'}."


def _is_in(text: str, language: str) -> bool:
    return all(is_in_the_dictionary(normalize("NFC", word), language) for word in _words(text))


def _words(text: str) -> list[str]:
    return _WORD.findall(normalize("NFD", text.lower()))


def _bare(word: str) -> str:
    return "".join(letter[0] for letter in _LETTER.findall(word))


def _has_tone_numbers(typed: str, key: AnswerKey) -> bool:
    is_numbered = re.search("[1-4]", typed) and not re.search(r"\d", key.answer)
    letters, tones = _pinyin(key.answer)
    return bool(is_numbered and tones) and _pinyin(typed)[0] == letters


def _pinyin(text: str) -> tuple[str, str]:
    """Its letters, and its tones as numbers. A keyboard has v or u: for ü."""
    text = re.sub("u\u0308|u:", "v", normalize("NFD", text.lower())).translate(_TONES)
    return _bare(text), "".join(re.findall(r"(?<=[a-z])[1-4]", text))
