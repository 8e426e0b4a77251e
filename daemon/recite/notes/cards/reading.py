"""The cards that start at a sentence, with their sides cut from the note."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

from recite.core.document import BlockKind, CardPart, CardRole, Sentence
from recite.core.note import Fact
from recite.notes.cards.syntax import OUTER_TAGS

_Q = r"(?:Q|Question|Frage|F(?=:)|问|问题) ?\d* ?[:：] ?"
_A = r"(?:A|Ans|Answer|Antwort|答|答案) ?\d* ?[:：] ?"
_QUESTION = re.compile(rf"(?:(?:\(?(?:[\d.]*\d|[ivxIVX]+|[a-z])[.)]|[-•]) +)?{_Q}")
_ANSWER = re.compile(_A)
_QUESTION_AND_ANSWER = re.compile(rf"{_QUESTION.pattern}(?P<front>.+?)\s*(?<!\w){_A}(?P<back>\S.*)")
# A lead-in with nothing after it, or the options of a multiple-choice question.
_NO_ANSWER = re.compile(r"[:：]$|(?<!\w)B[:)] ")
_MOST_SENTENCES = 12
_FRONTS = {CardRole.FRONT, CardRole.REVERSIBLE_FRONT}


class CardKind(Enum):
    """How a flashcard is written."""

    QUESTION = auto()
    """Its front is labelled as a question."""
    PAIR = auto()
    """Its front may be a question, or only a term."""
    REVERSED = auto()
    """A two-way card, shown from the back."""
    CLOZE = auto()


@dataclass(frozen=True)
class Flashcard:
    """One thing that the student has set themselves to recall."""

    kind: CardKind
    fact: Fact
    """All the sentences of both sides."""
    front: str
    back: str
    hint: str = ""


def cards_at(fact: Fact, blank: str) -> list[Flashcard]:
    """Those that start at the fact's first sentence. A cloze shows `blank` in place of its gap."""
    fact = fact.note.extended(fact, 0)
    roles = {part.role for part in fact.sentence.card_parts}
    if CardRole.GAP in roles:
        cards = list(_clozes(fact, blank))
    elif _QUESTION.match(fact.sentence.text) and (labelled := _labelled(fact)):
        cards = [labelled]
    else:
        cards = list(_two_sided(fact)) if roles & _FRONTS and _opens_its_front(fact) else []
    return [card for card in cards if card.front and card.back]


def _clozes(fact: Fact, blank: str) -> Iterator[Flashcard]:
    """One for each gap. Gaps that hold the same words are hidden together."""
    text = fact.sentence.text
    by_text: dict[str, list[CardPart]] = {}
    for part in sorted(fact.sentence.card_parts, key=lambda part: part.span):
        by_text.setdefault(part.span.of(text), []).append(part)
    for back, gaps in by_text.items():
        front = text
        for start, end in sorted({gap.span for gap in gaps}, reverse=True):
            front = front[:start] + blank + front[end:]
        if any(map(str.isalnum, front)):
            yield Flashcard(CardKind.CLOZE, fact, front, back, max(gap.hint for gap in gaps))


def _opens_its_front(fact: Fact) -> bool:
    blocks, at = fact.note.document.blocks, fact.note.block_at(fact.span)
    earlier = [each for block in blocks[max(0, at - 1) : at + 1] for each in block.sentences]
    position = earlier.index(fact.sentence)
    parts = earlier[position - 1].card_parts if position else ()
    return not (parts and parts[-1].role in _FRONTS)


def _two_sided(fact: Fact) -> Iterator[Flashcard]:
    own: list[Sentence] = []
    for sentence in fact.note.extended(fact, _MOST_SENTENCES).sentences:
        has_back = own and own[-1].card_parts[-1].role is CardRole.BACK
        parts = sentence.card_parts
        if not parts or parts[0].role is CardRole.GAP or (has_back and parts[0].role in _FRONTS):
            break
        own.append(sentence)
    if len(own) > _MOST_SENTENCES:
        return  # it may go on further still
    fact = replace(fact, rest=tuple(own[1:]))
    front, back = _side(fact, _FRONTS), _side(fact, {CardRole.BACK})
    yield Flashcard(CardKind.PAIR, fact, front, back.rstrip("."))
    if fact.sentence.card_parts[0].role is CardRole.REVERSIBLE_FRONT:
        yield Flashcard(CardKind.REVERSED, fact, back.rstrip("."), front.rstrip("."))


def _side(fact: Fact, roles: set[CardRole]) -> str:
    pieces = [
        (sentence, part.span.of(sentence.text))
        for sentence in fact.sentences
        for part in sentence.card_parts
        if part.role in roles
    ]
    return _run_on(fact, pieces)


def _run_on(fact: Fact, pieces: Sequence[tuple[Sentence, str]]) -> str:
    """Words from several sentences as one line, with commas between what stood as a list."""
    text, reached = "", 0
    for sentence, piece in pieces:
        is_an_item = text[-1:].isalnum() and "\n" in fact.note.text[reached : sentence.span.start]
        text += f"{',' * (is_an_item and not _ANSWER.match(piece))} {piece}"
        reached = sentence.span.end
    return text.strip()


def _labelled(fact: Fact) -> Flashcard | None:
    """`Q:` and `A:`. The answer runs to the end of its paragraph, or of the list that it opens."""
    if not fact.passage.block_of(fact.sentence).is_prose:
        return None
    for sentence in fact.note.extended(fact, _MOST_SENTENCES).rest:
        starts_a_line = "\n" in fact.note.text[fact.span.end : sentence.span.start]
        if starts_a_line and not _carries_on(fact, sentence):
            break
        fact = replace(fact, rest=(*fact.rest, sentence))
    found = _QUESTION_AND_ANSWER.fullmatch(_run_on(fact, [(s, s.text) for s in fact.sentences]))
    if not found or len(fact.rest) == _MOST_SENTENCES:
        return None
    back = found["back"].strip()
    back = (OUTER_TAGS.sub("", back) or back).rstrip(".")
    card = Flashcard(CardKind.QUESTION, fact, found["front"].strip(), back)
    return None if _NO_ANSWER.search(back) else card


def _carries_on(fact: Fact, sentence: Sentence) -> bool:
    """Whether a sentence on a new line belongs to the question or the answer before it."""
    if _QUESTION.match(sentence.text):
        return False
    if _ANSWER.match(sentence.text):
        return True
    blocks = fact.note.document.blocks
    before, own = (blocks[fact.note.block_at(s.span)] for s in (fact.sentences[-1], sentence))
    has_led_in = any(each.text.endswith((":", "：")) for each in fact.rest)
    return before is own or (
        has_led_in and own.kind is BlockKind.ITEM and own.headings == before.headings
    )
