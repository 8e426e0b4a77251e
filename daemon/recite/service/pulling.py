"""Whether Ollama has the writer's model, and downloading it once the student has said yes."""

import threading
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from typing import Literal

from recite.config import WriterConfig
from recite.errors import ModelError, RequestError
from recite.models.ollama_server import OllamaModel
from recite.service.chore import explained
from recite.store.bank import BUILTIN


@dataclass(frozen=True)
class OllamaStatus:
    state: Literal["unwanted", "elsewhere", "unreachable", "lacks_model", "pulling", "ready"]
    model: str
    done: int = 0
    total: int = 0
    """Bytes, of the parts that Ollama has announced so far."""
    problem: str | None = None
    """Why Ollama cannot be used, or why the last download failed."""


@dataclass(eq=False)
class _Pull:
    model: OllamaModel
    progress: tuple[int, int] = (0, 0)
    problem: str | None = None
    is_over: bool = False


class Puller:
    """One download at a time. It carries on when the window is closed."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._latest: _Pull | None = None

    @property
    def is_pulling(self) -> bool:
        return bool(self._latest and not self._latest.is_over)

    def status(self, config: WriterConfig) -> OllamaStatus:
        pull, model = self._latest, OllamaModel(config)
        if pull and not pull.is_over:
            return OllamaStatus("pulling", pull.model.name, *pull.progress)
        if config.provider == BUILTIN:
            return OllamaStatus("unwanted", model.name)
        if config.provider == "openai":
            return OllamaStatus("elsewhere", model.name)
        try:
            if model.is_installed():
                return OllamaStatus("ready", model.name)
        except ModelError as error:
            return OllamaStatus("unreachable", model.name, problem=error.cause)
        problem = pull.problem if pull and pull.model == model else None
        return OllamaStatus("lacks_model", model.name, problem=problem)

    def start(self, config: WriterConfig, on_arrival: Callable[[], object]) -> None:
        if config.provider == "openai":
            raise RequestError(
                "The writer is on an OpenAI-compatible server, and Recite cannot download to that.",
                "Load the model in that server's own app.",
            )
        with self._lock:
            if not self.is_pulling:
                self._latest = pull = _Pull(OllamaModel(config))
                threading.Thread(target=_download, args=[pull, on_arrival], daemon=True).start()

    def cancel(self) -> None:
        """Ollama keeps what has arrived, and a later download goes on from there."""
        if pull := self._latest:
            pull.is_over = True


def _download(pull: _Pull, on_arrival: Callable[[], object]) -> None:
    try:
        with closing(pull.model.pull()) as reports:
            for progress in reports:
                if pull.is_over:
                    return
                pull.progress = progress
        on_arrival()
    except Exception as error:
        pull.problem = str(explained(error, "Downloading the model"))
    finally:
        pull.is_over = True
