"""The LaTeX reader. It expands no macro and follows no \\input."""

import re
from collections.abc import Iterator

from recite.core.document import Block, BlockKind, Span, Style
from recite.notes.readers import latex_inline
from recite.notes.readers.abridged import AbridgedText
from recite.notes.readers.clean_text import CleanText
from recite.notes.readers.collector import BlockCollector
from recite.notes.readers.latex_inline import GROUP, MATHS, OPTION, VERB, plain
from recite.notes.readers.struck import with_its_space

_CODE = rf"""
    \\begin\{{(?P<listing>[vV]erbatim|lstlisting|minted)\}}(?:{OPTION})?(?:\{{\w++\}})?
    (?P<listed>(?s:.*?))(?:\\end\{{(?P=listing)\}}|\Z)"""
_HIDDEN = re.compile(
    rf"""
      {_CODE} | {VERB} | \\(?:url|href)\{{[^{{}}]*+\}} | \\[\\%]  # where a % is no comment
    | (?P<hidden>
        ^[ \t]*+%.*\n? | %.*
      | \\begin\{{(?P<name>comment|tikzpicture|thebibliography|titlepage)\}}
          (?s:.*?)(?:\\end\{{(?P=name)\}}|\Z)
      | \\iffalse\b(?s:.*?)(?:\\fi\b|\Z)
      | \\(?:(?:re)?new(?:command|environment)|DeclareMathOperator|def)(?![a-z])\*?(?:\\\w++)?
          (?:{OPTION}|{GROUP}|\#\d)++
      | \\end\{{document\}}(?s:.*)
    )
    | (?P<body>\\begin\{{document\}})
    """,
    re.MULTILINE | re.VERBOSE,
)
_FORMULA = r"""
    \$\$(?:[^$\n]|\n(?!\n))++\$\$ | \\\[(?:[^\\]|\\[^\[\]])++\\\]
    | \\begin\{(?P<display>(?:equation|align|gather|multline|eqnarray|displaymath)\*?)\}
      (?s:(?!\\begin\{(?P=display)\}).)*?\\end\{(?P=display)\}"""
_CROSSED_OUT = rf"\\(?:[sx]out|deleted|strike(?:out|through)?)(?:<[^<>]*+>|{OPTION})?[ ]*+{GROUP}"
# Within a formula, \st is "such that", and \cancel is a step of the working.
_STRUCK = re.compile(
    rf"""
      {_CODE} | {VERB} | \\[\\$] | (?P<maths>{_FORMULA} | {MATHS})
    | (?P<struck>{_CROSSED_OUT} | \\(?:(?:text)?st|[bx]?cancel)[ ]*+{GROUP})
    | \\replaced(?:{OPTION})?{GROUP}(?P<replaced>{GROUP})
    """,
    re.VERBOSE,
)
_STRUCK_IN_MATHS = re.compile(_CROSSED_OUT)
_TITLE = re.compile(rf"^[ \t]*+\\title(?:{OPTION})?({GROUP})", re.MULTILINE)
_LEVELS = ["title", "part", "chapter", "section", "subsection", "subsubsection", "frametitle"]
_LEVELS += ["paragraph", "subparagraph"]
_STRUCTURE = re.compile(
    rf"""
      {_CODE}
    | (?P<formula>{_FORMULA})
    | \\begin\{{(?:tabular[x*]?|longtable)\}}(?:{OPTION}|{GROUP})*+
        (?P<table>(?s:(?!\\begin\{{(?:tabular|longtable)).)*?)\\end\{{(?:tabular[x*]?|longtable)\}}
    | \\(?P<level>{"|".join(_LEVELS)})\*?(?:{OPTION})?[ ]*+(?P<heading>{GROUP})
    | \\begin\{{frame\}}(?:{OPTION})?(?P<frame>{GROUP})(?:{GROUP})?
    | \\(?P<edge>begin|end)\{{(?P<list>itemize|enumerate|description|compactitem)\}}(?:{OPTION})?
    | \\(?:item(?![A-Za-z])(?:<[^<>]*+>)?[ ]*+|begin\{{(?:def|th|lem|cor|prop|ex)[\w*]*+\}})
        (?:\[(?P<term>[^\[\]]*+)\])?
    | \\begin\{{[\w*]++\}}(?:{OPTION}|{GROUP})*+ | \\end\{{[\w*]++\}} | \\par\b | \n[ \t]*+\n
    | (?P<inline>{MATHS}|{VERB}|\\[\\$])
    """,
    re.VERBOSE,
)
_ROW = re.compile(
    r"(?:\s|\\(?:hline|toprule|midrule|bottomrule))*+(?P<cells>(?:[^\\]|\\[^\\])*+)"
    rf"(?:\\\\(?:{OPTION})?)?(?P<rule>\s*+\\(?:hline|midrule))?"
)
_AMPERSAND = re.compile(r"(?<!\\)&")
_ENUMERATOR = re.compile(r"\W*(?:\d+|[a-z]|[ivx]+)?\W*")


