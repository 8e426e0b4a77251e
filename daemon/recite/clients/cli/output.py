"""Printing. Results go to standard output, and progress and warnings to standard error."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import PurePosixPath
from typing import Annotated, Any

import typer
from rich.console import RenderableType
from rich.padding import Padding
from rich.text import Text

from recite.clients.cli.saying import console, harmless
from recite.clients.cli.saying import report as report
from recite.clients.cli.saying import say as say
from recite.clients.cli.saying import warn as warn

AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON value instead.")]

# An answer or a search may start with a dash, as "-273" does.
TAKES_TEXT = {"ignore_unknown_options": True}

out = console(stderr=False)
err = console(stderr=True)

_PAGE_UNITS = {".pptx": "slide", ".ipynb": "cell"}


def text(content: object, style: str = "") -> Text:
    """Shown as it is written: neither Rich markup nor a terminal's escape codes take effect."""
    return Text(harmless(content), style)


def indented(renderable: RenderableType) -> None:
    out.print(Padding(renderable, (0, 0, 0, 2), expand=False))


def place(citation: dict[str, Any]) -> str:
    start, end = citation["line_start"], citation["line_end"]
    file = f"{citation['folder']}/{citation['path']}"
    if start:
        return f"{file}:{start}" if start == end else f"{file}:{start}-{end}"
    return f"{file}, {place_in_note(citation)}" if citation["page"] else file


def place_in_note(citation: dict[str, Any]) -> str:
    """As in "line 12" or "page 3". It is empty where the format has neither."""
    start, end = citation["line_start"], citation["line_end"]
    if start:
        return f"line {start}" if start == end else f"lines {start}-{end}"
    unit = _PAGE_UNITS.get(PurePosixPath(citation["path"]).suffix.lower(), "page")
    return f"{unit} {citation['page']}" if citation["page"] else ""


def show_citation(citation: dict[str, Any]) -> None:
    say(f"  {place(citation)}", "cyan")
    indented(text(citation["quote"]))


@contextmanager
def progress_bars() -> Iterator[Callable[[Sequence[dict[str, Any]]], None]]:
    """Yields a function that shows one bar for each `{label, done, total, remark?}`."""
    from rich.progress import BarColumn, Progress, TaskProgressColumn  # slow, and seldom needed

    columns = "{task.description}", BarColumn(), TaskProgressColumn(), "{task.fields[remark]}"
    with Progress(*columns, console=err, transient=True, disable=not err.is_terminal) as bars:

        def show(activities: Sequence[dict[str, Any]]) -> None:
            for task in bars.task_ids:
                bars.remove_task(task)
            for each in activities:
                done, total, remark = each["done"], each["total"] or None, each.get("remark", "")
                bars.add_task(each["label"], completed=done, total=total, remark=remark)

        yield show
