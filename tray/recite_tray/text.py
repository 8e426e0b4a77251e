"""Making text from notes and file names fit for the desktop's interfaces."""

import re

# D-Bus and XML refuse these: control characters, and the surrogates of undecodable file names.
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff]")


def printable(text: str) -> str:
    return _UNPRINTABLE.sub("\N{REPLACEMENT CHARACTER}", text)


def clip(text: str, units: int) -> str:
    """Shorten text to a number of UTF-16 units, which is how Windows counts."""
    encoded = text.encode("utf-16-le")
    if len(encoded) <= 2 * units:
        return text
    return encoded[: 2 * (units - 1)].decode("utf-16-le", errors="ignore") + "…"
