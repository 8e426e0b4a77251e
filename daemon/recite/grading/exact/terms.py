"""Keys that name a thing, a place or a person."""

import re
from collections.abc import Sequence
from dataclasses import replace

from recite.grading.exact.aliases import initials, names_of
from recite.grading.exact.clauses import is_explanation
from recite.grading.exact.framing import COMMA, denies, hedges, new_words, objection, tokens
from recite.grading.exact.numerals import rank
from recite.grading.exact.short_forms import AWAY, TOWARDS, bare_words, short_forms
from recite.grading.exact.typography import greek
from recite.grading.findings import MISSPELT, RIGHT, UNKNOWN_WORD, unsure, wrong
from recite.grading.forms import is_slip, looks_like, operators, same_word
from recite.grading.verdict import Finding, Key, Notes
from recite.grounding.dictionary import is_in_the_dictionary
from recite.grounding.language import is_german
from recite.grounding.terms import has_run, is_number, stem, words

_LONGEST_ANSWER = 60
# Cobalt and carbon monoxide; milli and mega, bits and bytes; genotypes.
_CASE_IS_MEANING = re.compile(r"(?i:co|hf)|N[Oo]|[mM][A-Z][a-z]?|[MGk][Bb]|(?i:(?:([a-hp-t])\1)+)")


def judge(key: Key, typed: str, notes: Notes) -> Finding | None:
    if is_explanation(key):
        return None
    said = tokens(typed)
    if len(said) > _LONGEST_ANSWER:
        return wrong(key, "That is far more than was asked for.")
    known = names_of(key, notes)
    found = [
        _in_context(replace(key, answer=name), typed, _without_echo(said, name, known), notes)
        for name in [*known, *short_forms(key, notes)]
    ]
    if best := max(filter(None, found), key=lambda finding: finding.p_correct, default=None):
        return replace(best, disagrees=key.answer) if best.disagrees else best
    return _something_else(key, said, notes)


def _without_echo(said: list[str], name: str, known: list[str]) -> list[str]:
    """So that "ATP (adenosine triphosphate)" is one answer."""
    for other in map(bare_words, known):
        if has_run(other, bare_words(name)) or has_run(bare_words(name), other):
            continue
        for start in range(len(said)):
            if said[start : start + len(other)] == other:
                said = said[:start] + said[start + len(other) :]
                break
    return said


def _in_context(key: Key, typed: str, said: list[str], notes: Notes) -> Finding | None:
    """The verdict on an answer that has the name in it, or None if it has not."""
    wanted = bare_words(key.answer)
    for start in range(len(said) if wanted else 0):
        for end in range(start + 1, min(len(said), start + len(wanted) + 2) + 1):
            if spelling := _spelling(said[start:end], wanted, key, notes):
                return (
                    objection(said[:start], said[end:], key)
                    or _other_direction(said[:start], key)
                    or _other_symbols(typed, key)
                    or spelling
                )
    return None


def _spelling(run: list[str], wanted: list[str], key: Key, notes: Notes) -> Finding | None:
    if len(run) > 1:
        run, wanted = _essentials(run), _essentials(wanted)
    if len(run) != len(wanted):
        is_respaced = "".join(run) == "".join(wanted) and sum(map(is_number, run + wanted)) < 2
        return RIGHT if is_respaced else None
    finding = RIGHT
    for word, other in zip(run, wanted, strict=True):
        if _is_form_of(word, other, key):
            continue
        if not is_slip(word, other) or notes.mentions(word) or is_in_the_dictionary(word, "en"):
            return None
        finding = MISSPELT
    return finding


def _essentials(run: Sequence[str]) -> list[str]:
    inner = [word for word in run[1:-1] if word not in (COMMA, "the")]
    return [run[0], *inner, run[-1]] if len(run) > 1 else list(run)


def _is_form_of(word: str, other: str, key: Key) -> bool:
    if same_word(word, other) or greek(word) == other or greek(other) == word:
        return True
    if rank(word) and rank(word) == rank(other):
        # A lone X is a letter.
        return len(words(key.answer)) > 1
    shorter, longer = sorted((word, other), key=len)
    inflected = [shorter + ending for ending in ("e", "en", "n")]
    is_inflected = longer in inflected or word.replace("ium", "ien") == other.replace("ium", "ien")
    return is_inflected and len(shorter) > 4 and is_german(key.source)


def _other_direction(before: list[str], key: Key) -> Finding | None:
    lead = words(key.answer)[0]
    opposite = AWAY if lead in TOWARDS else TOWARDS if lead in AWAY else frozenset()
    return wrong(key, "Check the direction.") if opposite.intersection(before[-2:]) else None


def _other_symbols(typed: str, key: Key) -> Finding | None:
    """Differences of case and sign, which words do not keep."""
    if _CASE_IS_MEANING.fullmatch(key.answer) and key.answer not in typed:
        if typed.islower() and len(set(key.answer.lower())) == len(key.answer):
            return unsure("Capital letters matter here.")
        return wrong(key, "Capital letters matter here.")
    if _signs(typed) != _signs(key.answer):
        return unsure("The signs differ.")
    return None


def _signs(text: str) -> list[str]:
    trailing = re.findall(r"(?<=\w)[-*](?!\S)", text)
    return [sign for sign in operators(text) if sign not in "-/*"] + trailing


def _something_else(key: Key, said: list[str], notes: Notes) -> Finding:
    wanted = bare_words(key.answer)
    own = new_words(said, key)
    added = [word for word in own if not any(same_word(word, other) for other in wanted)]
    if hedges(wanted) and own and not added:
        return unsure("Your notes give more than one answer.")
    if denies(added) or hedges(said[1:]) or not own:
        return wrong(key)
    if not added:
        if all(word in said for word in new_words(wanted, key)):
            return unsure("That is not worded as your notes have it.")
        return wrong(key, "That is not the whole term.")
    if initials(key.answer) in added or initials(" ".join(own)) in wanted:
        return unsure("Your notes do not define that abbreviation.")
    if unknown := [word for word in added if not notes.mentions(word)]:
        if any(looks_like(word, other) for word in unknown for other in wanted):
            return unsure("That may be a misspelling, or another term.")
        return UNKNOWN_WORD
    if _may_be_another_name(added, key):
        return unsure("That may be another name for it.")
    return wrong(key)


def _may_be_another_name(added: list[str], key: Key) -> bool:
    """Another form of its word, or what the notes put in brackets or after "or" beside it."""
    name = re.escape(key.answer.removeprefix("the "))
    pattern = rf"{name}(?: \(|,? or )([^,.;)]*)|((?:\w+ ){{1,2}})\({name}\)"
    beside = " ".join(map("".join, re.findall(pattern, key.source, re.IGNORECASE)))
    return set(map(stem, added)) <= set(map(stem, words(f"{key.answer} {beside}")))
