"""The text of a field that Anki has exported as HTML."""

import re

from markdown_it import MarkdownIt

from recite.notes.readers.markdown_inline import cleaned, positions_plugin

_PARSER = MarkdownIt("zero", {"html": True}).enable(["html_inline", "entity"]).use(positions_plugin)
_PARSER.parse("Compile the rules now: the lazy way is not safe between threads.")

_TAG_NAME = re.compile(r"</?[A-Z]++\b(?=[^<>]*+>)|&NBSP;")
_UNSHOWN = re.compile(r"\[sound:[^\]]*+\]|<(style|script)\b.*?</\1>|</?o:p>", re.DOTALL)
_MATHS = re.compile(r"\\[(\[](.+?)\\[)\]]|\[(?:\$\$?|latex)\]\$?(.+?)\$?\[/(?:\$\$?|latex)\]")
# Lines that each start afresh are a list, and would run together without commas.
_BETWEEN_ITEMS = re.compile(r"(?<=\w)(?=</li>\s*<li|(?:\s*(?:<br ?/?>|</?div>))++\s*+[A-Z\d])")
_SURELY_HTML = re.compile(r"\w(?:&nbsp;|</(?:div|span|b|i|u)>|<br ?/?>\w)")


def looks_like_html(text: str) -> bool:
    """For exports from before Anki said so in a header."""
    return _SURELY_HTML.search(text) is not None


def field_text(field: str) -> str:
    source = _TAG_NAME.sub(lambda found: found[0].lower(), field)
    source = _BETWEEN_ITEMS.sub(",", _UNSHOWN.sub("", source))
    source = _MATHS.sub(lambda found: f"${(found[1] or found[2]).strip()}$", source)
    return cleaned(source, _PARSER).text
