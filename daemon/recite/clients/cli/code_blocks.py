"""Code in the terminal: showing it, and reading several lines of it."""

import re
import textwrap
from contextlib import suppress

from recite.clients.cli.output import say

HOW_TO_END = "End it with two empty lines, or a full stop on a line of its own."

_FENCE = re.compile(r"\n*^(`{3,})\w*\n(.*?)\n\1$\n*", re.DOTALL | re.MULTILINE)


def say_code(code: str) -> None:
    say(f"\n{textwrap.indent(code, '    ')}\n", "cyan")


def say_with_code(message: str, style: str = "") -> None:
    """What stands in a fence is set off, without the fence."""
    start = 0
    for found in _FENCE.finditer(message):
        say(message[start : found.start()], style)
        say_code(found[2])
        start = found.end()
    if rest := message[start:]:
        say(rest, style)


def read_lines(cue: str) -> str:
    """With their indents. An empty first line, `?` and `:q` mean what they always do."""
    lines = [input(cue).rstrip()]
    if lines[0] not in {"", "?", ":q"}:
        with suppress(EOFError):  # Ctrl+D ends the answer here, and the quiz at a first line
            while lines[-2:] != ["", ""] and lines[-1] not in {".", ":q"}:
                lines.append(input("| ".rjust(len(cue))).rstrip())
    if lines[-1] == ":q":
        raise EOFError
    return "\n".join(lines).removesuffix("\n.").rstrip()
