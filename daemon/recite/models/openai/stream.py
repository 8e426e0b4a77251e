"""Reading a completion, whether it comes as server-sent events or all at once."""

import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, takewhile
from typing import Any

from recite.models.exchange import StreamedReply

Json = dict[str, Any]


def events_in(chunks: Iterable[bytes]) -> Iterator[Json]:
    """They end at anything but a JSON object, such as `[DONE]`. The declared type is ignored."""
    with suppress(ValueError, RecursionError):
        yield from takewhile(
            lambda each: isinstance(each, dict), map(json.loads, _payloads(chunks))
        )


def add_event(event: Json, reply: StreamedReply) -> None:
    match event:
        case {"choices": [dict(choice), *_]}:
            reply.is_cut_off |= choice.get("finish_reason") == "length"
            if isinstance(said := choice.get("delta") or choice.get("message"), dict):
                reply.text += _text(said.get("content"))
                reply.thinking += _text(said.get("reasoning_content") or said.get("reasoning"))
    match event:
        case {"choices": [{"logprobs": {"content": [{"top_logprobs": list(likeliest)}, *_]}}, *_]}:
            reply.first_tokens = reply.first_tokens or dict(_tokens(likeliest))
    match event:
        case {"usage": {"prompt_tokens": int(tokens_in), "completion_tokens": int(tokens_out)}}:
            reply.tokens_in, reply.tokens_out = max(0, tokens_in), max(0, tokens_out)


def _tokens(likeliest: list[object]) -> Iterator[tuple[str, float]]:
    for each in likeliest:
        match each:
            case {"token": str(token), "logprob": int(logprob) | float(logprob)}:
                yield token, logprob


def _text(content: object) -> str:
    match content:
        case str(text) | {"type": "text", "text": str(text)}:
            return text
        case list(parts):
            return "".join(map(_text, parts))
    return ""


def _payloads(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """The data of each event, or else the whole body.

    httpx's own lines would also end at Unicode's line separators, which JSON leaves in strings.
    """
    whole, rest, is_streamed = b"", b"", False
    for chunk in chain(chunks, [b"\n"]):
        *lines, rest = (rest + chunk).split(b"\n")
        for line in lines:
            if line.startswith(b"data:"):
                is_streamed = True
                yield from filter(None, [line.removeprefix(b"data:").strip()])
            elif not is_streamed:
                whole += line
    if not is_streamed:
        yield whole
