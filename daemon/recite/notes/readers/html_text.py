"""The text that a browser would show for part of a page."""

import re
from collections.abc import Callable, Iterator
from enum import Enum, auto

from bs4.element import NavigableString, PageElement, PreformattedString, Tag

from recite.notes.document import Mark, Span, Style

_UNREAD = re.compile(
    r"head|script|style|noscript|template|nav|footer|button|select|textarea|iframe|svg|dialog|rt"
)
_UNREAD_ROLES = {"navigation", "banner", "contentinfo", "search", "doc-noteref"}
_UNREAD_CLASSES = {"navbar", "navbox", "breadcrumb", "breadcrumbs", "toc", "table_of_contents"}
_UNREAD_CLASSES |= {"headerlink", "anchor-link", "mw-editsection", "mw-ref", "katex-html"}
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
# Without its sign, 10<sup>3</sup> would read as 103.
_OPENINGS = {"br": "\n", "sup": "^"}
_BOLD = re.compile(r"font-weight:\s*(?:bold|[6-9]00)")


class Step(Enum):
    ENTER = auto()
    LEAVE = auto()
    WHOLE = auto()


def walk(root: Tag, is_whole: Callable[[Tag], bool]) -> Iterator[tuple[Step, Tag | str]]:
    """What is shown within a tag, in order. It does not recurse, as pages nest without limit."""
    pending: list[tuple[PageElement, bool]] = [(each, False) for each in reversed(root.contents)]
    while pending:
        node, is_done = pending.pop()
        if isinstance(node, NavigableString) and not isinstance(node, PreformattedString):
            yield Step.WHOLE, re.sub(r"\s+", " ", node)
        elif not isinstance(node, Tag) or _is_unread(node):
            continue
        elif is_done:
            yield Step.LEAVE, node
        elif node.name == "math" or is_whole(node):
            yield Step.WHOLE, node
        else:
            yield Step.ENTER, node
            pending += [(node, True), *((each, False) for each in reversed(node.contents))]


class Run:
    """The text and marks of one block, with white space collapsed."""

    def __init__(self) -> None:
        self.marks: list[Mark] = []
        self._pieces: list[str] = []
        self._length = 0
        self._opened: dict[int, int] = {}

    @property
    def text(self) -> str:
        return "".join(self._pieces).rstrip()

    def take(self, step: Step, node: Tag | str) -> None:
        if isinstance(node, str):
            self._add(node)
        elif step is Step.WHOLE:
            start = self._length
            self._add(_formula(node))
            self.marks.append(Mark(Style.MATHS, Span(start, self._length)))
        elif step is Step.ENTER:
            self._add(_OPENINGS.get(node.name, " " if BLOCK.fullmatch(node.name) else ""))
            self._opened[id(node)] = self._length
        elif (style := _style(node)) and (start := self._opened.pop(id(node), 0)) < self._length:
            self.marks.append(Mark(style, Span(start, self._length)))

    def _add(self, text: str) -> None:
        if not self._pieces or self._pieces[-1][-1].isspace():
            text = text.lstrip(" ")
        if text:
            self._pieces.append(text)
            self._length += len(text)


def text_of(tag: Tag) -> str:
    """On one line, as for a heading or a cell."""
    run = Run()
    for step, node in walk(tag, is_whole=lambda _: False):
        run.take(step, node)
    return " ".join(run.text.split())


def _is_unread(tag: Tag) -> bool:
    classes = set(tag.get_attribute_list("class"))
    return bool(
        _UNREAD.fullmatch(tag.name)
        or tag.has_attr("hidden")
        or tag.get("role") in _UNREAD_ROLES
        or classes & _UNREAD_CLASSES
        or (tag.name == "sup" and "reference" in classes)
        # Wikipedia shows a picture of each formula, and hides the formula itself.
        or (_UNDISPLAYED.search(str(tag.get("style"))) and "mwe-math-mathml-a11y" not in classes)
    )


def _style(tag: Tag) -> Style | None:
    return Style.STRONG if _BOLD.search(str(tag.get("style"))) else _STYLES.get(tag.name)


def _formula(math: Tag) -> str:
    source = math.find("annotation") or math
    return f"${' '.join(source.get_text(' ').split())}$"
