"""Telling the header of a term list from its first card, which has the same shape."""

import re
from collections.abc import Callable, Sequence

_TERMS = r"term|word|concept|front|question|vocab\w*|begriffe?|wort|frage|术语|词语"
_MEANINGS = (
    r"definition|meaning|description|explanation|translation|bedeutung|erklärung|übersetzung"
    r"|définition|traduction|definición|traducción|significado|定义|释义|解释"
)
_LANGUAGES = (
    r"english|german|french|spanish|italian|latin|greek|portuguese|dutch|russian|polish|arabic"
    r"|chinese|japanese|korean|deutsch|englisch|französisch|spanisch|latein|français|anglais"
    r"|español|inglés|italiano|inglese|中文|英文"
)
TERM_COLUMN = re.compile(rf"(?:key ?)?(?:{_TERMS})s?", re.IGNORECASE)
MEANING_COLUMN = re.compile(rf"(?:{_MEANINGS}|back|answer|antwort)s?|{_LANGUAGES}", re.IGNORECASE)

_LANGUAGE = re.compile(_LANGUAGES, re.IGNORECASE)
_SURELY_MEANINGS = re.compile(rf"(?:{_MEANINGS})s?", re.IGNORECASE)
_LABEL = re.compile(rf"{TERM_COLUMN.pattern}|{MEANING_COLUMN.pattern}", re.IGNORECASE)
# What a column may be a column of.
_CATEGORY = re.compile(
    r"""(?:name|item|side|column|col|field|prompt|response|cue|clue|key|value|source|target|topic|fact
    |note|detail|example|phrase|expression|idiom|verb|noun|adjective|infinitive|past|tense|singular
    |plural|synonym|antonym|opposite|kanji|hanzi|pinyin|reading|abbreviation|acronym|symbol|sign
    |element|compound|ion|formula|equation|quantity|unit|law|country|state|capital|city|currency
    |language|date|year|event|person|author|artist|title|work|book|quote|character|case|principle
    |ruling|cause|effect|structure|part|organ|organelle|bone|muscle|nerve|hormone|gland|enzyme|drug
    |class|disease|symptom|treatment|animal|plant|species|function|role|purpose|use|action|location
    |type|command|shortcut|code|number|colou?r|mot|terme|réponse|palabra|término|pregunta|respuesta
    |user|username|login|account|password|site|url|email|address
    |parola|domanda|risposta|land|hauptstadt|pays|capitale|país|vorderseite|rückseite|vokabel)s?
    |countries|cities""",
    re.IGNORECASE | re.VERBOSE,
)
_FILLER = re.compile(
    r"[a-z]|in|of|the|my|its|it|and|or|for|to|what|does|means|stands|main|full|form|chemical|si",
    re.IGNORECASE,
)
_WORD = re.compile(r"[^\W\d_]+")
_LONGEST_NAME_WORDS = 5
_LONGEST_NAME_WITH_ANY_WORDS = 3
_ENOUGH = 2


def _is_long(cell: str) -> bool:
    return len(cell.split()) > _LONGEST_NAME_WITH_ANY_WORDS


# What all the cells of a column may share, and how much it counts if the first one does not.
_TRAITS: tuple[tuple[Callable[[str], object], int], ...] = (
    (lambda cell: cell.endswith(("?", "？")), 1),
    (re.compile(r"^\W*\d").search, 2),
    (re.compile(r"\d").search, 1),
    (re.compile(r"[\u0370-\u1dff\u3040-\ud7ff]").search, 2),  # a script that is not Latin
    (lambda cell: cell[0].islower(), 1),
)
_FEWEST_ROWS_TO_COMPARE = 2


def term_and_meaning(names: Sequence[str]) -> tuple[int, int] | None:
    """Which columns of a wide table are headed as terms and as their meanings, if any are."""

    def headed(kind: re.Pattern[str]) -> list[int]:
        return [
            column
            for column, name in enumerate(names)
            if any(map(kind.fullmatch, _WORD.findall(name))) and _names_a_column(name)
        ]

    languages = [column for column, name in enumerate(names) if _LANGUAGE.fullmatch(name)]
    terms = headed(TERM_COLUMN) or (languages if languages[:1] == [0] else [])
    terms.sort(key=lambda column: not TERM_COLUMN.fullmatch(names[column]))
    meanings = [column for column in headed(MEANING_COLUMN) if column not in terms[:1]]
    meanings.sort(key=lambda column: not MEANING_COLUMN.fullmatch(names[column]))
    return (terms[0], meanings[0]) if terms and meanings else None


def is_header(first: Sequence[str], below: Sequence[Sequence[str]]) -> bool:
    """It takes two signs, such as that a cell names a kind of thing or is unlike all below it."""
    if any(len(cell.split()) > _LONGEST_NAME_WORDS or cell.endswith("?") for cell in first):
        return False
    columns = [[row[at] for row in below if len(row) > 1] for at in range(2)]
    named = sum(map(_names_a_column, first[:2])) + bool(_SURELY_MEANINGS.fullmatch(first[1]))
    unlike = [_unlikeness(cell, column) for cell, column in zip(first, columns, strict=False)]
    if all(map(str.isupper, first)) and not any(map(str.isupper, columns[0] + columns[1])):
        unlike = [1, 1]
    return named + sum(unlike) >= _ENOUGH and (named != 1 or not _is_like_a_card(first, unlike))


def _is_like_a_card(first: Sequence[str], unlike: Sequence[int]) -> bool:
    """As "Element, a pure substance" is, though a column could be called Element."""
    return _is_long(first[1]) and not unlike[1]


def _names_a_column(cell: str) -> bool:
    words = [word for word in _WORD.findall(cell) if not _FILLER.fullmatch(word)]
    is_a_title = len(words) <= _LONGEST_NAME_WITH_ANY_WORDS and cell[0].isupper()
    if is_a_title and any(map(_LABEL.fullmatch, words)):
        return True
    is_an_entry = cell.startswith(("the ", "to ", "a "))
    known = (_LABEL.fullmatch(word) or _CATEGORY.fullmatch(word) for word in words)
    return bool(_WORD.search(cell)) and not is_an_entry and all(known)


def _unlikeness(cell: str, column: Sequence[str]) -> int:
    if len(column) < _FEWEST_ROWS_TO_COMPARE:
        return 0
    lacked = (weight for has, weight in _TRAITS if not has(cell) and all(map(has, column)))
    is_terser = " " not in cell and all(map(_is_long, column))
    return max(lacked, default=int(is_terser))
