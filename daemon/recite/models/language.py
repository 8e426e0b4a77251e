"""A language model served by Ollama."""

import json
import time
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass
from typing import Any

import httpx

from recite.config import WriterConfig
from recite.errors import ModelError, UnusableReplyError
from recite.models.ollama_server import CHECK_SECONDS, OllamaModel

Messages = list[dict[str, str]]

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


class LanguageModel(OllamaModel):
    def __init__(self, config: WriterConfig) -> None:
        super().__init__(config, config.model)

    def within(self, seconds: float) -> "LanguageModel":
        """The same model, given no longer than this for a reply."""
        seconds = min(seconds, self.config.timeout_seconds)
        return LanguageModel(self.config.model_copy(update={"timeout_seconds": seconds}))

    def ask(
        self, messages: Messages, schema: dict[str, Any], give_way: Callable[[], bool]
    ) -> Reply:
        """One JSON object. It is streamed so that hanging up stops the model at once."""
        deadline = time.monotonic() + self.config.timeout_seconds
        text, tokens, cut_off = "", 0, True
        with self.client(self.config.timeout_seconds) as client:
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
        with suppress(ModelError), self.client(CHECK_SECONDS) as client:
            client.generate(self.name, keep_alive=0)


def schema_of(**properties: object) -> dict[str, Any]:
    """The JSON schema of an object that has all of these."""
    return {"type": "object", "properties": properties, "required": list(properties)}
