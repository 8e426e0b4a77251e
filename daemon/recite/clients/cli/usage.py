"""`usage`: what has been asked of model servers, and of the notes."""

from collections.abc import Sequence
from typing import Annotated, Literal

import typer

from recite.clients import launch
from recite.clients.cli.output import (
    draw,
    indented,
    place,
    report,
    say,
    table,
    text,
)
from recite.core.schemas.usage import (
    PAST_ASKS,
    PAST_CALLS,
    USAGE,
    Call,
    PastAsk,
    PastCall,
    Usage,
    UsageLine,
    UsageTotals,
)

_PASSAGES_SHOWN = 3
_FIGURES = "Tokens in", "Tokens out", "Seconds"


def usage(
    days: Annotated[
        int | None, typer.Option(min=1, max=36_500, help="Sum only so many days, up to today.")
    ] = None,
    by: Annotated[
        Literal["day", "week", "month", "year"] | None,
        typer.Option(case_sensitive=False, help="Sum each such period apart."),
    ] = None,
    calls: Annotated[bool, typer.Option("--calls", help="List the latest calls instead.")] = False,
    asks: Annotated[
        bool, typer.Option("--asks", help="List the latest asks instead, with their passages.")
    ] = False,
    count: Annotated[int, typer.Option(min=1, max=1000, help="How many to list.")] = 20,
) -> None:
    """Show what model servers have been asked to do, and what it cost."""
    if calls + asks + bool(days or by) > 1:
        raise typer.BadParameter("Choose one of --calls, --asks, and sums with --days or --by.")
    client = launch.connect()
    if calls:
        _show_calls(report(client.call(PAST_CALLS.at(count=count))))
    elif asks:
        _show_asks(report(client.call(PAST_ASKS.at(count=count))))
    else:
        _show_sums(report(client.call(USAGE.at(days=days, by=by))))


def _show_sums(found: Usage) -> None:
    since = f" since {found.since}" if found.since else ""
    if found.lines:
        _show_lines(found.lines, found.total)
    else:
        say(f"No model server has been called{since}.")
    if failed := found.total.failed:
        say(f"Calls that failed: {failed:,}")
    asks = found.asks
    say(f"Asks{since}: {asks.covered:,} answered from your notes, {asks.refused:,} refused")
    if found.nightly:
        say(f"Each nightly batch: {found.nightly.summary}", "dim")


def _show_lines(lines: list[UsageLine], total: UsageTotals) -> None:
    names = ["Period"] * bool(lines[0].period) + ["Model", "Purpose"]
    shown = table(names, ["Calls", *_FIGURES, "Cost"])
    rows: list[tuple[Sequence[str | None], UsageTotals]] = [
        ((line.period, line.model, line.purpose)[-len(names) :], line) for line in lines
    ]
    for words, row in [*rows, (["Total", "", ""][: len(names)], total)]:
        shown.add_row(*map(text, (*words, f"{row.calls:,}", *_figures(row))), _money(row.cost))
    shown.rows[-1].style = "bold"
    draw(shown)
    unpriced = sorted({line.model for line in lines if line.cost is None})
    if unpriced and total.cost is not None:
        say(f"Left out of the cost, for want of a price: {', '.join(unpriced)}", "dim")


def _show_calls(calls: list[PastCall]) -> None:
    if not calls:
        say("No model server has been called.")
        return
    shown = table(["When", "Model", "Purpose"], _FIGURES)
    for call in calls:
        purpose = call.purpose + (" (failed)" if call.failed else "")
        shown.add_row(*map(text, [_when(call), call.model, purpose, *_figures(call)]))
    draw(shown)


def _show_asks(asks: list[PastAsk]) -> None:
    if not asks:
        say("Nothing has been asked yet. `recite ask` puts a question to your notes.")
    for ask in asks:
        say(f"{_when(ask)}  {ask.question}", "bold")
        indented(text(ask.answer, "" if ask.covered else "yellow"))
        for rank, passage in enumerate(ask.passages):
            if passage.cited:
                say(f"  cited       {place(passage)}", "cyan")
            elif rank < _PASSAGES_SHOWN:
                say(f"  considered  {place(passage)}", "dim")


def _figures(row: UsageTotals | Call) -> list[str]:
    return [f"{row.tokens_in:,}", f"{row.tokens_out:,}", f"{row.seconds:,.1f}"]


def _money(cost: float | None) -> str:
    return "" if cost is None else f"{cost:,.4f}"


def _when(row: PastCall | PastAsk) -> str:
    return f"{row.at.astimezone():%Y-%m-%d %H:%M}"
