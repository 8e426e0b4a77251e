"""Whether Ollama has the writer's model, and downloading it once the student has said yes."""

import sys
import threading
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, replace
from http import HTTPStatus

from recite.core.config import WriterConfig
from recite.core.errors import ModelError, RequestError
from recite.core.question import BUILTIN
from recite.core.schemas.model import OllamaStatus
from recite.models.offered import download_size, model_to_offer, too_little_memory
from recite.models.ollama_install import instructions_for, is_ollama_installed
from recite.models.ollama_server import OllamaModel
from recite.models.privacy import is_on_this_machine
from recite.server.jobs.background import explained
from recite.system import machine


@dataclass(eq=False)
class _Pull:
    """One download, as it unfolds."""

    model: OllamaModel
    progress: tuple[int, int] = (0, 0)
    problem: str | None = None
    is_over: bool = False


class ModelDownload:
    """One download at a time. It carries on when the window is closed."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._latest: _Pull | None = None

    @property
    def is_pulling(self) -> bool:
        return bool(self._latest and not self._latest.is_over)

    @property
    def under_way(self) -> OllamaStatus | None:
        """The download, if there is one. This asks nothing of Ollama."""
        pull = self._latest
        if not pull or pull.is_over:
            return None
        return OllamaStatus("pulling", pull.model.name, *pull.progress)

    def status(self, config: WriterConfig) -> OllamaStatus:
        if download := self.under_way:
            return download
        if config.provider == BUILTIN:
            return OllamaStatus("unwanted", config.model)
        if config.provider == "openai":
            return OllamaStatus("elsewhere", config.model)
        try:
            if OllamaModel(config).is_installed():
                return OllamaStatus("ready", config.model)
        except ModelError as error:
            return _after(error, config)
        lacking, pull = _offer(config), self._latest
        is_its_download = pull and pull.model == _named(lacking.model, config)
        return replace(lacking, problem=pull.problem) if pull and is_its_download else lacking

    def start(self, config: WriterConfig, on_arrival: Callable[[str], object]) -> None:
        """Download the model that is on offer. `on_arrival` is given its name."""
        if config.provider == "openai":
            raise RequestError(
                "The writer is on an OpenAI-compatible server, and Recite cannot download to that.",
                "Load the model in that server's own app.",
            )
        offer = _offer(config)
        if offer.state == "too_small":
            raise RequestError("Nothing was downloaded.", str(offer.problem))
        with self._lock:
            if not self.is_pulling:
                self._latest = pull = _Pull(_named(offer.model, config))
                threading.Thread(target=_download, args=[pull, on_arrival], daemon=True).start()

    def cancel(self) -> None:
        """Ollama keeps what has arrived, and a later download goes on from there."""
        if pull := self._latest:
            pull.is_over = True


def next_step(config: WriterConfig, error: ModelError) -> str:
    """The remedy for a model that cannot be used. It names none that the machine cannot hold."""
    status = _after(error, config)
    if status.state == "too_small":
        return str(status.problem)
    if status.state == "lacks_model" or status.instructions:
        return "`recite model` leads you through getting one."
    return error.remedy


def _offer(config: WriterConfig) -> OllamaStatus:
    """What to download, for an Ollama that lacks the configured model."""
    memory = machine.memory_bytes()
    if model := model_to_offer(config, memory):
        return OllamaStatus("lacks_model", model, size=download_size(model))
    return OllamaStatus("too_small", config.model, problem=too_little_memory(memory))


def _after(error: ModelError, config: WriterConfig) -> OllamaStatus:
    """How things stand, given what went wrong in asking Ollama for the model."""
    offer, cause = _offer(config), error.__cause__
    if getattr(cause, "status_code", None) == HTTPStatus.NOT_FOUND:
        return offer
    if not (isinstance(cause, ConnectionError) and is_on_this_machine(config.url)):
        return replace(offer, state="unreachable", problem=str(error))
    # One that is installed may have the model already, however little memory there is.
    is_installed = is_ollama_installed()
    if offer.state == "too_small" and not is_installed:
        return offer
    instructions = instructions_for(sys.platform, is_installed=is_installed)
    return replace(offer, state="unreachable", problem=error.cause, instructions=instructions)


def _named(model: str, config: WriterConfig) -> OllamaModel:
    return OllamaModel(config.model_copy(update={"model": model}))


def _download(pull: _Pull, on_arrival: Callable[[str], object]) -> None:
    try:
        with closing(pull.model.pull()) as reports:
            for progress in reports:
                if pull.is_over:
                    return
                pull.progress = progress
        on_arrival(pull.model.name)
    except Exception as error:
        pull.problem = str(explained(error, "Downloading the model"))
    finally:
        pull.is_over = True
