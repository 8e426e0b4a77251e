"""Printing lines of text, without loading Rich unless there is a terminal to colour."""

import json
import re
import sys
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from rich.console import Console

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def say(content: object = "", style: str = "") -> None:
    _line(content, style, stderr=False)


def warn(content: object, style: str = "yellow") -> None:
    _line(content, style, stderr=True)


def report(value: Any, as_json: bool, show: Callable[[Any], None]) -> None:
    if as_json:
        print(json.dumps(value, indent=2))
    else:
        show(value)


def harmless(content: object) -> str:
    """With no escape codes for a terminal to obey."""
    return _CONTROL.sub("\N{REPLACEMENT CHARACTER}", str(content))


@cache
def console(*, stderr: bool) -> "Console":
    from rich.console import Console

    return Console(markup=False, highlight=False, emoji=False, stderr=stderr)


def _line(content: object, style: str, *, stderr: bool) -> None:
    stream = sys.stderr if stderr else sys.stdout
    if stream and stream.isatty():
        console(stderr=stderr).print(harmless(content), style=style or None, soft_wrap=True)
    else:
        print(harmless(content), file=stream, flush=True)
