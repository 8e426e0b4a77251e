"""Links between notes: finding them in a note's text, and the notes that they lead to."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple
from urllib.parse import unquote

from recite.notes.text.terms import words

_LINK = re.compile(
    r"""(?<!!)(?:
      \[\[ (?P<wiki>[^\[\]|\n]++) (?:\|(?P<alias>[^\[\]\n]*+))? \]\]
    | \[ (?P<label>[^\[\]\n]*+) \]\(
      (?: <(?P<spaced>[^<>\n]++)> | (?P<plain>(?:[^()\s]|\([^()\s]*+\))++) )
    )""",
    re.VERBOSE,
)
_ELSEWHERE = re.compile(r"(?i)[a-z]+://|mailto:")
_SUFFIXES = re.compile(r"(?i)(?:\.(?:md|markdown|txt|org|rst|tex|html?|pdf|docx|pptx|ipynb))+$")
FRONT_PAGES = {"index", "readme"}


class Link(NamedTuple):
    """A wikilink or a Markdown link to another note, or to a heading."""

    path: str
    """As written. Empty within one note."""
    anchor: str
    """The heading that it points to, as `slug` gives it."""
    label: str


def links_in(markup: str) -> Iterator[Link]:
    for found in _LINK.finditer(markup):
        target = found["wiki"] or unquote(found["spaced"] or found["plain"])
        if not _ELSEWHERE.match(target):
            path, _, anchor = target.rstrip("\\").partition("#")
            yield Link(
                path.strip(), slug(anchor), found["alias"] or found["label"] or path or anchor
            )


def slug(name: str) -> str:
    """The same for "Heat flow", `heat-flow` and `heat_flow`."""
    return " ".join(words(re.sub("[-_]", " ", name)))


def shared_depth(paths: Iterable[Sequence[str]]) -> int:
    """How many steps all of these paths, of folders or of headings, take together."""
    steps = zip(*paths, strict=False)
    return sum(1 for _ in takewhile(lambda step: len(set(step)) == 1, steps))


class LinkResolver:
    """Follows a link as Obsidian does: by the note's name, wherever the note has been moved."""

    def __init__(self, paths: Iterable[str]) -> None:
        self._by_name: dict[str, list[str]] = defaultdict(list)
        for path in paths:
            self._by_name[_route(path)[0]].append(path)

    def follow(self, link: Link, source: str) -> str | None:
        """Of notes with one name, that which the link spells out most, and then the nearest."""
        if not link.path:
            return source
        wanted = _route(posixpath.normpath(posixpath.join(source, "..", link.path)))
        named = self._by_name.get(wanted[0], [])
        if len(named) < 2:
            return next(iter(named), None)
        return max(
            named,
            key=lambda path: (
                shared_depth([_route(path), wanted]),
                shared_depth([path.split("/"), source.split("/")]),
            ),
        )


def _route(path: str) -> list[str]:
    """Its name, and then its folders from the inside out. A front page stands for its folder."""
    parts = [slug(each) for each in reversed(_SUFFIXES.sub("", path).split("/"))]
    return parts[1:] if parts[1:] and parts[0] in FRONT_PAGES else parts
