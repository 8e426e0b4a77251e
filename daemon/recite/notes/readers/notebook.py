"""The Jupyter notebook reader. The extracted text is the cells' own source, without outputs."""

import json
from enum import StrEnum, auto
from pathlib import Path

from recite.core.document import BlockKind, Document, Span
from recite.core.errors import NoteError
from recite.notes.conflicts import refuse_conflicts
from recite.notes.decoding import decode, encodable, with_line_feeds
from recite.notes.readers import markdown
from recite.notes.readers.builder import DocumentBuilder
from recite.notes.readers.collector import BlockCollector


class _Kind(StrEnum):
    MARKDOWN = auto()
    CODE = auto()
    RAW = auto()


def extract(file: Path) -> Document:
    text = decode(file.read_bytes())
    refuse_conflicts(text)
    cells, language = _parsed(text)
    builder = DocumentBuilder()
    for kind, source in cells:
        builder.page()
        found = BlockCollector(f"{source}\n", builder.outline)
        if kind is _Kind.MARKDOWN:
            found.blocks = markdown.read(f"{source}\n", builder.outline)
        elif kind is _Kind.CODE:
            found.verbatim(BlockKind.CODE, Span(0, len(source) + 1), language=language)
        builder.add(source, *found.blocks)
    return builder.document()


def _parsed(text: str) -> tuple[list[tuple[_Kind, str]], str]:
    """Each cell's type and source, which is one string or a list of lines, and their language."""
    try:
        notebook = json.loads(text)
        cells = [(_Kind(each["cell_type"]), "".join(each["source"])) for each in notebook["cells"]]
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        remedy = "Open it in a current Jupyter and save it again."
        raise NoteError("It is not a valid notebook.", remedy) from error
    cells = [(kind, encodable(with_line_feeds(source))) for kind, source in cells]
    match notebook.get("metadata"):
        case {"kernelspec": {"language": str(name)}} | {"language_info": {"name": str(name)}}:
            return cells, encodable(name)
    return cells, ""
