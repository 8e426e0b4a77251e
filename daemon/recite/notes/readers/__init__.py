"""One reader for each format, imported only when a file needs it.

A text reader has `read(text) -> list[Block]`, with spans into the file's own characters. An
extracting reader has `extract(file) -> Document`, with spans into the text that it extracted,
and runs in a child process.
"""

from pathlib import PurePath

TEXT_READERS = {
    ".md": "markdown",
    ".markdown": "markdown",
    ".txt": "plain",
    ".text": "plain",
    ".org": "org",
    ".rst": "rst",
    ".tex": "latex",
    ".csv": "term_list",
    ".tsv": "term_list",
    ".vtt": "subtitles",
    ".srt": "subtitles",
}
EXTRACTING_READERS = {
    ".html": "html",
    ".htm": "html",
    ".ipynb": "notebook",
    ".pdf": "pdf",
    ".pptx": "slides",
    ".docx": "word",
    **dict.fromkeys((".png", ".jpg", ".jpeg", ".webp", ".tif", ".tiff", ".bmp"), "picture"),
}


def module_for(path: PurePath) -> str | None:
    """The full name of the module that reads this file, if one does."""
    name = (TEXT_READERS | EXTRACTING_READERS).get(path.suffix.lower())
    return name and f"{__name__}.{name}"
