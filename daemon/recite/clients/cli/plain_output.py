"""Printing and asking without Rich, which takes long to load.

A command gives its result to `report`, and words it with `say`. Only one of the two is printed, so
with `--json` standard output holds nothing but that value.
"""

import os
import re
import sys
from contextvars import ContextVar
from functools import cache
from typing import TYPE_CHECKING, TypeVar

from recite.core.schemas.codec import to_json

if TYPE_CHECKING:
    from rich.console import Console

_T = TypeVar("_T")
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_STYLE_CODES = {"bold": 1, "dim": 2, "red": 31, "yellow": 33, "cyan": 36}

wants_json = ContextVar("wants_json", default=False)


def say(content: object = "", style: str = "") -> None:
    if not wants_json.get():
        _line(content, style, stderr=False)


def warn(content: object, style: str = "yellow") -> None:
    _line(content, style, stderr=True)


def report(result: _T) -> _T:
    if wants_json.get():
        print(to_json(result, indent=2))
    return result


def is_attended() -> bool:
    """Whether there is a terminal in which to ask the student something."""
    return bool(sys.stdin and sys.stdin.isatty() and sys.stderr.isatty())


def agrees(question: str) -> bool:
    """Ask on standard error, since `typer.confirm` prints where only the result belongs."""
    print(f"{harmless(question)} [y/N] ", end="", file=sys.stderr, flush=True)
    return sys.stdin.readline().strip().lower() in {"y", "yes"}


def harmless(content: object) -> str:
    """With no escape codes for a terminal to obey."""
    return _CONTROL.sub("\N{REPLACEMENT CHARACTER}", str(content))


@cache
def console(*, stderr: bool) -> "Console":
    from rich.console import Console

    return Console(markup=False, highlight=False, emoji=False, stderr=stderr)


def _line(content: object, style: str, *, stderr: bool) -> None:
    stream = sys.stderr if stderr else sys.stdout
    line = harmless(content)
    if not (style and stream and stream.isatty()) or os.environ.get("TERM") == "dumb":
        print(line, file=stream, flush=True)
    elif style in _STYLE_CODES and sys.platform != "win32" and not os.environ.get("NO_COLOR"):
        print(f"\x1b[{_STYLE_CODES[style]}m{line}\x1b[0m", file=stream, flush=True)
    else:
        console(stderr=stderr).print(line, style=style, soft_wrap=True)
