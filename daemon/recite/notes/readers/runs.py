"""Runs of text in one style, as PDF and Office files hold it, and the clean text they make."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import groupby, zip_longest
from typing import NamedTuple

from recite.core.document import Span, Style, StyledSpan
from recite.notes.readers.shifted import CONTEXT, Shift, written

LOST = "\N{REPLACEMENT CHARACTER}"
CLOSES_UP = tuple(" .,;:!?)")
"""What takes no space before it, once struck text is gone."""

# Symbol fonts put their bullets in the private use area, and Word's second level is an "o".
_BULLET = re.compile(
    r"\s*(?:[•‣⁃∙·■-◿☐-☒★➔-➾❖❑❏✓✔\ue000-\uf8ff]\s*"
    r"|(?:[-–*→\ufffd]|(?:o|[a-h]\.)(?=\s+[A-Z]))\s+)"
)
_MONOSPACED = re.compile(
    r"mono(?!type)|courier|consol|menlo|monaco|typewriter|code(?:pro|\b)|cmtt|sftt", re.IGNORECASE
)
_STATES = re.compile(r" (?:is|are|was|were|has|have|means) |[=→]")
_LIGATURE = re.compile("[\ufb00-\ufb06]")
_INVISIBLE = re.compile("[\u00ad\u200b\ufeff]")
# Taking one of these out would join its neighbours: "5", NUL, "9" is not "59".
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


class TextRun(NamedTuple):
    """Text in one style."""

    text: str
    is_bold: bool = False
    is_code: bool = False
    is_struck: bool = False
    shifts: tuple[Shift, ...] = ()
    """Outermost first, since a power may have a power of its own."""
    is_legible: bool = True
    """False where the reader may have lost some of the meaning, as in an unusual equation."""


def plain(runs: Iterable[TextRun]) -> str:
    return "".join(run.text for run in runs)


def spaced(lines: Iterable[Sequence[TextRun]]) -> list[TextRun]:
    """Several lines or paragraphs as one."""
    return [run for line in lines for run in (TextRun(" "), *line)][1:]


def all_bold(runs: Iterable[TextRun]) -> bool:
    return {run.is_bold for run in runs if any(map(str.isalnum, run.text))} == {True}


def all_code(runs: Iterable[TextRun]) -> bool:
    return {run.is_code for run in runs if run.text.strip()} == {True}


def all_legible(runs: Iterable[TextRun]) -> bool:
    return all(run.is_legible for run in runs)


def is_monospaced(font: str | None) -> bool:
    return bool(_MONOSPACED.search(font or ""))


def clean(text: str) -> str:
    text = _LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    return _CONTROL.sub(LOST, _INVISIBLE.sub("", text))


def as_read(runs: Sequence[TextRun]) -> list[TextRun]:
    """The same runs, without what is struck out, and with what is shifted written on the line."""
    texts = _on_the_line(_unstruck(runs))
    return [
        run._replace(text=text, shifts=(), is_struck=False)
        for run, text in zip(runs, texts, strict=True)
    ]


def _unstruck(runs: Sequence[TextRun]) -> list[TextRun]:
    """Struck runs are emptied, and the spaces around them closed up."""
    kept = [run._replace(text="") if run.is_struck else run for run in runs]
    last, follows_gap = None, False
    for index, run in enumerate(kept):
        follows_gap |= run.is_struck
        if follows_gap and last is None:
            kept[index] = run._replace(text=run.text.lstrip(" "))
        elif follows_gap and last is not None and run.text.startswith(CLOSES_UP):
            kept[last] = kept[last]._replace(text=kept[last].text.rstrip(" "))
        if kept[index].text:
            last, follows_gap = index, False
    return kept


def _on_the_line(runs: Sequence[TextRun]) -> list[str]:
    """Each run's text. Neighbours that are shifted alike are one power, which the first holds."""
    texts = [run.text for run in runs]
    shown = (index for index, text in enumerate(texts) if text)
    groups = [list(group) for _, group in groupby(shown, key=lambda at: runs[at].shifts[:1])]
    before = ""
    for group, following in zip_longest(groups, groups[1:]):
        text = "".join(texts[at] for at in group)
        if shifts := runs[group[0]].shifts:
            inner = _on_the_line([runs[at]._replace(shifts=runs[at].shifts[1:]) for at in group])
            after = texts[following[0]] if following and not runs[following[0]].shifts else ""
            text = written("".join(inner), shifts[0], before, after)
            for at in group:
                texts[at] = text if at == group[0] else ""
        before = (before + text)[-CONTEXT:]
    return texts


def has_bullet(text: str) -> bool:
    return bool(_BULLET.match(text))


def _without_bullet(runs: Sequence[TextRun]) -> list[TextRun]:
    bullet = _BULLET.match(plain(runs))
    surplus = bullet.end() if bullet else 0
    kept = []
    for run in runs:
        kept.append(run._replace(text=run.text[surplus:]))
        surplus = max(0, surplus - len(run.text))
    return kept


def marked(runs: Sequence[TextRun]) -> tuple[str, list[StyledSpan]]:
    """The text after any bullet, and its bold terms. Where all is bold, nothing stands out."""
    runs = _without_bullet(runs)
    text = plain(runs)
    if all_bold(runs):
        return text, []
    bold: list[Span] = []
    end = 0
    for is_bold, group in groupby(runs, key=lambda run: run.is_bold):
        start, end = end, end + len(plain(group))
        if is_bold and text[start:end].strip():
            if bold and not text[bold[-1].end : start].strip(" "):
                start = bold.pop().start
            bold.append(Span(start, end).trimmed(text))
    return text, [StyledSpan(Style.STRONG, span) for span in bold]


def reads_as_heading(text: str) -> bool:
    """Whether text that stands out is a name for what follows, rather than a statement."""
    text = text.strip()
    has_word = re.search(r"[^\W\d_]{2}", text)
    is_statement = text.rstrip("\"”’')").endswith((".", ",", ";", "。"))
    return bool(has_word) and len(text) <= 120 and not is_statement


def reads_as_byline(text: str) -> bool:
    """Whether a line beside a title could name its author, course or date, and states nothing."""
    return reads_as_heading(text) and not (has_bullet(text) or _STATES.search(text))
