from contextlib import closing

import pytest

from recite.core.note import Folder
from recite.notes.library import Library


@pytest.fixture
def library(tmp_path_factory):
    with closing(Library(tmp_path_factory.mktemp("extracted"))) as opened:
        yield opened


@pytest.fixture
def read(library, tmp_path):
    """Saves text or bytes as a file, and reads it as a note."""

    def save_and_read(content, name="note.md"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return library.read(Folder(tmp_path, "Notes"), name)

    return save_and_read


@pytest.fixture
def cited(read):
    """Each sentence's first line, quote and clean text."""
    return lambda *file: [
        (fact.citation.line_start, fact.citation.quote, fact.sentence.text)
        for fact in read(*file).facts()
    ]
