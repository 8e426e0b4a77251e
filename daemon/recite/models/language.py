"""A language model, on Ollama or on an OpenAI-compatible server."""

import copy
import math
import time
from collections.abc import Callable
from concurrent import futures
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, Self, TypeVar

from recite.core.config import WriterConfig
from recite.core.errors import ModelError, UnusableReplyError
from recite.core.schemas.usage import Call, Purpose
from recite.core.threads import started
from recite.models import privacy
from recite.models.calls import Tracer, untraced
from recite.models.exchange import (
    CallDeadline,
    ChatRequest,
    ChatServer,
    InterruptedCallError,
    Messages,
    ModelInfo,
    NoOddsError,
    Schema,
    StreamedReply,
    schema_of,
    too_slow,
)
from recite.models.ollama_server import OllamaModel
from recite.models.openai.server import OpenAIModel
from recite.models.replies import answer_in, fault_of, yes_against_no

__all__ = ["InterruptedCallError", "JsonReply", "LanguageModel", "Messages", "schema_of"]

T = TypeVar("T")

_POLL_SECONDS = 0.1
_PARALLEL_WHEN_HOSTED = 4
_ODDS_OF_A_WORD = 4.0
_CHARACTERS_PER_TOKEN = 4


@dataclass(frozen=True)
class JsonReply:
    """The JSON object that a model answered with, and the text that it was in."""

    data: dict[str, Any]
    text: str
    tokens: int


class LanguageModel:
    """Asks one model for JSON or for odds, within a deadline, and traces each call."""

    def __init__(self, config: WriterConfig, trace: Tracer = untraced) -> None:
        self.config = config
        self.name = config.model
        self._trace = trace
        self._seconds = config.timeout_seconds
        self._server: ChatServer = (
            OpenAIModel(config) if config.provider == "openai" else OllamaModel(config)
        )

    @property
    def parallel_requests(self) -> int:
        config = self.config
        is_hosted = config.provider == "openai" and not privacy.is_on_this_machine(config.url)
        return config.parallel_requests or (_PARALLEL_WHEN_HOSTED if is_hosted else 1)

    def within(self, seconds: float) -> Self:
        """The same model, given no longer than this for a reply."""
        limited = copy.copy(self)
        limited._seconds = min(seconds, self._seconds)
        return limited

    def check(self, should_pause: Callable[[], bool] | None = None) -> ModelInfo:
        """Raise unless it may be used. A caller that can be paused waits for a server to wake."""
        if should_pause:
            return self._awaited(self._server.check, CallDeadline(self._seconds), should_pause)
        return self._server.check()

    def ask(
        self, messages: Messages, schema: Schema, purpose: Purpose, should_pause: Callable[[], bool]
    ) -> JsonReply:
        """One JSON object, with the keys that the schema requires."""

        def read(reply: StreamedReply) -> dict[str, Any] | None:
            return answer_in(reply.text, schema.get("required", ()), is_cut_off=reply.is_cut_off)

        wait, limits = CallDeadline(self._seconds), self._server.token_limits
        while True:
            request = ChatRequest(messages, schema, limits[0])
            reply, data = self._call(request, read, purpose, wait, should_pause)
            if data is not None:
                return JsonReply(data, reply.text, _tokens(request, reply)[1])
            if not (reply.is_cut_off and (limits := limits[1:])):
                raise self.unusable(fault_of(reply.text, is_cut_off=reply.is_cut_off), reply.text)
            self._server.token_limits = limits  # a model that thinks first will do so every time

    def log_odds_of_yes(
        self, messages: Messages, purpose: Purpose, should_pause: Callable[[], bool]
    ) -> float | None:
        """Against No, as its first word. A server that gives no odds is taken at its word."""
        if self._server.gives_odds:
            with suppress(NoOddsError):
                return self._odds(messages, purpose, CallDeadline(self._seconds), should_pause)
            self._server.gives_odds = False
        said = self.ask(messages, schema_of(reply={"enum": ["Yes", "No"]}), purpose, should_pause)
        return {"Yes": _ODDS_OF_A_WORD, "No": -_ODDS_OF_A_WORD}.get(str(said.data["reply"]))

    def read_ahead(self, messages: Messages, purpose: Purpose) -> None:
        """Have a server on this machine read the start of a prompt, which it then keeps."""
        # No student waits for this, and the model may have to be loaded first.
        wait = CallDeadline(self.config.timeout_seconds)
        if self._server.gives_odds and self.parallel_requests == 1:
            with suppress(ModelError, NoOddsError):
                self._odds(messages, purpose, wait, lambda: False)

    def unusable(self, how: str, reply: str) -> UnusableReplyError:
        return UnusableReplyError(
            f"The reply of {self.name} {how}.",
            f"Update the server, or set {self.config.table}.model to a model that follows "
            f"instructions and does not think aloud, such as {WriterConfig().model}.",
            reply,
        )

    def release(self) -> None:
        self._server.release()

    def _odds(
        self,
        messages: Messages,
        purpose: Purpose,
        wait: CallDeadline,
        should_pause: Callable[[], bool],
    ) -> float | None:
        request = ChatRequest(messages, None, max_tokens=1)
        reply, _ = self._call(
            request, lambda r: r.first_tokens or None, purpose, wait, should_pause
        )
        if not reply.first_tokens or reply.thinking:
            raise NoOddsError
        return yes_against_no(reply.first_tokens)

    def _call(
        self,
        request: ChatRequest,
        read: Callable[[StreamedReply], T | None],
        purpose: Purpose,
        wait: CallDeadline,
        should_pause: Callable[[], bool],
    ) -> tuple[StreamedReply, T | None]:
        """The reply, and what `read` finds in it. If that is nothing, it is traced as a failure."""
        began, reply, found = time.monotonic(), StreamedReply(), None
        try:
            self._awaited(partial(self._server.chat, request, reply), wait, should_pause)
            found = read(reply)
        finally:
            seconds = time.monotonic() - began
            self._trace(Call(purpose, self.name, *_tokens(request, reply), seconds, found is None))
        return reply, found

    def _awaited(
        self, job: Callable[[CallDeadline], T], wait: CallDeadline, should_pause: Callable[[], bool]
    ) -> T:
        """On a thread of its own, so that the caller can leave even while the server is silent."""
        future = started(partial(job, wait))
        while True:
            is_done = futures.wait([future], _POLL_SECONDS).done
            if should_pause():
                wait.abandon()
                raise InterruptedCallError
            if is_done:
                return future.result()
            if not wait.left:
                wait.abandon()
                raise too_slow(self.config.url, wait.seconds)


def _tokens(request: ChatRequest, reply: StreamedReply) -> tuple[int, int]:
    """In and out. Where the server wrote something and gave no count, they are estimated."""
    written = len(reply.thinking) + len(reply.text)
    read = sum(len(each["content"]) for each in request.messages) if written else 0
    return (
        reply.tokens_in or math.ceil(read / _CHARACTERS_PER_TOKEN),
        reply.tokens_out or math.ceil(written / _CHARACTERS_PER_TOKEN),
    )
