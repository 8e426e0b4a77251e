"""Whether the words round an answer leave it as it is: "I think it's the ribosome"."""

import re
from collections.abc import Sequence

from recite.grading.findings import unsure, wrong
from recite.grading.verdict import Finding, Key
from recite.grounding.terms import fold, has_run, stem, words
from recite.grounding.vocabulary import ALTERNATIVES, ARTICLES, FUNCTION_WORDS, NEGATIONS
from recite.grounding.word_lists import word_set

COMMA = ","
_JOINS = word_set(", and und 和")
_HEDGES = ALTERNATIVES | {"或"}
_DENIALS = NEGATIONS | word_set("except unlike wrong false 不 非 没")
_LINKS = word_set("is are was were be by called named as ist sind 是")
_BOUNDS = word_set("before after over under above below than least most until since vor nach")
_FILLERS = (
    (frozenset(map(fold, FUNCTION_WORDS)) - _BOUNDS - word_set("other another"))
    | ARTICLES
    | _JOINS
    | word_set(
        """
        i think believe guess say sure pretty probably definitely answer called named known term
        name happens happened occurs occurred takes took place found located inside during through
        using equals exactly total um well ok yes
        glaube denke antwort heißt man nennt war 是 在 的 我 觉 得 答 案 叫 中 里
        """
    )
)
_DENIED = r"(?P<denied>(?!really|true|that\b|it\b)(?:(?!\bbut\b)[^,;()]){1,40}?)"
_CONTRASTS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in [
        rf"(?P<claimed>.+?)(?:(?:[,;(]| -| and| but) ?(?:not|nicht)| rather than| instead of) "
        rf"{_DENIED}\)?",
        rf"(?:it's |it is )?(?:not|nicht) {_DENIED}(?:,? (?:but|sondern)|[,;] it'?s) "
        r"(?P<claimed>.+)",
    ]
]


def tokens(text: str) -> list[str]:
    """Folded words, with a comma wherever a mark sets them apart."""
    text = re.sub(r"(?<=\d)(?:st|nd|rd|th)\b", "", text)
    parts = re.split(r"(?<!\d),|,(?!\d)|[;/&、\n]", text)
    return [word for part in parts for word in (COMMA, *words(part))][1:]


def substance(said: Sequence[str]) -> list[str]:
    return [stem(word) for word in said if word not in _FILLERS]


def new_words(said: Sequence[str], key: Key) -> list[str]:
    """Those that say something that the question did not."""
    given = set(substance(words(key.question)))
    return [word for word in said if word not in _FILLERS and stem(word) not in given]


def hedges(said: Sequence[str]) -> bool:
    return not _HEDGES.isdisjoint(said)


def denies(said: Sequence[str]) -> bool:
    return not _DENIALS.isdisjoint(said)


def split_denial(typed: str, key: Key) -> tuple[str, str]:
    """What "X, not Y" claims, and what it denies."""
    for pattern in _CONTRASTS:
        if found := pattern.fullmatch(typed):
            denied = set(substance(words(found["denied"])))
            if denied and not denied <= set(substance(words(key.answer))):
                return found["claimed"], found["denied"]
    return typed, ""


def objection(before: Sequence[str], after: Sequence[str], key: Key) -> Finding | None:
    """Why an answer that holds the key, between these words, should not pass all the same."""
    before, after = _without_articles(before), list(after)
    around = [*before, *after]
    if hedges([*before[1:], *after]):
        return wrong(key, "That is more than one answer.")
    if _is_one_of_several(before, after, key):
        return unsure("That names more than was asked for.")
    if _quotes_the_source(before, after, key):
        return None
    if denies(around):
        return wrong(key, "Check what you have ruled out.")
    if _BOUNDS.intersection(before[-1:]) or after in (["a"], ["i"]):
        return unsure("That is not quite what your notes say.")
    if new_words(around, key) or _names_another_option(around, key):
        return unsure("That says more than the words alone can check.")
    if _changes_roles(before, after, key):
        return unsure("That is not in the order that your notes have.")
    return None


def _without_articles(said: Sequence[str]) -> list[str]:
    """An "a" before a comma is a letter."""
    following = [*said[1:], ""]
    return [
        word
        for word, then in zip(said, following, strict=False)
        if word not in ARTICLES or then in _JOINS | _HEDGES
    ]


def _is_one_of_several(before: list[str], after: list[str], key: Key) -> bool:
    return any(
        side[0] in _JOINS
        and (side[0] != COMMA or bool(new_words(side[1:3], key)) or len(side[1]) <= 2 == len(side))
        for side in (before[::-1], after)
        if len(side) > 1
    )


def _quotes_the_source(before: list[str], after: list[str], key: Key) -> bool:
    said = substance([*before, *words(key.answer), *after])
    return bool(substance([*before, *after])) and has_run(substance(words(key.source)), said)


def _names_another_option(around: list[str], key: Key) -> bool:
    """The words of a question are harmless, but for the choices that it offers."""
    asked = words(key.question)
    options = {
        option
        for place, word in enumerate(asked)
        if word in _HEDGES
        for option in substance(asked[:place])[-1:] + substance(asked[place + 1 :])[:1]
    }
    return not options.isdisjoint(substance(around))


def _changes_roles(before: list[str], after: list[str], key: Key) -> bool:
    """As "turns glucose into glycogen" does to "turns glycogen into glucose"."""
    if len(substance([*before, *after])) < 2 or _LINKS.intersection([*before[-1:], *after[:1]]):
        return False
    source, wanted = substance(words(key.source)), substance(words(key.answer))
    if not wanted or wanted[0] not in source:
        return False
    place = source.index(wanted[0])
    earlier, later = set(source[:place]), set(source[place + 1 :])
    return bool(set(substance(before)) & later - earlier or set(substance(after)) & earlier - later)


def cores(typed: str, key: Key) -> list[str]:
    """The text, and what is left of it without the harmless words at either end."""
    chunks = typed.split()
    given = _FILLERS | set(words(key.question))

    def idle(run: Sequence[str]) -> int:
        for count, chunk in enumerate(run):
            said = words(chunk)
            is_word = chunk == "I" or re.fullmatch(r"[^\W\d][a-z']+[,:]?", chunk)
            if not is_word or not given.issuperset(said) or hedges(said) or denies(said):
                return count
        return len(run)

    start, end = idle(chunks), len(chunks) - idle(chunks[::-1])
    cuts = [chunks, chunks[start:], chunks[:end], chunks[start:end]]
    return list(dict.fromkeys(" ".join(cut).rstrip(",") for cut in cuts))
