"""Finding a Markdown note's front matter by its shape, since it is often not valid YAML."""

import re

_OPENING = r"\A\s*+(?P<fence>---|\+\+\+)-*[ \t]*\n"
_CLOSING = r"(?:(?P=fence)-*|\.\.\.)[ \t]*$"
_KEY = r"[\w\"'-][\w\"' -]{0,40}(?::|[ ]=)"
_FIELD = rf"(?:{_KEY}|[ \t]+\S|-[ ]|\[.*\]$)"
_BLANK = r"[ \t]*\n"
# Prose after a blank line shows that the fence was a rule, or was never closed.
_CLOSED = re.compile(
    rf"""{_OPENING}
    (?: (?!{_CLOSING}|{_BLANK}) .*\n
      | (?:{_BLANK})++ (?=(?:\#.*\n)*+{_FIELD}|{_CLOSING})
    )*+ {_CLOSING}""",
    re.MULTILINE | re.VERBOSE,
)
_UNCLOSED = re.compile(rf"{_OPENING}(?={_KEY})(?:{_FIELD}.*\n?)++", re.MULTILINE)
_RULE_ABOVE_PROSE = re.compile(rf"{_OPENING}(?:{_BLANK})++(?![a-z][\w-]*:)")
_TITLE = re.compile(r"^title[ \t]*[:=](.*)", re.MULTILINE)


def front_matter(text: str) -> str:
    """All of the text up to its end, or nothing."""
    if _RULE_ABOVE_PROSE.match(text):
        return ""
    found = _CLOSED.match(text) or _UNCLOSED.match(text)
    return found[0] if found else ""


def title_in(matter: str) -> str:
    found = _TITLE.search(matter)
    return found[1].strip(" \t\"'|>") if found else ""


def is_drawing(matter: str) -> bool:
    """Excalidraw keeps its drawings in Markdown files, under any name."""
    return "\nexcalidraw-plugin:" in matter
