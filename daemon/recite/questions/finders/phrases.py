"""Tests of a phrase that is cut from a note: its size, and whether it can stand alone."""

import re

from recite.core.document import Sentence, Style
from recite.notes.text.naming import is_signpost
from recite.notes.text.standalone import leans_on_context, points_elsewhere
from recite.notes.text.terms import UNSPACED, content_words, words
from recite.notes.text.word_lists import one_of
from recite.questions.finders.line import NoteLine
from recite.questions.finders.phrasebook import MATHS

BRACKET = re.compile(r" \([^()]*\)")
POINTS_BACK = re.compile(r"\b(?:this|these|ces|cette|ce cours|diese[rsnm]?|quest[aeio])\b")
EXAMPLE = re.compile(
    r"(?:^|[,;.(-] ?)(?:e\.?g|i\.e|ex|z\. ?B|bsp|(?:for )?example|for instance|par ex\w*)\b.*",
    re.IGNORECASE,
)
DOCTRINE = re.compile(
    rf"(?i) {one_of('law, rule, theorem, lemma, principle, inequality, thesis')}$"
)
_LONGEST_TERM, _LONGEST_REMARK, _LONGEST_SHOWN = 5, 9, 32
_THERE_IS = re.compile(r"^(?:There (?:is|are)|Es gibt|Il (?:y a|existe)) ")
_UNFINISHED = re.compile(
    r"(?:[:：,?？…(-]|\.\.|\b(?:following|follows|below|above))$|\b[Tt]he following\b|^\([^()]*\)$"
)
_NO_FACT = re.compile(
    r"\?(?: |$)|？|!(?: |$)|:\)|\b(?:etc|idk|tbd|todo|stuff|or something)\W*$"  # doubt and chatter
    r"""|[{};] ?$|\w\(['")]|==|\]\(|= ?[\['"]|^(?![-+−<>≤≥~≈€£$]\d)[^\w(]"""  # code
    r"|\w\.(?:com|org)\b",
    re.IGNORECASE,
)
_CHAT = one_of("""
    things?, stuff, etc, really, pretty, basically, kind of, sort of, lots, nice, cool, great,
    amazing, probably, maybe, perhaps, obviously, hopefully, apparently, honestly, anymore,
    follows, previous, earlier, lol, tbh, imo, idk
""")
_VAGUE = re.compile(rf"(?i:\b{_CHAT}\b)|!|\bI (?:think|am|have|always|got)\b")
_PRAISE = one_of("""
    very, extremely, even, also, quite, interesting, important, crucial, useful, good, great,
    common, popular, simple, easy, powerful, fancy, big, major, same, similar, another, bit, lot,
    little, example, best, only, key, main
""")
_OPINION = re.compile(rf"(?:(?:an?|the|one of the) (?:\w+ )?)?{_PRAISE}\b", re.IGNORECASE)
# A lone letter, like the $n$ in "after $n$ steps", was explained somewhere else.
SYMBOL = re.compile(r"\$\s*\\?\w+(?:_\S+)?\s*\$|(?<=[a-z] )(?<!type )(?<!min )[B-HJ-Z]\b(?![-+*])")


def weight(text: str) -> int:
    """About how many words carry its meaning. A formula counts as three, and a symbol as none."""
    prose, formulas = MATHS.subn("", re.sub(r"\$\w\$", "", text))
    characters = len(re.findall(f"[{UNSPACED}]", prose))
    return (
        sum(len(each) > 2 or each.isdigit() for each in content_words(prose))
        + characters // 2
        + 3 * formulas
    )


def length(text: str) -> int:
    return len(words(MATHS.sub("a b c", text))) - len(re.findall(f"[{UNSPACED}]", text)) // 2


def without_tail(text: str) -> str:
    """Without the example or the bracket that ends it."""
    return re.sub(rf"{BRACKET.pattern}\.?$", "", EXAMPLE.sub("", text).strip()).rstrip(" ,.;")


def is_a_key(line: NoteLine, text: str) -> bool:
    """Finished, and neither chatter nor code. It may lean on its question."""
    prose = MATHS.sub("X", text).strip(' .“”"„«»')
    return (
        bool(words(prose))
        and prose.count("(") == prose.count(")")
        and not _UNFINISHED.search(prose)
        and not _NO_FACT.search(prose)
        and not line.search("^<speaker>|<joint>$", prose)
    )


def stands_alone(line: NoteLine, text: str) -> bool:
    """It does not open by pointing back, and nobody is talking in it."""
    prose = _THERE_IS.sub("", MATHS.sub("X", text))
    leans = line.search(r"^(?:\S+ (?!that ))?<pointer>|^<joint>(?![^,]{3,40},)|<speaker>", prose)
    return not (leans or POINTS_BACK.search(prose) or _NO_FACT.search(prose))


def can_be_shown(line: NoteLine, text: str, fewest: int) -> bool:
    """As part of a question, with at least so many words that carry meaning."""
    is_of_a_size = weight(text) >= fewest and length(text) <= _LONGEST_SHOWN
    return is_of_a_size and stands_alone(line, text) and text.count("(") == text.count(")")


def is_an_answer(line: NoteLine, text: str) -> bool:
    """A key in English that needs only its question, for which an "it" may stand."""
    leans = points_elsewhere(text) or POINTS_BACK.search(text) or SYMBOL.search(text)
    return is_a_key(line, text) and not (leans or _VAGUE.search(text))


def is_clear(line: NoteLine, text: str) -> bool:
    """English that needs nothing round it."""
    return is_an_answer(line, text) and not leans_on_context(text)


def is_opinion(text: str) -> bool:
    """Like "a very useful tool", which says nothing of what it is."""
    return _OPINION.match(text) is not None


def is_chatter(text: str) -> bool:
    """A brief remark that is vague, or only says that something is good or important."""
    is_praise = any(map(is_opinion, re.split(r" (?:is|are)(?: usually| often)? ", text)[1:]))
    is_brief = len(content_words(MATHS.sub("", text))) <= _LONGEST_REMARK
    return is_brief and (is_praise or _VAGUE.search(text) is not None)


def is_mostly_code(sentence: Sentence, part: str) -> bool:
    """A command or a keystroke is looked up, and explains nothing."""
    code = (span.of(sentence.text) for style, span in sentence.marks if style is Style.CODE)
    return 3 * sum(len(each) for each in code if each in part) > len(part)


def can_be_explained(line: NoteLine, text: str) -> bool:
    """A term: not a clause, a label like "Example" or one of an example's things."""
    grammar = r"<copula>|<pointer>|<speaker>|^(?:<condition>|<asking>|<joint>)|<joint>$|:|\.$"
    longest = _LONGEST_TERM if line.is_english or line.is_set_off(text) else _LONGEST_TERM - 1
    return (
        re.search(r"[^\W\d]", text) is not None
        and length(text.partition(" (")[0]) <= longest
        and not (line.search(grammar, text) or is_one_of_several(line, text))
        and (not is_signpost(text) if text[1:] else line.is_set_off(text))
    )


def is_one_of_several(line: NoteLine, name: str) -> bool:
    """Like "Beaker A" or "Pass 1", in a note that speaks of "the beaker". "RAID 5" is a name."""
    found = re.fullmatch(r"(\w{3,}) [A-Z\d]", name)
    spoken_of = found and rf"\b(?:the|each|an?|both|first) {found[1].lower()}s?\b(?! [A-Z\d])"
    return bool(spoken_of and re.search(spoken_of, line.glossary.text))
