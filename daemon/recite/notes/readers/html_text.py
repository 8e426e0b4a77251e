"""The text that a browser would show for part of a page."""

import re
from collections.abc import Callable, Iterator
from enum import Enum, auto
from itertools import accumulate

from bs4.element import NavigableString, PageElement, PreformattedString, Tag

from recite.core.document import Span, Style, StyledSpan
from recite.notes.readers import html_styles, runs
from recite.notes.readers.mathml import formula
from recite.notes.readers.runs import TextRun
from recite.notes.readers.shifted import Shift
from recite.notes.readers.symbols import from_symbols

_UNREAD = re.compile(
    r"head|script|style|noscript|template|nav|footer|button|select|textarea|iframe|svg|dialog|rt"
)
_UNREAD_ROLES = {"navigation", "banner", "contentinfo", "search", "doc-noteref"}
_UNREAD_CLASSES = {"navbar", "navbox", "breadcrumb", "breadcrumbs", "toc", "table_of_contents"}
_UNREAD_CLASSES |= {"headerlink", "anchor-link", "mw-editsection", "mw-ref", "katex-html"}
_UNREAD_CLASSES |= {"footnote-ref", "footnote-reference", "footnote-back", "MsoFootnoteReference"}
_UNDISPLAYED = re.compile(r"display:\s*none")
BLOCK = re.compile(
    r"p|div|li|[uod]l|d[dt]|blockquote|section|article|main|header|aside|details|summary|hr|center"
    r"|figure|figcaption|address|table|caption|t[rdh]|h[1-6]|pre"
)
_STYLES = {
    **dict.fromkeys(("b", "strong", "mark", "dfn", "dt"), Style.STRONG),
    **dict.fromkeys(("i", "em"), Style.EMPHASIS),
    **dict.fromkeys(("code", "kbd"), Style.CODE),
    "a": Style.LINK,
}
_FOOTNOTE_MARK = re.compile(r"\W*\w{0,4}\W*")
_MOST_SHIFTS = 4


class WalkStep(Enum):
    """Where a walk is, with respect to a node."""

    ENTER = auto()
    LEAVE = auto()
    WHOLE = auto()


def walk(root: Tag, is_whole: Callable[[Tag], bool]) -> Iterator[tuple[WalkStep, Tag | str]]:
    """What is shown within a tag, in order. It does not recurse, as pages nest without limit."""
    pending: list[tuple[PageElement, bool]] = [(each, False) for each in reversed(root.contents)]
    while pending:
        node, is_done = pending.pop()
        if isinstance(node, NavigableString) and not isinstance(node, PreformattedString):
            font = html_styles.font(node.parent or root)
            yield WalkStep.WHOLE, from_symbols(re.sub(r"\s+", " ", node), font)
        elif not isinstance(node, Tag) or _is_unread(node):
            continue
        elif is_done:
            yield WalkStep.LEAVE, node
        elif node.name == "math" or is_whole(node):
            yield WalkStep.WHOLE, node
        else:
            yield WalkStep.ENTER, node
            pending += [(node, True), *((each, False) for each in reversed(node.contents))]


