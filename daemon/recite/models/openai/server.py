"""One model on an OpenAI-compatible server."""

import json
import re
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from typing import Any
from urllib.parse import urlsplit

from recite.core.config import WriterConfig
from recite.core.errors import ModelError
from recite.models import privacy
from recite.models.exchange import CHECK_SECONDS, NoOddsError, Prompt, Standing, Transcript, Wait
from recite.models.openai.connection import Connection
from recite.models.openai.dialect import Dialect
from recite.models.openai.faults import UNREACHABLE, RefusalError
from recite.models.openai.stream import events_in, take_down

_CHAT = "/chat/completions"
# Ample for a reply, and then for thinking before it, which not every server can turn off.
_ROOMS = (400, 4000)


def base_of(url: str) -> str:
    """An address with a version in it, or that of the chat itself, is taken as it is."""
    url = url.rstrip("/")
    if url.endswith(_CHAT) or re.search(r"/v\d", urlsplit(url).path):
        return url.removesuffix(_CHAT)
    return f"{url}/v1"


class OpenAIModel:
    def __init__(self, config: WriterConfig) -> None:
        self.rooms: tuple[int, ...] = _ROOMS
        self.gives_odds = True
        self._config = config
        self._base = base_of(config.url)
        self._connection = Connection(config)
        self._dialect = Dialect()

    def check(self, wait: Wait | None = None) -> Standing:
        config = self._config
        wait = wait or Wait(min(CHECK_SECONDS, config.timeout_seconds), may_retry=False)
        only_model = self._connection.persist(partial(self._only_model, wait), wait)
        shown = self._as_ollama_shows_it(wait) if privacy.is_on_this_machine(config.url) else {}
        return Standing(
            f"{self._base} {config.model}@{shown.get('modified_at') or only_model}",
            privacy.permitted_destination(config, shown.get("remote_host")),
        )

    def chat(self, prompt: Prompt, heard: Transcript, wait: Wait) -> None:
        try:
            self._connection.persist(partial(self._negotiate, prompt, heard, wait), wait)
        finally:
            heard.text = self._connection.scrubbed(heard.text)

    def release(self) -> None:
        """The protocol has no way to ask for that."""

    def _negotiate(self, prompt: Prompt, heard: Transcript, wait: Wait) -> None:
        """What was given up is remembered only if that helped."""
        self._connection.keep_quiet(wait)
        dialect = self._dialect
        while True:
            try:
                self._complete(dialect.request(self._config.model, prompt), heard, wait)
            except RefusalError as refusal:
                if not prompt.schema and refusal.rejects_the_request:
                    raise NoOddsError from refusal
                if not (plainer := _conceded(dialect, refusal)):
                    raise
                dialect = plainer
            else:
                self._dialect = dialect
                return

    def _complete(self, body: dict[str, Any], heard: Transcript, wait: Wait) -> None:
        heard.clear()
        is_a_completion = False
        with (
            self._connection.request(self._base + _CHAT, wait, body) as response,
            suppress(ValueError, RecursionError),  # what came before it may be the whole answer
        ):
            for event in events_in(response.iter_bytes()):
                wait.pause()
                if event.get("error"):
                    complaint = self._connection.complaint(json.dumps(event))
                    raise RefusalError(HTTPStatus.INTERNAL_SERVER_ERROR, complaint)
                is_a_completion |= "choices" in event
                take_down(event, heard)
        if not is_a_completion:
            raise ModelError(
                f"The server at {self._config.url} does not answer as an OpenAI-compatible one.",
                f"Check {self._config.table}.url.",
            )

    def _only_model(self, wait: Wait) -> str:
        """llama.cpp answers to any name with the one model that it has, and lists that one.

        So a name that is not listed proves nothing, and nor does having no list.
        """
        try:
            listed = self._json(f"{self._base}/models", wait)
        except RefusalError as refusal:
            if refusal.status in {UNREACHABLE, HTTPStatus.UNAUTHORIZED}:
                raise
            return ""
        match listed:
            case {"data": [{"id": str(name)}]} if name != self._config.model:
                return self._connection.scrubbed(name)
        return ""

    def _as_ollama_shows_it(self, wait: Wait) -> dict[str, Any]:
        """Behind Ollama's /v1, a local name can stand for a remote model. Its own API tells."""
        api = f"{self._base.removesuffix('/v1')}/api"
        try:
            is_ollama = "version" in self._json(f"{api}/version", wait)
        except RefusalError:
            is_ollama = False
        try:
            return (
                self._json(f"{api}/show", wait, {"model": self._config.model}) if is_ollama else {}
            )
        except RefusalError as refusal:
            is_absent = refusal.status in {HTTPStatus.NOT_FOUND, HTTPStatus.METHOD_NOT_ALLOWED}
            if is_absent and self._config.model not in refusal.complaint:
                return {}  # another server that has a version
            raise self._connection.explained(refusal) from None

    def _json(self, url: str, wait: Wait, body: object = None) -> dict[str, Any]:
        with self._connection.request(url, wait, body) as response, suppress(ValueError):
            if isinstance(found := json.loads(response.read()), dict):
                return found
        return {}


def _conceded(dialect: Dialect, refusal: RefusalError) -> Dialect | None:
    """Where a request is rejected and no reason is given, the schema is the likeliest one."""
    named = dialect.without_what_is_named(refusal.complaint)
    if named and refusal.may_name_a_parameter:
        return named
    return dialect.looser() if refusal.rejects_the_request else None
