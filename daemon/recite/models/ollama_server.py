"""Reaching one model on an Ollama server, and keeping notes on this machine while doing so."""

import ipaddress
import os
import re
from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from http import HTTPStatus
from typing import Any
from urllib.parse import urlsplit

import httpx

from recite.config import WriterConfig
from recite.errors import ModelError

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

CHECK_SECONDS = 3.0

# Ollama says nothing while it verifies a download, which takes minutes on a slow disk.
_PULL_SILENCE_SECONDS = 600.0
_PULL_REMEDIES = {
    r"file does not exist|not found|invalid model": "Check the model's name in Settings.",
    r"no space|not enough space": "Make room on the disk, and try again.",
    r"newer version": "Update Ollama, and try again.",
}
_PULL_AGAIN = "Check the connection and try again. What has arrived so far is kept."


@dataclass(frozen=True)
class OllamaModel:
    config: WriterConfig
    name: str

    def check(self) -> str:
        """Raise unless the model is there and may be used. Returns when it was last changed."""
        if self.name.endswith((":cloud", "-cloud")):
            self._leaves_machine(f"The model {self.name} runs in Ollama's cloud.")
        with self.client(min(CHECK_SECONDS, self.config.timeout_seconds)) as client:
            return str(client.show(self.name).modified_at)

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
    def client(self, seconds: float) -> Iterator[Any]:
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
                    f"Run `ollama pull {self.name}`, or configure one that it has.",
                ) from error
            raise ModelError(
                f"Ollama reported an error: {error.error[:200]}.", "Restart Ollama and try again."
            ) from error
        except (httpx.HTTPError, ValueError, TypeError, AttributeError) as error:
            raise ModelError(
                f"The server at {url} broke off, or does not answer as Ollama does.",
                "Restart Ollama, and check writer.url.",
            ) from error

    def _not_pulled(self, why: str) -> ModelError:
        remedies = (remedy for sign, remedy in _PULL_REMEDIES.items() if re.search(sign, why))
        cause = f"Ollama could not download {self.name}: {why[:200].strip().rstrip('.')}."
        return ModelError(cause, next(remedies, _PULL_AGAIN))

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
