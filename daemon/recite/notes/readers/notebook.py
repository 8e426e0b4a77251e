"""The Jupyter notebook reader. The extracted text is the cells' own source, without outputs."""

import json
from dataclasses import replace
from pathlib import Path

from recite.core.document import Block, BlockKind, Document, Outline, Span
from recite.core.errors import NoteError
from recite.notes.conflicts import refuse_conflicts
from recite.notes.decoding import decode, encodable, with_line_feeds
from recite.notes.readers import markdown
from recite.notes.readers.collector import BlockCollector


def extract(file: Path) -> Document:
    text = decode(file.read_bytes())
    refuse_conflicts(text)
    cells, language = _cells(text), _language(text)
    outline, blocks, starts, at = Outline(), [], [], 0
    for kind, source in cells:
        for block in _blocks(kind, source, outline, language):
            placed = tuple(sentence.shifted(at) for sentence in block.sentences)
            blocks.append(replace(block, sentences=placed))
        starts.append(at)
        at += len(source)
    return Document("".join(source for _, source in cells), tuple(blocks), tuple(starts))


def _cells(text: str) -> list[tuple[str, str]]:
    """Each cell's type and source, which the format keeps as one string or as a list of lines."""
    try:
        cells = [(each["cell_type"], "".join(each["source"])) for each in json.loads(text)["cells"]]
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise NoteError(
            "It is not a valid notebook.", "Open it in a current Jupyter and save it again."
        ) from error
    return [(kind, f"{encodable(with_line_feeds(source))}\n") for kind, source in cells]


def _language(text: str) -> str:
    match json.loads(text).get("metadata"):
        case {"kernelspec": {"language": str(name)}} | {"language_info": {"name": str(name)}}:
            return encodable(name)
    return ""


def _blocks(kind: str, source: str, outline: Outline, language: str) -> list[Block]:
    if kind == "markdown":
        return markdown.read(source, outline)
    found = BlockCollector(source, outline)
    if kind == "code":
        found.verbatim(BlockKind.CODE, Span(0, len(source)), language=language)
    return found.blocks
