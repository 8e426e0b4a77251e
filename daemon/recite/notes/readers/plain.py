"""The plain-text reader: paragraphs, bullets, and headings that are underlined or start with #."""

import re

from recite.core.document import Block
from recite.notes.readers import term_list
from recite.notes.readers.abridged import AbridgedText
from recite.notes.readers.markup import Markup
from recite.notes.readers.scanner import Scanner, ignore, pattern
from recite.notes.readers.struck import struck_by_tildes

_MARKED = pattern(r"(\#++)[ \t]++(\S.*)\n?")
_RULE = pattern(r"[ \t]*+[-=_*]{3,}+[ \t]*+$\n?")
_UNDERLINED = pattern(r"[ \t]*+(\w.{0,100}+)(?<!\.)\n[ \t]*+(={3,}+|-{3,}+)[ \t]*+$\n?")


def read(text: str) -> list[Block]:
    if term_list.is_an_export(text):
        return term_list.read(text, "\t")
    shown = AbridgedText(text, without=struck_by_tildes(text))
    scanner = Scanner(shown.text, Markup())

    def marked(found: re.Match[str]) -> None:
        scanner.heading(len(found[1]), found[2])

    def underlined(found: re.Match[str]) -> None:
        scanner.heading(1 if "=" in found[2] else 2, found[1])

    structures = [(_MARKED, marked), (_UNDERLINED, underlined), (_RULE, ignore)]
    return shown.restored(scanner.scan(structures))