class BlockText:
    """The text and marks of one block, gathered as it is walked."""

    def __init__(self) -> None:
        self._runs: list[TextRun] = []
        self._last = " "
        self._shifts: dict[int, Shift] = {}
        self._opened: dict[int, int] = {}
        self._marks: list[StyledSpan] = []
        """With spans that count runs."""

    @property
    def is_legible(self) -> bool:
        return runs.all_legible(self._runs)

    def take(self, step: WalkStep, node: Tag | str) -> None:
        if isinstance(node, str):
            self._add(node)
        elif step is WalkStep.WHOLE:
            term = formula(node)
            self._add(f"${term.text}$", is_legible=term.is_known)
            self._mark(Style.MATHS, since=len(self._runs) - 1)
        elif step is WalkStep.ENTER:
            self._enter(node)
        else:
            self._shifts.pop(id(node), None)
            self._mark(_style(node), since=self._opened.pop(id(node), 0))

    def end_term(self) -> None:
        """What follows describes the text so far, if there is any."""
        if term := runs.plain(self._runs).strip():
            self._add(" " if term.endswith(":") else ": ")

    def marked(self) -> tuple[str, list[StyledSpan]]:
        read = runs.as_read(self._runs)
        offsets = [0, *accumulate(len(run.text) for run in read)]
        marks = (StyledSpan(style, Span(offsets[a], offsets[b])) for style, (a, b) in self._marks)
        return runs.plain(read).rstrip(), [
            mark for mark in marks if mark.span.start < mark.span.end
        ]

    def _enter(self, tag: Tag) -> None:
        self._add("\n" if tag.name == "br" else " " if BLOCK.fullmatch(tag.name) else "")
        self._opened[id(tag)] = len(self._runs)
        if html_styles.is_struck(tag):
            self._runs.append(TextRun("", is_struck=True))
        # A style may say again what the tag around it has said.
        shift = html_styles.shift(tag)
        is_repeated = tag.name not in {"sup", "sub"} and shift in self._shifts.values()
        if shift and not is_repeated and len(self._shifts) < _MOST_SHIFTS:
            self._shifts[id(tag)] = shift

    def _mark(self, style: Style | None, since: int) -> None:
        """Editors cut one bold term into several spans."""
        if style is Style.STRONG and self._marks:
            last_style, (start, end) = self._marks[-1]
            if last_style is style and end == since:
                since = start
                self._marks.pop()
        if style:
            self._marks.append(StyledSpan(style, Span(since, len(self._runs))))

    def _add(self, text: str, *, is_legible: bool = True) -> None:
        if text := text.lstrip(" ") if self._last.isspace() else text:
            self._last = text[-1]
            self._runs.append(
                TextRun(text, shifts=tuple(self._shifts.values()), is_legible=is_legible)
            )


def text_of(tag: Tag) -> TextRun:
    """On one line, as for a heading or a cell."""
    block = BlockText()
    for step, node in walk(tag, is_whole=lambda _: False):
        block.take(step, node)
    return TextRun(" ".join(block.marked()[0].split()), is_legible=block.is_legible)


def _is_unread(tag: Tag) -> bool:
    classes = set(tag.get_attribute_list("class"))
    return bool(
        _UNREAD.fullmatch(tag.name)
        or tag.has_attr("hidden")
        or tag.get("role") in _UNREAD_ROLES
        or classes & _UNREAD_CLASSES
        or (tag.name == "sup" and "reference" in classes)
        or _is_footnote_link(tag)
        # Wikipedia shows a picture of each formula, and hides the formula itself.
        or (_UNDISPLAYED.search(str(tag.get("style"))) and "mwe-math-mathml-a11y" not in classes)
    )


def _is_footnote_link(tag: Tag) -> bool:
    """A raised mark that leads to another place on the page, whichever tag is the outer one."""
    inner = tag.contents[0] if len(tag.contents) == 1 else None
    pair = [tag, inner] if isinstance(inner, Tag) else [tag]
    return (
        any(each.name == "a" and "#" in str(each.get("href")) for each in pair)
        and any(html_styles.shift(each) is Shift.RAISED for each in pair)
        and _FOOTNOTE_MARK.fullmatch(tag.get_text()) is not None
    )


def _style(tag: Tag) -> Style | None:
    style, is_bold = _STYLES.get(tag.name), html_styles.is_bold(tag)
    if is_bold and style not in {Style.LINK, Style.CODE}:
        return Style.STRONG
    if is_bold is False and tag.name == "b":
        return None  # Google Docs wraps all that is copied from it in such a tag
    is_italic = html_styles.declared(tag).get("font-style") == "italic"
    return style or (Style.EMPHASIS if is_italic else None)
