"""`audit` and `settle`: rechecking the bank, and settling contradictions."""

from collections.abc import Sequence
from typing import Annotated

import typer

from recite.clients import launch
from recite.clients.cli.output import report, say, show_citation
from recite.core.schemas.audit import (
    AUDIT,
    CONTRADICTIONS,
    SETTLE,
    Contradiction,
    DisputeKind,
    Ruling,
    Settlement,
)


def audit() -> None:
    """Recheck every active question, and list contradictions. Exits with 1 if a question fails."""
    result = report(launch.connect().call(AUDIT, timeout=None))
    say(f"Checked: {result.checked}. Failed: {len(result.failed)}.")
    for failure in result.failed:
        say(f"  question {failure.id}: {failure.reason.replace('_', ' ')}", "red")
    _show_contradictions(result.contradictions)
    if result.failed:
        raise typer.Exit(1)


def settle(
    number: Annotated[int | None, typer.Argument(help="The contradiction's number.")] = None,
    right: Annotated[Ruling | None, typer.Argument(help="Which side is right.")] = None,
) -> None:
    """Say which side of a contradiction is right. With no arguments, list the open ones."""
    if number is not None and right is None:
        raise typer.BadParameter("Say which side is right: first, second or both.")
    daemon = launch.connect()
    if number is None or right is None:
        _show_contradictions(report(daemon.call(CONTRADICTIONS)))
    else:
        _show_settled(report(daemon.call(SETTLE.at(number), Settlement(right))))


def _show_contradictions(contradictions: Sequence[Contradiction]) -> None:
    for each in contradictions:
        is_of_keys = each.kind == DisputeKind.KEYS
        what = "two keys conflict" if is_of_keys else "your notes disagree"
        say(f"\nContradiction {each.id}: {what}.", "bold")
        for name, side in ("first", each.first), ("second", each.second):
            held = f" (questions held: {', '.join(map(str, side.held))})" if side.held else ""
            say(f" {name}{held}{': ' + side.text if is_of_keys else ''}", "yellow")
            show_citation(side.citation)
    if contradictions:
        say("\nCorrect a note, or run `recite settle NUMBER first|second|both`.")
    else:
        say("No open contradictions.")


def _show_settled(settled: Contradiction) -> None:
    if settled.ruling == Ruling.BOTH:
        say("Settled: both are right.")
        return
    sides = settled.first, settled.second
    right, wrong = sides if settled.ruling == Ruling.FIRST else reversed(sides)
    say(f"Settled: {right.text}")
    if settled.kind == DisputeKind.KEYS:
        say("The other question is not asked until you edit it.")
    else:
        say("Nothing is asked about this line until you correct it:")
        show_citation(wrong.citation)
