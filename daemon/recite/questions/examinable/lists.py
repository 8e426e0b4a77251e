"""Named lists and steps: bullets under a lead-in or a heading, or a list within one sentence."""

import re
from dataclasses import replace
from itertools import islice

from recite.grounding.grammar import is_clause, is_name, is_noun_phrase, is_plural
from recite.grounding.spoilers import gives_away
from recite.grounding.terms import words
from recite.grounding.vocabulary import NUMBER_WORDS
from recite.notes.document import Block, Kind
from recite.questions.examinable.found import Examinable, Shape
from recite.questions.examinable.line import Line, title, unnumbered
from recite.questions.examinable.phrases import is_clear, is_subject, size
from recite.questions.glossary import LABEL, bold_in, is_signpost, is_term, opens_in_bold
from recite.store.bank import QuestionType

_MOST_ITEMS, _LONGEST_ITEM = 7, 5
_IN_WORDS = {int(digits): word for word, digits in NUMBER_WORDS.items()}
_COUNT = (
    r"(?:(?P<count>two|three|four|five|six|seven|[2-7]|several|a few|many|some|the following) )"
)
_MAIN = r"(?:(?:main|major|key|basic|primary|important|different|common|possible|general) )*"
# Each gives what the items are, and may say whose.
_LEAD_INS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?:[\w ]+, )?There (?:are|were) {_COUNT}{_MAIN}(?P<kind>.+)",
        rf"(?:[\w ]+, )?(?P<owner>.+?) (?:has|have|had|follows?|supports?|obeys?|uses?|consists? of|(?:is|are) (?:made up of|composed of|divided into)"
        rf"|comes? in|can be(?: one of)?|(?:can be|is|are) (?:split|classified|broken) into|contains?|involves?) {_COUNT}{_MAIN}(?P<kind>[\w ]+?)(?: \(\w+\))?",
        rf"(?:The )?{_COUNT}?{_MAIN}(?P<kind>.+?)(?: (?:are|were|include)(?: as follows| the following)?)?",
    )
]
_IN_A_SENTENCE = re.compile(
    r"(?P<lead>.+?)(?::| -|(?<= are)|(?<= were)) (?P<items>[^:;]+ (?:and|or) [^:;,]+)"
)
_IN_ORDER = re.compile(r"\b(?:steps|stages|phases)\b", re.IGNORECASE)
_KINDS = re.compile(
    r"\b(?:types|kinds|forms|classes|categories|components|parts|elements|layers|levels|states|"
    r"stages|phases|steps|properties|features|characteristics|functions|causes|factors|uses|"
    r"symptoms|signs|principles|sources|branches|conditions|requirements|materials|methods|goals)\b",
    re.IGNORECASE,
)


def led_into(line: Line) -> Examinable | None:
    """The bullets that follow this line."""
    if line.fact.sentence != line.block.sentences[-1] or line.label:
        return None
    blocks = _bullets_after(line)
    if not blocks or not (line.text.endswith((":", "：")) or _KINDS.search(line.text)):
        return None
    return _bulleted(line, title(line.text).rstrip("."), blocks)


def headed(line: Line) -> Examinable | None:
    """The bullets that open a section, of which this is the first."""
    headings, opening = line.block.headings, line.block
    if not (opening.depth == 1 and headings and _KINDS.search(headings[-1]) and line.comes_first):
        return None
    return _bulleted(line, title(headings[-1]), [opening, *_bullets_after(line, level=True)])


def enumerated(line: Line) -> Examinable | None:
    found = _IN_A_SENTENCE.fullmatch(unnumbered(line.text).rstrip("."))
    if (
        not found
        or "(" in found["lead"]
        or not (_KINDS.search(found["lead"]) or re.search(_COUNT, found["lead"]))
    ):
        return None
    items = re.split(r",? (?:and|or) (?!.*,)|, ", re.sub(r" ?\([^()]*\)", "", found["items"]))
    return _asked(line, found["lead"], items, is_numbered=False)


