"""Which lines belong together."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from recite.notes.readers.builder import Row
from recite.notes.readers.layout.page import PageLine
from recite.notes.readers.layout.tables import table_at
from recite.notes.readers.runs import all_bold, all_code, has_bullet

Paragraph = tuple[PageLine, ...]

_NUMBERED = re.compile(r"\(?(?:\d{1,2}|[a-z]|[ivx]{2,4})[.)]\s")
_FINISHED = re.compile(r"""[.!?:。！？]["'”’)\]]*$""")
# How many lines either way show the width of the column or text box.
_NEARBY = 4
# Lines that all stay under this many characters were more likely ended than wrapped.
_JOTTING = 50


def paragraphs(lines: Sequence[PageLine], body_size: float) -> Iterator[Paragraph | list[Row]]:
    leading = _usual_leading(lines)
    start = 0
    while start < len(lines):
        if table := table_at(lines, start):
            rows, start = table
            yield rows
            continue
        end = start + 1
        while end < len(lines) and not table_at(lines, end):
            nearby = _stacked_with(lines, end - 1, leading)
            if not _continues(lines[start:end], lines[end], nearby, leading, body_size):
                break
            end += 1
        yield tuple(lines[start:end])
        start = end


def is_item(line: PageLine) -> bool:
    return has_bullet(line.text) or bool(_NUMBERED.match(line.text))


def _usual_leading(lines: Sequence[PageLine]) -> float:
    """From one baseline to the next: 1.2 ems, unless lines in mid-sentence show otherwise."""
    wrapped = (pair for pair in pairwise(lines) if pair[1].text[:1].islower())
    drops = Counter(round(_drop(*pair), 1) for pair in wrapped if 1 <= _drop(*pair) <= 2.8)
    return max(drops, key=drops.__getitem__, default=1.2)


def _stacked_with(lines: Sequence[PageLine], index: int, leading: float) -> Sequence[PageLine]:
    """The lines just above and below this one, up to a gap or the end of its column."""
    first = last = index
    top, bottom = max(0, index - _NEARBY), min(len(lines) - 1, index + _NEARBY)
    while first > top and _is_next_line(lines[first - 1], lines[first], leading):
        first -= 1
    while last < bottom and _is_next_line(lines[last], lines[last + 1], leading):
        last += 1
    return lines[first : last + 1]


def _is_next_line(above: PageLine, below: PageLine, leading: float) -> bool:
    return 0 <= _drop(above, below) <= max(1.25 * leading, 1.5)


def _continues(
    paragraph: Sequence[PageLine],
    line: PageLine,
    nearby: Sequence[PageLine],
    leading: float,
    body_size: float,
) -> bool:
    last = paragraph[-1]
    is_unfinished = not _FINISHED.search(last.text)
    is_mid_sentence = is_unfinished and line.text[:1].islower()
    if _opens_item(paragraph, line) or _changes_type(paragraph, line):
        return False
    if _drop(last, line) < 0:  # the top of the next column
        is_cut_off = is_mid_sentence or (is_unfinished and len(paragraph) > 1)
        return is_cut_off and _is_full(last, line, nearby)
    is_code = all_code(last.runs) and all_code(line.runs)
    if not _is_next_line(last, line, leading) or not (is_code or last.shares_width_with(line)):
        return False
    if is_code:
        return True
    if last.size > 1.3 * body_size and len(paragraph) < 3:
        return is_unfinished  # a title is broken where it looks best
    if is_unfinished and abs(line.left - last.left) < 1:
        # A block quotation is narrower than the text around it.
        nearby = [each for each in nearby if each.left > last.left - 1]
    if is_mid_sentence:
        return _is_full(last, line, nearby, slack=8)
    return _is_full(last, line, nearby) and not _opens_paragraph(paragraph, line, nearby)


def _opens_item(paragraph: Sequence[PageLine], line: PageLine) -> bool:
    """A dash or a number may also begin a line because the sentence happened to wrap there."""
    last = paragraph[-1]
    if not is_item(line):
        return False
    may_have_wrapped = (
        (line.text[0] == "–" or not has_bullet(line.text))
        and len(last.text) >= _JOTTING
        and line.left < last.left + 1
    )
    return not may_have_wrapped or is_item(paragraph[0]) or bool(_FINISHED.search(last.text))


def _changes_type(paragraph: Sequence[PageLine], line: PageLine) -> bool:
    last = paragraph[-1]
    is_unfinished = not _FINISHED.search(last.text)
    # Code and small capitals within a sentence are set smaller, and can make up most of a line.
    has_code = any(run.is_code for run in (*last.runs, *line.runs))
    may_vary = is_unfinished and (has_code or line.text[0].islower())
    if not last.is_sized_like(line, 0.25 if may_vary else 0.08):
        return True
    if all_bold(line.runs):
        return not all_bold(last.runs) and not (is_unfinished and line.text[0].islower())
    return all(all_bold(each.runs) for each in paragraph) and not line.runs[0].is_bold


def _opens_paragraph(
    paragraph: Sequence[PageLine], line: PageLine, nearby: Sequence[PageLine]
) -> bool:
    last = paragraph[-1]
    shift = (line.left - last.left) / line.size
    if is_item(paragraph[0]):
        return line.left < paragraph[0].left + 0.3 * line.size and bool(_FINISHED.search(last.text))
    if shift > 0.7 and _FINISHED.search(last.text):
        return True
    is_spaced_script = " " in last.text
    return is_spaced_script and all(
        len(each.text) < _JOTTING and not each.text[:1].islower() for each in nearby
    )


def _is_full(
    last: PageLine, line: PageLine, nearby: Sequence[PageLine], slack: float = 1.5
) -> bool:
    """Whether `last` had no room for the next word, and so was ended by wrapping."""
    edge = max(each.right for each in nearby if each.is_sized_like(last))
    word = re.match(r"[!-\u2e7f]*", line.text)
    needed = (line.right - line.left) * (len(word[0]) if word else 1) / len(line.text)
    return last.right + needed + slack * last.size >= edge


def _drop(above: PageLine, below: PageLine) -> float:
    return (below.baseline - above.baseline) / below.size
