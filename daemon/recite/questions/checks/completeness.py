"""Whether a key has every item that its question asks for."""

import re

from recite.core.document import Block, BlockKind
from recite.core.note import Fact
from recite.core.question import QuestionType
from recite.grading.keys import ARROW, items_of
from recite.notes.text.forms import name_words, same_answer
from recite.notes.text.terms import content_words, coverage, terms, words
from recite.questions.checks.case import DraftCase
from recite.questions.checks.exact import is_in
from recite.questions.refusals import Objection, wrong_key

_SAME_QUESTION = 0.75
_COUNT = re.compile(
    r"(?:\b(?:are|were) the|^(?:name|list|give|state|which|what)(?: the)?) ([1-9]|an?) "
)
_COMPARING = (
    re.compile(r"\bdifferences? between (.+?) and (.+)"),
    re.compile(r"\b[Hh]ow (?:do|does|did|is|are) (.+) differ(?:ent)? from (.+)"),
)
_AND = r"(?:and|or|und|oder|et|ou|y|e|en)"
_BETWEEN_ITEMS = re.compile(rf"[,;]? {_AND} |[,;→/&+、]|\. ")


def key_is_complete(case: DraftCase) -> Objection | None:
    """It has as many items as the question counts or, failing a count, as the note lists."""
    draft = case.draft
    given = len(_BETWEEN_ITEMS.split(draft.answer))
    if count := _count_asked(case):
        points = 0 if draft.type is QuestionType.LIST else len(draft.rubric)
        is_short = max(given, points) < count
        return (
            wrong_key(f"The question asks for {count} items, and the key has {given}.")
            if is_short
            else None
        )
    if draft.type is QuestionType.LIST and _is_cut_short(draft.fact, given):
        return wrong_key("The list in the note has more items than the key.")
    if missing := _left_out(case, given):
        return wrong_key(f"The note also gives “{missing}”, which the key leaves out.")
    return None


def comparison_has_both_sides(case: DraftCase) -> Objection | None:
    """A model bears out half an answer to "How does A differ from B?" as readily as all of it."""
    if not (found := next(filter(None, (each.search(case.asked) for each in _COMPARING)), None)):
        return None
    one, other = (set(terms(side)) for side in found.groups())
    stated = set(terms(" ".join([*case.setting, case.draft.fact.text])))
    if any(own and own.isdisjoint(stated) for own in (one - other, other - one)):
        return wrong_key("The quoted lines speak of only one of the two things compared.")
    return None


def list_still_holds(case: DraftCase, was: str) -> bool:
    answer, fact = case.draft.answer, case.draft.fact
    if any(same_items(answer, each) for each in _lists_at(case)):
        return True
    # Its wording or its heading may be such that it is not seen as a list to ask about.
    has_its_items = was == fact.text or all(is_in(fact, item) for item in items_of(answer))
    is_as_long = len(content_words(was)) == len(content_words(fact.text))
    return has_its_items and is_as_long and not key_is_complete(case) and not _goes_on(fact)


def same_items(one: str, other: str) -> bool:
    ours, theirs = items_of(one), items_of(other)
    if ARROW not in one:
        ours, theirs = sorted(ours, key=name_words), sorted(theirs, key=name_words)
    return len(ours) == len(theirs) and all(map(same_answer, ours, theirs))


def _lists_at(case: DraftCase) -> list[str]:
    return [each.key for each in case.candidates if each.type is QuestionType.LIST]


def _count_asked(case: DraftCase) -> int:
    """Three, in "Name the three estates", and one in "Give an example"."""
    found = _COUNT.search(" ".join(words(case.without_topic)))
    return (int(found[1]) if found[1].isdigit() else 1) if found else 0


def _left_out(case: DraftCase, given: int) -> str | None:
    """An item of the note's list, if the question asks for that list and singles out no part."""
    for listed in case.candidates:
        items = items_of(listed.key)
        missing = [each for each in items if not coverage(each, by=case.draft.answer)]
        if listed.type is not QuestionType.LIST or not given < len(items) > len(missing) > 0:
            continue
        above = listed.fact.passage.lines_over(listed.fact.sentence)
        lead_in = listed.fact.sentence.text.partition(items[0])[0]
        about = " ".join([*above, lead_in, listed.question])
        singles_out = set(terms(case.asked)) & set(terms(listed.fact.text)) - set(terms(about))
        if coverage(case.asked, by=about) >= _SAME_QUESTION and not singles_out:
            return missing[0]
    return None


def _is_cut_short(fact: Fact, given: int) -> bool:
    return given < len(_bullets(fact)) or _goes_on(fact)


def _blocks(fact: Fact) -> range:
    at = fact.note.block_at
    return range(at(fact.sentence.span), at(fact.sentences[-1].span) + 1)


def _bullets(fact: Fact) -> list[Block]:
    """The outermost that it cites, less a first one that only leads in to the rest."""
    first, *rest = (fact.note.document.blocks[n] for n in _blocks(fact))
    depth = min((each.depth for each in rest if each.kind is BlockKind.ITEM), default=None)
    return [each for each in (first, *rest) if (each.kind, each.depth) == (BlockKind.ITEM, depth)]


def _goes_on(fact: Fact) -> bool:
    """Whether a bullet like its last comes straight after it, or one like its first before it."""
    if not (bullets := _bullets(fact)):
        return False
    blocks, own, like = fact.note.document.blocks, _blocks(fact), bullets[0]
    beside = [own.stop, own.start - 1] if blocks[own.start] is like else [own.stop]
    return any(
        (blocks[n].kind, blocks[n].depth, blocks[n].headings)
        == (BlockKind.ITEM, like.depth, like.headings)
        for n in beside
        if 0 <= n < len(blocks)
    )
