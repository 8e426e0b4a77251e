"""Photos, screenshots and scans, read by OCR."""

import warnings
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from PIL import Image, ImageOps, UnidentifiedImageError

from recite.core.document import Document
from recite.core.errors import NoteError
from recite.notes.readers import ocr, refusals
from recite.notes.readers.layout.compose import compose
from recite.notes.readers.ocr_extra import MOST_SCANS

_FORMATS = ("PNG", "JPEG", "WEBP", "TIFF", "BMP", "GIF")
_A4_WIDTH = 595
# OCR enlarges a picture until its shorter side is long enough, so a thin strip is padded.
_THINNEST = 4


def extract(file: Path) -> Document:
    refusals.ends_of(file)
    pages = [ocr.recognise(image, _A4_WIDTH) for image in _images(file)]
    document = compose(pages)
    return document if len(pages) > 1 else replace(document, page_starts=())


def _images(file: Path) -> Iterator[Image.Image]:
    """The pages of a TIFF. In other formats, further frames are an animation or a preview."""
    try:
        with (
            warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning),
            Image.open(file, formats=_FORMATS) as image,
        ):
            count = getattr(image, "n_frames", 1) if image.format == "TIFF" else 1
            if count > MOST_SCANS:
                raise refusals.too_large(f"It has more than {MOST_SCANS} scanned pages.")
            for index in range(count):
                image.seek(index)
                yield _prepared(image)
    except UnidentifiedImageError as error:
        raise refusals.misnamed("a picture") from error
    except Image.DecompressionBombError as error:
        raise NoteError("It has more than 178 megapixels.", "Save a smaller copy.") from error
    except (OSError, SyntaxError) as error:
        is_cut_short = "truncated" in str(error).lower()
        raise (refusals.incomplete() if is_cut_short else refusals.damaged()) from error


def _prepared(image: Image.Image) -> Image.Image:
    """Upright as the camera was held, no larger than OCR needs, and on white paper."""
    longest = ocr.LONGEST_SIDE, ocr.LONGEST_SIDE
    image.draft(None, longest)
    upright = ImageOps.exif_transpose(image)
    if upright.mode.startswith("I;16"):  # converting would clip all but the darkest to white
        upright = upright.point(lambda level: level / 256)
    upright = upright.convert("RGBA")
    upright.thumbnail(longest)
    size = (
        max(upright.width, upright.height // _THINNEST),
        max(upright.height, upright.width // _THINNEST),
    )
    paper = Image.new("RGB", size, "white")
    paper.paste(upright, mask=upright)
    return paper
