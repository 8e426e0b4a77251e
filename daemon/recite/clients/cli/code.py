"""`code`: reading, confirming and rejecting code that came from an agent or an import."""

import re
from typing import Annotated

import typer

from recite.clients import launch
from recite.clients.api import Client
from recite.clients.cli.bank import why_rejected
from recite.clients.cli.code_blocks import say_code, say_with_code
from recite.clients.cli.output import place, report, say, wants_json
from recite.core.schemas.code import (
    CODE,
    CONFIRM_CODE,
    REJECT_CODE,
    WAITING_CODE,
    CodeToConfirm,
    Confirmation,
)

code = typer.Typer()

Number = Annotated[int, typer.Argument(metavar="NUMBER", help="From `recite code`.")]


@code.callback(invoke_without_command=True)
def by_default(context: typer.Context) -> None:
    """List the code questions that wait for you to read them."""
    if not context.invoked_subcommand:
        list_waiting()


@code.command("list")
def list_waiting() -> None:
    """List what is waiting. None of it has been run."""
    waiting = report(launch.connect().call(WAITING_CODE))
    for each in waiting:
        say(f"{each.id}. {each.question.splitlines()[0]}", "bold")
        say(f"   {place(each.citation)} · {each.source}", "dim")
    say("`recite code confirm` shows each one, and asks." if waiting else "No code is waiting.")


@code.command()
def show(number: Number) -> None:
    """Show all the code that confirming it would run."""
    _show(report(launch.connect().call(CODE.at(number))))


@code.command()
def confirm(
    number: Annotated[
        int | None,
        typer.Argument(metavar="NUMBER", help="From `recite code`. Without it, each one in turn."),
    ] = None,
    checksum: Annotated[
        str | None, typer.Option(help="From `recite code show`, in place of being asked.")
    ] = None,
) -> None:
    """Show it and, if you agree, run it. It is banked if its solution proves its key."""
    if wants_json.get() and not checksum:
        raise typer.BadParameter("With --json, give the --checksum from `recite code show`.")
    if checksum and number is None:
        raise typer.BadParameter("Give the number that the checksum is for.")
    client = launch.connect()
    if checksum and number is not None:
        _run(client, number, checksum)
        return
    queue = client.call(WAITING_CODE) if number is None else [client.call(CODE.at(number))]
    if not queue:
        say("No code is waiting.")
    for waiting in queue:
        _show(waiting)
        if typer.confirm("Run this on your machine, with your rights?"):
            _run(client, waiting.id, waiting.checksum)
        else:
            say("Nothing was run. It is still waiting.")


@code.command()
def reject(number: Number) -> None:
    """Throw it out, unrun."""
    launch.connect().call(REJECT_CODE.at(number))
    report({"id": number})
    say("Rejected. Nothing was run.")


def _run(client: Client, number: int, checksum: str) -> None:
    fate = report(client.call(CONFIRM_CODE.at(number), Confirmation(checksum), timeout=None))
    say(f"Added as question {fate.id}." if fate.accepted else why_rejected(fate))


def _show(waiting: CodeToConfirm) -> None:
    # A program that is asked about ends its question, and once is enough to read it.
    fence = rf"\s*(`{{3,}})python\n{re.escape(waiting.solution)}\n\1$"
    say_with_code(f"\n{waiting.id}. {re.sub(fence, '', waiting.question)}", "bold")
    say(f"{place(waiting.citation)} · {waiting.source} · checksum {waiting.checksum}", "dim")
    say("\nThis would be run:", "bold")
    say_code("\n\n".join([waiting.solution, *waiting.tests]))
    if waiting.reaches:
        say(f"It does more than compute. It uses: {', '.join(waiting.reaches)}.", "yellow")
