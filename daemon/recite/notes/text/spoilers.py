"""Whether a question, heading or hint gives its answer away."""

import re

from recite.notes.text.terms import coverage, has_in_order, has_run, stems, terms

_ASIDE = re.compile(r"(.+?)\s+\(([^()]{1,40})\)\.?")
_ROOT_LENGTH = 6
_LONGEST_ENDING = 2


def wordings(key: str) -> list[str]:
    """The key and, for one like `Thread Control Block (TCB)`, each of the names it joins."""
    if not (found := _ASIDE.fullmatch(key)):
        return [key]
    name, aside = found.groups()
    return [key, name, aside] if abbreviates(aside, name) else [key, name]


def gives_away(text: str, key: str) -> bool:
    """True if the text holds the key, another form of it, or all but a little of its substance."""
    shown = stems(text)

    def has_its_root(term: str) -> bool:
        """As "evaporates" has of evaporation, but "nucleobase" has not of nucleoside."""
        root = term[: max(_ROOT_LENGTH, len(term) - _LONGEST_ENDING)]
        return any(each == term or each[: max(_ROOT_LENGTH, len(root))] == root for each in shown)

    return any(
        has_run(shown, stems(wording))
        or coverage(wording, by=text) > 2 / 3
        or (bool(terms(wording)) and all(map(has_its_root, terms(wording))))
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
