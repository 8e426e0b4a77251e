"""Lists that English counts or names, as in "the three types of rock"."""

import re

from recite.notes.text.grammar import is_name, is_noun_phrase, is_plural
from recite.notes.text.spoilers import gives_away
from recite.notes.text.vocabulary import NUMBER_WORDS
from recite.notes.text.word_lists import one_of
from recite.questions.finders.candidate import FactShape, QuestionCandidate
from recite.questions.finders.line import NoteLine
from recite.questions.finders.phrases import BRACKET, is_clear, length, weight

_MOST_ITEMS, _LONGEST_ITEM = 7, 5
_IN_WORDS = {int(digits): word for word, digits in NUMBER_WORDS.items()}
_COUNT = r"(?:(?:two|three|four|five|six|seven|[2-7]|several|a few|some|the following) )"
_MAIN = one_of("main, major, key, basic, primary, important, different, common, possible, general")
_KIND = rf"(?:{_MAIN} )*(?P<kind>[^()]+?)(?: \(\w+\))?"
_HAS = one_of("""
    has, have, had, follows?, supports?, obeys?, uses?, contains?, involves?, consists? of,
    comes? in, falls? into, (is|are|can be) (made up of|composed of|(divided|split|classified) into)
""")
# Each gives what the items are, and may say whose.
_LEAD_INS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?:[\w ]+, )?(?:There (?:are|were)|We (?:can )?\w+) {_COUNT}{_KIND}",
        rf"(?:[\w ]+, )?(?P<owner>.+?) {_HAS} {_COUNT}{_KIND}",
        rf"(?:The )?{_COUNT}?{_KIND}(?: (?:are|were|include)(?: as follows| the following)?)?",
    )
]
_IN_A_SENTENCE = re.compile(
    r"(?P<lead>[^(]+?)(?::| -|(?<= are)|(?<= were)) (?P<items>[^:;]+(?: and| or|,[^:;]+,) [^:;,]+)"
)


def list_in_a_sentence(line: NoteLine) -> QuestionCandidate | None:
    found = _IN_A_SENTENCE.fullmatch(line.claim)
    if not found or not line.search("<kinds>|<count>", found["lead"]):
        return None
    items = re.split(r",? (?:and|or) (?!.*,)|, ", BRACKET.sub("", found["items"]))
    named = list_named_by(line, found["lead"], len(items))
    if not named or len(set(items)) < len(items) or not all(_is_item(line, i) for i in items):
        return None
    return line.listing(FactShape.LIST, f"Name {named}.", items)


def list_named_by(line: NoteLine, lead: str, size: int) -> str:
    """Nothing if the lead-in does not say what the items are, or counts them otherwise."""
    found = next(filter(None, (pattern.fullmatch(lead) for pattern in _LEAD_INS)), None)
    # Unless the note counts them, two are a pair of remarks.
    sizes = line.phrasebook.counts_in(lead) or range(3, _MOST_ITEMS + 1)
    if not (found and size in sizes and (kind := _kind(line, found))):
        return ""
    named = f"{'' if ' include' in lead else 'the '}{_IN_WORDS[size]} {kind}"
    return re.sub(r"^the (\w+) (\w+['’]s) ", r"\2 \1 ", named)  # Freud's five stages


def _kind(line: NoteLine, lead: re.Match[str]) -> str:
    """Like "types of rock". A bare "types" needs a subject or a heading to say of what."""
    kind, owner = lead["kind"], lead.groupdict().get("owner")
    head = re.split(r" (?:of|for|in|to|that|which) ", kind)[0]
    is_sound = is_clear(line, kind) and is_name(head) and is_plural(head) and is_noun_phrase(kind)
    if not is_sound or re.search(r"(?i)^examples|\b(?:we|you)\b", kind):
        return ""
    is_specific = head != kind or weight(head) > 1
    kind = kind.lower() if kind.istitle() and head == kind else line.lowered(kind)
    if is_specific and not owner:
        return kind
    owner = owner or ("" if gives_away(line.owner, head) else line.owner)
    if not (is_clear(line, owner) and is_noun_phrase(owner)) or "," in owner:
        return ""
    return f"{kind} {'in' if ' of ' in kind else 'of'} {line.lowered(owner)}"


def _is_item(line: NoteLine, text: str) -> bool:
    """Short enough to be marked word for word."""
    is_a_phrase = " " not in text or is_name(text) or is_noun_phrase(text)
    return length(text) <= _LONGEST_ITEM and is_clear(line, text) and is_a_phrase
