"""Keys with several items: lists in any order, and sequences in theirs."""

import re
from collections.abc import Callable
from dataclasses import replace

from recite.grading.exact.framing import denies, hedges, new_words, substance
from recite.grading.findings import RIGHT, partly_right, passes, unsure, wrong
from recite.grading.forms import is_slip, same_answer
from recite.grading.verdict import Finding, Key, MarkedPoint, Notes, PointVerdict, Verdict
from recite.grounding.terms import words

_ItemJudge = Callable[[Key, str, Notes], Finding | None]

_MOST_ITEMS = 20
_LONGEST_ITEM = 120
_MARK = re.compile(
    r"(?:(?<!\d),|,(?!\d)|[;、\n→]| [>-] |\b(?:then|followed by|dann)\b)(?![^()]*\))", re.IGNORECASE
)
_AND = re.compile(r"(?:^| )(?:and|und|&|\+|plus|as well as)(?: |$)|[和与]", re.IGNORECASE)
_NUMBERING = re.compile(r"(?:^|(?<=\s))(?:\(?\d\d?[.)]|[*•]|^-) ", re.MULTILINE)
_STEP = re.compile(r"^(?:first(?:ly)?|next|finally|lastly|both) | (?:first|last)$", re.IGNORECASE)
_ASKS_FOR_ORDER = re.compile(
    r"(?<!any )\border\b(?! to\b)|\b(?:sequence|steps|respectively|reihenfolge|rank|arrange)\b"
    r"|\b(?:\w+est first|start(?:ing)? with|beginning with|chronological(?:ly)?|in turn)\b"
    r"|\bfrom \w+ to \w+|顺序|依次",
    re.IGNORECASE,
)
_SHOWS_ORDER = re.compile(r"→| > |\b(?:then|followed by|dann)\b|^\(.*\)$")


def judge(key: Key, typed: str, notes: Notes, judge_item: _ItemJudge) -> Finding | None:
    items = _items(key.answer)
    if not 1 < len(items) <= _MOST_ITEMS:
        return None
    # In "vitamins A, D and E", the first word is the question's and belongs to every item.
    kind, *name = items[0].split()
    if len(name) == 1 and kind.lower() in words(key.question) and " " not in items[1]:
        items[0], typed = name[0], re.sub(rf"(?i)\b{re.escape(kind.rstrip('s'))}s? ", "", typed)
    keys = [Key(_question_for(items, key.question), item, key.source) for item in items]
    if not all(judge_item(each, "", notes) for each in keys):
        return None
    pieces = _pieces(typed, items, key)
    if len(pieces) > len(items) + 2 or any(len(piece) > _LONGEST_ITEM for piece in pieces):
        return wrong(key, "That is more than was asked for.")
    matched: list[int] = []
    strays: list[str] = []
    for piece in pieces:
        # The likeliest first, so that a right answer costs one comparison an item.
        order = sorted(
            range(len(keys)), key=lambda n: (not same_answer(piece, items[n]), n in matched)
        )
        place = next((n for n in order if passes(judge_item(keys[n], piece, notes))), None)
        if place is not None:
            matched.append(place)
        elif new_words(words(piece), key) or len(piece) <= 2 or len(words(piece)) == 1:
            strays.append(piece)
    absent = [each for place, each in enumerate(keys) if place not in matched]
    finding = _on_strays(key, strays, absent, notes, judge_item) or _on_items(key, items, matched)
    marked = (
        MarkedPoint(item, PointVerdict.RECALLED if place in matched else PointVerdict.MISSED)
        for place, item in enumerate(items)
    )
    return replace(finding, points=tuple(marked))


def _on_strays(
    key: Key, strays: list[str], absent: list[Key], notes: Notes, judge_item: _ItemJudge
) -> Finding | None:
    """An item that is not the key's is wrong, unless it may be another name for a missing one."""
    if not strays:
        return None

    def is_doubtful(stray: str) -> bool:
        found = (judge_item(each, stray, notes) for each in absent)
        return any(each and each.verdict is not Verdict.INCORRECT for each in found)

    said = words(" ".join(strays))
    if not denies(said) and not hedges(said) and all(map(is_doubtful, strays)):
        return unsure("Recite cannot match every item.")
    finding = wrong(key, "Not every item belongs.")
    return replace(finding, disagrees=absent[0].answer) if len(absent) == 1 else finding


def _on_items(key: Key, items: list[str], matched: list[int]) -> Finding:
    if not matched:
        return wrong(key)
    is_paired = " and " in key.question and all(item[0].isdigit() for item in items)
    is_ordered = (
        is_paired or _ASKS_FOR_ORDER.search(key.question) or _SHOWS_ORDER.search(key.answer)
    )
    if is_ordered and matched != sorted(set(matched)):
        return wrong(key, "The order differs.")
    return RIGHT if len(set(matched)) == len(items) else partly_right("The list is not complete.")


def _items(answer: str) -> list[str]:
    """Only the last "and" joins items, so that "hold and wait" is one."""
    answer = re.sub(r"^\(([^()]*)\)$", r"\1", answer)
    *items, last = _parts(answer) or [""]
    has_joined = items and _AND.match(last)
    ending = [_AND.sub("", last, count=1)] if has_joined else _AND.split(last)
    return [item.strip() for item in [*items, *ending] if item.strip()]


def _parts(text: str) -> list[str]:
    parts = (part.strip() for part in _MARK.split(_NUMBERING.sub(";", text)))
    return [re.sub(r" and$", "", part) for part in parts if part and part != "and"]


def _question_for(items: list[str], question: str) -> str:
    """In "sodium and potassium ions", the last word goes without saying."""
    *others, last = (item.split() for item in items)
    is_shared = len(last) == 2 and all(len(item) == 1 and item[0][-1] != "s" for item in others)
    if is_shared and (last[1].endswith("s") or last[1] in question):
        return f"{question} which {last[1]}"
    return question


def _pieces(typed: str, items: list[str], key: Key) -> list[str]:
    typed = re.sub(r"^\(([^()]*)\)$", r"\1", typed)
    if "/" not in key.answer:
        typed = typed.replace("/", ";")
    pieces = []
    for part in _parts(typed)[: 2 * _MOST_ITEMS]:
        for piece in _split_at_and(part, items):
            bare = (
                piece if _STEP.search(key.answer) or "first" in key.answer else _STEP.sub("", piece)
            )
            pieces += _unpunctuated(bare, items) or [bare]
    return pieces


def _split_at_and(part: str, items: list[str]) -> list[str]:
    joined = [substance(words(item)) for item in items if _AND.search(item)]
    pieces: list[str] = []
    for piece in filter(None, map(str.strip, _AND.split(part))):
        if pieces and substance(words(f"{pieces[-1]} {piece}")) in joined:
            pieces[-1] += f" and {piece}"
        else:
            pieces.append(piece)
    return pieces


def _unpunctuated(piece: str, items: list[str]) -> list[str]:
    """The items of "red green blue", or none if anything else is among them."""
    chunks, found = piece.split()[: 4 * _MOST_ITEMS], []
    while chunks:
        for item in sorted(items, key=len, reverse=True):
            size = len(item.split())
            run = " ".join(chunks[:size])
            if same_answer(run, item) or is_slip(run.lower(), item.lower()):
                found.append(run)
                chunks = chunks[size:]
                break
        else:
            return []
    return found
