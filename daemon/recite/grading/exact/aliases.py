"""The other names that the notes give to a key: abbreviations, symbols and synonyms."""

import re
from collections.abc import Iterator

from recite.grading.verdict import Key, Notes
from recite.grounding.spoilers import abbreviates, wordings
from recite.grounding.terms import content_words, has_phrase

_SHORT = r"\b(?P<short>[a-z]?[A-Z]\w{0,6}[A-Z]\w{0,3})\b"
_LONG = r"(?P<long>[\w' -]{4,80})"
_LONG_FIRST = re.compile(rf"(?: \(|,? (?:or|abbreviated(?: as| to)?|kurz) ){_SHORT}(?=[),.; ]|$)")
_SHORT_FIRST = re.compile(
    rf"{_SHORT}(?: \(|,? (?:stands for|(?:is )?short for|means|or|steht für|=|-) |: ){_LONG}"
)
_SYMBOL = r"[A-Z][a-z]?|(?=\w*\d)(?:[A-Z][a-z]?\d*){2,}"
_ALSO = r"also (?:called|known as)|auch"
_LONGEST_NAME = 8


def names_of(key: Key, notes: Notes) -> list[str]:
    """The key and its other names, but for any that the question gives away."""
    found = wordings(key.answer)
    bare = found[min(1, len(found) - 1)]
    for text in [key.answer, key.source, *notes.about(bare)]:
        found += _also_called(bare, text)
        for short, long in _definitions(text):
            found.append(re.sub(rf"\b{re.escape(short)}\b", long, bare))
            found.append(re.sub(rf"(?i)\b{re.escape(long)}\b", short, bare))
    others = [name for name in found if not has_phrase(key.question, name)]
    return list(dict.fromkeys([key.answer, *others]))


def _also_called(name: str, text: str) -> list[str]:
    """As in "sodium (Na)" and "the windpipe, also called the trachea"."""
    after = rf"(?: \(({_SYMBOL})\)|(?:, | \()(?:{_ALSO}) ([\w' -]{{1,40}})[,.;)])"
    bare = re.escape(name.removeprefix("the "))
    return ["".join(found) for found in re.findall(rf"\b(?i:{bare}){after}", text)]


def _definitions(text: str) -> Iterator[tuple[str, str]]:
    sizes = range(1, _LONGEST_NAME + 1)
    for found in _LONG_FIRST.finditer(text):
        before = re.split(r"[^\w' -]", text[: found.start()])[-1].split()
        yield from _spelt_out(found["short"], [" ".join(before[-size:]) for size in sizes])
    for found in _SHORT_FIRST.finditer(text):
        after = found["long"].removeprefix("the ").split()
        phrases = [" ".join(after[:size]) for size in sizes]
        is_bracketed = text[found.end() :].startswith(")")
        yield from _spelt_out(found["short"], phrases[-1:] if is_bracketed else phrases)


def _spelt_out(short: str, phrases: list[str]) -> list[tuple[str, str]]:
    """The phrase with just these initials, or else the shortest that has the letters in order."""
    fitting = [
        phrase
        for phrase in phrases
        if len(phrase) > len(short)
        and phrase[0].casefold() == short[0].casefold()
        and abbreviates(short, phrase)
    ]
    exact = [phrase for phrase in fitting if initials(phrase) == short.casefold()]
    return [(short, phrase) for phrase in (exact or fitting)[:1]]


def initials(phrase: str) -> str:
    return "".join(word[0] for word in content_words(phrase))
