"""Which model is at work in each role, and what keeps one from it."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache, partial

from recite.core.config import Config, WriterConfig
from recite.core.errors import ModelError
from recite.core.question import BUILTIN
from recite.models import privacy
from recite.models.calls import Tracer, untraced
from recite.models.language import LanguageModel
from recite.server.jobs.model_download import ModelDownload

_TRUSTED_SECONDS = 30.0
_COMPOSING_SECONDS = 45.0


@dataclass(frozen=True)
class Choice:
    config: WriterConfig
    model: LanguageModel | None = None
    problem: ModelError | None = None
    """Why the model cannot be used."""
    identity: str = ""
    """Changes when the model does, even under the same name."""
    destination: str | None = None
    """Where notes go, now or as soon as the server answers, unless they stay on this machine."""

    @property
    def name(self) -> str:
        kind = "openai" if self.config.provider == "openai" else "ollama"
        return f"{kind}/{self.config.model}" if self.model else BUILTIN

    @property
    def may_fall_back(self) -> bool:
        return self.config.provider in {"auto", BUILTIN}


class Writers:
    def __init__(self, trace: Tracer = untraced) -> None:
        self.model_download = ModelDownload()
        # A model is kept, and with it what it has learnt of its server.
        self._model = lru_cache(partial(LanguageModel, trace=trace))
        self._locks: dict[WriterConfig, threading.Lock] = {}
        self._latest: dict[WriterConfig, tuple[Choice, float]] = {}

    def choose(
        self, config: WriterConfig, should_pause: Callable[[], bool] | None = None
    ) -> Choice:
        """Ask the server now. A caller that can give way waits for it to wake."""
        if config.provider == BUILTIN:
            return Choice(config)
        model = self._model(config)
        try:
            standing = model.check(should_pause)
            choice = Choice(config, model, None, standing.identity, standing.destination)
        except ModelError as error:
            destination = privacy.destination(config) if config.allow_remote else None
            choice = Choice(config, problem=error, destination=destination)
        self._latest[config] = choice, time.monotonic()
        return choice

    def composer(self, config: Config) -> LanguageModel | None:
        """The model that may reword an answer. A student is waiting, so it gets little time."""
        server = config.asking_server
        model = self.recent(server).model if server else None
        return model and model.within(_COMPOSING_SECONDS)

    def recent(self, config: WriterConfig) -> Choice:
        """For what is asked often."""
        with self._locks.setdefault(config, threading.Lock()):
            choice, at = self._latest.get(config, (None, 0.0))
            if choice and time.monotonic() - at < _TRUSTED_SECONDS:
                return choice
            return self.choose(config)
