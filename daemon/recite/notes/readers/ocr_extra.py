"""Whether the optional `ocr` extra is there. Asking does not import it."""

from importlib.util import find_spec

# In one file. At some seconds a page, more would keep other notes waiting for hours.
MOST_SCANS = 500

INSTALL_OCR = 'Run `pip install ".[ocr]"` in Recite\'s folder, so that it can read scans.'


def has_ocr() -> bool:
    return find_spec("rapidocr") is not None
