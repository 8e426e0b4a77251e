"""The other names that the notes give to a key: abbreviations, symbols, synonyms, surnames."""

import re
from collections.abc import Iterator

from recite.core.verdict import AnswerKey, NotesLookup
from recite.notes.text.spoilers import abbreviates, wordings
from recite.notes.text.terms import has_phrase

_LINK = r"(?: \(|,? (?:or|abbreviated(?: as| to)?|stands for|(?:is )?short for|kurz|=|-) |: )"
_SYMBOL = r"[A-Z][a-z]?|(?=\w*\d)(?:[A-Z][a-z]?\d*){2,}"
_ALSO = r"(?:, | \()(?:also (?:called|known as)|auch) ([\w' -]{1,40})(?:[,.;)]|$)"
_PERSON = re.compile(r"(?:[A-ZÀ-Þ][\w.'-]* ){1,3}([A-ZÀ-Þ][a-zß-ž][\w'-]+)")
_LONGEST_NAME = 8


def names_of(key: AnswerKey, notes: NotesLookup) -> list[str]:
    """The key and its other names, but for any that the question gives away."""
    found = wordings(key.answer)
    name = re.sub("^[Tt]he ", "", found[:2][-1])
    if 0 < len(name.split()) <= _LONGEST_NAME:
        text = "\n".join([key.answer, key.source, *notes.about(name)])
        also = re.findall(rf"(?m)\b(?i:{re.escape(name)})(?: \(({_SYMBOL})\)|{_ALSO})", text)
        found += [*map("".join, also), *_abbreviations(name, text), *_surname(name, key, text)]
    others = [each for each in found if not has_phrase(key.question, each)]
    return list(dict.fromkeys([key.answer, *others]))


def _abbreviations(name: str, text: str) -> Iterator[str]:
    """The fewest words, linked to the name on either side, that abbreviate it or spell it out."""
    own, sizes = re.escape(name), range(1, _LONGEST_NAME + 1)
    befores = map(str.split, re.findall(rf"(?i)\b([\w' -]{{1,80}}){_LINK}{own}\b", text))
    afters = map(str.split, re.findall(rf"(?i)\b{own}{_LINK}(?:the )?([\w' -]+)", text))
    for runs in [
        *([each[-size:] for size in sizes] for each in befores),
        *([each[:size] for size in sizes] for each in afters),
    ]:
        phrases = (" ".join(run) for run in runs if run and run[0][0].lower() == name[0].lower())
        yield from [each for each in phrases if _spells_out(*sorted((name, each), key=len))][:1]


def _spells_out(short: str, long: str) -> bool:
    """A single word would do for too many: "transmission" has a T, an S and an N."""
    return " " in long and abbreviates(short, long) and long.split()[-1][0].lower() in short.lower()


def _surname(name: str, key: AnswerKey, text: str) -> list[str]:
    """If the notes have no one else of that name. "The Supreme Court" has none."""
    if not (person := _PERSON.fullmatch(name)) or not re.search(r"(?i)\bwho\b", key.question):
        return []
    before = re.findall(rf"\b([A-Z]\w+|the(?= {re.escape(name)}))(?= (?:\S+ )?{person[1]}\b)", text)
    return [person[1]] if set(before) <= set(name.split()) else []
