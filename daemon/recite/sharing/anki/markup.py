"""Text as the HTML of an Anki field. Only maths and code are picked out; the rest stays text."""

import html
import re
from collections.abc import Iterator

from recite.core.note import Fact
from recite.core.question import BLANK
from recite.core.schemas.display import Shown, StyledText
from recite.notes.display import NoteElement, shown

_BLANK_IN_TEX = r"\boxed{\;?\;}"
_TAGS = {"code": "code", "emphasis": "i", "strong": "b"}

# The same as the window picks out, in web/static/text.js.
_SPECIAL = re.compile(
    r"\n*(?P<fence>`{3,})[^\n`]*\n(?P<block>.+?)\n?(?P=fence)\n*"
    r"|(?P<ticks>`+)(?P<code>[^`].*?)(?P=ticks)(?!`)"
    r"|\$\$(?P<display>.+?)\$\$"
    r"|\\\[(?P<bracketed>.+?)\\\]"
    r"|\\\((?P<parenthesised>.+?)\\\)"
    # Pandoc's rule, by which "$5 and $10" is two prices: no space inside, and no digit after.
    r"|(?<![\\$])\$(?P<inline>[^\s$`](?:[^$`\n]*[^\s$`\\])?)\$(?!\d)",
    re.DOTALL,
)
# Anki finds {{c1::…}}, [sound:…], [latex] and the like before entities are decoded.
_ANKI_SYNTAX = re.compile(r"[{}\[]|:(?=:)|(?<=:):")
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f]")  # one of them separates Anki's fields
_MATHS_DELIMITER = re.compile(r"\\(?=[()\]]|&#91;)")
# With these, MathJax would make a link or restyle the card.
_MORE_THAN_MATHS = re.compile(r"\\(?:href|style|class|cssId|data|require|unicode|mmlToken)\b")


def escaped(text: str) -> str:
    """As it stands, with nothing left that Anki or a browser would act on."""
    safe = html.escape(_CONTROL.sub("", text), quote=False)
    return _ANKI_SYNTAX.sub(lambda found: f"&#{ord(found[0])};", safe)


def plain(text: str) -> str:
    # MathJax reads decoded text, but takes no delimiter that an element cuts in two.
    return _MATHS_DELIMITER.sub(r"<span>\\</span>", escaped(text)).replace("\n", "<br>")


def rich(text: str, gap: str | None = None) -> str:
    """With its maths and code set as such. Given `gap`, the blank is a cloze that hides it."""
    return "".join(_pieces(text, gap))


def code_block(code: str) -> str:
    return f'<pre dir="ltr"><code>{escaped(code)}</code></pre>'


def cloze(field: str) -> str:
    return f"{{{{c1::{field}}}}}"


def quoted(fact: Fact) -> str:
    """The cited sentences as the window draws them: styled, with no markup left."""
    note = fact.note
    places = dict.fromkeys(note.block_at(each.span) for each in fact.sentences)
    blocks = [note.document.blocks[place] for place in places]
    pieces = [NoteElement(block.sentences[0].span, block) for block in blocks]
    return "".join(map(_block, shown(note, pieces, fact.span)))


def _pieces(text: str, gap: str | None) -> Iterator[str]:
    def prose(words: str) -> str:
        return plain(words) if gap is None else plain(words).replace(BLANK, cloze(rich(gap)))

    reached = 0
    for found in _SPECIAL.finditer(text):
        yield prose(text[reached : found.start()])
        yield _special(found, gap)
        reached = found.end()
    yield prose(text[reached:])


def _special(found: re.Match[str], gap: str | None) -> str:
    kind = found.lastgroup or ""
    if kind not in {"block", "code"} and not _MORE_THAN_MATHS.search(found[kind] + (gap or "")):
        return _maths(found[kind], gap, is_displayed=kind in {"display", "bracketed"})
    field = code_block(found[kind]) if kind == "block" else _code(found[kind])
    return field if gap is None else field.replace(BLANK, cloze(escaped(gap.strip("`"))))


def _code(code: str) -> str:
    return f'<code dir="ltr">{escaped(code)}</code>'


def _maths(tex: str, gap: str | None = None, *, is_displayed: bool) -> str:
    filling = escaped(_BLANK_IN_TEX) if gap is None else cloze(escaped(gap.strip("$")))
    # In braces, so that all of it is the exponent of x^_____.
    braced = re.sub(rf"(?<!{{){BLANK}|{BLANK}(?!}})", f"{{{BLANK}}}", tex)
    body = escaped(braced).replace(BLANK, filling)
    return rf"\[{body}\]" if is_displayed else rf"\({body}\)"


def _block(block: Shown) -> str:
    cited = [each.runs for each in block.sentences if each.is_cited]
    verbatim = "".join(run.text for runs in cited for run in runs)
    if block.kind == "code":
        return code_block(verbatim.strip("\n"))
    if block.kind == "maths":
        return rich(verbatim if _SPECIAL.search(verbatim) else f"$${verbatim}$$")
    bullet = f"{block.number or '•'} " if block.kind == "item" else ""
    sentences = ("".join(map(_run, runs)) for runs in cited)
    return f'<p dir="auto">{bullet}{" ".join(sentences)}</p>'


def _run(run: StyledText) -> str:
    text = run.text
    if "maths" in run.styles and not _SPECIAL.fullmatch(text):  # the note's reader knows better
        text = rf"\({text.strip('$')}\)"
    field = escaped(text) if "code" in run.styles else rich(text)
    for tag in (tag for style, tag in _TAGS.items() if style in run.styles):
        field = f"<{tag}>{field}</{tag}>"
    return field
