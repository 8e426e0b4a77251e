"""The clean text of a run of LaTeX. Braces need not balance, as in a half-written note."""

import re
from functools import lru_cache

from pylatexenc import latex2text

from recite.core.document import Span, Style
from recite.notes.readers.clean_text import CleanText
from recite.notes.readers.shifted import CONTEXT, Shift, written


def _group(depth: int) -> str:
    inner = f"|{_group(depth - 1)}" if depth else ""
    return rf"\{{(?:[^{{}}\\]|\\[\s\S]{inner})*+\}}"


GROUP = _group(4)
OPTION = r"\[[^\[\]]*+\]"
MATHS = r"\$(?:[^$\\\n]|\\.|\n(?![ \t]*+\n))++\$|\\\((?:[^\\]|\\[^()])++\\\)"
VERB = r"\\verb\*?(?P<bar>[^\w\s])(?P<code>.{0,200}?)(?P=bar)"

_TOKEN = re.compile(
    rf"""
      (?P<maths>{MATHS})
    | {VERB}
    | \\(?:(?P<raised>textsuperscript|up|raisebox\{{[\d.]++[a-z]{{2}}\}})
          |textsubscript|raisebox\{{-[\d.]++[a-z]{{2}}\}})[ ]*+(?P<shifted>{GROUP}|(?<=script[ ])\w)
    | \\footnotemark(?:{OPTION})?
    | (?P<accent>\\(?:['`"^~=.]|[cvuHrk](?=\{{))(?:[A-Za-z]|\{{\\?[A-Za-z]\}})
          |\\(?:ss|oe|OE|ae|AE|aa|AA|[oOlL]|textquotesingle)(?![A-Za-z])[ ]*+)  # ended by a space
    | ~?\\(?:label|index|[a-z]*cite[a-z]*|input|include|includegraphics|[hv]space|color|usepackage
          |documentclass|bibliography(?:style)?|(?:this)?pagestyle|set(?:length|counter)|author
          |date|subtitle|framesubtitle|institute|footref|cline|lstinputlisting|newtheorem)\*?(?:{OPTION})*+(?:{GROUP})++
    | \\(?:href|textcolor|colorbox|(?:multicolumn|multirow){GROUP}){GROUP}
    | (?P<opening>\{{\\(?P<switch>bf|bfseries|em|it|itshape|tt)\b[ ]*+
                 |\\(?P<command>[A-Za-z]++)\*?\{{(?!\}}) | \{{)
    | (?P<closing>\}})
    | \\(?P<word>[A-Za-z]++)
    | (?P<sign>\\\\(?:{OPTION})?|\\[\s\S]|---?|``|''|~|\n)
    """,
    re.VERBOSE,
)
_STYLES = {
    **dict.fromkeys(("textbf", "bf", "bfseries", "hl", "alert", "underline"), Style.STRONG),
    **dict.fromkeys(("emph", "textit", "em", "it", "itshape"), Style.EMPHASIS),
    **dict.fromkeys(("texttt", "tt"), Style.CODE),
}
_AROUND = {"footnote": (" (", ")"), "enquote": ("“", "”")}
_SIGNS = {"--": "–", "---": "—", "``": "“", "''": "”", r"\-": "", r"\/": "", r"\@": ""}
_SIGNS |= dict.fromkeys(("~", "\n", "\\\n", r"\,", r"\;", r"\:", r"\!"), " ")
_LAYOUT = re.compile(
    r"noindent|indent|centering|maketitle|titlepage|tableofcontents|appendix|(?:new|clear)page"
    r"|(?:small|med|big)skip|[hv]fill|hline|(?:top|mid|bottom)rule|pause|ragged\w+|\w+size|tiny"
    r"|small|large|huge|(?:page|line)break|qed\w*|printbibliography|tightlist|noalign"
    r"|end(?:first|last)?(?:head|foot)",
    re.IGNORECASE,
)
_SYMBOLS = latex2text.get_default_latex_context_db()


def write(span: Span, clean: CleanText) -> None:
    """Add a stretch of the source to its clean text."""
    groups = []
    for token in clean.copy_around(_TOKEN, span):
        place = Span(*token.span())
        if token["opening"]:
            name = token["command"] or token["switch"]
            before, after = _AROUND.get(name, ("", ""))
            groups.append((len(clean), _STYLES.get(name), after))
            clean.put(before, place)
        elif token["closing"] and groups:
            since, style, after = groups.pop()
            clean.put(after, place)
            clean.mark(style, since)
        elif token["shifted"]:
            clean.put(_shifted(token), place)
        else:
            text, style = _shown(token)
            clean.put(text, place, style)


def plain(source: str) -> str:
    clean = CleanText(source)
    write(Span(0, len(source)), clean)
    return clean.text.strip()


def _shifted(token: re.Match[str]) -> str:
    source, (start, end) = token.string, token.span()
    shift = Shift.RAISED if token["raised"] else Shift.LOWERED
    before = source[max(0, start - CONTEXT) : start].rstrip("}")
    after = source[end : end + CONTEXT].lstrip("{}")
    return written(plain(token["shifted"]).replace("$", ""), shift, before, after)


def _shown(token: re.Match[str]) -> tuple[str, Style | None]:
    match token.lastgroup:
        case "maths":
            edge = 1 if token[0].startswith("$") else 2
            return f"${token[0][edge:-edge].strip()}$", Style.MATHS
        case "code":
            return token["code"], Style.CODE
        case "accent":
            return _accented(token[0]), None
        case "word":
            return _symbol(token["word"]), None
        case "sign":
            return "\n" if token[0].startswith("\\\\") else _SIGNS.get(token[0], token[0][1:]), None
    return "", None


@lru_cache(maxsize=256)
def _accented(source: str) -> str:
    return str(latex2text.LatexNodes2Text(_SYMBOLS).latex_to_text(source))


def _symbol(name: str) -> str:
    """A command of the student's own stays as written, since it stands for something."""
    if _LAYOUT.fullmatch(name):
        return ""
    symbol = getattr(_SYMBOLS.get_macro_spec(name), "simplify_repl", None)
    return symbol if isinstance(symbol, str) and symbol and "%" not in symbol else f"\\{name}"
