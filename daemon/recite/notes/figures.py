"""The pictures that a note names, and which of them lie in its own notes folder."""

import html
import os
import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from recite.core.document import BlockKind
from recite.core.note import Folder, Note
from recite.core.places import place_key
from recite.core.schemas.display import NoteFigure
from recite.notes.readers.markdown_hidden import hidden_parts

MEDIA_TYPES = {
    ".avif": "image/avif",
    ".bmp": "image/bmp",
    ".gif": "image/gif",
    ".jpeg": "image/jpeg",
    ".jpg": "image/jpeg",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webp": "image/webp",
}

_MENTION = re.compile(
    r"""
      (?P<code>`[^`\n]++`)
    | !\[\[ (?P<embed>[^\[\]|\#\n]+?) (?:\#[^\[\]|\n]*+)? (?:\\?\|(?P<alias>[^\[\]\n]*+))? \]\]
    | !\[ (?P<alt>[^\[\]\n]*+) \]
        (?: \( (?P<link>(?:[^()\n]|\([^()\n]*+\))++) \) | \[ (?P<label>[^\[\]\n]*+) \] )
    | <img\s (?P<attributes>[^<>]*+) >
    """,
    re.VERBOSE | re.IGNORECASE,
)
_ATTRIBUTE = re.compile(r"""(?<![\w-])([\w-]++)\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|(\S++))""")
_DEFINITION = re.compile(r"^ {0,3}\[([^\[\]\n]++)\]:[ \t]*+(.+)", re.MULTILINE)
_TITLE = re.compile(r"""\s(?:"[^"]*+"|'[^']*+')$""")
_SIZE = re.compile(r"(?:^|\|)\s*+\d++(?:x\d++)?$")
_REMOTE = re.compile(r"(?:https?:)?//", re.IGNORECASE)


@dataclass(frozen=True)
class PictureReference:
    """A place where a note names a picture."""

    at: int
    target: str
    description: str


def mentions_in(note: Note) -> Iterator[PictureReference]:
    """Markdown images, Obsidian embeds and HTML `img` tags, but none in code or a comment."""
    matches = [found for found in _MENTION.finditer(note.text) if not found["code"]]
    if not matches:
        return
    code = (block for block in note.document.blocks if block.kind is BlockKind.CODE)
    unseen = bytearray(len(note.text))
    for start, end in [*hidden_parts(note.text, 0), *(s.span for b in code for s in b.sentences)]:
        unseen[start:end] = b"\1" * (end - start)
    definitions = {label.casefold(): link for label, link in _DEFINITION.findall(note.text)}
    for found in matches:
        target, description = _named(found, definitions)
        if target and not any(unseen[found.start() : found.end()]):
            yield PictureReference(found.start(), target, _SIZE.sub("", description).strip())


def _named(found: re.Match[str], definitions: dict[str, str]) -> tuple[str, str]:
    if embed := found["embed"]:
        is_picture = PurePosixPath(embed.strip()).suffix.lower() in MEDIA_TYPES  # or another note
        return embed.strip() if is_picture else "", found["alias"] or ""
    if found["attributes"] is not None:
        pairs = _ATTRIBUTE.findall(found["attributes"])
        given = {name.lower(): html.unescape("".join(values)) for name, *values in pairs}
        return unquote(given.get("src", "")), given.get("alt", "")
    link = found["link"] or definitions.get((found["label"] or found["alt"]).casefold(), "")
    return unquote(_TITLE.sub("", link.strip()).strip("<> ")), found["alt"]


class FolderPictures:
    """The pictures in one notes folder."""

    def __init__(self, folder: Folder) -> None:
        self._root = Path(os.path.realpath(folder.root))

    def file(self, path: str) -> Path | None:
        """The picture at a path, unless `..` or a link leads out of the folder."""
        # Judged before the disk is touched, since Windows would connect to a //server/share.
        named = Path(os.path.normpath(self._root / path))
        try:
            if named.is_relative_to(self._root) and self._holds(real := named.resolve(strict=True)):
                return real
        except (OSError, ValueError, RuntimeError):
            pass  # it is missing, a loop of links, or a name that no file could have
        return None

    def figure(self, mention: PictureReference, note_path: str) -> NoteFigure:
        is_remote = bool(_REMOTE.match(mention.target))
        files = () if is_remote else map(self.file, self._places(mention.target, note_path))
        file = next(filter(None, files), None)
        path = file.relative_to(self._root).as_posix() if file else None
        return NoteFigure(mention.description, path, is_remote)

    def _holds(self, file: Path) -> bool:
        is_picture = file.suffix.lower() in MEDIA_TYPES
        return is_picture and file.is_relative_to(self._root) and file.is_file()

    def _places(self, target: str, note_path: str) -> Iterator[str]:
        """Beside the note, from the top of the folder, or anywhere by name, as Obsidian looks."""
        target = target.replace("\\", "/")
        yield str(PurePosixPath(note_path).parent / target)
        yield target.lstrip("/")
        ending = place_key(f"/{target}")
        named = (path for path in self._everything if place_key(f"/{path}").endswith(ending))
        yield from sorted(named, key=lambda path: -len(posixpath.commonpath([path, note_path])))

    @cached_property
    def _everything(self) -> list[str]:
        paths: list[str] = []
        for parent, folders, names in os.walk(self._root):
            folders[:] = [name for name in folders if not name.startswith(".")]
            within = Path(parent).relative_to(self._root)
            pictures = (name for name in names if name.lower().endswith(tuple(MEDIA_TYPES)))
            paths += ((within / name).as_posix() for name in pictures)
        return paths
