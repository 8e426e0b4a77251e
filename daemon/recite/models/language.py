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
from recite.core.threads import started
from recite.models import privacy
from recite.models.calls import Call, Purpose, Tracer, untraced
from recite.models.exchange import (
    ChatServer,
    InterruptedCallError,
    Messages,
    NoOddsError,
    Prompt,
    Schema,
    Standing,
    Transcript,
    Wait,
    schema_of,
)
from recite.models.ollama_server import OllamaModel
from recite.models.openai.server import OpenAIModel
from recite.models.replies import answer_in, fault_of, yes_against_no

__all__ = ["InterruptedCallError", "LanguageModel", "Messages", "Reply", "schema_of"]

T = TypeVar("T")

_GLANCE_SECONDS = 0.1
_PARALLEL_WHEN_HOSTED = 4
_ODDS_OF_A_WORD = 4.0
_CHARACTERS_PER_TOKEN = 4


@dataclass(frozen=True)
class Reply:
    data: dict[str, Any]
    text: str
    tokens: int


class LanguageModel:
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
        hurried = copy.copy(self)
        hurried._seconds = min(seconds, self._seconds)
        return hurried

    def check(self, should_pause: Callable[[], bool] | None = None) -> Standing:
        """Raise unless it may be used. A caller that can give way waits for a server to wake."""
        if should_pause:
            return self._awaited(self._server.check, Wait(self._seconds), should_pause)
        return self._server.check()

    def ask(
        self, messages: Messages, schema: Schema, purpose: Purpose, should_pause: Callable[[], bool]
    ) -> Reply:
        """One JSON object, with the keys that the schema requires."""
        wait, rooms = Wait(self._seconds), self._server.rooms
        while True:
            heard = Transcript()
            try:
                return self._call(
                    Prompt(messages, schema, rooms[0]), purpose, heard, wait, should_pause
                )
            except UnusableReplyError:
                if not (heard.ran_out_of_room and (rooms := rooms[1:])):
                    raise
                self._server.rooms = rooms  # a model that thinks first will do so every time

    def log_odds_of_yes(
        self, messages: Messages, purpose: Purpose, should_pause: Callable[[], bool]
    ) -> float | None:
        """Against No, as its first word. A server that gives no odds is taken at its word."""
        if self._server.gives_odds:
            with suppress(NoOddsError):
                return self._odds(messages, purpose, Wait(self._seconds), should_pause)
            self._server.gives_odds = False
        said = self.ask(messages, schema_of(reply={"enum": ["Yes", "No"]}), purpose, should_pause)
        return {"Yes": _ODDS_OF_A_WORD, "No": -_ODDS_OF_A_WORD}.get(str(said.data["reply"]))

    def read_ahead(self, messages: Messages, purpose: Purpose) -> None:
        """Have a server on this machine read the start of a prompt, which it then keeps."""
        if self._server.gives_odds and self.parallel_requests == 1:
            with suppress(ModelError, NoOddsError):
                # No student waits for this, and the model may have to be loaded first.
                self._odds(messages, purpose, Wait(self.config.timeout_seconds), lambda: False)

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
        self, messages: Messages, purpose: Purpose, wait: Wait, should_pause: Callable[[], bool]
    ) -> float | None:
        prompt, heard = Prompt(messages, None, room=1), Transcript()
        began = time.monotonic()
        try:
            self._awaited(partial(self._server.chat, prompt, heard), wait, should_pause)
        finally:
            seconds, has_failed = time.monotonic() - began, not heard.openings
            self._trace(Call(purpose, self.name, *_tokens(prompt, heard), seconds, has_failed))
        if not heard.openings or heard.thinking:
            raise NoOddsError
        return yes_against_no(heard.openings)

    def _call(
        self,
        prompt: Prompt,
        purpose: Purpose,
        heard: Transcript,
        wait: Wait,
        should_pause: Callable[[], bool],
    ) -> Reply:
        began, data = time.monotonic(), None
        try:
            self._awaited(partial(self._server.chat, prompt, heard), wait, should_pause)
            is_cut_off, keys = heard.ran_out_of_room, (prompt.schema or {}).get("required", ())
            data = answer_in(heard.text, keys, is_cut_off=is_cut_off)
        finally:
            tokens_in, tokens_out = _tokens(prompt, heard)
            seconds = time.monotonic() - began
            self._trace(Call(purpose, self.name, tokens_in, tokens_out, seconds, data is None))
        if data is None:
            raise self.unusable(fault_of(heard.text, is_cut_off=is_cut_off), heard.text)
        return Reply(data, heard.text, tokens_out)

    def _awaited(self, job: Callable[[Wait], T], wait: Wait, should_pause: Callable[[], bool]) -> T:
        """On a thread of its own, so that the caller can leave even while the server is silent."""
        future = started(partial(job, wait))
        while True:
            is_done = futures.wait([future], _GLANCE_SECONDS).done
            if should_pause():
                wait.abandon()
                raise InterruptedCallError
            if is_done:
                return future.result()
            if not wait.left:
                wait.abandon()
                raise ModelError(
                    f"The server at {self.config.url} did not answer within "
                    f"{wait.seconds:g} seconds.",
                    "Restart it. If it is only slow, raise writer.timeout_seconds or choose a "
                    "smaller model.",
                )


def _tokens(prompt: Prompt, heard: Transcript) -> tuple[int, int]:
    """In and out. Where the server wrote something and gave no count, they are estimated."""
    written = len(heard.thinking) + len(heard.text)
    read = sum(len(each["content"]) for each in prompt.messages) if written else 0
    return (
        heard.tokens_in or math.ceil(read / _CHARACTERS_PER_TOKEN),
        heard.tokens_out or math.ceil(written / _CHARACTERS_PER_TOKEN),
    )
