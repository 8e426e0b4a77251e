"""What a server will take. Recite asks for everything, and gives up what is refused."""

import json
import re
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Any, Self

from recite.models.exchange import FIRST_TOKENS, ChatRequest, Messages

_LIMITS = {"pattern", "minLength", "maxLength", "minItems", "maxItems"}


class ReplyFormat(IntEnum):
    """How a reply is held to its form, the firmest way first."""

    SCHEMA = 0
    SCHEMA_WITHOUT_LIMITS = 1
    ANY_JSON = 2
    NONE = 3


@dataclass(frozen=True)
class Capabilities:
    """The parts of the protocol that a server is still thought to take."""

    format: ReplyFormat = ReplyFormat.SCHEMA
    limit_name: str | None = "max_tokens"
    """The older name comes first: a server that lacks the newer one ignores it without a word."""
    takes_temperature: bool = True
    takes_system_role: bool = True
    streams: bool = True
    streams_usage: bool = True

    def body(self, model: str, request: ChatRequest) -> dict[str, Any]:
        body: dict[str, Any] = {"model": model, "messages": self._messages(request)}
        if self.limit_name:
            body[self.limit_name] = request.max_tokens
        if self.takes_temperature:
            body["temperature"] = 0
        if self.streams:
            body["stream"] = True
        if self.streams and self.streams_usage:
            body["stream_options"] = {"include_usage": True}
        if not request.schema:
            body |= {"logprobs": True, "top_logprobs": FIRST_TOKENS}
        elif self.format is ReplyFormat.ANY_JSON:
            body["response_format"] = {"type": "json_object"}
        elif self.format is not ReplyFormat.NONE:
            schema = _strict(request.schema, keeps_limits=self.format is ReplyFormat.SCHEMA)
            described = {"name": "reply", "strict": True, "schema": schema}
            body["response_format"] = {"type": "json_schema", "json_schema": described}
        return body

    def without_what_is_named(self, complaint: str) -> Self | None:
        """None if the complaint names nothing that is left to give up."""
        next_key = "max_completion_tokens" if self.limit_name == "max_tokens" else None
        reduced = {
            r"stream_options|include_usage": replace(self, streams_usage=False),
            r"max_(completion_)?tokens": replace(self, limit_name=next_key),
            r"temperature": replace(self, takes_temperature=False),
            r"response_format|schema|grammar|json.(mode|object)": self.looser() or self,
            r"\bsystem\b|roles must alternate": replace(self, takes_system_role=False),
            r"\bstream(ing)?\b": replace(self, streams=False),
        }
        named = (each for sign, each in reduced.items() if re.search(sign, complaint.lower()))
        return next((each for each in named if each != self), None)

    def looser(self) -> Self | None:
        is_loosest = self.format is ReplyFormat.NONE
        return None if is_loosest else replace(self, format=ReplyFormat(self.format + 1))

    def _messages(self, request: ChatRequest) -> Messages:
        """The schema is always told in words too, since some servers accept one and ignore it."""
        *earlier, last = request.messages
        if request.schema:
            schema = json.dumps(request.schema, ensure_ascii=False, separators=(",", ":"))
            last = _led_by(f"Reply with JSON that fits this schema: {schema}", last)
        messages = [*earlier, last]
        if messages[0]["role"] == "system" and not self.takes_system_role:
            rules, first, *rest = messages
            return [_led_by(rules["content"], first), *rest]
        return messages


def _led_by(text: str, message: dict[str, str]) -> dict[str, str]:
    return message | {"content": f"{text}\n\n{message['content']}"}


def _strict(schema: dict[str, Any], *, keeps_limits: bool) -> dict[str, Any]:
    """OpenAI's strict mode wants every object closed, and a type for every value."""
    strict = {key: value for key, value in schema.items() if keeps_limits or key not in _LIMITS}
    if "enum" in schema:
        strict["type"] = "integer" if isinstance(schema["enum"][0], int) else "string"
    if "items" in schema:
        strict["items"] = _strict(schema["items"], keeps_limits=keeps_limits)
    if "properties" in schema:
        strict["additionalProperties"] = False
        strict["properties"] = {
            name: _strict(each, keeps_limits=keeps_limits)
            for name, each in schema["properties"].items()
        }
    return strict
