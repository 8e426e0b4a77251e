"""A notes folder of any size, shuffled together from a small one.

Each passage joins three sentences that stood near each other, so passages fall into clusters as
real ones do, though no two are the same.
"""

import random
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from recite.core.note import Folder
from recite.notes.loader import NoteLoader
from recite.notes.scanning import scan

PASSAGES_PER_NOTE = 10
_SUBJECTS = 12
_NEIGHBOURS = 30
_WORDS = range(6, 25)


def sentences_in(source: Path) -> list[str]:
    """Plain ones of an ordinary length, in the order in which they stand."""
    folder = Folder(source, source.name)
    with TemporaryDirectory() as cache, closing(NoteLoader(Path(cache))) as loader:
        paths = sorted(entry.path for entry in scan(folder) if entry.path.endswith(".md"))
        notes = filter(None, (loader.try_read(folder, path) for path in paths))
        texts = (s.text for note in notes for p in note.passages for s in p.sentences)
        return list(dict.fromkeys(filter(_is_plain, texts)))


def passages(sentences: list[str], seed: object) -> Iterator[str]:
    """Without end, and all on one theme."""
    chance = random.Random(str(seed))
    start = chance.randrange(len(sentences) - _NEIGHBOURS)
    while True:
        yield " ".join(chance.sample(sentences[start : start + _NEIGHBOURS], 3))


def write_vault(root: Path, sentences: list[str], count: int) -> None:
    """A file that is already there is left alone, so that an index of it stays current."""
    for number in range(count):
        path = root / f"Subject {number % _SUBJECTS}" / f"Note {number}.md"
        if not path.exists():
            texts = zip(range(PASSAGES_PER_NOTE), passages(sentences, number), strict=False)
            body = "\n\n".join(f"## Part {part + 1}\n\n{text}" for part, text in texts)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(f"# Note {number}\n\n{body}\n", encoding="utf-8")


def _is_plain(text: str) -> bool:
    is_whole = text[0].isupper() and text.endswith(".")
    return is_whole and len(text.split()) in _WORDS and set(text).isdisjoint("$|<>*_`[]\\")
