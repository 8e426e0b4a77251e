"""The reStructuredText reader. Docutils is not used: it keeps no positions within a paragraph."""

import re
from collections.abc import Callable, Container, Iterator

from recite.core.document import Block, BlockKind, Span, Style
from recite.notes.readers.abridged import AbridgedText
from recite.notes.readers.markup import Markup, Rule, between
from recite.notes.readers.rst_tables import DrawnRow, grid_rows, has_header, simple_rows
from recite.notes.readers.scanner import Scanner, ignore, pattern, width
from recite.notes.readers.shifted import Shift
from recite.notes.readers.struck import with_its_space

_MARKUP = Markup(
    between("``", Style.CODE),
    Rule(r"\\(?=[*`_|])(.)"),
    Rule(r"(?:\\ )?:sup(?:erscript)?:`([^`]++)`(?:\\ )?", shift=Shift.RAISED),
    Rule(r"(?:\\ )?:sub(?:script)?:`([^`]++)`(?:\\ )?", shift=Shift.LOWERED),
    Rule(r"(?:\\ )?`([^`]++)`:sup(?:erscript)?:(?:\\ )?", shift=Shift.RAISED),
    Rule(r"(?:\\ )?`([^`]++)`:sub(?:script)?:(?:\\ )?", shift=Shift.LOWERED),
    Rule(r"(?:\\ | ?\[(?:\d++|#[\w-]*+|\*)\]_)()"),
    Rule(r":math:`([^`]++)`", Style.MATHS),
    Rule(r":(?:dfn|strong):`([^`]++)`", Style.STRONG),
    Rule(r"(?::\w{1,20}){1,2}:`~?((?:(?!\s<)[^`])++)(?:\s<[^`<>]*+>)?`"),
    Rule(r"`((?:(?!\s<)[^`])++)(?:\s<[^`<>]*+>)?`__?", Style.LINK),
    between("`", Style.EMPHASIS),
    between("**", Style.STRONG),
    between("*", Style.EMPHASIS),
    Rule(r"(:):$"),
    Rule(r"(?<!\S):(\w[\w ]{0,40}:)(?= )"),
)

_ADORNMENT = r"""[-=~^"'`\#*+_.:]"""
_TITLE = pattern(
    rf"""(?P<over>{_ADORNMENT}{{3,}}+[ \t]*+\n[ \t]*+)? (?P<title>(?=\S)(?=.*\w).++)\n
    (?P<under>{_ADORNMENT})(?P=under){{2,}}+[ \t]*+$\n?"""
)
_TRANSITION = pattern(rf"{_ADORNMENT}{{4,}}+[ \t]*+$\n?")
_DIRECTIVE = pattern(r"^(?P<indent>[ \t]*+)\.\.[ ]++(?P<name>[\w:-]+?)::[ \t]*+")
_FOOTNOTE = pattern(r"^[ \t]*+\.\.[ ]++\[[\w\#*-]++\][ \t]*+")
_COMMENT = pattern(r"(?P<indent>[ \t]*+)\.\.(?:[ ].*)?$\n?")
_OPTIONS = pattern(r"(?P<argument>.*)\n?(?:[ \t]++:[\w-]++:(?:[ ].*)?$\n?)*+")
_LITERAL = pattern(r"(?<=::\n)[ \t]*+\n")
_DOCTEST = pattern(r"[ \t]*+>>>(?:.++\n?)++")
_GRID_TABLE = pattern(r"[ \t]*+\+-[-+]++[ \t]*+\n(?:[ \t]*+[+|].*\n?)++")
_SIMPLE_TABLE = pattern(r"^[ \t]*+=++(?:[ ]++=++)++[ \t]*+\n(?:.++\n?)++")
_DEFINITION = pattern(
    r"""^(?P<indent>[ \t]*+)(?!\w{1,3}[.)][ ])(?P<term>[\w*`](?![ ]).{0,80}+)(?<![:.,])\n
    (?P=indent)[ \t]++(?![-*+][ ])(?P<meaning>\S.*)\n?"""
)
_BYLINE = pattern(r":(?:authors?|date|version|revision|status|copyright|contact):[ ].*\n?")
_NEXT_ELEMENT = pattern(r"\s*+(?:.++\n?)*+")
_STRIKING = re.compile(r"s|del(?:eted)?|sout|str[iu]c?ke?(?:-?(?:out|through))?|line-?through")
_ROLE = pattern(r"^\.\.[ ]++role::[ ]*+([\w-]++)(?:\(([\w-]++)\))?(?:\n[ \t]++:class:(.*))?")
_INTERPRETED = pattern(
    r"``.+?`` | :(?P<role>[\w-]{1,40}+):`[^`]++` | (?<![\w`])`(?!\s)[^`]++`:(?P<suffix>[\w-]++):"
)
_TRAILING_SPACE = pattern(r"(?<![ \t])[ \t]++$")
_LINE = pattern(r"(?P<indent>[ \t]*+)(?P<rest>.*)\n?")

