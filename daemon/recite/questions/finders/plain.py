"""Whether a piece of a note, in any language, can be shown or asked for on its own."""

import re

from recite.notes.text.terms import UNSPACED, content_words, words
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
        and not line.book.pattern("^<speaker>|<joint>$").search(f"{prose}")
    )


def stands_alone(line: NoteLine, text: str) -> bool:
    """It does not open by pointing back, and nobody is talking in it."""
    prose = _THERE_IS.sub("", _MATHS.sub("X", text))
    leans = line.book.pattern(r"^(?:\S+ )?<pointer>|^<joint>(?![^,]{3,40},)|<speaker>")
    return not (leans.search(prose) or POINTS_BACK.search(prose) or _NO_FACT.search(prose))
