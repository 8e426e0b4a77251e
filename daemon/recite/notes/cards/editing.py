"""Taking card markup out of a sentence, whose marks must move with their words."""

from collections.abc import Sequence
from dataclasses import replace

from recite.core.document import Sentence, Span, Style, StyledSpan

LITERAL = {Style.CODE, Style.MATHS}


def replaced(sentence: Sentence, span: Span, by: str = "") -> Sentence:
    """It keeps its fingerprint."""

    def moved(old: Span) -> Span:
        shift = span.start + len(by) - span.end
        return Span(*(at + shift if at >= span.end else min(at, span.start) for at in old))

    marks = (mark._replace(span=moved(mark.span)) for mark in sentence.marks)
    return replace(
        sentence,
        text=sentence.text[: span.start] + by + sentence.text[span.end :],
        marks=tuple(mark for mark in marks if mark.span.start < mark.span.end),
        card_parts=tuple(part._replace(span=moved(part.span)) for part in sentence.card_parts),
        with_card_markup=sentence.with_card_markup or sentence.text,
    )


def joined(sentences: Sequence[Sentence]) -> Sentence:
    marks: list[StyledSpan] = []
    at = 0
    for each in sentences:
        marks += (
            StyledSpan(style, Span(at + start, at + end)) for style, (start, end) in each.marks
        )
        at += len(each.text) + 1
    place = Span(sentences[0].span.start, sentences[-1].span.end)
    return Sentence(place, " ".join(each.text for each in sentences), tuple(marks))


def is_literal(sentence: Sentence, offset: int) -> bool:
    """Whether it lies in code or a formula, where nothing is markup."""
    return bool(LITERAL & styles_at(sentence, offset))


def styles_at(sentence: Sentence, offset: int) -> set[Style]:
    return {style for style, span in sentence.marks if span.start <= offset < span.end}
