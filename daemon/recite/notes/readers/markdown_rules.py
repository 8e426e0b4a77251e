"""Rules that teach markdown-it the Markdown that students write, where CommonMark differs."""

import re
from collections.abc import Callable

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, paragraph
from markdown_it.rules_inline import StateInline

from recite.notes.readers.struck import TILDES

InlineRule = Callable[[StateInline, bool], bool]

_WIKILINK = re.compile(r"(!?)\[\[([^\[\]|\n]++)(?:\|([^\[\]\n]*+))?\]\](?!\()")
_HIGHLIGHT = re.compile(r"(?<![A-Za-z\d=<])==(?![\s>])((?:[^=]|=(?!=))++)(?<!\s)==(?![=>])")
# CommonMark refuses "**Term: **meaning", which editors export, and "**叶片：**吸收".
_LOOSE_BOLD = re.compile(
    r"(?:(?<![A-Za-z\d*)])|(?=\*\*[.,:;] ?\*\*))\*\*(?! [^*]* \*\*)([^*]++)\*\*(?!\*)"
)
# To CommonMark, 2*3 + 4*5 is "23 + 45" with emphasis.
_OPERATOR = re.compile(r"(?<=[A-Za-z\d)])(?:\*(?=[A-Za-z\d(])|\*\*(?=\d))")
_INLINE_FOOTNOTE = re.compile(r"\^\[(?=[^\[\] ]*+ )([^\[\]]++)\]")
# Pandoc writes it after each picture of a Word document.
_PICTURE_SIZE = re.compile(r"(?<=\))\{(?:width|height)=[^{}]*+\}")
# Exports also escape plain brackets, so a formula must show a command or a power.
_IN_BRACKETS = r"(?:[^\\]|\\[^()\[\]])"
_TEX = r"\\?(?:\\[A-Za-z]|\^|_\{)"
_BRACKETED_MATHS = re.compile(rf"\\[(\[](?={_IN_BRACKETS}*?{_TEX})({_IN_BRACKETS}++)\\[)\]]")

_CODE_INDENT = 4
_BULLET = re.compile(r"(?:[-*+]|\d{1,3}[.)])[ \t]+\S")
_MARKDOWN = re.compile(rf"{_BULLET.pattern}|```|~~~|\||> |!?\[\[|!\[|\$\$|\*\*\w|#{{2,6}} ")
_CODE = re.compile(r"[;{}]$|^(?:#|//|\$ |>>>|<)|\w\(|\w_\w|[=\]]|\S {3}", re.MULTILINE)
_WORDS = re.compile(r"[A-ZÄÖÜ][a-zäöüß]|[^\x00-\x7f]|(?:[^\W\d]+,? ){4}")
_SENTENCE = re.compile(r"[A-ZÄÖÜ]\w* (?:\S+ ){4,}\S*[.?]\Z")


def students_rules_plugin(parser: MarkdownIt) -> None:
    inline = parser.inline.ruler
    inline.before("link", "wikilink", _rule(_WIKILINK, _wikilink))
    inline.before("link", "inline_footnote", _element("footnote", _INLINE_FOOTNOTE))
    inline.before("link", "picture_size", _rule(_PICTURE_SIZE, _picture))
    inline.before("escape", "bracketed_maths", _rule(_BRACKETED_MATHS, _formula))
    inline.before("emphasis", "operator", _rule(_OPERATOR, _as_text))
    inline.before("emphasis", "highlight", _element("strong", _HIGHLIGHT))
    inline.before("emphasis", "loose_bold", _element("strong", _LOOSE_BOLD))
    inline.before("strikethrough", "loose_strike", _element("s", TILDES))
    # With "code" off, lists, tables and fences are recognised however far they are indented.
    parser.disable("code")
    parser.block.ruler.before("table", "indented_code", _indented_code)
    parser.block.ruler.before("list", "indented_bullet", _ends_paragraph, {"alt": ["paragraph"]})
    parser.block.ruler.at("paragraph", _paragraph)


