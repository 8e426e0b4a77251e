"""Getting a language model, and what it would add."""

from dataclasses import dataclass
from typing import Literal

from recite.core.citation import Citation
from recite.core.schemas.route import Route


@dataclass(frozen=True)
class BuiltinCoverage:
    """Of the sections that teach something, how many the built-in writer has a question for."""

    sections: int
    askable: int
    is_estimate: bool
    """Whether the counts are of a random sample."""
    examples: list[Citation]
    """From sections for which it has none."""
    summary: str


@dataclass(frozen=True)
class Instructions:
    """One step, with the address to open or the command to run. Recite does neither itself."""

    text: str
    link: str | None = None
    command: str | None = None


@dataclass(frozen=True)
class OllamaStatus:
    """How far the student is on the way to a language model."""

    state: Literal[
        "unwanted", "elsewhere", "too_small", "unreachable", "lacks_model", "pulling", "ready"
    ]
    model: str
    done: int = 0
    total: int = 0
    """Bytes, of the parts that Ollama has announced so far."""
    problem: str | None = None
    """Why Ollama cannot be used, or why the last download failed."""
    size: int | None = None
    """The bytes to download, if that is known beforehand."""
    instructions: Instructions | None = None
    """How to get Ollama running, if nothing answers on this machine."""


@dataclass(frozen=True)
class WrittenQuestion:
    """A new question without its key, since it is soon to be asked."""

    id: int
    question: str
    citation: Citation


@dataclass(frozen=True)
class FirstQuestions:
    """How the writing of a model's first questions is going."""

    wanted: int
    questions: list[WrittenQuestion]
    is_waiting: bool
    """For notes to be read, or for the small models that check a question."""
    done: bool
    problem: str | None


BUILTIN_COVERAGE = Route[None, BuiltinCoverage | None]("GET", "/model/coverage")
MODEL = Route[None, OllamaStatus]("GET", "/model")
PULL_MODEL = Route[None, OllamaStatus]("POST", "/model/pull")
CANCEL_PULL = Route[None, OllamaStatus]("POST", "/model/cancel")
FIRST_QUESTIONS = Route[None, FirstQuestions | None]("GET", "/model/questions")
WRITE_FIRST_QUESTIONS = Route[None, FirstQuestions | None]("POST", "/model/questions")
