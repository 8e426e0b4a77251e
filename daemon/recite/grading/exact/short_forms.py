"""What may be left out of a name: "in the", a given name, or the noun that was asked for."""

import re
from collections.abc import Iterator

from recite.grading.exact.framing import COMMA, new_words, tokens
from recite.grading.exact.numerals import rank
from recite.grading.verdict import Key, Notes
from recite.grounding.terms import has_run, stem, words
from recite.grounding.vocabulary import ARTICLES
from recite.grounding.word_lists import word_set

TOWARDS = word_set("to into towards onto zum zur")
AWAY = word_set("from aus von")
_LEADS = ARTICLES | TOWARDS | AWAY | word_set("in on at by via through within during im am 在")
_ASKS_FOR_A_PERSON = re.compile(
    r"\b(?:who|whom|whose|wer|(?:which|what|the) (?:\w+ )?"
    r"(?:\w{3,}(?:ist|ician)|author|writer|poet|painter|composer|philosopher|president|leader))\b",
    re.IGNORECASE,
)


def bare_words(name: str) -> list[str]:
    """Its words without "in the", though "In" and "A" alone are symbols."""
    found = [word for word in tokens(name) if word != COMMA]
    while len(found) > 1 and found[0] in _LEADS and not re.match(r"A[ -]\w+$", name):
        found = found[1:]
    return found


def short_forms(key: Key, notes: Notes) -> Iterator[str]:
    """Like "Hooke" for Robert Hooke, and "Pacific" when asked which ocean."""
    wanted, asked = bare_words(key.answer), [stem(word) for word in words(key.question)]
    for cut in range(1, len(wanted)):
        head, tail = wanted[:cut], wanted[cut:]
        splits = [(head, tail)]
        if tail[0] == "of" or key.answer.istitle():
            splits.append((tail[1:] if tail[0] == "of" else tail, head))
        for kept, dropped in splits:
            noun = [stem(word) for word in dropped]
            is_asked = any(has_run(asked, [lead, *noun]) for lead in ("which", "what", "of"))
            if is_asked and new_words(kept, key):
                yield " ".join(kept)
    if _is_a_person(key):
        *given, surname = key.answer.split()
        yield " ".join([*(name[0] for name in given), surname])
        if not _has_a_namesake(given, surname, [key.source, *notes.about(surname)]):
            yield surname
            yield f"{given[-1]} {surname}"


def _is_a_person(key: Key) -> bool:
    parts = key.answer.split()
    return (
        len(parts) > 1
        and bool(_ASKS_FOR_A_PERSON.search(key.question))
        and parts[0][0].isupper()
        and parts[-1][0].isupper()
        and not rank(parts[-1].lower())
        and word_set("the of and jr").isdisjoint(words(key.answer))
        and f"the {key.answer}".casefold() not in key.source.casefold()
        and bool(new_words(words(parts[-1]), key))
    )


def _has_a_namesake(given: list[str], surname: str, texts: list[str]) -> bool:
    before = re.findall(rf"\b([A-Z][a-z]+) {re.escape(surname)}\b", "\n".join(texts))
    return bool(new_words(words(" ".join(set(before) - set(given))), Key("", "", "")))
