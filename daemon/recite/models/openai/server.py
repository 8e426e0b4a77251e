"""One model on an OpenAI-compatible server."""

import re
from functools import partial
from http import HTTPStatus
from urllib.parse import urlsplit

from recite.core.config import WriterConfig
from recite.core.errors import ModelError
from recite.models import privacy
from recite.models.exchange import (
    CHECK_SECONDS,
    CallDeadline,
    ChatRequest,
    ModelInfo,
    NoOddsError,
    StreamedReply,
)
from recite.models.openai.capabilities import Capabilities
from recite.models.openai.connection import ServerConnection
from recite.models.openai.faults import UNREACHABLE, RefusalError
from recite.models.openai.stream import Json, add_event

_CHAT = "/chat/completions"
# Ample for a reply, and then for thinking before it, which not every server can turn off.
_TOKEN_LIMITS = (400, 4000)


def base_of(url: str) -> str:
    """An address with a version in it, or that of the chat itself, is taken as it is."""
    url = url.rstrip("/")
    if url.endswith(_CHAT) or re.search(r"/v\d", urlsplit(url).path):
        return url.removesuffix(_CHAT)
    return f"{url}/v1"


class OpenAIModel:
    """A chat server that asks for less until its requests are taken."""

    def __init__(self, config: WriterConfig) -> None:
        self.token_limits: tuple[int, ...] = _TOKEN_LIMITS
        self.gives_odds = True
        self._config = config
        self._base = base_of(config.url)
        self._connection = ServerConnection(config)
        self._capabilities = Capabilities()

    def check(self, wait: CallDeadline | None = None) -> ModelInfo:
        config = self._config
        wait = wait or CallDeadline(min(CHECK_SECONDS, config.timeout_seconds), may_retry=False)
        only_model = self._connection.retrying(partial(self._only_model, wait), wait)
        shown = self._as_ollama_shows_it(wait) if privacy.is_on_this_machine(config.url) else {}
        return ModelInfo(
            f"{self._base} {config.model}@{shown.get('modified_at') or only_model}",
            privacy.permitted_destination(config, shown.get("remote_host")),
        )

    def chat(self, request: ChatRequest, reply: StreamedReply, wait: CallDeadline) -> None:
        try:
            self._connection.retrying(partial(self._negotiate, request, reply, wait), wait)
        finally:
            reply.text = self._connection.scrubbed(reply.text)

    def release(self) -> None:
        """The protocol has no way to ask for that."""

    def _negotiate(self, request: ChatRequest, reply: StreamedReply, wait: CallDeadline) -> None:
        """What was given up is remembered only if that helped."""
        self._connection.await_retry_after(wait)
        capabilities = self._capabilities
        while True:
            try:
                self._complete(capabilities.body(self._config.model, request), reply, wait)
            except RefusalError as refusal:
                if not request.schema and refusal.rejects_the_request:
                    raise NoOddsError from refusal
                if not (plainer := _reduced(capabilities, refusal)):
                    raise
                capabilities = plainer
            else:
                self._capabilities = capabilities
                return

    def _complete(self, body: Json, reply: StreamedReply, wait: CallDeadline) -> None:
        reply.clear()
        is_a_completion = False
        for event in self._connection.objects(self._base + _CHAT, wait, body):
            is_a_completion |= "choices" in event
            add_event(event, reply)
        if not is_a_completion:
            raise ModelError(
                f"The server at {self._config.url} does not answer as an OpenAI-compatible one.",
                f"Check {self._config.table}.url.",
            )

    def _only_model(self, wait: CallDeadline) -> str:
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

    def _as_ollama_shows_it(self, wait: CallDeadline) -> Json:
        """Behind Ollama's /v1, a local name can stand for a remote model. Its own API tells."""
        api = f"{self._base.removesuffix('/v1')}/api"
        try:
            if "version" not in self._json(f"{api}/version", wait):
                return {}
        except RefusalError:
            return {}
        try:
            return self._json(f"{api}/show", wait, {"model": self._config.model})
        except RefusalError as refusal:
            is_absent = refusal.status in {HTTPStatus.NOT_FOUND, HTTPStatus.METHOD_NOT_ALLOWED}
            if is_absent and self._config.model not in refusal.complaint:
                return {}  # another server that has a version
            raise self._connection.explained(refusal) from None

    def _json(self, url: str, wait: CallDeadline, body: object = None) -> Json:
        return next(self._connection.objects(url, wait, body), {})


def _reduced(capabilities: Capabilities, refusal: RefusalError) -> Capabilities | None:
    """Where a request is rejected and no reason is given, the schema is the likeliest one."""
    named = capabilities.without_what_is_named(refusal.complaint)
    if refusal.rejects_the_request:
        return named or capabilities.looser()
    has_failed = refusal.status in {HTTPStatus.INTERNAL_SERVER_ERROR, HTTPStatus.NOT_IMPLEMENTED}
    return named if has_failed else None
