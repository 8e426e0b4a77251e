"""The Org reader."""

import re
from collections.abc import Iterator

from recite.core.document import Block, BlockKind, Span, Style
from recite.notes.readers.abridged import AbridgedText
from recite.notes.readers.markup import Markup, Rule, between
from recite.notes.readers.scanner import Scanner, ignore, pattern, width
from recite.notes.readers.shifted import Shift
from recite.notes.readers.struck import with_its_space

_SCRIPT = r"\{((?:[^{}\n]|\{[^{}\n]*+\})++)\}"
_MARKUP = Markup(
    Rule(r"\[\[[^\[\]]++\]\[([^\[\]]++)\]\]", Style.LINK),
    Rule(r"\[\[(?:file:|attachment:|id:|\.{0,2}/)[^\[\]]++()\]\]"),
    Rule(r"\[\[[*#]?([^\[\]]++)\]\]", Style.LINK),
    Rule(r"(?:\[fn:[^\[\]]++\]|\[\d*+(?:/\d*+|%)\]$|\\\\$)()"),
    Rule(r"(https?://\S++)"),
    Rule(r"(?<!\\)\\[(\[]((?:[^\\]|\\[^()\[\]])++)\\[)\]]", Style.MATHS),
    Rule(r"\$\$?(?!\s)([^$]++)(?<!\s)\$\$?(?!\d)", Style.MATHS),
    Rule(rf"\^{_SCRIPT}", shift=Shift.RAISED),
    Rule(rf"(?<=\S)_{_SCRIPT}", shift=Shift.LOWERED),
    between("*", Style.STRONG),
    between("/", Style.EMPHASIS),
    between("_", Style.EMPHASIS),
    between("=", Style.CODE),
    between("~", Style.CODE),
)

_TITLE = pattern(r"\#\+title:(.*)\n?")
_COMMENTED_TREE = pattern(r"(\*++)[ ]++(?-i:COMMENT)\b.*\n? (?:(?:(?!\*++[ ])|(?=\1\*)).*\n?)*+")
_HEADLINE = pattern(
    r"""(?P<stars>\*++)[ ]++ (?-i:(?:TODO|DONE|NEXT|WAITING)[ ]++)? (?:\[\#\w\][ ]++)?
    (?P<title>.*?) (?:(?<![ \t])[ \t]++:[\w@\#%:]++(?<=:)[ \t]*+)?$\n?"""
)
_NEXT_HEADLINE = pattern(r"\s*+(?:^(\*++)[ ]|\Z)")
_BLOCK = pattern(
    r"""[ \t]*+\#\+begin_(?P<name>src|example|comment|export)\b[ \t]*+(?P<language>\w*+).*\n
    (?P<body>(?:(?![ \t]*+\#\+end_(?P=name)|\*++[ ]).*\n?)*+)"""
)
_FORMULA = pattern(
    r"""[ \t]*+(?P<body>(?:\\begin\{[\w*]++\}|\\\[|\$\$)[ \t]*+\n
    (?:(?![ \t]*+(?:\\begin\{[\w*]++\}$|\\\[|\$\$|\\\]|\\end\{[\w*]++\}$)).++\n)*+
    [ \t]*+(?:\\end\{[\w*]++\}|\\\]|\$\$))[ \t]*+$\n?"""
)
_FIXED_WIDTH = pattern(r"(?P<body>(?:[ \t]*+:(?:[ ].*)?$\n?)++)")
_TABLE = pattern(r"(?:[ \t]*+\|.*\n?)++")
_ROW = pattern(r"^[ \t]*+(?P<cells>\|(?!-).*)(?P<rule>\n[ \t]*+\|-)?")
_DESCRIPTION = pattern(
    r"(?P<indent>[ \t]*+)[-+][ ]++(?P<term>\S.{0,100}?)[ ]++::(?:[ ]++|$)(?P<meaning>.*)\n?"
)
_UNREAD = pattern(
    r"""[ \t]*+(?: :(?:properties|logbook):[ \t]*+\n (?:(?![ \t]*+:end:|\*++[ ]).*\n?)*+
    | (?: :[\w-]++:[ \t]*+$ | \#(?:\+|[ ]|$) | (?-i:SCHEDULED|DEADLINE|CLOSED|CLOCK): ).*\n?)"""
)
# Pieces in which a plus sign is only that are matched so that nothing inside them is.
_STRUCK = re.compile(
    r"""
      ^[ \t]*+(?i:\#\+begin_(?P<name>src|example)\b (?s:.*?) (?:\#\+end_(?P=name)|\Z))
    | ^[ \t]*+:[ ].* | \[\[[^\[\]]++\] | \\begin\{[\w*]++\}(?:(?!\\begin)[^\n]|\n(?!\n))*?\\end\{
    | (?<![^\s({"“']) (?P<code>[=~])(?!\s) (?:(?!(?P=code)).)++ (?<!\s)(?P=code)
    | \$\$[^$]++\$\$ | \$(?!\s)[^$\n]++(?<!\s)\$(?!\d)
    | (?<!\\)\\[(\[](?:[^\\]|\\[^()\[\]])++\\[)\]]
    | (?P<struck>
        (?<![^\s(\[{|"“'])(?P<emphasis>[*/_]?) \+ (?![\s+)\],;]|/?-\W)
        (?>[^\n|+]++ | \+(?![\s.,;:!?)]) | (?<=[\s+])\+
          | \n(?![ \t]*+(?:\n|[-+*]++[ ]|\d++[.)][ ]))){1,100}?
        (?<![\s+(])\+ (?P=emphasis) (?![^\s.,;:!?)\]}|"”'*/_-])
      )
    """,
    re.MULTILINE | re.VERBOSE,
)
# As in "+2 for Ca2+", which the student did not mean to strike out.
_CHARGES = re.compile(r"\+(?:\d|ve\b).* [a-z]{2,} (?:[A-Z][a-z]?\d?)+\+")


