"""The parts of a Markdown note that say nothing to its reader: comments, labels and debris."""

import re
from collections.abc import Iterator

from recite.core.document import Span
from recite.notes.cards.syntax import TAG

_MARGIN = r"^[ \t>]*+"
_BULLET = r"(?:[-*+]|\d{1,9}[.)])[ \t]++"
_PART = re.compile(
    rf"""
    # Where any part can start. Without this, every alternative is tried at every character.
    (?= [`$\\%<{{\[\#*] | [ ][\^{{] | ^ ) (?:

    # Code and formulas are matched only so that nothing inside them is.
      {_MARGIN}(?:{_BULLET})? (?P<fence>`{{3,}}+|~{{3,}}+) (?P<info>[^`\n]*+)\n
        (?P<body>(?s:.*?)) (?:{_MARGIN}(?P=fence)[`~]*+[ \t]*$|\Z)
    | (?<!`)(?P<ticks>`++) (?:[^`\n]++|(?!(?P=ticks)(?!`))`++)*+ (?P=ticks)
    | \$\$ (?:[^$\n]|\n(?!\n))++ \$\$
    | \\[\\`%<\[*{{]
    | ^[ *]++$

    # A comment that opens a line and is never closed runs to the end, as editors show it.
    | ^[ \t]*+ (?P<comment>(?:%%(?s:.*?)(?:%%|\Z) | <!--(?s:.*?)(?:-->|\Z)) [ \t]*+ (?:\n(?=\|))?)
    | (?P<aside>%%(?s:.*?)%% | <!--(?s:(?!<!--).)*?-->)
    | (?P<embedded><(?P<element>style|script|iframe|svg)\b(?s:(?!<(?P=element)).)*?</(?P=element)>)
    | (?P<shortcode>\{{\{{[ ]?[<%](?s:(?!\{{\{{).)*?[>%]\}}\}} | \{{%[ -][^%\n]*+%\}})
    | ^[ \t]*+>[ \t>]*+ (?P<callout>\[![\w |-]++\][+-]?[ \t]*+)
    | {_MARGIN}{_BULLET} (?P<task>\[[ xX/?!>-]\][ \t]++)
    | ^(?P<footnote>\[\^[^\s\[\]]++\]:[ \t]*+)
    | (?P<reference>\[\^[^\s\[\]]++\])
    | (?P<block_id>(?:^|[ ])\^(?:[A-Za-z][A-Za-z\d-]{{3,}}+|[a-z\d]{{6}})) [ \t]*$
    | (?P<anchor>[ ]\{{\#[\w-]++\}}) [ \t]*$
    | (?P<tags>(?:^|(?<=[.!?。][ ])){TAG}(?:[ ]++{TAG})*+) [ \t]*$
    | (?P<contents>^\[(?:TOC|toc)\]$)
    | (?P<empty_bold>(?:\*{{4}})++)
    )
    """,
    re.MULTILINE | re.VERBOSE,
)
_FOOTNOTE = re.compile(r"^(\[\^[^\s\[\]]++\]):", re.MULTILINE)
_ADMONITION_OPTIONS = re.compile(r"(?:(?:title|collapse|icon|color):.*\n)*")
_QUERIES = {"dataview", "dataviewjs", "query", "tasks", "toc", "table-of-contents", "base"}


def hidden_parts(text: str, start: int) -> Iterator[Span]:
    """From an offset onwards, in no particular order."""
    footnotes = set(_FOOTNOTE.findall(text))
    pending = [Span(start, len(text))]
    while pending:
        for found in _PART.finditer(text, *pending.pop()):
            if found["fence"]:
                yield from _fence_parts(found, pending)
            elif reference := found["reference"]:
                # Otherwise it may be a regular expression, such as [^abc].
                if reference in footnotes or reference[2:-1].isdigit():
                    yield Span(*found.span())
            elif found.lastgroup and not found["ticks"]:
                yield Span(*found.span(found.lastgroup))


def _fence_parts(found: re.Match[str], pending: list[Span]) -> Iterator[Span]:
    """Obsidian's plugins also use fences for queries, and for boxes around ordinary prose."""
    language, body = found["info"].strip(), Span(*found.span("body"))
    if language in _QUERIES:
        yield body
    elif language.startswith("ad-") and body.end < found.end():
        options = _ADMONITION_OPTIONS.match(found.string, *body)
        yield Span(found.start("fence"), options.end() if options else body.start)
        yield Span(body.end, found.end())
        pending.append(body)
