"""Printing with Rich. Results go to standard output, progress and warnings to standard error."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import PurePosixPath
from typing import Protocol

from rich.console import RenderableType
from rich.padding import Padding
from rich.table import Column, Table
from rich.text import Text

from recite.clients.cli.plain_output import console, harmless
from recite.clients.cli.plain_output import report as report
from recite.clients.cli.plain_output import say as say
from recite.clients.cli.plain_output import wants_json as wants_json
from recite.clients.cli.plain_output import warn as warn
from recite.core.citation import Citation, Location
from recite.core.schemas.status import Activity

err = console(stderr=True)

_PAGE_UNITS = {".pptx": "slide", ".ipynb": "cell"}


def text(content: object, style: str = "") -> Text:
    """Shown as it is written: neither Rich markup nor a terminal's escape codes take effect."""
    return Text(harmless(content), style)


def draw(renderable: RenderableType) -> None:
    """As `say`, for what Rich lays out."""
    if not wants_json.get():
        console(stderr=False).print(renderable)


def indented(renderable: RenderableType) -> None:
    draw(Padding(renderable, (0, 0, 0, 2), expand=False))


def table(words: Iterable[str], figures: Iterable[str]) -> Table:
    """Only words give way to a narrow terminal: half a figure would mislead."""
    return Table(
        *(Column(each, overflow="fold") for each in words),
        *(Column(each, justify="right", no_wrap=True) for each in figures),
        box=None,
        pad_edge=False,
        collapse_padding=True,
        header_style="dim",
    )


def place(citation: Location) -> str:
    start, end = citation.line_start, citation.line_end
    file = f"{citation.folder}/{citation.path}"
    if start:
        return f"{file}:{start}" if start == end else f"{file}:{start}-{end}"
    return f"{file}, {place_in_note(citation)}" if citation.page else file


def place_in_note(citation: Location) -> str:
    """As in "line 12" or "page 3". It is empty where the format has neither."""
    start, end = citation.line_start, citation.line_end
    if start:
        return f"line {start}" if start == end else f"lines {start}-{end}"
    unit = _PAGE_UNITS.get(PurePosixPath(citation.path).suffix.lower(), "page")
    return f"{unit} {citation.page}" if citation.page else ""


def show_citation(citation: Citation) -> None:
    say(f"  {place(citation)}", "cyan")
    indented(text(citation.quote))


class ShowProgress(Protocol):
    """Shows one bar for each activity, in place of the bars before."""

    def __call__(self, *activities: Activity, remark: str = "") -> None: ...


@contextmanager
def progress_bars() -> Iterator[ShowProgress]:
    from rich.progress import BarColumn, Progress, TaskProgressColumn  # slow, and seldom needed

    columns = "{task.description}", BarColumn(), TaskProgressColumn(), "{task.fields[remark]}"
    with Progress(*columns, console=err, transient=True, disable=not err.is_terminal) as bars:

        def show(*activities: Activity, remark: str = "") -> None:
            for task in bars.task_ids:
                bars.remove_task(task)
            for each in activities:
                bars.add_task(
                    each.label, completed=each.done, total=each.total or None, remark=remark
                )

        yield show
