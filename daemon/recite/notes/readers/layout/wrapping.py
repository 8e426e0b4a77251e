"""Undoing line breaks, and the hyphens that came with them."""

import re
from collections.abc import Iterable, Sequence
from itertools import pairwise

from recite.notes.readers.layout.page import PageLine
from recite.notes.readers.runs import TextRun

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_BROKEN = re.compile(r"([^\W\d_]+)[-‐]$")
_UNSPACED_SCRIPT = re.compile("[\u3000-\u30ff\u3400-\u9fff\uff00-\uffef]")
_KEEP_HYPHEN_AFTER = {"self", "well", "half", "non"}
# As in "pre- and post-war", or "Ein- und Ausgang".
_SUSPEND_HYPHEN = {"and", "or", "und", "oder"}


def vocabulary(lines: Iterable[PageLine]) -> set[str]:
    """The words that the document writes in one piece. It is the only dictionary to hand."""
    words: set[str] = set()
    follows_break = False
    for line in lines:
        is_broken = line.text.endswith(("-", "‐"))
        found = _WORD.findall(line.text.lower())
        words.update(found[follows_break : len(found) - is_broken])
        follows_break = is_broken
    return words


def unwrapped(lines: Sequence[PageLine], words: set[str]) -> list[TextRun]:
    runs = list(lines[0].runs)
    for above, below in pairwise(lines):
        head, tail = _BROKEN.search(above.text), _WORD.match(below.text)
        if head and tail and tail[0] in _SUSPEND_HYPHEN and (head[1] + tail[0]) not in words:
            runs.append(TextRun(" "))
        elif head and tail and _is_one_word(head[1], tail[0], words):
            runs[-1] = runs[-1]._replace(text=runs[-1].text[:-1])
        elif _needs_space(above.text, below.text):
            runs.append(TextRun(" "))
        runs += below.runs
    return runs


def _is_one_word(head: str, tail: str, words: set[str]) -> bool:
    if (head + tail).lower() in words:
        return True
    if not tail[0].islower() or head.isupper():
        return False
    head = head.lower()
    is_compound = min(len(head), len(tail)) > 3 and {head, tail} <= words
    return not (is_compound or head in _KEEP_HYPHEN_AFTER or f"{head}-{tail}" in words)


def _needs_space(above: str, below: str) -> bool:
    ends_in_dash = re.search(r"\S[-‐–—]$", above)
    return not (
        ends_in_dash or (_UNSPACED_SCRIPT.match(above[-1]) and _UNSPACED_SCRIPT.match(below))
    )
