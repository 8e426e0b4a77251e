"""Whether a key names something, or says something that only its meaning can match."""

import re

from recite.grading.verdict import Key
from recite.grounding.terms import content_words, words
from recite.grounding.word_lists import word_set

_LONGEST_TERM = 4
_LONGEST_CHINESE_TERM = 8
_GRAMMAR = word_set(
    """
    is are was were be been has have had do does did can will would should must may not it its they
    their them because so that which when if than more less fewer
    ist sind wird werden hat haben kann es sie weil dass wenn durch nicht
    """
)
_ASKS_TO_EXPLAIN = re.compile(
    r"""\b(?: why | explain | describe | define | happens? | happened | warum | wieso | passiert
        | how(?!\ (?:many|much|long|old|far)\b) | wie(?!\ (?:viel|hei|nennt|lautet))
        | what\ (?:effect|.*\b(?:means?|meant|do(?=\?|\ to\b)))
        | (?:function|role|purpose|effect|advantage)s?\ of
    )\b | 为什么 | 如何 | 怎""",
    re.IGNORECASE | re.VERBOSE,
)
_ASKS_TO_DEFINE = re.compile(
    r"(?:what (?:is|are)|was (?:ist|sind)) (?!the )(?:\S+ ?){1,4}", re.IGNORECASE
)
_ASKS_FOR_A_NAME = re.compile(r"\b(?:called|known as|term|stands? for|name)\b", re.IGNORECASE)
_PROCESS = re.compile(
    r"(?:by|via|through) (?!\w+ing\b)\w+(?: \w+)?|\w+(?:sis|[st]ion|ism)", re.IGNORECASE
)
_SHAPE_OF_A_CLAUSE = re.compile(
    r"""^(?:by|for|from)\ \w+ing\ \w | ^[Tt]o\ (?!the\b|an?\b)[a-z]+\ \w
      | (?<=\w{3})(?<!from|into|side)(?<!and|for)\ (?:an?|the)\ [a-z]  # verb, object
      | \ [a-z]{2,}(?:[^\Wsiu]s|ed)\ (?!of\b)[a-z]                     # verb, and more
      | \ (?:in|out|up|down|off)$
      | ^(?:in|de)creas(?:es?|ed)\b
    """,
    re.VERBOSE,
)


def is_explanation(key: Key) -> bool:
    said = words(key.answer)
    if re.search("[\u3400-\u9fff]", key.answer):
        return len(said) > _LONGEST_CHINESE_TERM or bool(_ASKS_TO_EXPLAIN.search(key.question))
    if _is_a_name(key.answer):
        return False
    size = len(content_words(re.sub(r"\(.*?\)", "", key.answer).replace("-", "")))
    if size > _LONGEST_TERM or (len(said) > 1 and not _GRAMMAR.isdisjoint(said)):
        return True
    if _ASKS_FOR_A_NAME.search(key.question) and size < _LONGEST_TERM:
        return False
    if _ASKS_TO_EXPLAIN.search(key.question):
        return not _PROCESS.fullmatch(key.answer)
    if _ASKS_TO_DEFINE.fullmatch(key.question[:80]) and size > 1 and len(said) > 2:
        return True
    return bool(_SHAPE_OF_A_CLAUSE.search(key.answer))


def _is_a_name(text: str) -> bool:
    """A symbol, or a title in capitals like "Of Mice and Men"."""
    chunks = text.split()
    if len(chunks) == 1:
        return len(text) <= 2 or not text[1:].islower()
    long = [chunk for chunk in chunks if len(chunk) > 3]
    return len(long) > 1 and all(chunk[0].isupper() for chunk in long) and chunks[-1][0].isupper()
