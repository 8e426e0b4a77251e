"""A language model served by Ollama."""

import ipaddress
import json
import os
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from http import HTTPStatus
from typing import Any
from urllib.parse import urlsplit

import httpx

from recite.config import WriterConfig
from recite.errors import ModelError, UnusableReplyError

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

Messages = list[dict[str, str]]

_CHECK_SECONDS = 3.0
# Ollama drops the start of a longer prompt without a word. A passage, however it is spelt, fits.
_CONTEXT_TOKENS = 4096
_LONGEST_REPLY_TOKENS = 200


class InterruptedCallError(Exception):
    """The caller no longer wanted the reply."""


@dataclass(frozen=True)
class Reply:
    data: dict[str, Any]
    text: str
    tokens: int


@dataclass(frozen=True)
class LanguageModel:
    config: WriterConfig

    @property
    def name(self) -> str:
        return self.config.model

    def check(self) -> None:
        """Raise unless the model is there and may be used. Nothing from the notes is sent."""
        if self.name.endswith((":cloud", "-cloud")):
            self._leaves_machine(f"The model {self.name} runs in Ollama's cloud.")
        with self._client(min(_CHECK_SECONDS, self.config.timeout_seconds)) as client:
            client.show(self.name)

    def ask(
        self, messages: Messages, schema: dict[str, Any], give_way: Callable[[], bool]
    ) -> Reply:
        """One JSON object. It is streamed so that hanging up stops the model at once."""
        deadline = time.monotonic() + self.config.timeout_seconds
        text, tokens, cut_off = "", 0, True
        with self._client(self.config.timeout_seconds) as client:
            parts = client.chat(
                self.name,
                messages,
                stream=True,
                format=schema,
                think=False,
                options={
                    "temperature": 0,
                    "repeat_penalty": 1,  # the default would discourage using the notes' own words
                    "num_ctx": _CONTEXT_TOKENS,
                    "num_predict": _LONGEST_REPLY_TOKENS,
                },
            )
            with closing(parts):
                for part in parts:
                    if give_way():
                        raise InterruptedCallError
                    if time.monotonic() > deadline:
                        raise httpx.ReadTimeout("The reply is still coming.")
                    text += part.message.content or ""
                    tokens, cut_off = part.eval_count or 0, part.done_reason != "stop"
        with suppress(ValueError):
            if isinstance(data := json.loads(text), dict):
                return Reply(data, text, tokens)
        cut_off = cut_off or text.lstrip().startswith("{")
        raise self.unusable("was cut off" if cut_off else "was prose instead of JSON", text)

    def unusable(self, how: str, reply: str) -> UnusableReplyError:
        return UnusableReplyError(
            f"The reply of {self.name} {how}.",
            "Update Ollama, or set writer.model to a model that follows instructions, such as "
            f"{WriterConfig().model}.",
            reply,
        )

    def release(self) -> None:
        """Have Ollama free the model's memory now instead of minutes from now."""
        with suppress(ModelError), self._client(_CHECK_SECONDS) as client:
            client.generate(self.name, keep_alive=0)

    @contextmanager
    def _client(self, seconds: float) -> Iterator[Any]:
        url = self.config.url
        if not is_on_this_machine(url):
            self._leaves_machine(f"{url} is not on this machine.")
        try:
            with ollama.Client(
                url,
                timeout=seconds,
                trust_env=False,  # or notes go through HTTP_PROXY, even to 127.0.0.1
                follow_redirects=False,
                event_hooks={"request": [self._drop_api_key], "response": [self._notice_alias]},
            ) as client:
                yield client
        except httpx.TimeoutException as error:
            raise ModelError(
                f"Ollama at {url} did not answer within {seconds:g} seconds.",
                "Restart Ollama. If it is only slow, raise writer.timeout_seconds or choose a "
                "smaller model.",
            ) from error
        except (ConnectionError, httpx.ConnectError) as error:
            raise ModelError(
                f"Ollama is not running at {url}.",
                f"Install it from ollama.com, start it, and run `ollama pull {self.name}`.",
            ) from error
        except ollama.ResponseError as error:
            if error.status_code == HTTPStatus.NOT_FOUND:
                raise ModelError(
                    f"Ollama does not have the model {self.name}.",
                    f"Run `ollama pull {self.name}`, or set writer.model to one that it has.",
                ) from error
            raise ModelError(
                f"Ollama reported an error: {error.error[:200]}.", "Restart Ollama and try again."
            ) from error
        except (httpx.HTTPError, ValueError, TypeError, AttributeError) as error:
            raise ModelError(
                f"The server at {url} broke off, or does not answer as Ollama does.",
                "Restart Ollama, and check writer.url.",
            ) from error

    def _drop_api_key(self, request: httpx.Request) -> None:
        """The client sends OLLAMA_API_KEY to any address. A local server has no use for it."""
        if is_on_this_machine(self.config.url):
            request.headers.pop("authorization", None)

    def _notice_alias(self, response: httpx.Response) -> None:
        """A local name can stand for a remote model, and the client drops the field that tells."""
        if response.is_success and response.url.path.endswith("/api/show"):
            response.read()
            if host := response.json().get("remote_host"):
                self._leaves_machine(f"The model {self.name} runs at {host}.")

    def _leaves_machine(self, cause: str) -> None:
        if not self.config.allow_remote:
            raise ModelError(
                f"{cause} Your notes would be sent there.",
                "Choose a local one, or set writer.allow_remote = true if that is what you want.",
            )


def is_on_this_machine(url: str) -> bool:
    """No name but `localhost` is trusted, since what a name resolves to can change."""
    host = urlsplit(url).hostname or ""
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost"
    return address.is_loopback or address.is_unspecified