def _bullets_after(line: Line, *, level: bool = False) -> list[Block]:
    """Those below this line or, with `level`, those beside and below it."""
    block, found = line.block, []
    for each in islice(line.fact.note.document.blocks, line.position + 1, None):
        if each.headings != block.headings or each.depth <= block.depth - level:
            break
        found.append(each)
    return found


def _bulleted(line: Line, lead: str, blocks: list[Block]) -> Examinable | None:
    tops = [each for each in blocks if each.depth == blocks[0].depth and each.kind is Kind.ITEM]
    if not tops:
        return None
    note, last = line.fact.note, tops[-1].sentences[0]
    between = sum(line.fact.span.start < f.span.start <= last.span.start for f in note.facts())
    start = tops[0].sentences[0].span.start
    is_numbered = re.search(r"\d[.)]\W*$", note.text[max(0, start - 6) : start]) is not None
    whole = replace(line, fact=note.extended(line.fact, between))
    return _asked(whole, lead, list(map(_name_of, tops)), is_numbered=is_numbered)


def _name_of(item: Block) -> str:
    """Its label, if it has one. What follows explains it."""
    sentence = item.sentences[0]
    text = unnumbered(sentence.text)
    if label := LABEL.fullmatch(text):
        text = label["term"]
    elif opens_in_bold(sentence) and is_term(bold := bold_in(sentence)[0].of(sentence.text)):
        text = bold
    return re.sub(r" \([^()]*\)|,? and$", "", text.rstrip(".,;:")).strip()


def _asked(line: Line, lead: str, items: list[str], *, is_numbered: bool) -> Examinable | None:
    found = next(filter(None, (pattern.fullmatch(lead) for pattern in _LEAD_INS)), None)
    if not found or not (kind := _kind(line, found)) or not all(map(_is_item, items)):
        return None
    count = NUMBER_WORDS.get((found["count"] or "").lower(), found["count"] or "")
    is_counted = count.isdigit()
    if len(items) != int(count) if is_counted else not 2 < len(items) <= _MOST_ITEMS:
        return None
    if len(set(items)) < len(items) or any(gives_away(kind, item) for item in items):
        return None
    named = (
        f"{'the ' if is_counted or ' include' not in lead else ''}{_IN_WORDS[len(items)]} {kind}"
    )
    if is_numbered and _IN_ORDER.search(kind):
        question, key = f"List in order {named}.", " → ".join(items)
        return Examinable(Shape.STEPS, line.fact, QuestionType.LIST, question, key)
    return Examinable(Shape.LIST, line.fact, QuestionType.LIST, f"Name {named}.", ", ".join(items))


def _kind(line: Line, found: re.Match[str]) -> str:
    """Like "types of rock". A bare "types" needs a heading to say of what."""
    kind, owner = found["kind"], found.groupdict().get("owner")
    if owner and not is_subject(owner):
        return ""
    head = re.split(r" (?:of|for|in|to|that|which) ", kind)[0]
    if re.match(r"examples?\b", head, re.IGNORECASE) or re.search(r"\b(?:we|you)\b", kind):
        return ""
    if not (is_clear(kind) and is_name(head) and is_plural(head) and is_noun_phrase(kind)):
        return ""
    kind = kind.lower() if kind.istitle() and head == kind else line.lowered(kind)
    if not owner and (head != found["kind"] or size(head) > 1):
        return kind
    owner = owner or ("" if gives_away(line.owner, head) else line.owner)
    return f"{kind} {'in' if ' of ' in kind else 'of'} {line.lowered(owner)}" if owner else ""


def _is_item(text: str) -> bool:
    return (
        0 < size(text) <= _LONGEST_ITEM
        and len(words(text)) <= _LONGEST_ITEM + 2
        and "," not in text
        and is_clear(text)
        and not is_signpost(text)
        and words(text)[0] not in {"is", "are", "has", "have"}
        and (is_name(text) or not is_clause(text))
    )
