"""A subject's main themes and how they connect, in the words of the notes."""

from dataclasses import dataclass

from recite.notes.note import Citation


@dataclass(frozen=True)
class Theme:
    name: str
    text: str
    """The cited span without its markup."""
    citation: Citation


@dataclass(frozen=True)
class Connection:
    """A sentence under `source` that links to `target`, or names it or one of its terms."""

    source: str
    target: str
    through: str
    """The words in the sentence that make the connection."""
    text: str
    citation: Citation


@dataclass(frozen=True)
class Overview:
    """The themes of a subject are its topics. Those of a topic are its notes or headings."""

    subject: str
    topic: str | None
    themes: list[Theme]
    connections: list[Connection]
