"""What a subject's profile says about which facts matter.

A language model is shown the profile as it stands. The order of work goes by its words alone.
"""

import re
from functools import lru_cache

from recite.notes.note import Fact
from recite.notes.text.terms import content_words, stem, terms, words
from recite.notes.text.vocabulary import NEGATIONS

_CLAUSE_END = re.compile(r"[.;!?\n]|\bbut\b|(?=\b(?:not|rather than|instead of|except)\b)")
_AGAINST = NEGATIONS | {"skip", "avoid", "ignore", "omit", "exclude", "except", "rather", "instead"}
# Words about examining say nothing of the subject matter.
_ABOUT_EXAMS = frozenset(
    terms(
        """
        ask question answer exam examiner paper board style focus stress emphasis emphasise
        emphasize concentrate prefer prioritise important mostly mainly especially please use word
        wording command write make keep give like want need test level course topic term key short
        long simple hard easy state explain describe define definition name more most all always
        only first year student
        """
    )
)


@lru_cache(maxsize=64)
def stressed_words(profile: str) -> tuple[str, ...]:
    """The subject matter that it names, other than what it names in order to rule it out."""
    wanted = (each for each in _CLAUSE_END.split(profile) if _AGAINST.isdisjoint(words(each)))
    said = content_words(" ".join(wanted))
    return tuple(word for word in said if stem(word) not in _ABOUT_EXAMS and len(word) > 1)


def is_stressed(fact: Fact, profile: str) -> bool:
    wanted = set(map(stem, stressed_words(profile)))
    return bool(wanted) and not wanted.isdisjoint(terms(f"{fact.passage.heading_path} {fact.text}"))
