"""Whether a piece of a note can be understood on its own, days later."""

import re

from recite.core.question import BLANK
from recite.notes.text.terms import content_words, terms, words
from recite.notes.text.vocabulary import POINTERS, VOICES

_ELSEWHERE = re.compile(
    r"\b(?:(?:the|this|these|that|following|previous|next|above|given) "
    r"(?:figure|diagram|picture|image|example|passage|text|notes?|sentence|statement|section|"
    r"chapter|lecture|experiment|context|author|student|question|answer|topic)s?\b"
    r"|as (?:shown|seen|mentioned|described)|the following|(?:above|below|here)(?=[.,?)]|$))",
    re.IGNORECASE,
)
# In "the time that we wait", "we" is anyone.
_ANYONE = re.compile(
    r"\b(?:if|when|that|where|which|how|because) (?:we|you)\b"
    r"(?!['’]| (?:will|have|had|saw|did|just|now))"
)
_CARRIES_ON = re.compile(
    r"(?:and|but|so|or|also|then|now|thus|hence|therefore|however|instead|otherwise|similarly|"
    r"additionally|finally|again|same|another|conversely|"
    r"for (?:example|instance)|in (?:other words|contrast))\b",
    re.IGNORECASE,
)
# Here "it" and "there" stand for nothing, or for what is still to come.
_EMPTY_WORD = re.compile(
    r"\b(?:(?:is|was) it|it (?:is|was))(?= called\b|(?: \w+){1,3} (?:to|that)\b)"
    r"|\bit(?= (?:mean|take)\b)|\b(?:that|such|above|below)(?= \w)|\bes\b"
    r"|\bin the context of\b"
    r"|\b(?:is|are|was|were) there\b|\bthere(?= (?:is|are|was|were|exists?)\b)",
    re.IGNORECASE,
)
# "If water is heated past boiling, what is this change called?" says what "this" is.
_FEWEST_TERMS_POINTED_AT = 4
# "In what year did he die?" has named nobody.
_GENERIC = frozenset(terms("year time day date type kind sort name many much long old"))


def leans_on_context(text: str) -> bool:
    return points_elsewhere(text) or _dangles(text)


def missing_context(question: str) -> str | None:
    """The words by which a question leans on what is not in it. It may well say "you" or "we"."""
    question = _EMPTY_WORD.sub("", question)
    if found := _ELSEWHERE.search(question):
        return found[0]
    said = words(question.replace(BLANK, "blank"))
    for position, word in enumerate(said):
        named = set(terms(" ".join(said[:position]))) - _GENERIC
        needed = _FEWEST_TERMS_POINTED_AT if word in {"this", "these"} else 1
        if word in POINTERS and len(named) < needed:
            return word
    return None


def points_elsewhere(text: str) -> bool:
    said = _ANYONE.sub("", text[:1].lower() + text[1:])
    is_talk = not VOICES.isdisjoint(re.findall(r"\b[a-z]+\b|^\w+", said))
    return bool(is_talk or _ELSEWHERE.search(text) or _CARRIES_ON.match(text))


def _dangles(text: str) -> bool:
    """Whether a word like "it" or "these" comes before anything that it could stand for."""
    said = words(text.replace(BLANK, "blank"))
    for position, word in enumerate(said):
        named = len(content_words(" ".join(said[:position])))
        if word in {"this", "these"} or (word in POINTERS and not named):
            return True
    return False
