"""What is in a bundle, and how large it may be."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, RootModel

from recite.store.bank import QuestionType

VERSION = 1
MANIFEST = "manifest.json"
QUESTIONS = "questions.json"
PASSAGES = "passages.json"
VECTORS = "vectors.f32"
"""A row for each key in `PASSAGES`."""
NOTES = "notes/"
NUMBER = "<f4"
NOTICE = "This file contains the notes themselves, in full. Anyone who has it can read them."

MB = 1_000_000
MOST_FILES = 20_000
LARGEST_JSON = 50 * MB
LARGEST_FILE = 500 * MB
LARGEST_COURSE = 2000 * MB

_Text = Annotated[str, Field(max_length=100_000)]
_Texts = Annotated[tuple[_Text, ...], Field(max_length=100)]


class _Part(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, strict=True)


class Stamp(BaseModel):
    """What every version of the manifest has."""

    format: Literal["recite-course"]
    version: int = Field(ge=1, strict=True)


class Listed(_Part):
    size: int = Field(ge=0)
    sha256: str


class Embedding(_Part):
    identity: str
    dimensions: int


class Manifest(Stamp, _Part):
    notice: str = NOTICE
    subject: str
    profile: str
    embedder: Embedding | None
    files: dict[str, Listed]
    """Every file but the manifest."""


class Shared(_Part):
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


Questions = RootModel[Annotated[list[Shared], Field(max_length=100_000)]]
Passages = RootModel[list[str]]
