"""Whether a shortened sentence still says what the note's own does."""

from itertools import pairwise

from recite.notes.text.forms import operators, same_word
from recite.notes.text.terms import content_words, has_in_order, stem, stems, terms, words
from recite.notes.text.vocabulary import ALTERNATIVES, DIRECTIONS, NEGATIONS


def is_faithful(claim: str, sentence: str) -> bool:
    """Every term is the sentence's own, and used as it uses them: a claim may only leave out."""
    said, stated = words(claim), words(sentence)
    own = content_words(claim)
    if not own or not all(any(same_word(word, other) for other in stated) for word in own):
        return False
    ours, theirs = DIRECTIONS.intersection(said), DIRECTIONS.intersection(stated)
    telling = set(terms(sentence)) | (ours & theirs)
    return (
        _negations(said) == _negations(stated)
        and ALTERNATIVES.intersection(said) <= set(stated)
        and not (ours - theirs and theirs - ours)
        and _passives(said) == _passives(stated) & set(stems(claim))
        and operators(claim) == operators(sentence)
        and has_in_order(stems(sentence), [each for each in stems(claim) if each in telling])
    )


def _negations(said: list[str]) -> int:
    return sum(word in NEGATIONS for word in said)


def _passives(said: list[str]) -> set[str]:
    return {stem(word) for word, after in pairwise(said) if after == "by"}
