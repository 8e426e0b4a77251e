"""The clean text of one Markdown block, and the way from it back to the source.

markdown-it gives line numbers for blocks but no positions within them. Its text tokens are
copies of the source in order, so they can be found again, provided the search skips what was
consumed unseen, such as a link's target. Each inline rule therefore notes where it stopped.
"""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from recite.core.document import Span, Style
from recite.notes.readers.clean_text import CleanText
from recite.notes.readers.markdown_rules import InlineRule
from recite.notes.readers.shifted import CONTEXT, Shift, written
from recite.notes.readers.struck import is_striking, without_struck_maths
from recite.notes.sentences import line_stands_alone

_STYLES = {
    **dict.fromkeys(("strong", "b", "mark"), Style.STRONG),
    **dict.fromkeys(("em", "i"), Style.EMPHASIS),
    "a": Style.LINK,
}
# No inline rule matches without one of these.
_MARKUP = re.compile(r"[\n$&*<=\[\\_`{~]")
_TAG = re.compile(r"<(/?)(\w+)[\s/>]")
_IN_ANY_CASE = re.compile(r"del|strike|su[bp]|span", re.IGNORECASE)
_PUNCTUATION = re.compile(r"[.,;:!?)](?!\w|:)")
_SHIFTS = {"sup": Shift.RAISED, "sub": Shift.LOWERED}
_PARTING_TAG = re.compile(r"br|hr|p|div|li|t[rdh]|h[1-6]|summary")
# Anything else in angle brackets is more likely the student's text, as in `List<String>`.
_SILENT_TAG = re.compile(
    r"[abius]|em|strong|su[bp]|span|mark|font|small|code|kbd|img|center|details|aside|ins|del|pre"
    r"|strike"
    r"|[uo]l|table|thead|tbody|iframe|video|audio|source|figure|figcaption|blockquote"
)


def positions_plugin(parser: MarkdownIt) -> None:
    """Teach a parser what `cleaned` needs. Use it after every other plugin."""
    parser.disable("text_join")  # keeps escapes and entities apart from text that is a copy
    ruler = parser.inline.ruler
    for name, rule in zip(ruler.get_active_rules(), ruler.getRules(""), strict=True):
        if name not in {"text", "emphasis", "strikethrough"}:
            ruler.at(name, _noting_place(rule))


def cleaned(source: str, parser: MarkdownIt, links: Iterable[str] = ()) -> CleanText:
    """`links` are the labels that the note defines. Where they lead does not matter."""
    if not _MARKUP.search(source):  # most prose, which is then spared the parser
        (clean := CleanText(source)).copy(Span(0, len(source)))
        return clean
    defined = {"references": {label: {"href": "", "title": ""} for label in links if "[" in source}}
    writer = _Writer(source)
    for token in parser.inline.parse(source, parser, defined, []):
        writer.write(token)
    return writer.result


class _Element(NamedTuple):
    """An element that has been opened."""

    since: int
    """Where its text begins in the clean text."""
    start: int
    """Where it begins in the source."""
    is_struck: bool


class _Writer:
    """Turns a block's inline tokens, in order, into its clean text."""

    def __init__(self, source: str) -> None:
        self.result = CleanText(source)
        self._cursor = 0
        self._opened: defaultdict[str, list[_Element]] = defaultdict(list)
        self._has_just_struck = self._line_has_struck = False

    def write(self, token: Token) -> None:
        if token.type == "text":
            self._text(token.content)
            return
        start = max(self._cursor, token.meta.get("start", self._cursor))
        self._cursor = token.meta.get("end", self._cursor)
        tag, nesting = _tag(token)
        if nesting > 0:
            is_struck = token.type == "s_open" or is_striking(token.content)
            self._opened[tag].append(_Element(len(self.result), start, is_struck))
        elif nesting < 0 and self._opened[tag]:
            self._close(tag, self._opened[tag].pop())
        text, style = _shown(token, tag)
        if text == "\n":
            self._line_break(Span(start, self._cursor))
        else:
            self.result.put(text, Span(start, self._cursor), style)

    def _text(self, text: str) -> None:
        if self._has_just_struck and _PUNCTUATION.match(text) and self.result.ending(1) == " ":
            self.result.cut(len(self.result) - 1)
        self._has_just_struck &= not text
        if (start := self.result.source.find(text, self._cursor)) >= 0:
            self._cursor = start + len(text)
            self.result.copy(Span(start, self._cursor))
        else:  # an autolink, whose text is shown decoded
            self.result.put(text, Span(self._cursor, self._cursor))

    def _close(self, tag: str, element: _Element) -> None:
        result, place = self.result, Span(element.start, self._cursor)
        if element.is_struck:
            result.cut(element.since)
            self._has_just_struck = self._line_has_struck = True
        elif tag in _SHIFTS:
            text, after = result.cut(element.since), result.source[place.end :][:1]
            result.put(written(text, _SHIFTS[tag], result.ending(CONTEXT), after), place)
        else:
            result.mark(_STYLES.get(tag), since=element.since)

    def _line_break(self, place: Span) -> None:
        """Striking words out must not make a wrapped line look like one that was ended."""
        result, was_struck = self.result, self._line_has_struck
        self._has_just_struck = self._line_has_struck = False
        if was_struck and result.ending(1) == "\n":
            result.reach(place.end)
            return
        feed = result.source.find("\n", place.start)
        is_wrapped = was_struck and feed >= 0 and not line_stands_alone(result.source, feed)
        result.put(" " if is_wrapped else "\n", place)


def _tag(token: Token) -> tuple[str, int]:
    """The element that a token opens (1) or closes (-1), be it written in Markdown or in HTML."""
    if token.type == "html_inline" and (found := _TAG.match(token.content)):
        name = found[2].lower() if _IN_ANY_CASE.fullmatch(found[2]) else found[2]
        return name, -1 if found[1] else 1
    return token.tag, token.nesting


def _shown(token: Token, tag: str) -> tuple[str, Style | None]:
    match token.type:
        case "softbreak" | "hardbreak":
            return "\n", None
        case "footnote_open" | "footnote_close":
            return " (" if token.nesting > 0 else ")", None
        case "code_inline":
            return token.content, Style.CODE
        case "math_inline" | "math_inline_double":
            tex = without_struck_maths(token.content).strip()
            return tex and f"${tex}$", Style.MATHS
        case "html_inline" if _PARTING_TAG.fullmatch(tag.lower()):
            return " ", None
        case "html_inline" if not (_SILENT_TAG.fullmatch(tag) or token.content.startswith("<!--")):
            return token.content, None
        case "text_special":
            return token.content, None
    return "", None


def _noting_place(rule: InlineRule) -> InlineRule:
    def noting(state: StateInline, silent: bool) -> bool:
        before, start = len(state.tokens), state.pos
        matched = rule(state, silent)
        if matched and len(state.tokens) > before:
            state.tokens[-1].meta.update(start=start, end=state.pos)
        return matched

    return noting
