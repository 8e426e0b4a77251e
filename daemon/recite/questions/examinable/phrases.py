"""Tests on the pieces that the finders cut out of a sentence."""

import re

from recite.grounding.grammar import is_noun_phrase
from recite.grounding.terms import content_words, words
from recite.grounding.vocabulary import POINTERS
from recite.questions.statements import leans_on_context

_MATHS = re.compile(r"\$[^$]+\$")
_ASIDE = re.compile(r" \([^()]*\)\.?$|(?:,| -) (?:e\.g|i\.e|for example)\b.*")
_CUT_OFF = re.compile(r"\b(?:an?|the|and|or|but|of|if|when|which|because)$")
_VAGUE = re.compile(
    r"\b(?:things?|stuff|etc|really|pretty|basically|kind of|sort of|lots|nice|cool|"
    r"great|amazing|probably|maybe|perhaps|obviously|hopefully|anymore|follows|previous|earlier)\b|!",
    re.IGNORECASE,
)
_OPINION = re.compile(
    r"^(?:an?|the|one of the) (?:\w+ )?(?:very|extremely|even|interesting|important|useful|good|great|common|popular|"
    r"simple|easy|powerful|fancy|big|major|same|bit|lot|little|example|best|only|key|main)\b",
    re.IGNORECASE,
)
_CODE = re.compile(r"\w\(|[{}<>|\\\[]|_|==|->|\w\.\w{2}|\s=\s")
_LONGEST_SUBJECT = 10


def size(text: str) -> int:
    """How many words carry its meaning. Maths counts for none."""
    return len(content_words(_MATHS.sub("", text)))


def gist(text: str) -> str:
    """Without the example or the bracket that ends it."""
    return _ASIDE.sub("", text.strip()).rstrip(" ,.;")


def is_whole(text: str) -> bool:
    """Not cut off, not vague, and not code."""
    prose = _MATHS.sub("X", text)
    return (
        bool(words(prose))
        and not text.endswith((":", ",", "?", "…", "..", "-"))
        and prose.count("(") == prose.count(")")
        and not (_VAGUE.search(prose) or _CODE.search(prose) or "$" in prose)
        and not _CUT_OFF.search(prose)
        and prose.count('"') % 2 == 0
        and prose.count("“") == prose.count("”")
    )


def is_clear(text: str) -> bool:
    """Whole, and needing nothing round it."""
    return is_whole(text) and not leans_on_context(text) and not has_symbols(text)


def is_opinion(text: str) -> bool:
    return _OPINION.match(text) is not None


def has_symbols(text: str) -> bool:
    """A lone letter, like the $n$ in "after $n$ steps", was explained somewhere else."""
    return (
        re.search(r"\$\s*\\?\w+(?:_\S+)?\s*\$|(?<=[a-z] )[B-HJ-Z]\d?\b(?![-+*])", text) is not None
    )


def is_subject(text: str) -> bool:
    """A thing that a question can be about."""
    found = words(text)
    return (
        0 < len(found) <= _LONGEST_SUBJECT
        and POINTERS.isdisjoint(found)
        and found[0] not in {"one", "1", "some", "another", "other", "both", "many", "no", "any"}
        and not re.search(r"[,;:]|\b(?:and|but|if|when|not|also|often|only|then|can)$", text)
        and is_clear(text)
        and is_noun_phrase(text)
    )