def read(text: str) -> list[Block]:
    shown = AbridgedText(text, without=_struck_parts(text))
    return shown.restored(_Reader(shown.text, _MARKUP).read())


def _struck_parts(text: str) -> Iterator[Span]:
    for found in _STRUCK.finditer(text):
        if found["struck"] and not _CHARGES.fullmatch(found["struck"]):
            yield with_its_space(text, Span(*found.span()))


class _Reader(Scanner):
    def read(self) -> list[Block]:
        return self.scan(
            [
                (_TITLE, lambda found: self.heading(0, found[1])),
                (_COMMENTED_TREE, ignore),
                (_HEADLINE, self._headline),
                (_BLOCK, self._block),
                (_FORMULA, lambda found: self._verbatim(BlockKind.MATHS, found)),
                (_FIXED_WIDTH, lambda found: self._verbatim(BlockKind.CODE, found)),
                (_TABLE, self._table),
                (_DESCRIPTION, self.definition),
                (_UNREAD, ignore),
            ]
        )

    def _headline(self, found: re.Match[str]) -> None:
        """Many keep their facts as an outline, so a headline with nothing under it is an item."""
        level = len(found["stars"])
        following = _NEXT_HEADLINE.match(self.text, self.at)
        if following and len(following[1] or "") <= level:
            self.heading(level, "")
            self.item(0, Span(*found.span("title")))
        else:
            self.heading(level, found["title"])

    def _block(self, found: re.Match[str]) -> None:
        if found["name"].lower() in {"src", "example"}:
            self._verbatim(BlockKind.CODE, found, found["language"])

    def _verbatim(self, kind: BlockKind, found: re.Match[str], language: str = "") -> None:
        self.found.verbatim(kind, Span(*found.span("body")), self._depth_of(found), language)

    def _table(self, found: re.Match[str]) -> None:
        rows = list(_ROW.finditer(self.text, *found.span()))
        self.found.ruled_table(rows, _cells, self._depth_of(found))

    def _depth_of(self, found: re.Match[str]) -> int:
        """What is not indented past a bullet ends its item."""
        self.leave_lists(width(found[0].removesuffix(found[0].lstrip(" \t"))))
        return self.depth


def _cells(row: str) -> list[str]:
    return [_MARKUP.plain(cell) for cell in row.split("|")]
