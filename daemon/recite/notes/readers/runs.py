"""Runs of text in one style, as PDF and Office files hold it, and the clean text they make."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from recite.notes.document import Mark, Span, Style

LOST = "\N{REPLACEMENT CHARACTER}"

# Symbol fonts put their bullets in the private use area, and Word's second level is an "o".
_BULLET = re.compile(
    r"\s*(?:[•‣⁃∙·■-◿☐-☒★➔-➾❖❑❏✓✔\ue000-\uf8ff]\s*"
    r"|(?:[-–*→\ufffd]|(?:o|[a-h]\.)(?=\s+[A-Z]))\s+)"
)
_MONOSPACED = re.compile(
    r"mono(?!type)|courier|consol|menlo|monaco|typewriter|code(?:pro|\b)|cmtt|sftt", re.IGNORECASE
)
_RAISED = str.maketrans("0123456789+-−–=()n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾ⁿ")
_LIGATURE = re.compile("[\ufb00-\ufb06]")
_INVISIBLE = re.compile("[\u00ad\u200b\ufeff]")
# Taking one of these out would join its neighbours: "5", NUL, "9" is not "59".
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


class Run(NamedTuple):
    text: str
    is_bold: bool = False
    is_code: bool = False


def plain(runs: Iterable[Run]) -> str:
    return "".join(run.text for run in runs)


def all_bold(runs: Iterable[Run]) -> bool:
    return {run.is_bold for run in runs if any(map(str.isalnum, run.text))} == {True}


def all_code(runs: Iterable[Run]) -> bool:
    return {run.is_code for run in runs if run.text.strip()} == {True}


def is_monospaced(font: str | None) -> bool:
    return bool(_MONOSPACED.search(font or ""))


def clean(text: str) -> str:
    text = _LIGATURE.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    return _CONTROL.sub(LOST, _INVISIBLE.sub("", text))


def raised(text: str, before: str) -> str:
    """A superscript, such that ten to the fifth does not read as 105."""
    if re.fullmatch(r"[\d,–\s]+", text) and before.endswith(tuple('.,;:?!"”’')):
        return ""  # a footnote's number, which would hide the end of the sentence
    if re.fullmatch(r"[-−–+=()n\d\s]+", text):
        return text.translate(_RAISED)
    return text if re.fullmatch(r"st|nd|rd|th|e|er|\W+", text.strip()) else f"^{text}"


def has_bullet(text: str) -> bool:
    return bool(_BULLET.match(text))


def without_bullet(runs: Sequence[Run]) -> list[Run]:
    bullet = _BULLET.match(plain(runs))
    surplus = bullet.end() if bullet else 0
    kept = []
    for run in runs:
        kept.append(run._replace(text=run.text[surplus:]))
        surplus = max(0, surplus - len(run.text))
    return kept


def marked(runs: Sequence[Run]) -> tuple[str, list[Mark]]:
    """The text and its bold terms. Where everything is bold, nothing stands out."""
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
    return text, [Mark(Style.STRONG, span) for span in bold]


def reads_as_heading(text: str) -> bool:
    """Whether text that stands out is a name for what follows, rather than a statement."""
    text = text.strip()
    has_word = re.search(r"[^\W\d_]{2}", text)
    is_statement = text.rstrip("\"”’')").endswith((".", ",", ";", "。"))
    return bool(has_word) and len(text) <= 120 and not is_statement
