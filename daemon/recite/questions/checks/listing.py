"""Whether a key has every item of its list."""

import re

from recite.grading.forms import name_words, same_answer
from recite.grading.keys import ARROW, items_of
from recite.grounding.terms import coverage, words
from recite.notes.document import Kind
from recite.notes.note import Fact
from recite.questions.checks.case import Case, Reason
from recite.questions.examinable import Examinable
from recite.store.bank import QuestionType

_SAME_QUESTION = 0.75
_COUNT = re.compile(
    r"(?:\b(?:are|were) the|^(?:name|list|give|state|which|what)(?: the)?) ([2-9]) "
)
_BETWEEN_ITEMS = re.compile(r"[,;→/&]| (?:and|or) ")


def asks_for_a_list(case: Case) -> bool:
    is_typed = case.draft.type is QuestionType.LIST
    return is_typed or (not case.cut_from and bool(lists_at(case) or _count_asked(case)))


def list_is_complete(case: Case) -> Reason | None:
    """A key that answers for one of the note's lists has every item of it, and no other."""
    draft, lists = case.draft, lists_at(case)
    if any(same_items(draft.answer, each.key) for each in lists):
        return None
    if len(_BETWEEN_ITEMS.split(draft.answer.replace(", and ", ", "))) < _count_asked(case):
        return Reason.WRONG_ANSWER_KEY
    asks_for_one = any(coverage(each.question, by=case.asked) >= _SAME_QUESTION for each in lists)
    return Reason.WRONG_ANSWER_KEY if draft.type is QuestionType.LIST or asks_for_one else None


def lists_at(case: Case) -> list[Examinable]:
    return [each for each in case.examinables if each.type is QuestionType.LIST]


def same_items(one: str, other: str) -> bool:
    ours, theirs = items_of(one), items_of(other)
    if ARROW not in one:
        ours, theirs = sorted(ours, key=name_words), sorted(theirs, key=name_words)
    return len(ours) == len(theirs) and all(map(same_answer, ours, theirs))


def list_goes_on(fact: Fact) -> bool:
    """Whether a bullet like its last comes straight after it, or one like its first before it."""
    blocks = fact.note.document.blocks
    own = [n for n, block in enumerate(blocks) if set(block.sentences) & set(fact.sentences)]
    depths = [blocks[n].depth for n in own[1:] if blocks[n].kind is Kind.ITEM]
    if not depths:
        return False
    has_lead_in = blocks[own[0]].kind is not Kind.ITEM or blocks[own[0]].depth < min(depths)
    beside = [own[-1] + 1] if has_lead_in else [own[-1] + 1, own[0] - 1]
    return any(
        (blocks[n].kind, blocks[n].depth) == (Kind.ITEM, min(depths))
        and blocks[n].headings == blocks[own[0]].headings
        for n in beside
        if 0 <= n < len(blocks)
    )


def _count_asked(case: Case) -> int:
    """Three, in "Name the three estates"."""
    found = _COUNT.search(" ".join(words(case.asked)))
    return int(found[1]) if found else 0
