"""Requests to one server: with its key, at the pace that it asks for, and never to another."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from http import HTTPStatus
from itertools import count
from typing import TypeVar

import httpx

from recite.core.config import WriterConfig
from recite.core.config.keys import Key
from recite.core.errors import ConfigError, ModelError
from recite.models import privacy
from recite.models.exchange import Wait
from recite.models.openai.faults import (
    UNREACHABLE,
    RefusalError,
    complaint_in,
    seconds_asked_for,
    without_key,
)

T = TypeVar("T")

_LONGEST_ERROR_BODY = 20_000
# A shorter key is a placeholder such as "ollama", which may well be a word of the notes.
_SHORTEST_SECRET = 12


class Connection:
    def __init__(self, config: WriterConfig) -> None:
        self._config = config
        self._key = Key(config)
        self._sent_key = ""
        self._quiet_until = 0.0

    @contextmanager
    def request(self, url: str, wait: Wait, body: object = None) -> Iterator[httpx.Response]:
        """A successful response, still unread. Anything else is a RefusalError or a ModelError."""
        config = self._config
        privacy.permitted_destination(config)
        key = self._sent_key = self._secret()
        wait.pause()
        try:
            with (
                self._client(key, wait) as client,
                client.stream("GET" if body is None else "POST", url, json=body) as response,
            ):
                if not response.is_success:
                    raise _refusal(response, key)
                yield response
        # The library's errors can quote what the server sent, so none is kept as a cause.
        except httpx.TimeoutException:
            raise ModelError(
                f"The server at {config.url} did not answer within {wait.seconds:g} seconds.",
                "If it is only slow or waking, try again, or raise writer.timeout_seconds.",
            ) from None
        except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
            raise RefusalError(UNREACHABLE, without_key(str(error), key)) from None

    def persist(self, attempt: Callable[[], T], wait: Wait) -> T:
        """Try until the server is ready, for as long as the wait allows."""
        retries = count()
        while True:
            try:
                return attempt()
            except RefusalError as refusal:
                if refusal.retry_after:
                    self._quiet_until = time.monotonic() + refusal.retry_after
                pause = refusal.pause(next(retries))
                if pause is None or pause >= wait.left or not wait.may_retry:
                    raise self.explained(refusal) from None
                wait.pause(pause)

    def keep_quiet(self, wait: Wait) -> None:
        """A Retry-After holds for every request, and not only the one that drew it."""
        if (seconds := self._quiet_until - time.monotonic()) > wait.left:
            raise self.explained(RefusalError(HTTPStatus.TOO_MANY_REQUESTS, retry_after=seconds))
        wait.pause(max(0, seconds))

    def scrubbed(self, reply: str) -> str:
        """A reply may end up in the ledger."""
        key = self._sent_key
        return reply.replace(key, "[key]") if len(key) >= _SHORTEST_SECRET else reply

    def complaint(self, body: str) -> str:
        return complaint_in(body, self._sent_key)

    def explained(self, refusal: RefusalError) -> ModelError:
        config = self._config
        if not refusal.is_about_the_key:
            if refusal.rejects_the_request:  # which is how some say that they want a key
                self._key.forget()
            return refusal.explained(config)
        what = "refused the key" if self._sent_key else "wants a key"
        if self._key.keyring_failed:
            what += ", and the system keyring is missing, locked or not answering"
        self._key.forget()
        variable = config.key_variable or f"a variable, name it in {config.table}.key_variable"
        return ModelError(
            f"The server at {config.url} {what}.",
            f"Run `recite key {config.url}`, or put the key in {variable} and restart Recite.",
        )

    def _secret(self) -> str:
        try:
            return self._key.get()
        except ConfigError as error:
            raise ModelError(error.cause, error.remedy) from None

    def _client(self, key: str, wait: Wait) -> httpx.Client:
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


def _refusal(response: httpx.Response, key: str) -> RefusalError:
    body = next(response.iter_text(_LONGEST_ERROR_BODY), "")
    retry_after = seconds_asked_for(response.headers.get("retry-after", ""))
    return RefusalError(response.status_code, complaint_in(body, key), retry_after)
