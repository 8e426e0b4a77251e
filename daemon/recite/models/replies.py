"""Reading a reply: the JSON of a model that nothing held to the schema, or its Yes or No."""

import json
import math
import re
from collections.abc import Collection, Iterator, Mapping
from typing import Any

# A chat template may open the thinking itself, so that only its end is in the reply.
_END_OF_THINKING = re.compile(
    r"</(?:think|thinking|thought|reasoning)>|\[/THINK\]|<\|channel\|>final", re.IGNORECASE
)
_START_OF_THINKING = re.compile(
    r"<(?:think|thinking|thought|reasoning)>|\[THINK\]|<\|channel\|>analysis", re.IGNORECASE
)
_OPENS_WITH_JSON = re.compile(r"\s*(?:```\w*\s*)?\{")
_START_OF_OBJECT = re.compile(r'\{\s*["}]')
_DECODER = json.JSONDecoder(strict=False)  # a model may break a line inside a string
_LEAST_CHANCE = 1e-4


def answer_in(text: str, keys: Collection[str], *, is_cut_off: bool) -> dict[str, Any] | None:
    """The one object with these keys. A draft does not count, and nor do two that disagree."""
    said = _without_thinking(text)
    if is_cut_off and not _OPENS_WITH_JSON.match(said):
        return None  # it may be thinking that never came to its end
    found = [each for each in _objects(said) if all(key in each for key in keys)]
    return found[0] if found and all(each == found[0] for each in found) else None


def fault_of(text: str, *, is_cut_off: bool) -> str:
    """What is wrong with a reply that has no answer in it."""
    said = _without_thinking(text)
    if not is_cut_off and list(_objects(said)):
        return "did not have the form asked for"
    if is_cut_off or _OPENS_WITH_JSON.match(said):
        return "was cut off"
    return "was prose instead of JSON" if said.strip() else "was empty"


def yes_against_no(first_tokens: Mapping[str, float]) -> float | None:
    """The log-odds, from the first token's log-probabilities. None unless it is likely either."""

    def chance(word: str) -> float:
        spellings = (odds for token, odds in first_tokens.items() if token.strip().lower() == word)
        return sum(math.exp(each) for each in spellings if each <= 0)

    yes, no = chance("yes"), chance("no")
    return math.log((yes + _LEAST_CHANCE) / (no + _LEAST_CHANCE)) if yes + no > 1 / 2 else None


def _without_thinking(text: str) -> str:
    """Notes may be about these very tags, so a reply that is all JSON is left as it is."""
    try:
        _DECODER.decode(text)
    except (ValueError, RecursionError):
        return _START_OF_THINKING.split(_END_OF_THINKING.split(text)[-1])[0]
    return text


def _objects(text: str) -> Iterator[dict[str, Any]]:
    position = 0
    while start := _START_OF_OBJECT.search(text, position):
        try:
            found, position = _DECODER.raw_decode(text, start.start())
        except ValueError:
            position = start.start() + 1
        except RecursionError:
            return
        else:
            yield found
