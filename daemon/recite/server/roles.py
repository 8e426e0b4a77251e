"""Which model is at work in each role, which take notes off this machine, and which fail."""

import threading
import time
from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache, partial

from recite.core.config import Config, WriterConfig
from recite.core.errors import ModelError
from recite.core.question import BUILTIN
from recite.core.schemas.status import RemoteServer
from recite.models import privacy
from recite.models.calls import Tracer, untraced
from recite.models.choice import ModelChoice
from recite.models.language import LanguageModel
from recite.questions.checks.judge import Judge, ModelJudge
from recite.server.jobs.model_download import ModelDownload

_TRUSTED_SECONDS = 30.0
_COMPOSING_SECONDS = 45.0


class ModelRoles:
    """Finds each role's language model, and remembers for a while whether its server answered."""

    def __init__(self, trace: Tracer = untraced) -> None:
        self.model_download = ModelDownload()
        # A model is kept, and with it what it has learnt of its server.
        self._model = lru_cache(partial(LanguageModel, trace=trace))
        self._locks: dict[WriterConfig, threading.Lock] = {}
        self._latest: dict[WriterConfig, tuple[ModelChoice, float]] = {}

    def choose(
        self, config: WriterConfig, should_pause: Callable[[], bool] | None = None
    ) -> ModelChoice:
        """Ask the server now. A caller that can pause waits for it to wake."""
        if config.provider == BUILTIN:
            return ModelChoice(config)
        model = self._model(config)
        try:
            standing = model.check(should_pause)
            choice = ModelChoice(config, model, None, standing.identity, standing.destination)
        except ModelError as error:
            destination = privacy.destination(config) if config.allow_remote else None
            choice = ModelChoice(config, problem=error, destination=destination)
        self._latest[config] = choice, time.monotonic()
        return choice

    def composer(self, config: Config) -> LanguageModel | None:
        """The model that may reword an answer. A student is waiting, so it gets little time."""
        server = config.asking_server
        model = self.recent(server).model if server else None
        return model and model.within(_COMPOSING_SECONDS)

    def judge(self, config: Config) -> Judge | None:
        """The writer's model, to help the gate with a question from outside."""
        model = self.recent(config.writer).model
        return ModelJudge(model) if model else None

    def recent(self, config: WriterConfig) -> ModelChoice:
        """For what is asked often."""
        with self._locks.setdefault(config, threading.Lock()):
            choice, at = self._latest.get(config, (None, 0.0))
            if choice and time.monotonic() - at < _TRUSTED_SECONDS:
                return choice
            return self.choose(config)

    def destinations(self, config: Config) -> list[RemoteServer]:
        servers = {
            "writing": config.writer,
            "asking": config.asking_server,
            "second opinions": config.second_opinion_server,
            "search": config.embedding_server,
        }
        roles: dict[str, list[str]] = defaultdict(list)
        for role, server in servers.items():
            if server and (place := self.recent(server).destination):
                roles[place].append(role)
        return [
            RemoteServer(
                place,
                each,
                f"Your notes leave this machine: they are sent to {place} for {_and(each)}.",
            )
            for place, each in roles.items()
        ]

    def own_servers(self, config: Config) -> dict[str, ModelChoice]:
        """For each role that has a server of its own, and so is not spoken for by the writer's."""
        servers = {"asking": config.asking_server, "second opinions": config.second_opinion_server}
        return {
            role: self.recent(server)
            for role, server in servers.items()
            if server and server != config.writer
        }

    def problems(self, config: Config) -> list[str]:
        return [
            f"The model for {role} cannot be used. {choice.problem}"
            for role, choice in self.own_servers(config).items()
            if choice.problem
        ]


def _and(words: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), words[-1]]))
