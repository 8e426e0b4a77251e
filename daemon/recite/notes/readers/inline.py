"""The clean text of one Markdown block, and the way from it back to the source.

markdown-it gives line numbers for blocks but no positions within them. Its text tokens are
copies of the source in order, so they can be found again, provided the search skips what was
consumed unseen, such as a link's target. Each inline rule therefore notes where it stopped.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from recite.notes.document import Mark, Span, Style

_Rule = Callable[[StateInline, bool], bool]

_PAIRED = {"strong": Style.STRONG, "em": Style.EMPHASIS, "link": Style.LINK}
_WIKILINK = re.compile(r"(!?)\[\[([^\[\]|\n]+)(?:\|([^\[\]\n]*))?\]\](?!\()")
_BREAK_TAG = re.compile(r"<br\s*/?>", re.IGNORECASE)
# Anything else in angle brackets is more likely the student's text, as in `List<String>`.
_MARKUP_TAG = re.compile(
    r"<!--|</?(?:a|b|i|u|s|p|em|strong|su[bp]|span|mark|font|small|code|kbd|img|div|center"
    r"|details|summary|aside)[\s/>]"
)


@dataclass
class Clean:
    source: str
    text: str = ""
    marks: list[Mark] = field(default_factory=list)
    ends: list[int] = field(default_factory=list)
    """For each character of the text, the source offset just after it."""

    def add(self, text: str, end: int, style: Style | None = None) -> None:
        if style:
            self.marks.append(Mark(style, Span(len(self.text), len(self.text) + len(text))))
        self.text += text
        self.ends += [end] * len(text)

    def add_copy(self, text: str, start: int) -> None:
        self.text += text
        self.ends += range(start + 1, start + len(text) + 1)

    def parting(self, offset: int) -> int:
        """Where to part the source at a sentence's edge, so markup stays with what it wraps."""
        if offset == 0:
            return 0
        if offset == len(self.text):
            return len(self.source)
        cut = self.ends[offset - 1]
        if self.text[offset - 1].isspace():
            return cut
        if self.text[offset] == "\n":
            return self.source.rfind("\n", 0, self.ends[offset])
        if self.text[offset].isspace():
            return self.ends[offset]
        while self.source[cut : cut + 1] in {"*", "_", "~"}:  # scripts that use no spaces
            cut += 1
        return cut


def positions_plugin(parser: MarkdownIt) -> None:
    """Teach a parser wikilinks, and what `clean` needs. Use it after every other plugin."""
    parser.disable("text_join")  # keeps escapes and entities apart from text that is a copy
    ruler = parser.inline.ruler
    ruler.before("link", "wikilink", _wikilink)
    for name, rule in zip(ruler.get_active_rules(), ruler.getRules(""), strict=True):
        if name not in {"text", "emphasis", "strikethrough"}:
            ruler.at(name, _noting_end(rule))


def clean(inline: Token) -> Clean:
    source, result, cursor = inline.content, Clean(inline.content), 0
    opened: list[int] = []
    for token in inline.children or ():
        style = _PAIRED.get(token.type.rpartition("_")[0])
        if token.type == "text":
            start = source.find(token.content, cursor)
            if start < 0:  # an autolink, whose text is shown decoded
                result.add(token.content, cursor)
            else:
                result.add_copy(token.content, start)
                cursor = start + len(token.content)
            continue
        cursor = token.meta.get("end", cursor)
        if style and token.nesting > 0:
            opened.append(len(result.text))
        elif style:
            result.marks.append(Mark(style, Span(opened.pop(), len(result.text))))
        else:
            text, style = _shown(token)
            result.add(text, cursor, style)
    return result


def _shown(token: Token) -> tuple[str, Style | None]:
    match token.type:
        case "softbreak" | "hardbreak":
            return "\n", None
        case "code_inline":
            return token.content, Style.CODE
        case "math_inline" | "math_inline_double":
            return f"${token.content.strip()}$", Style.MATHS
        case "wikilink":
            return token.content, Style.LINK
        case "html_inline" if _BREAK_TAG.match(token.content):
            return " ", None
        case "html_inline" if token.content == "<sup>":
            return "^", None  # or 10<sup>3</sup> would read as 103
        case "html_inline" if not _MARKUP_TAG.match(token.content):
            return token.content, None
        case "text_special":
            return token.content, None
    return "", None


def _wikilink(state: StateInline, silent: bool) -> bool:
    found = _WIKILINK.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    if not silent:
        is_embed, target, alias = found.groups()
        state.push("wikilink", "", 0).content = "" if is_embed else alias or target.split("#")[-1]
    state.pos = found.end()
    return True


def _noting_end(rule: _Rule) -> _Rule:
    def noting(state: StateInline, silent: bool) -> bool:
        before = len(state.tokens)
        matched = rule(state, silent)
        if matched and len(state.tokens) > before:
            state.tokens[-1].meta["end"] = state.pos
        return matched

    return noting
