"""Making documents for the extracting readers, and looking at what they give."""

import os
from bisect import bisect_right
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
import reportlab
from PIL import Image, ImageDraw, ImageFont

from recite.core.errors import NoteError
from recite.notes.readers.ocr_extra import has_ocr
from tests.support import unavailable

VERA = f"{reportlab.__path__[0]}/fonts/Vera.ttf"


def sentences(document):
    return [sentence for block in document.blocks for sentence in block.sentences]


def texts(document):
    return [sentence.text for sentence in sentences(document)]


def bold_terms(document):
    return [mark.span.of(each.text) for each in sentences(document) for mark in each.marks]


def pages(document):
    """Each sentence by the one page that it is on."""
    found = {}
    for sentence in sentences(document):
        start, end = sentence.span
        (found[sentence.text],) = {
            bisect_right(document.page_starts, at) for at in (start, end - 1)
        }
    return found


def headings(document):
    return {block.sentences[0].text: block.headings for block in document.blocks}


def cause(reader, file):
    with pytest.raises(NoteError) as refusal:
        reader.extract(file)
    return refusal.value.cause


def need_ocr():
    if not has_ocr():
        unavailable("the ocr extra is not installed")
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # as the extractor does for its child


def printed(*lines):
    """A picture of a piece of paper with these lines on it."""
    image = Image.new("RGB", (800, 740), "white")
    font = ImageFont.truetype(VERA, 30)
    ImageDraw.Draw(image).multiline_text((60, 200), "\n".join(lines), "black", font, spacing=12)
    return image


def repack(file, parts):
    """Replace or add parts of an Office file."""
    with ZipFile(file) as archive:
        contents = {name: archive.read(name) for name in archive.namelist()} | parts
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        for name, content in contents.items():
            archive.writestr(name, content)


def askable(document):
    return [each.text for block in document.blocks if block.is_legible for each in block.sentences]
