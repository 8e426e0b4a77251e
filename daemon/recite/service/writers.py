"""Which writer is at work, and what would improve it."""

import threading
import time
from dataclasses import dataclass

from recite.config import Config, WriterConfig
from recite.errors import ModelError
from recite.models.calls import Tracer, untraced
from recite.models.language import LanguageModel
from recite.store.bank import BUILTIN

_TRUSTED_SECONDS = 30.0
_COMPOSING_SECONDS = 15.0


@dataclass(frozen=True)
class Choice:
    config: WriterConfig
    problem: ModelError | None = None
    """Why the model cannot be used."""
    identity: str = ""
    """Changes when the model does, even under the same name."""

    @property
    def model(self) -> LanguageModel | None:
        usable = self.config.provider != BUILTIN and not self.problem
        return LanguageModel(self.config) if usable else None

    @property
    def name(self) -> str:
        return f"ollama/{self.config.model}" if self.model else BUILTIN

    @property
    def may_fall_back(self) -> bool:
        return self.config.provider != "ollama"


class Writers:
    def __init__(self, trace: Tracer = untraced) -> None:
        self._trace = trace
        self._lock = threading.Lock()
        self._latest: tuple[Choice, float] | None = None

    def choose(self, config: WriterConfig) -> Choice:
        """Ask Ollama now."""
        choice = Choice(config)
        try:
            if model := choice.model:
                choice = Choice(config, identity=f"{model.name}@{model.check()}")
        except ModelError as error:
            choice = Choice(config, error)
        self._latest = choice, time.monotonic()
        return choice

    def composer(self, config: Config) -> LanguageModel | None:
        """The model that may reword an answer. A student is waiting, so it gets little time."""
        model = self.recent(config.writer).model if config.search.compose else None
        return model and model.within(_COMPOSING_SECONDS)

    def recent(self, config: WriterConfig) -> Choice:
        """For what is asked often."""
        with self._lock:
            if self._latest:
                choice, at = self._latest
                if choice.config == config and time.monotonic() - at < _TRUSTED_SECONDS:
                    return choice
            return self.choose(config)
