"""Every encoder, and which of them the configuration calls for."""

import threading
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from recite.core.config import Config
from recite.core.schemas.status import ModelStatus
from recite.core.threads import started
from recite.models.calls import Tracer, untraced
from recite.models.embedders import Embedder, OllamaEmbedder
from recite.models.encoders import Entailer, Inference, LocalEmbedder, Reader, Reranker
from recite.models.ollama_server import OllamaModel
from recite.models.pins import (
    EMBEDDER,
    ENTAILER,
    MULTILINGUAL_EMBEDDER,
    MULTILINGUAL_ENTAILER,
    READER,
    RERANKER,
)
from recite.models.worker import LocalModel
from recite.notes.text.language import is_far_from_english
from recite.system.child import Limits
from recite.system.worker import Worker


class Workers:
    """The local models and the table's worker, which several homes may share.

    None has a process until it is called.
    """

    def __init__(self) -> None:
        self.english = LocalEmbedder(EMBEDDER)
        self.multilingual = LocalEmbedder(MULTILINGUAL_EMBEDDER)
        self.reranker = Reranker(RERANKER)
        self.reader = Reader(READER)
        self.entailer = Entailer(ENTAILER)
        self.multilingual_entailer = Entailer(MULTILINGUAL_ENTAILER)
        self.table = Worker("recite.search.table_worker", Limits(silent_seconds=600))

    @property
    def models(self) -> list[LocalModel]:
        return [each for each in vars(self).values() if isinstance(each, LocalModel)]

    def __iter__(self) -> Iterator[Worker]:
        return iter([self.table, *(model.worker for model in self.models)])

    def close(self) -> None:
        for worker in self:
            worker.close()


class ModelRegistry:
    """The encoders that one home uses, as its configuration chooses them."""

    def __init__(
        self, config: Callable[[], Config], workers: Workers | None = None, trace: Tracer = untraced
    ) -> None:
        self._trace = trace
        self._workers = workers = workers or Workers()
        self.english = workers.english
        """Search picks a hit's best line with this one, whichever made the index."""
        self.reranker = workers.reranker
        self.reader = workers.reader
        self.entailer = workers.entailer
        self.multilingual_entailer = workers.multilingual_entailer
        self._has_met_another_language = False
        self._ollama: OllamaEmbedder | None = None
        self._config = config

    @property
    def is_in_use(self) -> bool:
        return any(model.worker.is_running for model in self._workers.models)

    def embedder(self) -> Embedder:
        config = self._config()
        if not (server := config.embedding_server):
            is_multilingual = config.search.embedder == "multilingual"
            return self._workers.multilingual if is_multilingual else self.english
        if not self._ollama or self._ollama.model.config != server:
            self._ollama = OllamaEmbedder(OllamaModel(server), self._trace)
        return self._ollama

    def start_embedder(self) -> None:
        """Load a local embedder ahead of its work, without waiting for it."""
        embedder = self.embedder()
        if isinstance(embedder, LocalEmbedder) and not embedder.worker.is_running:
            started(partial(embedder.embed, ["ready"]))

    def infer(self, pairs: Sequence[tuple[str, str]]) -> list[Inference] | None:
        """An inference for each premise and claim, by the model for their language.

        None while a model that they need is not ready.
        """
        shares: dict[Entailer, list[tuple[str, str]]] = {}
        for pair in pairs:
            shares.setdefault(self.entailer_for(" ".join(pair)), []).append(pair)
        found: dict[tuple[str, str], Inference] = {}
        for entailer, share in shares.items():
            if (inferences := entailer.infer(share)) is None:
                return None
            found.update(zip(share, inferences, strict=True))
        return [found[pair] for pair in pairs]

    def entailer_for(self, text: str) -> Entailer:
        """The entailment model for the language of a text.

        The large English model also beats the multilingual one in French, Italian or Spanish. The
        first text that it cannot read starts the download of the other.
        """
        if not is_far_from_english(text):
            return self.entailer
        if not self._has_met_another_language:
            self._has_met_another_language = True
            threading.Thread(target=self.multilingual_entailer.prepare, daemon=True).start()
        return self.multilingual_entailer

    def prepare(self, *, retry_now: bool = False) -> None:
        """Download what is missing, the most useful first."""
        for model in self._wanted():
            model.prepare(retry_now=retry_now)

    def statuses(self) -> list[ModelStatus]:
        return [model.status for model in self._wanted()]

    def rest_if_idle(self) -> None:
        for worker in self._workers:
            worker.end_if_idle()

    def close(self) -> None:
        self._workers.close()

    def _wanted(self) -> list[Embedder | LocalModel]:
        wanted: list[Embedder | LocalModel]
        wanted = [self.embedder(), self.english, self.entailer, self.reranker, self.reader]
        if self._has_met_another_language:
            wanted.append(self.multilingual_entailer)
        return list(dict.fromkeys(wanted))
