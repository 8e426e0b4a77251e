"""The words of one language with which questions are put, and by which sentences are told apart."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from recite.notes.text.language import Language, language_of
from recite.notes.text.word_lists import one_of

MATHS = re.compile(r"\$\$?[^$]+\$\$?")
_NOTHING = "(?!)"
_KNOWN = {Language.ENGLISH: "en", Language.GERMAN: "de"}
_SAMPLE = 3000
# Prose has about a quarter of its own language's small words, and terse notes half of that.
_LEAST_SHARE = 0.08


@dataclass(frozen=True, eq=False)
class Phrasebook:
    """One table of `phrasebooks.toml`."""

    language: str
    name: str
    """In English, or nothing if the language is not known."""
    _templates: Mapping[str, str]
    _signs: Mapping[str, str]

    def ask(self, template: str, *about: str, n: int = 0) -> str:
        return self._templates[template].format(*about, n=n)

    def pattern(self, text: str) -> re.Pattern[str]:
        """A regular expression in which `<article>`, say, is any such word and its space."""
        return _compiled(self, text)

    def counts_in(self, text: str) -> list[int]:
        """The numbers from two to seven, in words or figures."""
        names = [each.strip() for each in self._signs.get("count", "").split(",")]
        said = re.findall(r"(?<![\w.,-])\w+(?![\w-]|[.,]\d)", MATHS.sub("", text).lower())
        known = {name: n for n, name in enumerate(names, 2)} | {str(n): n for n in range(2, 8)}
        return [known[word] for word in said if word in known]

    def sign(self, name: str) -> str:
        words = one_of(self._signs[name]) if name in self._signs else _NOTHING
        return rf"(?i:(?<![^\W\d]){words}(?:(?<=['’])|\b,? ?))"


@cache
def phrasebook(language: str) -> Phrasebook:
    """By a code such as `de`."""
    table = _tables()[language]
    return Phrasebook(language, table.get("name", ""), table["ask"], table.get("signs", {}))


def phrasebook_for(text: str) -> Phrasebook:
    """That of the language whose small words a text uses most."""
    if known := _KNOWN.get(language_of(text)):
        return phrasebook(known)
    sample = MATHS.sub("", text)[:_SAMPLE]
    if len(re.findall("[\u4e00-\u9fff]", sample)) > len(sample.split()):
        return phrasebook("other" if re.search("[\u3040-\u30ff]", sample) else "zh")
    small_words = "<article>|<copula>|<joint>|<pointer>|<condition>|<because>"
    found = {
        language: phrasebook(language).pattern(small_words).findall(sample)
        for language in _tables().keys() - {"en"}
    }
    best = max(sorted(found), key=lambda language: len(found[language]) * len(set(found[language])))
    is_clear = len(found[best]) >= _LEAST_SHARE * len(sample.split()) and len(set(found[best])) > 2
    return phrasebook(best if is_clear else "other")


@cache
def _tables() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("phrasebooks.toml").read_text(encoding="utf-8"))


@cache
def _compiled(book: Phrasebook, text: str) -> re.Pattern[str]:
    return re.compile(re.sub(r"(?<!\?P)<([a-z]+)>", lambda name: book.sign(name[1]), text))
