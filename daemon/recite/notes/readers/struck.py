"""Text that is struck out in a text file or a formula. It is no part of the note."""

import re
from collections.abc import Iterator

from recite.core.document import Span
from recite.notes.readers.runs import CLOSES_UP

TILDES = re.compile(r"(?<!~)~~(?!~)(?=[^~\n]{0,3}[^\s~])((?:[^~\n]|~(?!~)|\n(?!\n))++)~~(?!~)")

_OPENING = re.compile(
    r"<(?:(?:del|s|strike)(?:\s[^<>]*+)?|\w++\s[^<>]*line-through[^<>]*+)>", re.IGNORECASE
)
_OVER_BLOCKS = re.compile(
    r"""^[ \t]*+(?P<fence>```|~~~)(?s:.*?)(?:^[ \t]*+(?P=fence)|\Z)
    | ^[ \t]*+(?P<opening><(?P<tag>\w++)[^<>]*+>)
      (?P<inside>(?s:(?!</?(?P=tag)\b).){0,20000}+) </(?P=tag)>""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
_NEW_BLOCK = re.compile(r"\n[ \t]*+(?:[\n#|>]|[-*+] |\d++\. )")
_COMMAND = re.compile(r"\\(?:(?P<to>cancelto)|[bx]?cancel|[sx]out|st)\s*+(?=\{)")
_SPACES = re.compile(r"[ \t]*+")
_BRACE = re.compile(r"\\.|[{}]")


def is_striking(tag: str) -> bool:
    """Whether an opening HTML tag strikes out what it holds."""
    return _OPENING.fullmatch(tag) is not None


def struck_blocks(text: str) -> Iterator[Span]:
    """The HTML elements that strike out several paragraphs or bullets at once."""
    at = 0
    while found := _OVER_BLOCKS.search(text, at):
        is_struck = found["tag"] and is_striking(found["opening"])
        if is_struck and _NEW_BLOCK.search(found["inside"]):
            yield Span(*found.span())
        at = found.end() if is_struck or found["fence"] else found.end("opening")


def struck_by_tildes(text: str) -> Iterator[Span]:
    """Each with the space before it or, if it fills its lines, with those lines."""
    for found in TILDES.finditer(text):
        start, end = found.span()
        opens = text.rfind("\n", 0, start) + 1
        if not text[opens:start].strip(" \t-*•") and text[end : end + 1] in {"\n", ""}:
            yield Span(opens, min(end + 1, len(text)))
        else:
            is_spaced = text[start - 1 : start] == " " and not text[end : end + 1].isalnum()
            yield Span(start - is_spaced, end)


def with_its_space(text: str, struck: Span) -> Span:
    """A struck span, widened by the space on one side or, if it fills its line, by the line."""
    start, end = struck
    while start and text[start - 1] in " \t":
        start -= 1
    following = _SPACES.match(text, end)
    assert following
    opens_line = not start or text[start - 1] == "\n"
    if opens_line and text.startswith("\n", following.end()):
        return Span(start, following.end() + 1)
    if opens_line or start < struck.start or text[start - 1] in "([{":
        is_before_stop = text.startswith(CLOSES_UP, end) and following.end() == end
        return Span(start, end) if is_before_stop else Span(struck.start, following.end())
    return struck


def without_struck_maths(tex: str) -> str:
    r"""A factor that cancels leaves 1 behind, and `\cancelto{0}{x}` leaves 0."""
    at = 0
    while found := _COMMAND.search(tex, at):
        first = _group_end(tex, found.end())
        end = _group_end(tex, first) if first and found["to"] else first
        if not (first and end):
            break
        before, after = tex[: found.start()], tex[end:]
        left = tex[found.end() + 1 : first - 1] if found["to"] else ""
        if not left and before.rstrip().endswith("{") and after.lstrip().startswith("}"):
            left = "1"
        tex, at = before + left + after, len(before)
    return tex


def _group_end(tex: str, start: int) -> int | None:
    depth = 0
    for brace in _BRACE.finditer(tex, start):
        depth += {"{": 1, "}": -1}.get(brace[0], 0)
        if depth <= 0:
            return brace.end() if tex[start] == "{" else None
    return None
