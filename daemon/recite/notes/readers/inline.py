"""The clean text of one Markdown block, and the way from it back to the source.

markdown-it gives line numbers for blocks but no positions within them. Its text tokens are
copies of the source in order, so they can be found again, provided the search skips what was
consumed unseen, such as a link's target. Each inline rule therefore notes where it stopped.
"""

import re
from collections import defaultdict

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from recite.notes.document import Span, Style
from recite.notes.readers.clean import Clean
from recite.notes.readers.dialect import InlineRule

_STYLES = {
    **dict.fromkeys(("strong", "b", "mark"), Style.STRONG),
    **dict.fromkeys(("em", "i"), Style.EMPHASIS),
    "a": Style.LINK,
}
_TAG = re.compile(r"<(/?)(\w+)[\s/>]")
_PARTING_TAG = re.compile(r"br|hr|p|div|li|t[rdh]|h[1-6]|summary")
# Anything else in angle brackets is more likely the student's text, as in `List<String>`.
_SILENT_TAG = re.compile(
    r"[abius]|em|strong|su[bp]|span|mark|font|small|code|kbd|img|center|details|aside|ins|del|pre"
    r"|[uo]l|table|thead|tbody|iframe|video|audio|source|figure|figcaption|blockquote"
)


def positions_plugin(parser: MarkdownIt) -> None:
    """Teach a parser what `clean` needs. Use it after every other plugin."""
    parser.disable("text_join")  # keeps escapes and entities apart from text that is a copy
    ruler = parser.inline.ruler
    for name, rule in zip(ruler.get_active_rules(), ruler.getRules(""), strict=True):
        if name not in {"text", "emphasis", "strikethrough"}:
            ruler.at(name, _noting_place(rule))


def clean(inline: Token) -> Clean:
    result, cursor = Clean(inline.content), 0
    opened: defaultdict[str, list[int]] = defaultdict(list)
    for token in inline.children or ():
        if token.type == "text":
            cursor = _copy(token.content, cursor, result)
            continue
        start = max(cursor, token.meta.get("start", cursor))
        cursor = token.meta.get("end", cursor)
        tag, nesting = _tag(token)
        if nesting > 0:
            opened[tag].append(len(result))
        elif nesting < 0 and opened[tag]:
            result.mark(_STYLES.get(tag), since=opened[tag].pop())
        text, style = _shown(token, tag)
        result.put(text, Span(start, cursor), style)
    return result


def _copy(text: str, cursor: int, result: Clean) -> int:
    start = result.source.find(text, cursor)
    if start < 0:  # an autolink, whose text is shown decoded
        result.put(text, Span(cursor, cursor))
        return cursor
    result.copy(Span(start, start + len(text)))
    return start + len(text)


def _tag(token: Token) -> tuple[str, int]:
    """The element that a token opens (1) or closes (-1), be it written in Markdown or in HTML."""
    if token.type == "html_inline" and (found := _TAG.match(token.content)):
        return found[2], -1 if found[1] else 1
    return token.tag, token.nesting


def _shown(token: Token, tag: str) -> tuple[str, Style | None]:
    match token.type:
        case "softbreak" | "hardbreak":
            return "\n", None
        case "code_inline":
            return token.content, Style.CODE
        case "math_inline" | "math_inline_double":
            return f"${token.content.strip()}$", Style.MATHS
        case "html_inline" if _PARTING_TAG.fullmatch(tag.lower()):
            return " ", None
        case "html_inline" if token.content == "<sup>":
            return "^", None  # or 10<sup>3</sup> would read as 103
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
