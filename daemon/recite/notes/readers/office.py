"""What Word and PowerPoint files share: a zip archive of XML."""

import zlib
from collections.abc import Callable
from pathlib import Path
from typing import IO, TypeVar
from zipfile import BadZipFile, ZipFile

from lxml import etree

from recite.core.errors import NoteError
from recite.notes.readers import refusals

T = TypeVar("T")

COMPATIBILITY = "{http://schemas.openxmlformats.org/markup-compatibility/2006}"

# Both libraries hold every part in memory, and parsed XML takes about ten times its size.
# A thousand pages of Word are about 20 MB of XML.
_UNPACKED_MB = 1000
_XML_MB = 150
_MOST_PARTS = 50_000

_END_OF_ARCHIVE = b"PK\x05\x06"
_OLE_SIGNATURE = b"\xd0\xcf\x11\xe0"
_ENCRYPTED_STREAM = "EncryptedPackage".encode("utf-16-le")


def load(file: Path, parse: Callable[[IO[bytes]], T], kind: str) -> T:
    """The parsed file, or a NoteError with the true reason why there is none."""
    head, tail = refusals.ends_of(file)
    if head.startswith(_OLE_SIGNATURE):
        if _ENCRYPTED_STREAM in file.read_bytes():
            raise refusals.locked()
        raise NoteError("It is in the format of Office 97–2003.", f"Save it as {file.suffix}.")
    if not head.startswith(b"PK"):
        raise refusals.misnamed(kind)
    if _END_OF_ARCHIVE not in tail:
        raise refusals.incomplete()
    try:
        _check_archive(file)
        with file.open("rb") as stream:
            return parse(stream)
    except etree.XMLSyntaxError as error:
        if "depth" in error.msg:
            raise NoteError("It is nested more than 256 levels deep.", "Simplify it.") from error
        raise refusals.damaged() from error
    except (BadZipFile, EOFError, NotImplementedError, zlib.error) as error:
        raise refusals.damaged() from error
    except (KeyError, ValueError) as error:
        raise refusals.misnamed(kind) from error


def _check_archive(file: Path) -> None:
    """The declared sizes can be trusted, since `zipfile` never unpacks more than them."""
    with ZipFile(file) as archive:
        parts = archive.infolist()
    if any(part.flag_bits & 1 for part in parts):
        raise refusals.locked()
    if len(parts) > _MOST_PARTS:
        raise refusals.too_large(f"It has more than {_MOST_PARTS:,} parts.")
    if sum(part.file_size for part in parts) > _UNPACKED_MB * 1_000_000:
        raise refusals.too_large(f"It unpacks to more than {_UNPACKED_MB:,} MB.")
    xml = (part for part in parts if part.filename.endswith((".xml", ".rels")))
    if sum(part.file_size for part in xml) > _XML_MB * 1_000_000:
        raise refusals.too_large(f"Its text unpacks to more than {_XML_MB} MB.")
