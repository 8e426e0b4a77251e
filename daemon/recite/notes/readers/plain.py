"""The plain-text reader: paragraphs, bullets, and headings that are underlined or start with #."""

import re

from recite.notes.document import Block
from recite.notes.readers.markup import Markup
from recite.notes.readers.scanner import Scanner, ignore, pattern

_MARKED = pattern(r"(\#++)[ \t]++(\S.*)\n?")
_RULE = pattern(r"[ \t]*+[-=_*]{3,}+[ \t]*+$\n?")
_UNDERLINED = pattern(r"[ \t]*+(\w.{0,100}+)(?<!\.)\n[ \t]*+(={3,}+|-{3,}+)[ \t]*+$\n?")


def read(text: str) -> list[Block]:
    scanner = Scanner(text, Markup())

    def marked(found: re.Match[str]) -> None:
        scanner.heading(len(found[1]), found[2])

    def underlined(found: re.Match[str]) -> None:
        scanner.heading(1 if "=" in found[2] else 2, found[1])

    return scanner.scan([(_MARKED, marked), (_UNDERLINED, underlined), (_RULE, ignore)])
