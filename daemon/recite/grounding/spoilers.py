"""Whether a question, heading or hint gives its answer away."""

import re

from recite.grounding.terms import coverage, has_in_order, has_run, stems, terms

_ASIDE = re.compile(r"(.+?)\s+\(([^()]{1,40})\)\.?")
_ROOT_LENGTH = 6


def wordings(key: str) -> list[str]:
    """The key and, for one like `Thread Control Block (TCB)`, each of the names it joins."""
    if not (found := _ASIDE.fullmatch(key)):
        return [key]
    name, aside = found.groups()
    return [key, name, aside] if abbreviates(aside, name) else [key, name]


def gives_away(text: str, key: str) -> bool:
    """True if the text holds the key, another form of it, or all but a little of its substance."""
    shown = stems(text)
    roots = {term[:_ROOT_LENGTH] for term in terms(text)}
    return any(
        has_run(shown, stems(wording))
        or coverage(wording, by=text) > 2 / 3
        # "evaporates" for evaporation, and "electrolytic" for electrolysis
        or (bool(terms(wording)) and all(term[:_ROOT_LENGTH] in roots for term in terms(wording)))
        for wording in wordings(key)
    )


def abbreviates(short: str, long: str) -> bool:
    """Either way round: `random access memory (RAM)` or `RAM (random access memory)`."""
    short, long = sorted((short, long), key=len)
    return (
        short.isalnum()
        and sum(map(str.isupper, short)) > 1
        and has_in_order(long.casefold(), short.casefold().removesuffix("s"))
    )
