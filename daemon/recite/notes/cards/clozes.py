"""Clozes: `{{c1::text::hint}}`, `{{cloze text}}` and, in a deck, `{{text}}` or `==text==`."""

import re
from dataclasses import replace

from recite.core.document import CardPart, CardRole, Sentence, Span, Style
from recite.notes.cards.editing import LITERAL, is_literal, replaced, styles_at

_NAMED = r"c\d++(?:,\d++)*+::|cloze "
_OPENING = re.compile(rf"\{{\{{(?:{_NAMED}) ?", re.IGNORECASE)
_OPENING_IN_A_DECK = re.compile(
    rf"\{{\{{(?:{_NAMED}|\d++;;|(?!embed |query |video |renderer )) ?", re.IGNORECASE
)
_HINT = re.compile(r"::|;;")
_BRACE = re.compile(r"[{}]")
# A sentence is never longer, and a line of markup that never closes must not be searched far.
_LONGEST = 600


def has_cloze(text: str) -> bool:
    return _OPENING.search(text) is not None


def with_gaps(sentence: Sentence, *, in_a_deck: bool = False) -> Sentence:
    """The sentence as it reads with every gap filled, and a card part for each gap."""
    opening, at = _OPENING_IN_A_DECK if in_a_deck else _OPENING, 0
    while found := opening.search(sentence.text, at):
        at = found.end()
        # In a formula, braces are TeX's unless the cloze is named.
        literal = {Style.CODE} if has_cloze(found[0]) else LITERAL
        if not literal & styles_at(sentence, found.start()) and (
            end := _closing(sentence.text, found.end())
        ):
            sentence, at = _filled(sentence, Span(*found.span()), end), found.start()
    return sentence


def with_highlighted_gaps(sentence: Sentence, source: str) -> Sentence:
    """A highlight is read as bold, so only the sentence's `source` tells the two apart."""
    gaps = (
        CardPart(CardRole.GAP, span)
        for style, span in sentence.marks
        if style is Style.STRONG and f"=={span.of(sentence.text)}==" in source
    )
    return replace(sentence, card_parts=(*sentence.card_parts, *gaps))


def _closing(text: str, start: int) -> int | None:
    """Where the closing braces begin. Formulas and other clozes may have braces of their own."""
    depth = 0
    for brace in _BRACE.finditer(text, start, start + _LONGEST):
        if not depth and text.startswith("}}", brace.start()):
            return brace.start()
        depth = max(0, depth + (1 if brace[0] == "{" else -1))
    return None


def _filled(sentence: Sentence, opening: Span, end: int) -> Sentence:
    text = sentence.text
    after_inner_clozes = max(opening.end, text.rfind("}}", opening.end, end))
    signs = _HINT.finditer(text, after_inner_clozes, end)
    sign = next((each for each in signs if not is_literal(sentence, each.start())), None)
    gap = Span(opening.end, sign.start() if sign else end).trimmed(text)
    part = CardPart(CardRole.GAP, gap, text[sign.end() : end].strip() if sign else "")
    sentence = replace(sentence, card_parts=(*sentence.card_parts, part))
    return replaced(replaced(sentence, Span(gap.end, end + len("}}"))), opening)
