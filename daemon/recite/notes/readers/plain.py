"""The plain-text reader: paragraphs, bullets, and headings that are underlined or start with #."""

import re
from collections.abc import Iterator

from recite.notes import sentences
from recite.notes.document import Block, Kind, Outline

_BULLET = r"[ \t]*(?:[-*+•–◦▪]|\d{1,3}[.)])[ \t]+"
_UNDERLINE = r"[ \t]*(?:={3,}|-{3,})[ \t]*$"
_HEADING = rf"\#+[ \t]+\S|.+\n{_UNDERLINE}"
_PART = re.compile(
    rf"""
      ^(?P<hashes>\#+)[ \t]+(?P<marked>\S.*)
    | ^(?P<underlined>.*\S.*)\n(?P<underline>{_UNDERLINE})
    | ^(?P<bullet>{_BULLET})?(?P<body>.*\S.*(?:\n(?!{_BULLET}|{_HEADING}).*\S.*)*)
    """,
    re.MULTILINE | re.VERBOSE,
)


def read(text: str) -> list[Block]:
    return list(_blocks(text))


def _blocks(text: str) -> Iterator[Block]:
    outline = Outline()
    for part in _PART.finditer(text):
        if part["hashes"]:
            outline.enter(len(part["hashes"]), part["marked"])
        elif part["underline"]:
            outline.enter(1 if "=" in part["underline"] else 2, part["underlined"])
        elif found := sentences.within(part["body"], part.start("body")):
            kind, depth = (Kind.ITEM, 1) if part["bullet"] else (Kind.PARAGRAPH, 0)
            yield Block(kind, outline.path, found, depth)
