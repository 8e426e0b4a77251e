"""What is in a bundle, and how large it may be."""

from collections.abc import Mapping
from struct import Struct
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, RootModel

from recite.core.question import QuestionType

VERSION = 1
MANIFEST = "manifest.json"
QUESTIONS = "questions.json"
PASSAGES = "passages.json"
VECTORS = "vectors.f32"
"""A row for each key in `PASSAGES`."""
NOTES = "notes/"
NOTICE = "This file contains the notes themselves, in full. Anyone who has it can read them."

MB = 1_000_000
MOST_FILES = 20_000
LARGEST_JSON = 50 * MB
LARGEST_FILE = 500 * MB
LARGEST_COURSE = 2000 * MB
# Prose shrinks to about a third, and deflate can reach a thousandth.
_TIGHTEST_PACKING = 100
_HARMLESS_SIZE = 10 * MB

_Text = Annotated[str, Field(max_length=100_000)]
_Texts = Annotated[tuple[_Text, ...], Field(max_length=100)]


class _Part(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, strict=True)


class ManifestVersion(BaseModel):
    """What every version of the manifest has."""

    format: Literal["recite-course"]
    version: int = Field(ge=1, strict=True)


class BundledFile(_Part):
    """The size and checksum of one file in a bundle."""

    size: int = Field(ge=0)
    sha256: str


class EmbedderIdentity(_Part):
    """The model that made a bundle's vectors."""

    identity: str
    dimensions: int


class Manifest(ManifestVersion, _Part):
    """A bundle's table of contents."""

    notice: str = NOTICE
    subject: str
    profile: str
    embedder: EmbedderIdentity | None
    files: dict[str, BundledFile]
    """Every file but the manifest."""


class BundledQuestion(_Part):
    """All that is told of a question. It has no id, date or state, which would tell of study."""

    type: QuestionType
    question: _Text
    answer: _Text
    choices: _Texts = ()
    points: _Texts = ()
    wordings: _Texts = ()
    """The writer's. Those that the student has added are in the review log."""
    solution: _Text = ""
    tests: _Texts = ()
    path: _Text
    quote: _Text
    offset: int = Field(default=0, ge=0)
    """Where the quote starts, which tells identical sentences apart."""
    sentences: int = Field(default=1, ge=1, le=10_000)


Questions = RootModel[Annotated[list[BundledQuestion], Field(max_length=100_000)]]
Passages = RootModel[list[str]]


def size_fault(sizes: Mapping[str, int], packed: int) -> str | None:
    """Why files of these sizes, packed into so many bytes, are too much."""
    if len(sizes) > MOST_FILES:
        return f"It has more than {MOST_FILES:,} files."
    for name, size in sizes.items():
        if size > (limit := LARGEST_JSON if name.endswith(".json") else LARGEST_FILE):
            return f"{name} is larger than {limit // MB} MB."
    if (total := sum(sizes.values())) > LARGEST_COURSE:
        return f"It unpacks to more than {LARGEST_COURSE // MB:,} MB."
    if total > max(_HARMLESS_SIZE, _TIGHTEST_PACKING * packed):
        return f"It unpacks to more than {_TIGHTEST_PACKING} times its size."
    return None


def vector_format(dimensions: int) -> Struct:
    return Struct(f"<{dimensions}f")
