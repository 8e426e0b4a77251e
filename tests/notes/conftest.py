from contextlib import closing

import pytest

from recite.core.note import Folder
from recite.notes.loader import NoteLoader


@pytest.fixture
def loader(tmp_path_factory):
    with closing(NoteLoader(tmp_path_factory.mktemp("extracted"))) as opened:
        yield opened


@pytest.fixture
def read(loader, tmp_path):
    """Saves text or bytes as a file, and reads it as a note."""

    def save_and_read(content, name="note.md"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return loader.read(Folder(tmp_path, "Notes"), name)

    return save_and_read


@pytest.fixture
def cited(read):
    """Each sentence's first line, quote and clean text."""
    return lambda *file: [
        (fact.citation.line_start, fact.citation.quote, fact.sentence.text)
        for fact in read(*file).facts()
    ]
