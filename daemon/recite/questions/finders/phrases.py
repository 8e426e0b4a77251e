"""Tests of a phrase that is cut from a note: its size, and whether it can stand alone."""

import re

from recite.notes.text.grammar import is_noun_phrase
from recite.notes.text.standalone import leans_on_context, points_elsewhere
from recite.notes.text.terms import UNSPACED, content_words, words
from recite.notes.text.vocabulary import POINTERS
from recite.notes.text.word_lists import one_of
from recite.questions.finders.line import NoteLine

_MATHS = re.compile(r"\$\$?[^$]+\$\$?")
POINTS_BACK = re.compile(r"\b(?:this|these|ces|cette|ce cours|diese[rsnm]?|quest[aeio])\b")
_THERE_IS = re.compile(r"^(?:There (?:is|are)|Es gibt|Il (?:y a|existe)) ")
_UNFINISHED = re.compile(r"(?:[:：,?？…(-]|\.\.|\b(?:following|follows|below|above))$")
_NO_FACT = re.compile(
    r"\?(?: |$)|？|!(?: |$)|:\)|\b(?:etc|idk|tbd|stuff|or something)\W*$"  # doubt and chatter
    r"""|[{};] ?$|\w\(['")]|==|\]\(|= ?[\['"]|^(?![-+−<>≤≥~≈€£$]\d)[^\w(]"""  # code
    r"|\w\.(?:com|org)\b",
    re.IGNORECASE,
)
_LONGEST_SUBJECT, _LONGEST_REMARK = 10, 9
_INLINE_MATHS = re.compile(r"\$[^$]+\$")
_TAIL = re.compile(r" \([^()]*\)\.?$|(?:^|, | - )(?:e\.?g|i\.e|for example)\b.*")
_CUT_OFF = re.compile(r"(?:\b(?:an?|the|and|or|but|of|if|when|which|because)|[:,?…-]|\.\.)$")
_CHAT = one_of("""
    things?, stuff, etc, really, pretty, basically, kind of, sort of, lots, nice, cool, great,
    amazing, probably, maybe, perhaps, obviously, hopefully, apparently, honestly, anymore,
    follows, previous, earlier, lol, tbh, imo, idk
""")
_VAGUE = re.compile(rf"(?i:\b{_CHAT}\b)|!|\bI (?:think|am|have|always|got)\b")
_CODE = re.compile(r"\w\(|[{}<>|\\\[_$]|==|\w\.\w{2}|\s=\s")
_PRAISE = one_of("""
    very, extremely, even, also, quite, interesting, important, crucial, useful, good, great,
    common, popular, simple, easy, powerful, fancy, big, major, same, similar, another, bit, lot,
    little, example, best, only, key, main
""")
_OPINION = re.compile(rf"(?:(?:an?|the|one of the) (?:\w+ )?)?{_PRAISE}\b", re.IGNORECASE)
_SYMBOL = re.compile(r"\$\s*\\?\w+(?:_\S+)?\s*\$|(?<=[a-z] )(?<!type )(?<!min )[B-HJ-Z]\b(?![-+*])")
_INDEFINITE = {"1", "some", "another", "other", "both", "many", "no", "any"}


def weight(text: str) -> int:
    """About how many words carry its meaning. A formula counts as three."""
    prose, formulas = _MATHS.subn("", text)
    characters = len(re.findall(f"[{UNSPACED}]", prose))
    return (
        sum(len(each) > 2 or each.isdigit() for each in content_words(prose))
        + characters // 2
        + 3 * formulas
    )


def length(text: str) -> int:
    return len(words(_MATHS.sub("a b c", text))) - len(re.findall(f"[{UNSPACED}]", text)) // 2


def is_a_key(line: NoteLine, text: str) -> bool:
    """Finished, and neither chatter nor code. It may lean on its question."""
    prose = _MATHS.sub("X", text).strip(' .“”"„«»')
    return (
        bool(words(prose))
        and prose.count("(") == prose.count(")")
        and not _UNFINISHED.search(prose)
        and not _NO_FACT.search(prose)
        and not line.phrasebook.pattern("^<speaker>|<joint>$").search(f"{prose}")
    )


def stands_alone(line: NoteLine, text: str) -> bool:
    """It does not open by pointing back, and nobody is talking in it."""
    prose = _THERE_IS.sub("", _MATHS.sub("X", text))
    leans = line.phrasebook.pattern(r"^(?:\S+ )?<pointer>|^<joint>(?![^,]{3,40},)|<speaker>")
    return not (leans.search(prose) or POINTS_BACK.search(prose) or _NO_FACT.search(prose))


def without_maths(text: str, instead: str = "") -> str:
    return " ".join(_INLINE_MATHS.sub(instead, text).split())


def size(text: str) -> int:
    """How many words carry its meaning. Maths counts for none."""
    return len(content_words(without_maths(text)))


def without_tail(text: str) -> str:
    """Without the example or the bracket that ends it."""
    return _TAIL.sub("", text.strip()).rstrip(" ,.;")


def is_whole(text: str) -> bool:
    """Not cut off, not chatter, and not code."""
    prose = without_maths(text, "X")
    is_balanced = all(prose.count(left) == prose.count(right) for left, right in ("()", "“”"))
    return (
        bool(words(prose))
        and is_balanced
        and prose.count('"') % 2 == 0
        and not any(pattern.search(prose) for pattern in (_CUT_OFF, _VAGUE, _CODE))
    )


def has_symbols(text: str) -> bool:
    """A lone letter, like the $n$ in "after $n$ steps", was explained somewhere else."""
    return _SYMBOL.search(text) is not None


def is_clear(text: str) -> bool:
    """Whole, and needing nothing round it."""
    return is_whole(text) and not leans_on_context(text) and not has_symbols(text)


def is_an_answer(text: str) -> bool:
    """Clear, except that an "it" may stand for something in the question."""
    leans = points_elsewhere(text) or re.search(r"\b(?:this|these)\b|[:“\"]", text)
    return is_whole(text) and not leans and not has_symbols(text)


def is_opinion(text: str) -> bool:
    """Like "a very useful tool", which says nothing of what it is."""
    return _OPINION.match(text) is not None


def is_chatter(text: str) -> bool:
    """A brief remark that is vague, or only says that something is good or important."""
    is_praise = any(map(is_opinion, re.split(r" (?:is|are)(?: usually| often)? ", text)[1:]))
    return size(text) <= _LONGEST_REMARK and (is_praise or _VAGUE.search(text) is not None)


def is_subject(text: str) -> bool:
    """A thing that a question can be about."""
    found = words(text)
    return (
        0 < len(found) <= _LONGEST_SUBJECT
        and POINTERS.isdisjoint(found)
        and found[0] not in _INDEFINITE
        and not re.search(r"[,;:]|\b(?:not|also|often|only|then|can)$", text)
        and is_clear(text)
        and is_noun_phrase(text)
    )