_CODE = {"code", "code-block", "sourcecode", "parsed-literal", "doctest", "csv-table"}
_CLASSED = {"container", "class", "rst-class"}
_UNREAD = {"image", "include", "literalinclude", "raw", "toctree", "contents", "index", "meta"}
_UNREAD |= {"highlight", "role", "sectnum", "todo", "graphviz"}


def read(text: str) -> list[Block]:
    shown = AbridgedText(text, (Span(*found.span()) for found in _TRAILING_SPACE.finditer(text)))
    roles = _striking_roles(shown.text)
    # The cells of a simple table are told by their columns, which must not move.
    tables = {at for found in _SIMPLE_TABLE.finditer(shown.text) for at in range(*found.span())}
    struck = (span for span in _struck_parts(shown.text, roles) if span.start not in tables)
    kept = AbridgedText(shown.text, struck)
    return shown.restored(kept.restored(_Reader(kept.text, roles).read()))


def _striking_roles(text: str) -> set[str]:
    """The note's own roles that derive from one that strikes out, or have such a class."""
    return {
        name
        for name, base, classes in _ROLE.findall(text)
        if any(map(_STRIKING.fullmatch, [base, *classes.split()]))
    }


def _struck_parts(text: str, roles: Container[str]) -> Iterator[Span]:
    for found in _INTERPRETED.finditer(text):
        role = found["role"] or found["suffix"] or ""
        if role in roles or _STRIKING.fullmatch(role):
            yield with_its_space(text, Span(*found.span()))


class _Reader(Scanner):
    def __init__(self, text: str, striking_roles: Container[str]) -> None:
        super().__init__(text, _MARKUP)
        self._striking_roles = striking_roles
        self._levels: dict[tuple[str, bool], int] = {}

    def read(self) -> list[Block]:
        return self.scan(
            [
                (_LITERAL, lambda _: self.found.verbatim(BlockKind.CODE, self._body(self.indent))),
                (_GRID_TABLE, lambda found: self._table(found, grid_rows)),
                (_SIMPLE_TABLE, lambda found: self._table(found, simple_rows)),
                (_TITLE, self._title),
                (_TRANSITION, ignore),
                (_DIRECTIVE, self._directive),
                (_FOOTNOTE, ignore),
                (_BYLINE, self._byline),
                (_COMMENT, self._comment),
                (_DOCTEST, lambda found: self.found.verbatim(BlockKind.CODE, Span(*found.span()))),
                (_DEFINITION, self.definition),
            ]
        )

    def _title(self, found: re.Match[str]) -> None:
        """Levels go by the order in which styles of adornment first appear."""
        style = found["under"], bool(found["over"])
        self.heading(self._levels.setdefault(style, len(self._levels) + 1), found["title"])

    def _directive(self, found: re.Match[str]) -> None:
        """The body of any other directive, such as `note`, is read as running text."""
        name, indent = found["name"].lower(), width(found["indent"])
        head = _OPTIONS.match(self.text, self.at)
        assert head
        argument = Span(*head.span("argument"))
        after_name, self.at = self.at, head.end()
        if name == "math":
            self.found.verbatim(BlockKind.MATHS, argument)
            self.found.verbatim(BlockKind.MATHS, self._body(indent))
        elif name in _CODE:
            self.found.verbatim(
                BlockKind.CODE, self._body(indent), language=head["argument"].strip()
            )
        elif name in _CLASSED and _STRIKING.fullmatch(head["argument"]):
            # A class with no body of its own is that of the next paragraph or list.
            if not self._body(indent).of(self.text).strip():
                following = _NEXT_ELEMENT.match(self.text, self.at)
                assert following
                self.at = following.end()
        elif name in _UNREAD:
            self._body(indent)
        elif name != "figure" and head.end() <= argument.end + 1:
            self.at = after_name  # with no options after it, the argument is running text too

    def _byline(self, found: re.Match[str]) -> None:
        """Such a field is about the note only at its top. Further down, it is read as text."""
        if self.found.blocks:
            self.at = found.start() + len(":")

    def _comment(self, found: re.Match[str]) -> None:
        self._body(width(found["indent"]))

    def _table(
        self, found: re.Match[str], rows_in: Callable[[str, Span], Iterator[DrawnRow]]
    ) -> None:
        header: list[str] | None = None if has_header(found[0]) else []
        for place, sources in rows_in(self.text, Span(*found.span())):
            kept = (AbridgedText(x, _struck_parts(x, self._striking_roles)).text for x in sources)
            cells = [_MARKUP.plain(cell) for cell in kept]
            if header is None:
                header = cells
            else:
                self.found.row(place, header, cells)

    def _body(self, indent: int) -> Span:
        """Pass over the lines that are indented further than this."""
        start = self.at
        for line in _LINE.finditer(self.text, start):
            if line["rest"] and width(line["indent"]) <= indent:
                break
            self.at = line.end()
        return Span(start, self.at)