def read(text: str) -> list[Block]:
    shown = AbridgedText(text, without=_hidden_parts(text))
    kept = AbridgedText(shown.text, without=_struck_parts(shown.text))
    found = BlockCollector(kept.text)
    if title := _TITLE.search(text):
        found.outline.enter(0, plain(AbridgedText(title[1], _struck_parts(title[1])).text))
    _Reader(kept.text, found).read()
    return shown.restored(kept.restored(found.blocks))


def _struck_parts(text: str) -> Iterator[Span]:
    for found in _STRUCK.finditer(text):
        if found["maths"]:
            yield from (
                Span(*each.span()) for each in _STRUCK_IN_MATHS.finditer(text, *found.span())
            )
        elif found["struck"]:
            yield with_its_space(text, Span(*found.span()))
        elif found["replaced"]:
            yield Span(*found.span("replaced"))


def _hidden_parts(text: str) -> Iterator[Span]:
    for found in _HIDDEN.finditer(text):
        if found["hidden"]:
            yield Span(*found.span())
        elif found["body"]:
            yield Span(0, found.end())


class _Reader:
    def __init__(self, text: str, found: BlockCollector) -> None:
        self._text = text
        self._found = found
        self._depth = 0

    def read(self) -> None:
        at, term = 0, None
        for found in _STRUCTURE.finditer(self._text):
            if not found["inline"]:
                self._prose(Span(at, found.start()), term)
                self._structure(found)
                is_named = found["term"] and not _ENUMERATOR.fullmatch(plain(found["term"]))
                at, term = found.end(), found if is_named else None
        self._prose(Span(at, len(self._text)), term)

    def _structure(self, found: re.Match[str]) -> None:
        if found["listing"]:
            self._found.verbatim(BlockKind.CODE, Span(*found.span("listed")), self._depth)
        elif found["formula"]:
            self._found.verbatim(BlockKind.MATHS, Span(*found.span()), self._depth)
        elif found["table"]:
            rows = [row for row in _ROW.finditer(self._text, *found.span("table")) if row["cells"]]
            self._found.ruled_table(rows, _cells, self._depth)
        elif heading := found["heading"] or found["frame"]:
            self._depth = 0
            self._found.outline.enter(_LEVELS.index(found["level"] or "frametitle"), plain(heading))
        elif found["list"]:
            self._depth = max(0, self._depth + (1 if found["edge"] == "begin" else -1))

    def _prose(self, place: Span, named_by: re.Match[str] | None) -> None:
        """An item or a theorem that is given a name reads "name: text"."""
        clean, place = CleanText(self._text), place.trimmed(self._text)
        start = named_by.start() if named_by else place.start
        if named_by:
            term = plain(named_by["term"]).rstrip(":.")
            clean.put(term, Span(*named_by.span()), Style.STRONG)
            clean.put(": ", Span(named_by.end(), place.start))
        latex_inline.write(place, clean)
        self._found.prose(clean.sentences(Span(start, place.end)), self._depth)


def _cells(row: str) -> list[str]:
    return [plain(cell) for cell in _AMPERSAND.split(row)]
