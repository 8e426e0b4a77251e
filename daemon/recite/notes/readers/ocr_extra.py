"""Whether the optional `ocr` extra is there. Asking does not import it."""

from importlib.util import find_spec

INSTALL_OCR = 'Run `pip install ".[ocr]"` in Recite\'s folder, so that it can read scans.'
PICTURE_NEEDS_OCR = "It is a picture, and text recognition is not installed."


def has_ocr() -> bool:
    return find_spec("rapidocr") is not None
