"""What passes between a language model and its server, whichever kind that is."""

import threading
import time
from dataclasses import dataclass, field
from typing import Any, Protocol

from recite.core.errors import ModelError

Messages = list[dict[str, str]]
Schema = dict[str, Any]

CHECK_SECONDS = 3.0
FIRST_TOKENS = 5  # as many as the strictest servers allow


class InterruptedCallError(Exception):
    """The caller no longer wanted the reply."""


class NoOddsError(Exception):
    """The server, or its model, does not tell how likely its first token was."""


@dataclass(frozen=True)
class ChatRequest:
    """What one call asks of a model."""

    messages: Messages
    schema: Schema | None
    """None asks for plain text, with the likeliest tokens that it could have begun with."""
    max_tokens: int


@dataclass
class StreamedReply:
    """A reply as it arrives, so that a call that ends early can still be accounted for."""

    text: str = ""
    thinking: str = ""
    tokens_in: int = 0
    tokens_out: int = 0
    is_cut_off: bool = False
    first_tokens: dict[str, float] = field(default_factory=dict)
    """The likeliest first tokens and their log-probabilities, from a server that gives them."""

    def clear(self) -> None:
        self.text = self.thinking = ""
        self.first_tokens = {}


@dataclass(frozen=True)
class ModelInfo:
    """What a check found out about a model that may be used."""

    identity: str
    """Changes when the model does, even under the same name."""
    destination: str | None
    """Where notes go, unless they stay on this machine."""


class CallDeadline:
    """The time that one call has, and the caller's word that it has stopped waiting."""

    def __init__(self, seconds: float, *, may_retry: bool = True) -> None:
        self.seconds = seconds
        self.may_retry = may_retry
        self._deadline = time.monotonic() + seconds
        self._abandoned = threading.Event()

    @property
    def left(self) -> float:
        return max(0.0, self._deadline - time.monotonic())

    def abandon(self) -> None:
        self._abandoned.set()

    def pause(self, seconds: float = 0) -> None:
        """Raises as soon as nobody wants the reply."""
        if self._abandoned.wait(seconds):
            raise InterruptedCallError


class ChatServer(Protocol):
    """What a language model needs of its server."""

    token_limits: tuple[int, ...]
    """The limits on a reply's tokens. One that is cut off is asked for again with the next."""
    gives_odds: bool
    """True until it has failed to."""

    def check(self, wait: CallDeadline | None = None) -> ModelInfo:
        """Raise unless the model may be used. Given time, wait for a server that is waking."""

    def chat(self, request: ChatRequest, reply: StreamedReply, wait: CallDeadline) -> None:
        """The reply is streamed, so that hanging up stops the model."""

    def release(self) -> None:
        """Free the model's memory now instead of minutes from now, where that can be asked for."""


def schema_of(**properties: object) -> Schema:
    """The JSON schema of an object that has all of these."""
    return {"type": "object", "properties": properties, "required": list(properties)}


def too_slow(url: str, seconds: float) -> ModelError:
    return ModelError(
        f"The server at {url} did not answer within {seconds:g} seconds.",
        "Try again, or restart it. If it is only slow or waking, raise writer.timeout_seconds or "
        "choose a smaller model.",
    )
