"""Requests to one server: with its key, at the pace that it asks for, and never to another."""

import json
import time
from collections.abc import Callable, Iterator
from http import HTTPStatus
from itertools import count
from typing import TypeVar

import httpx

from recite.core.config import WriterConfig
from recite.core.config.keys import ApiKey
from recite.core.errors import ConfigError, ModelError
from recite.models import privacy
from recite.models.exchange import CallDeadline, too_slow
from recite.models.openai.faults import (
    UNREACHABLE,
    RefusalError,
    complaint_in,
    seconds_asked_for,
    without_key,
)
from recite.models.openai.stream import Json, events_in

T = TypeVar("T")

_LONGEST_ERROR_BODY = 20_000
# A shorter key is a placeholder such as "ollama", which may well be a word of the notes.
_SHORTEST_SECRET = 12


class ServerConnection:
    """Sends requests to one server, retries them, and explains its refusals."""

    def __init__(self, config: WriterConfig) -> None:
        self._config = config
        self._key = ApiKey(config)
        self._sent_key = ""
        self._retry_at = 0.0

    def objects(self, url: str, wait: CallDeadline, body: object = None) -> Iterator[Json]:
        """The JSON objects of a successful reply, as they arrive."""
        config = self._config
        privacy.permitted_destination(config)
        try:
            key = self._sent_key = self._key.get()
            wait.pause()
            with (
                self._client(key, wait) as client,
                client.stream("GET" if body is None else "POST", url, json=body) as response,
            ):
                if not response.is_success:
                    said = complaint_in(next(response.iter_text(_LONGEST_ERROR_BODY), ""), key)
                    retry_after = seconds_asked_for(response.headers.get("retry-after", ""))
                    raise RefusalError(response.status_code, said, retry_after)
                for event in events_in(response.iter_bytes()):
                    wait.pause()
                    if event.get("error"):
                        said = complaint_in(json.dumps(event), key)
                        raise RefusalError(HTTPStatus.INTERNAL_SERVER_ERROR, said)
                    yield event
        except ConfigError as error:
            raise ModelError(error.cause, error.remedy) from None
        # The library's errors can quote what the server sent, so none is kept as a cause.
        except httpx.TimeoutException:
            raise too_slow(config.url, wait.seconds) from None
        except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
            raise RefusalError(UNREACHABLE, without_key(str(error), key)) from None

    def retrying(self, attempt: Callable[[], T], wait: CallDeadline) -> T:
        """Try until the server is ready, for as long as the wait allows."""
        retries = count()
        while True:
            try:
                return attempt()
            except RefusalError as refusal:
                if refusal.retry_after:
                    self._retry_at = time.monotonic() + refusal.retry_after
                pause = refusal.pause(next(retries))
                if pause is None or pause >= wait.left or not wait.may_retry:
                    raise self.explained(refusal) from None
                wait.pause(pause)

    def await_retry_after(self, wait: CallDeadline) -> None:
        """A Retry-After holds for every request, and not only the one that drew it."""
        if (seconds := self._retry_at - time.monotonic()) > wait.left:
            raise self.explained(RefusalError(HTTPStatus.TOO_MANY_REQUESTS, retry_after=seconds))
        wait.pause(max(0, seconds))

    def scrubbed(self, reply: str) -> str:
        """A reply may end up in the ledger."""
        key = self._sent_key
        return reply.replace(key, "[key]") if len(key) >= _SHORTEST_SECRET else reply

    def explained(self, refusal: RefusalError) -> ModelError:
        config = self._config
        what, remedy = refusal.in_words(config)
        is_about_the_key = refusal.status in {HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN}
        if is_about_the_key:
            what = "refused the key" if self._sent_key else "wants a key"
            if self._key.keyring_failed:
                what += ", and the system keyring is missing, locked or not answering"
            name = config.key_variable or f"a variable, name it in {config.table}.key_variable"
            remedy = f"Run `recite key {config.url}`, or put the key in {name} and restart Recite."
        if is_about_the_key or refusal.rejects_the_request:  # which is how some ask for a key
            self._key.forget()
        return ModelError(f"The server at {config.url} {what.rstrip('.')}.", remedy)

    def _client(self, key: str, wait: CallDeadline) -> httpx.Client:
        try:
            return httpx.Client(
                headers={"Authorization": f"Bearer {key}"} if key else {},
                timeout=wait.seconds,
                # A campus may need its proxy, but notes for 127.0.0.1 must not go through it.
                trust_env=not privacy.is_on_this_machine(self._config.url),
                follow_redirects=False,
            )
        except (ImportError, ValueError, OSError, httpx.InvalidURL):
            raise ModelError(
                "The proxy or the certificates named in the environment cannot be used.",
                "Check HTTPS_PROXY, ALL_PROXY and SSL_CERT_FILE. A SOCKS proxy is not supported.",
            ) from None
