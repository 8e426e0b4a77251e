"""Lists that English counts or names: bullets under a lead-in, or items within one sentence."""

import re

from recite.core.document import Block, BlockKind
from recite.core.question import QuestionType
from recite.notes.text.grammar import is_clause, is_name, is_noun_phrase, is_plural
from recite.notes.text.naming import LABEL, bold_in, is_signpost, is_term, opens_in_bold
from recite.notes.text.spoilers import gives_away
from recite.notes.text.terms import words
from recite.notes.text.vocabulary import NUMBER_WORDS
from recite.notes.text.word_lists import one_of
from recite.questions.finders.candidate import FactShape, QuestionCandidate
from recite.questions.finders.line import NoteLine, title, unnumbered
from recite.questions.finders.phrases import is_clear, is_subject, size

_MOST_ITEMS, _LONGEST_ITEM = 7, 5
_IN_WORDS = {int(digits): word for word, digits in NUMBER_WORDS.items()}
_COUNT = r"(?:(?P<count>two|three|four|five|six|seven|[2-7]|several|a few|some|the following) )"
_MAIN = one_of("main, major, key, basic, primary, important, different, common, possible, general")
_KIND = rf"(?:{_MAIN} )*(?P<kind>[^()]+?)(?: \(\w+\))?"
_HAS = one_of("""
    has, have, had, follows?, supports?, obeys?, uses?, contains?, involves?, consists? of,
    comes? in, (is|are|can be) (made up of|composed of|(divided|split|classified) into),
    can be( one of)?
""")
# Each gives what the items are, and may say whose.
_LEAD_INS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?:[\w ]+, )?There (?:are|were) {_COUNT}{_KIND}",
        rf"(?:[\w ]+, )?(?P<owner>.+?) {_HAS} {_COUNT}{_KIND}",
        rf"(?:The )?{_COUNT}?{_KIND}(?: (?:are|were|include)(?: as follows| the following)?)?",
    )
]
_KINDS = one_of("""
    types, kinds, forms, classes, categories, components, parts, elements, layers, levels, states,
    stages, phases, steps, properties, features, characteristics, functions, causes, factors, uses,
    effects, symptoms, signs, principles, sources, branches, conditions, requirements, materials,
    methods, goals
""")
_NAMES_A_LIST = re.compile(rf"\b(?:{_KINDS}\b|{_COUNT})", re.IGNORECASE)
_IN_A_SENTENCE = re.compile(
    r"(?P<lead>[^(]+?)(?::| -|(?<= are)|(?<= were)) (?P<items>[^:;]+(?: and| or|,[^:;]+,) [^:;,]+)"
)
_IN_ORDER = re.compile(r"\b(?:steps|stages|phases)\b", re.IGNORECASE)
_BRACKET = re.compile(r" ?\([^()]*\)")


def counted_bullets(line: NoteLine) -> QuestionCandidate | None:
    """The bullets that follow this line."""
    leads_in = line.text.endswith((":", "：")) or _NAMES_A_LIST.search(line.text)
    if not leads_in or line.label:
        return None
    below = line.below
    items = [each for each in below if each.depth == below[0].depth and each.kind is BlockKind.ITEM]
    if not 1 < len(items) <= _MOST_ITEMS:
        return None
    whole, names = line.through(items[-1].sentences[0]), list(map(_name_of, items))
    is_numbered = line.is_numbered(items[0].sentences[0])
    return _asked(whole, title(line.text), names, is_numbered=is_numbered)


def list_in_a_sentence(line: NoteLine) -> QuestionCandidate | None:
    found = _IN_A_SENTENCE.fullmatch(unnumbered(line.text).rstrip("."))
    if not found or not _NAMES_A_LIST.search(found["lead"]):
        return None
    items = re.split(r",? (?:and|or) (?!.*,)|, ", _BRACKET.sub("", found["items"]))
    return _asked(line, found["lead"], items, is_numbered=False)


def _name_of(item: Block) -> str:
    """Its label or its opening term, if it has one. What follows explains it."""
    sentence = item.sentences[0]
    text = unnumbered(sentence.text)
    if label := LABEL.fullmatch(text):
        text = label["term"]
    elif opens_in_bold(sentence) and is_term(bold := bold_in(sentence)[0].of(sentence.text)):
        text = bold
    return re.sub(r",? and$", "", _BRACKET.sub("", text).strip(" .,;:"))


def _asked(
    line: NoteLine, lead: str, items: list[str], *, is_numbered: bool
) -> QuestionCandidate | None:
    found = next(filter(None, (pattern.fullmatch(lead) for pattern in _LEAD_INS)), None)
    if not found or not (kind := _kind(line, found)) or not all(map(_is_item, items)):
        return None
    # Unless the note counts them, two are a pair of remarks. If it does, none may be missing.
    count = next(iter(words(found["count"] or "")), "")
    is_complete = len(items) == int(count) if count.isdigit() else 2 < len(items) <= _MOST_ITEMS
    if not is_complete or len(set(items)) < len(items) or any(gives_away(kind, i) for i in items):
        return None
    named = f"{'' if ' include' in lead else 'the '}{_IN_WORDS[len(items)]} {kind}"
    named = re.sub(r"^the (\w+) (\w+['’]s) ", r"\2 \1 ", named)  # Freud's five stages
    if is_numbered and _IN_ORDER.search(kind):
        question, key = f"List in order {named}.", " → ".join(items)
        return QuestionCandidate(FactShape.STEPS, line.fact, QuestionType.LIST, question, key)
    return QuestionCandidate(
        FactShape.LIST, line.fact, QuestionType.LIST, f"Name {named}.", ", ".join(items)
    )


def _kind(line: NoteLine, lead: re.Match[str]) -> str:
    """Like "types of rock". A bare "types" needs a subject or a heading to say of what."""
    kind, owner = lead["kind"], lead.groupdict().get("owner")
    head = re.split(r" (?:of|for|in|to|that|which) ", kind)[0]
    is_sound = is_clear(kind) and is_name(head) and is_plural(head) and is_noun_phrase(kind)
    if not is_sound or re.search(r"(?i)^examples|\b(?:we|you)\b", kind):
        return ""
    is_specific = head != kind or size(head) > 1
    kind = kind.lower() if kind.istitle() and head == kind else line.lowered(kind)
    if is_specific and not owner:
        return kind
    owner = owner or ("" if gives_away(line.owner, head) else line.owner)
    if not is_subject(owner):
        return ""
    return f"{kind} {'in' if ' of ' in kind else 'of'} {line.lowered(owner)}"


def _is_item(text: str) -> bool:
    """Short enough to be marked word for word."""
    return (
        0 < size(text) <= _LONGEST_ITEM
        and len(words(text)) <= _LONGEST_ITEM + 2
        and not re.search(r",|^(?:is|are|has|have) ", text)
        and is_clear(text)
        and not is_signpost(text)
        and (is_name(text) or not is_clause(text))
    )
