"""Telling the `::` of a one-line card from that of `std::map`."""

import re
from collections.abc import Sequence

from recite.core.document import Sentence
from recite.notes.cards.editing import is_literal
from recite.notes.cards.syntax import SEPARATOR

_CODE = re.compile(
    r"""\b(?:std|boost)::
    | ::\w++(?:::|[(<;]) | (?:[^\W_]_|[a-z]{2}[A-Z])\w{0,40}::\w | \w::\w{0,40}_
    | \b[\da-f]{0,4}\d[\da-f]{0,3}::[\da-f]{1,4}[:/] | \b(?:fe80|db8)::""",
    re.VERBOSE,
)
_CLOZE = re.compile(r"\{\{c\d[^{}]*+")
_OPENS_A_PHRASE = re.compile(r"(?:an?|the|to|der|die|das|eine?|l[ae]s?|el|los|il|un[ae]?) |[^a-z]")


def has_scoped_names(text: str) -> bool:
    """Whether a note uses `::` as programs and network addresses do."""
    return "::" in text and _CODE.search(_CLOZE.sub("", text)) is not None


def separator_in(
    line: Sequence[Sentence], *, in_a_deck: bool, among_code: bool
) -> tuple[int, re.Match[str]] | None:
    """Which sentence has the separator, and where, if the line is a card."""
    signs = [
        (number, found)
        for number, sentence in enumerate(line)
        for found in SEPARATOR.finditer(sentence.text)
        if not is_literal(sentence, found.start("colons"))
    ]
    for number, found in sorted(signs, key=lambda sign: " " not in sign[1][0]):
        texts = [each.text for each in line]
        front = " ".join([*texts[:number], texts[number][: found.start()]]).strip()
        back = " ".join([texts[number][found.end() :], *texts[number + 1 :]]).strip()
        if not (front and back) or front.startswith(":") or back.endswith((":", "：")):
            continue
        is_spaced = found[0].endswith(" ") or (found[0].startswith(" ") and not among_code)
        if is_spaced or found["colons"] == ":::" or front.endswith(("?", "？")):
            return number, found
        doubts = among_code, _is_within_a_sentence(front, back)
        if len(signs) == 1 and not (all(doubts) if in_a_deck else any(doubts)):
            return number, found
    return None


def _is_within_a_sentence(front: str, back: str) -> bool:
    """As in "call Stack::push to add one", unlike "la casa::the house"."""
    goes_on = " " in back or back.endswith(".")
    return " " in front and goes_on and not _OPENS_A_PHRASE.match(back)
