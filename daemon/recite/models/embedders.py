"""The embedder that search uses: a local one, or any of Ollama's."""

import time
from collections.abc import Sequence
from typing import Protocol

from recite.core.errors import ModelError
from recite.core.schemas.status import ModelStatus
from recite.core.schemas.usage import Call, Purpose
from recite.core.vector import Vector, unit_vector
from recite.models.calls import Tracer
from recite.models.ollama_server import OllamaModel

_RETRY_SECONDS = 30.0
_RETRIEVE = "Represent this sentence for searching relevant passages: "
# What each family was trained to see before a query and before a passage. Ollama adds neither.
_PREFIXES = {
    "nomic-embed": ("search_query: ", "search_document: "),
    "mxbai-embed": (_RETRIEVE, ""),
    "arctic-embed2": ("query: ", ""),
    "arctic-embed": (_RETRIEVE, ""),
    "bge-large": (_RETRIEVE, ""),
    "embeddinggemma": ("task: search result | query: ", "title: none | text: "),
    "e5-": ("query: ", "passage: "),
}


class Embedder(Protocol):
    """A model that turns texts into unit vectors, or gives None while it is not ready."""

    status: ModelStatus

    @property
    def identity(self) -> str:
        """Vectors are comparable only when this is the same."""

    def prepare(self, *, retry_now: bool = False) -> bool: ...

    def embed(self, texts: Sequence[str], *, as_query: bool = False) -> list[Vector] | None: ...


class OllamaEmbedder:
    """An embedding model that Ollama serves."""

    def __init__(self, model: OllamaModel, trace: Tracer) -> None:
        self.model = model
        self._trace = trace
        self.identity = f"ollama/{model.name.removesuffix(':latest')}"
        self.status = ModelStatus(self.identity, "waiting")
        self._failed_at = 0.0
        self._prefixes = next((p for name, p in _PREFIXES.items() if name in model.name), ("", ""))

    def prepare(self, *, retry_now: bool = False) -> bool:
        may_retry = retry_now or time.monotonic() - self._failed_at >= _RETRY_SECONDS
        if self.status.state == "waiting" or (self.status.state == "failed" and may_retry):
            try:
                self.model.check()
                self.status = ModelStatus(self.identity, "ready")
            except ModelError as error:
                self._fail(error)
        return self.status.state == "ready"

    def embed(self, texts: Sequence[str], *, as_query: bool = False) -> list[Vector] | None:
        if not self.prepare():
            return None
        prefix = self._prefixes[0 if as_query else 1]
        began, tokens = time.monotonic(), 0
        try:
            with self.model.client(self.model.config.timeout_seconds) as client:
                reply = client.embed(self.model.name, [prefix + text for text in texts])
                tokens = reply.prompt_eval_count or 0
                if len(reply.embeddings) != len(texts) or len(set(map(len, reply.embeddings))) > 1:
                    raise ValueError("there is not one vector of one size for each text")
                return [unit_vector(each) for each in reply.embeddings]
        except ModelError as error:
            self._fail(error)
            return None
        finally:
            seconds, failed = time.monotonic() - began, self.status.state == "failed"
            self._trace(Call(Purpose.EMBEDDING, self.model.name, tokens, 0, seconds, failed))

    def _fail(self, error: ModelError) -> None:
        problem = f"Search is by keyword alone for now. {error}"
        self.status = ModelStatus(self.identity, "failed", problem=problem)
        self._failed_at = time.monotonic()
