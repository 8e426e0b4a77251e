"""Reaching one model on an Ollama server, and keeping notes on this machine while doing so."""

import json
import os
import re
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from http import HTTPStatus
from typing import Any

import httpx

from recite.core.config import WriterConfig
from recite.core.config.values import origin_of
from recite.core.errors import ModelError
from recite.models import privacy
from recite.models.exchange import (
    CHECK_SECONDS,
    FIRST_TOKENS,
    CallDeadline,
    ChatRequest,
    ModelInfo,
    StreamedReply,
    too_slow,
)
from recite.models.port_owner import other_person_at

# On import, the library builds a client from the environment, and raises on a SOCKS proxy or a
# malformed host. Recite wants neither, so they are hidden for that moment.
_hidden = {
    name: os.environ.pop(name)
    for name in list(os.environ)
    if name == "OLLAMA_HOST" or name.lower().endswith("_proxy")
}
try:
    import ollama
finally:
    os.environ.update(_hidden)

# Ollama drops the start of a longer prompt without a word. A passage, however it is spelt, fits.
_CONTEXT_TOKENS = 4096
_LONGEST_REPLY_TOKENS = 200
_OLLAMAS_OWN = "https://ollama.com:443"

# Ollama says nothing while it verifies a download, which takes minutes on a slow disk.
_PULL_SILENCE_SECONDS = 600.0
_PULL_REMEDIES = {
    r"file does not exist|not found|invalid model": "Check the model's name in Settings.",
    r"no space|not enough space": "Make room on the disk, and try again.",
    r"newer version": "Update Ollama, and try again.",
}
_PULL_AGAIN = "Check the connection and try again. What has arrived so far is kept."


@dataclass
class OllamaModel:
    """One model on an Ollama server."""

    config: WriterConfig
    token_limits: tuple[int, ...] = (_LONGEST_REPLY_TOKENS,)
    gives_odds = True

    @property
    def name(self) -> str:
        return self.config.model

    def check(self, wait: CallDeadline | None = None) -> ModelInfo:
        """Ollama answers this without loading a model, so there is nothing to wait for."""
        shown: dict[str, Any] = {}

        def keep(response: httpx.Response) -> None:
            """A local name can stand for a remote model. The client drops the field that tells."""
            if response.is_success:
                shown.update(json.loads(response.read()).items())

        with self.client(min(CHECK_SECONDS, self.config.timeout_seconds), keep) as client:
            changed_at = client.show(self.name).modified_at
        destination = privacy.permitted_destination(self.config, shown.get("remote_host"))
        return ModelInfo(f"{self.name}@{changed_at}", destination)

    def chat(self, request: ChatRequest, reply: StreamedReply, wait: CallDeadline) -> None:
        with self.client(wait.seconds) as client:
            parts = client.chat(
                self.name,
                request.messages,
                stream=True,
                format=request.schema,
                think=False,
                logprobs=None if request.schema else True,
                top_logprobs=None if request.schema else FIRST_TOKENS,
                options={
                    "temperature": 0,
                    "repeat_penalty": 1,  # the default would discourage using the notes' own words
                    "num_ctx": _CONTEXT_TOKENS,
                    "num_predict": request.max_tokens,
                },
            )
            with closing(parts):
                for part in parts:
                    wait.pause()
                    reply.text += part.message.content or ""
                    reply.tokens_in = part.prompt_eval_count or 0
                    reply.tokens_out = part.eval_count or 0
                    reply.is_cut_off = part.done_reason == "length"
                    if part.logprobs and not reply.first_tokens:
                        likeliest = part.logprobs[0].top_logprobs or []
                        reply.first_tokens = {each.token: each.logprob for each in likeliest}

    def release(self) -> None:
        with suppress(ModelError), self.client(CHECK_SECONDS) as client:
            client.generate(self.name, keep_alive=0)

    def is_installed(self) -> bool:
        """Raises unless Ollama is there to say."""
        with self.client(CHECK_SECONDS) as client:
            try:
                client.show(self.name)
            except ollama.ResponseError as error:
                if error.status_code == HTTPStatus.NOT_FOUND:
                    return False
                raise
        return True

    def pull(self) -> Generator[tuple[int, int], None, None]:
        """Have Ollama download it. Yields the bytes done and in all; closing this stops it."""
        layers: dict[str, tuple[int, int]] = {}
        with (
            self.client(_PULL_SILENCE_SECONDS) as client,
            closing(client.pull(self.name, stream=True)) as reports,
        ):
            try:
                for report in reports:
                    if report.status == "success":
                        return
                    if report.digest and report.total:
                        layers[report.digest] = report.completed or 0, report.total
                    yield sum(n for n, _ in layers.values()), sum(n for _, n in layers.values())
            except ollama.ResponseError as error:
                raise self._not_pulled(error.error) from error
        raise self._not_pulled("the download broke off")

    @contextmanager
    def client(
        self, seconds: float, *on_response: Callable[[httpx.Response], None]
    ) -> Iterator[Any]:
        url = self.config.url
        privacy.permitted_destination(self.config)
        self._refuse_another_persons()
        try:
            with ollama.Client(
                url,
                timeout=seconds,
                trust_env=False,  # or notes go through HTTP_PROXY, even to 127.0.0.1
                follow_redirects=False,
                event_hooks={"request": [self._drop_api_key], "response": list(on_response)},
            ) as client:
                yield client
        except httpx.TimeoutException as error:
            raise too_slow(url, seconds) from error
        except (ConnectionError, httpx.ConnectError) as error:
            raise ModelError(
                f"Ollama is not running at {url}.",
                f"Install it from ollama.com, start it, and run `ollama pull {self.name}`.",
            ) from error
        except ollama.ResponseError as error:
            if error.status_code == HTTPStatus.NOT_FOUND:
                raise ModelError(
                    f"Ollama does not have the model {self.name}.",
                    f"Run `ollama pull {self.name}`, or configure one that it has.",
                ) from error
            raise ModelError(
                f"Ollama reported an error: {error.error[:200]}.", "Restart Ollama and try again."
            ) from error
        except (httpx.HTTPError, ValueError, TypeError, AttributeError) as error:
            raise ModelError(
                f"The server at {url} broke off, or does not answer as Ollama does.",
                f"Restart Ollama, and check {self.config.table}.url.",
            ) from error

    def _refuse_another_persons(self) -> None:
        """A server that the student has only found, and not chosen, must not be someone else's."""
        config = self.config
        if config.provider == "auto" and (person := other_person_at(config.url)):
            raise ModelError(
                f"The server at {config.url} is run by another person's account ({person}), so "
                "Recite sends it nothing.",
                f"Run your own Ollama on another port and set {config.table}.url or, if you trust "
                f'that one with your notes, set {config.table}.provider = "ollama".',
            )

    def _not_pulled(self, why: str) -> ModelError:
        remedies = (remedy for sign, remedy in _PULL_REMEDIES.items() if re.search(sign, why))
        cause = f"Ollama could not download {self.name}: {why[:200].strip().rstrip('.')}."
        return ModelError(cause, next(remedies, _PULL_AGAIN))

    def _drop_api_key(self, request: httpx.Request) -> None:
        """The client sends OLLAMA_API_KEY to any address, though it is meant for one."""
        if origin_of(self.config.url) != _OLLAMAS_OWN:
            request.headers.pop("authorization", None)
