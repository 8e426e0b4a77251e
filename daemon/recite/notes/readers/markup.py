"""Inline markup that regular expressions can describe, as that of Org and reStructuredText."""

import re
from typing import NamedTuple

from recite.core.document import Span, Style
from recite.notes.readers.clean_text import CleanText
from recite.notes.readers.shifted import CONTEXT, Shift, written


class Rule(NamedTuple):
    """One kind of inline markup, and how its text is shown."""

    pattern: str
    """Its one group is what is shown."""
    style: Style | None = None
    shift: Shift | None = None


class Markup:
    """A format's inline rules, which turn its source into clean text."""

    def __init__(self, *rules: Rule) -> None:
        self._rules = rules
        self._pattern = re.compile("|".join(rule.pattern for rule in rules) or "(?!)", re.MULTILINE)

    def write(self, span: Span, clean: CleanText) -> None:
        """Add a stretch of the source to its clean text."""
        for found in clean.copy_around(self._pattern, span):
            assert found.lastindex
            rule, shown = self._rules[found.lastindex - 1], Span(*found.span(found.lastindex))
            since, sign = len(clean), "$" if rule.style is Style.MATHS else ""
            clean.put(sign, Span(found.start(), shown.start))
            if rule.style in {Style.STRONG, Style.EMPHASIS}:
                self.write(shown, clean)
            elif rule.shift:
                clean.put(self._shifted(found, rule.shift), Span(*found.span()))
            else:
                clean.copy(shown)
            clean.put(sign, Span(shown.end, found.end()))
            clean.mark(rule.style, since)

    def plain(self, source: str) -> str:
        clean = CleanText(source)
        self.write(Span(0, len(source)), clean)
        return clean.text.strip()

    def _shifted(self, found: re.Match[str], shift: Shift) -> str:
        source, (start, end) = found.string, found.span()
        before, after = source[max(0, start - CONTEXT) : start], source[end : end + 1]
        return written(self.plain(found[found.lastindex or 0]), shift, before, after)


def between(sign: str, style: Style | None) -> Rule:
    """Text between two signs, at the edges of words. It holds no such sign, so it cannot nest."""
    edge = re.escape(sign)
    outside = rf"[^\s\"'“”„‘’()\[\]{{}}.,;:!?*/_，。：-]|{re.escape(sign[0])}"
    inside = rf"(?!\s)((?:(?!{edge})[\s\S])++)(?<!\s)"
    return Rule(rf"(?<!{outside}){edge}{inside}{edge}(?!{outside})", style)