def _rule(
    pattern: re.Pattern[str], push: Callable[[StateInline, re.Match[str]], None]
) -> InlineRule:
    """For markup that holds no other."""

    def rule(state: StateInline, silent: bool) -> bool:
        if found := pattern.match(state.src, state.pos, state.posMax):
            if not silent:
                push(state, found)
            state.pos = found.end()
        return found is not None

    return rule


def _wikilink(state: StateInline, found: re.Match[str]) -> None:
    is_embed, target, alias = found.groups()
    if is_embed:
        _picture(state, found)
    else:
        state.push("link_open", "a", 1).meta["end"] = found.start(3 if alias else 2)
        state.push("text", "", 0).content = alias or target.partition("#^")[0].rpartition("#")[2]
        state.push("link_close", "a", -1)


def _picture(state: StateInline, _found: re.Match[str]) -> None:
    state.push("image", "img", 0)


def _formula(state: StateInline, found: re.Match[str]) -> None:
    state.push("math_inline", "math", 0).content = found[1]


def _as_text(state: StateInline, found: re.Match[str]) -> None:
    state.pending += found[0]


def _element(tag: str, pattern: re.Pattern[str]) -> InlineRule:
    """For markup around more, unless its closing signs lie within code, a formula or a link."""

    def rule(state: StateInline, silent: bool) -> bool:
        start, limit = state.pos, state.posMax
        if silent or not (found := pattern.match(state.src, start, limit)):
            return False
        state.pos = found.start(1)
        while state.pos < found.end(1):
            state.md.inline.skipToken(state)
        if state.pos != found.end(1):
            state.pos = start
            return False
        state.push(f"{tag}_open", tag, 1).meta["end"] = found.start(1)
        state.pos, state.posMax = found.span(1)
        state.md.inline.tokenize(state)
        state.push(f"{tag}_close", tag, -1)
        state.pos, state.posMax = found.end(), limit
        return True

    return rule


def _indented_code(state: StateBlock, start: int, limit: int, silent: bool) -> bool:
    """Exports indent whatever stood in a toggle, so only what looks like code is taken as such."""
    if not _is_indented(state, start) or _MARKDOWN.match(_line(state, start)):
        return False
    end = start + 1
    while end < limit and not state.isEmpty(end) and _is_indented(state, end):
        end += 1
    text = "\n".join(_line(state, number) for number in range(start, end))
    if _SENTENCE.match(text.replace("\n", " ")) or (_WORDS.match(text) and not _CODE.search(text)):
        return False
    state.push("code_block", "code", 0).map = [start, end]
    state.line = end
    return True


def _ends_paragraph(state: StateBlock, start: int, _limit: int, silent: bool) -> bool:
    """A bullet does, even one that is indented too far for CommonMark."""
    return silent and _is_indented_bullet(state, start)


def _paragraph(state: StateBlock, start: int, limit: int, silent: bool) -> bool:
    """markdown-it asks no rule whether a line that is indented like code ends a paragraph."""
    count, last = len(state.tokens), state.lineMax
    paragraph(state, start, limit, silent)
    for number in range(start + 1, state.line):
        if _is_indented_bullet(state, number):
            del state.tokens[count:]
            state.lineMax = number
            paragraph(state, start, number, silent)
            state.lineMax = last
            break
    return True


def _is_indented_bullet(state: StateBlock, number: int) -> bool:
    return state.sCount[number] >= _CODE_INDENT and bool(_BULLET.match(_line(state, number)))


def _is_indented(state: StateBlock, number: int) -> bool:
    return state.sCount[number] - state.blkIndent >= _CODE_INDENT


def _line(state: StateBlock, number: int) -> str:
    return state.src[state.bMarks[number] + state.tShift[number] : state.eMarks[number]].rstrip()
