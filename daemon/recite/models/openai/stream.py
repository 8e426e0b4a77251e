"""Reading a completion, whether it comes as server-sent events or all at once."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from recite.models.exchange import Transcript


def events_in(chunks: Iterable[bytes]) -> Iterator[dict[str, Any]]:
    """Raises ValueError on what is neither. The declared type is not trusted to say which."""
    whole, is_streamed = b"", False
    for line in _lines(chunks):
        if line.startswith(b"data:"):
            is_streamed = True
            if (data := line.removeprefix(b"data:").strip()) == b"[DONE]":
                return
            if data:
                yield _object(data)
        elif not is_streamed:
            whole += line
    if not is_streamed:
        yield _object(whole)


def take_down(event: dict[str, Any], heard: Transcript) -> None:
    match event:
        case {"choices": [dict(choice), *_]}:
            heard.ran_out_of_room |= choice.get("finish_reason") == "length"
            if isinstance(said := choice.get("delta") or choice.get("message"), dict):
                heard.text += _text(said.get("content"))
                heard.thinking += _text(said.get("reasoning_content") or said.get("reasoning"))
    match event:
        case {"choices": [{"logprobs": {"content": [{"top_logprobs": list(likeliest)}, *_]}}, *_]}:
            heard.openings = heard.openings or dict(_tokens(likeliest))
    match event:
        case {"usage": {"prompt_tokens": int(tokens_in), "completion_tokens": int(tokens_out)}}:
            heard.tokens_in, heard.tokens_out = max(0, tokens_in), max(0, tokens_out)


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


def _object(data: bytes) -> dict[str, Any]:
    if not isinstance(found := json.loads(data), dict):
        raise ValueError("not an object")
    return found


def _lines(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """httpx would also split at Unicode's line separators, which JSON leaves inside strings."""
    rest = b""
    for chunk in chunks:
        *lines, rest = (rest + chunk).split(b"\n")
        yield from lines
    yield rest
