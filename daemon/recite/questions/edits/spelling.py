"""Whether two words are one word, spelt in two ways."""

import re

from rapidfuzz.distance import OSA

from recite.notes.text.dictionary import is_in_the_dictionary
from recite.notes.text.forms import is_slip, same_word
from recite.notes.text.vocabulary import NEGATIONS

_SHORTEST_WORD = 3
_ROOM_FOR_TWO_SLIPS = 7
_SHORT_NEGATIONS = {word for word in NEGATIONS if len(word) <= 4}
# Both are in the dictionary, and yet a change between them only ever mends the spelling.
_VARIANTS = [
    set(group.split("/"))
    for group in """
        form/from then/than their/there affect/effect affects/effects lose/loose loses/looses
        to/too principal/principle weather/whether were/where is/are was/were has/have das/dass
        grey/gray aluminium/aluminum programme/program mould/mold disc/disk neurone/neuron
        neurones/neurons practise/practice tyre/tire sceptic/skeptic gramme/gram
    """.split()  # noqa: SIM905
]
_BRITISH = re.compile(r"(?<=\w{3})(?:(?<=en)[cs](?=es?$)|(?<=og)ue(?=s?$)|(?<=el)l(?=ed|ing|er))")
# A letter or two here makes another term, and dictionaries lack many of them.
_AFFIXES = [
    re.compile(pattern)
    for pattern in (
        r"^(?:hyper|hypo|inter|intra|macro|micro|endo|ecto|exo|ab|ad|pre|pro)",
        r"(?:ane|ene|yne|ine|ate|ite|ide|ase|ose|one|ol|al|yl|ic|ous|ome|yme|anoic|enoic)(?=s?$)",
    )
]


def is_respelt(old: str, new: str) -> bool:
    """For words that `fold` has been through."""
    pair = {old, new}
    if old == new or pair in _VARIANTS:
        return True
    if not (old + new).isalpha() or not (old + new).isascii() or pair & _SHORT_NEGATIONS:
        return False
    if same_word(old, new) or _BRITISH.sub("", old) == _BRITISH.sub("", new):
        return True
    if not _is_close(old, new) or _differ_by_affix(old, new):
        return False
    real = sum(map(is_in_the_dictionary, pair))
    return real == 1 or (real == 0 and (is_slip(old, new) or is_slip(new, old)))


def _is_close(old: str, new: str) -> bool:
    """A new beginning makes a new word: methanal, asexual, unsaturated."""
    shorter, longer = sorted((old, new), key=len)
    are_terms = all(_AFFIXES[-1].search(word) for word in (old, new))
    allowed = 2 if len(longer) >= _ROOM_FOR_TWO_SLIPS and not are_terms else 1
    starts_alike = old[0] == new[0] or old[:2] == new[1::-1]
    return (
        len(longer) >= _SHORTEST_WORD and starts_alike and OSA.distance(shorter, longer) <= allowed
    )


def _differ_by_affix(old: str, new: str) -> bool:
    return any(
        affix.search(old) and affix.search(new) and affix.sub("", old) == affix.sub("", new)
        for affix in _AFFIXES
    )
