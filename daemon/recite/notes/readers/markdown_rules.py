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
_BRACKETED_MATHS = re.compile(r"\\[(\[]((?:[^\\]|\\[^()\[\]])++)\\[)\]]")
_TEX = re.compile(r"\\[A-Za-z]|\^|_\{")

_CODE_INDENT = 4
_BULLET = re.compile(r"(?:[-*+]|\d{1,3}[.)])[ \t]+\S")
_MARKDOWN = re.compile(rf"{_BULLET.pattern}|```|~~~|\||> |!?\[\[|!\[|\$\$|\*\*\w|#{{2,6}} ")
_CODE = re.compile(r"[;{}]$|^(?:#|//|\$ |>>>|<)|\w\(|\w_\w|[=\]]|\S {3}", re.MULTILINE)
_WORDS = re.compile(r"[A-ZÄÖÜ][a-zäöüß]|[^\x00-\x7f]|(?:[^\W\d]+,? ){4}")
_SENTENCE = re.compile(r"[A-ZÄÖÜ]\w* (?:\S+ ){4,}\S*[.?]\Z")


def students_rules_plugin(parser: MarkdownIt) -> None:
    inline = parser.inline.ruler
    inline.before("link", "wikilink", _wikilink)
    inline.before("link", "inline_footnote", _inline_footnote)
    inline.before("link", "picture_size", _picture_size)
    inline.before("escape", "bracketed_maths", _bracketed_maths)
    inline.before("emphasis", "operator", _operator)
    inline.before("emphasis", "highlight", _element("strong", _HIGHLIGHT))
    inline.before("emphasis", "loose_bold", _element("strong", _LOOSE_BOLD))
    inline.before("strikethrough", "loose_strike", _element("s", TILDES))
    # With "code" off, lists, tables and fences are recognised however far they are indented.
    parser.disable("code")
    parser.block.ruler.before("table", "indented_code", _indented_code)
    parser.block.ruler.before("list", "indented_bullet", _ends_paragraph, {"alt": ["paragraph"]})
    parser.block.ruler.at("paragraph", _paragraph)


def _wikilink(state: StateInline, silent: bool) -> bool:
    found = _WIKILINK.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    is_embed, target, alias = found.groups()
    if not silent and is_embed:
        state.push("image", "img", 0)
    elif not silent:
        name = target.partition("#^")[0].rpartition("#")[2]
        state.push("link_open", "a", 1).meta["end"] = found.start(3 if alias else 2)
        state.push("text", "", 0).content = alias or name
        state.push("link_close", "a", -1)
    state.pos = found.end()
    return True


def _inline_footnote(state: StateInline, silent: bool) -> bool:
    found = None if silent else _enclosing(_INLINE_FOOTNOTE, state)
    if not found:
        return False
    state.push("text_special", "", 0).content = " ("
    _parse_inside(state, found)
    state.push("text_special", "", 0).content = ")"
    state.pos = found.end()
    return True


def _picture_size(state: StateInline, silent: bool) -> bool:
    found = _PICTURE_SIZE.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    if not silent:
        state.push("image", "img", 0)
    state.pos = found.end()
    return True


def _bracketed_maths(state: StateInline, silent: bool) -> bool:
    found = _BRACKETED_MATHS.match(state.src, state.pos, state.posMax)
    if not found or not _TEX.search(found[1]):
        return False
    if not silent:
        state.push("math_inline", "math", 0).content = found[1]
    state.pos = found.end()
    return True


def _element(tag: str, pattern: re.Pattern[str]) -> InlineRule:
    def rule(state: StateInline, silent: bool) -> bool:
        found = None if silent else _enclosing(pattern, state)
        if not found:
            return False
        state.push(f"{tag}_open", tag, 1)
        _parse_inside(state, found)
        state.push(f"{tag}_close", tag, -1)
        state.pos = found.end()
        return True

    return rule


def _operator(state: StateInline, silent: bool) -> bool:
    found = _OPERATOR.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    if not silent:
        state.pending += found[0]
    state.pos = found.end()
    return True


def _enclosing(pattern: re.Pattern[str], state: StateInline) -> re.Match[str] | None:
    """A match, unless its closing signs lie within code, a formula or a link."""
    found = pattern.match(state.src, state.pos, state.posMax)
    if not found:
        return None
    state.pos = found.start(1)
    while state.pos < found.end(1):
        state.md.inline.skipToken(state)
    reached, state.pos = state.pos, found.start()
    return found if reached == found.end(1) else None


def _parse_inside(state: StateInline, found: re.Match[str]) -> None:
    state.tokens[-1].meta["end"] = found.start(1)
    limit = state.posMax
    state.pos, state.posMax = found.span(1)
    state.md.inline.tokenize(state)
    state.posMax = limit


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
