"""`code`: reading, confirming and rejecting code that came from an agent or an import."""

import re
from typing import Annotated

import typer

from recite.clients import launch
from recite.clients.api import Client
from recite.clients.cli.bank import why_rejected
from recite.clients.cli.code_blocks import say_code, say_with_code
from recite.clients.cli.output import AsJson, place, report, say
from recite.core.schemas.bank import Fate
from recite.core.schemas.code import (
    CODE,
    CONFIRM_CODE,
    REJECT_CODE,
    WAITING_CODE,
    CodeToConfirm,
    Confirmation,
)

app = typer.Typer()
_code = typer.Typer()
app.add_typer(_code, name="code")

Number = Annotated[int, typer.Argument(metavar="NUMBER", help="From `recite code`.")]


@_code.callback(invoke_without_command=True)
def code(context: typer.Context, as_json: AsJson = False) -> None:
    """List the code questions that wait for you to read them."""
    if not context.invoked_subcommand:
        list_waiting(as_json)


@_code.command("list")
def list_waiting(as_json: AsJson = False) -> None:
    """List what is waiting. None of it has been run."""
    report(launch.connect().call(WAITING_CODE), as_json, _show_list)


@_code.command()
def show(number: Number, as_json: AsJson = False) -> None:
    """Show all the code that confirming it would run."""
    report(launch.connect().call(CODE.at(number)), as_json, _show)


@_code.command()
def confirm(
    number: Annotated[
        int | None,
        typer.Argument(metavar="NUMBER", help="From `recite code`. Without it, each one in turn."),
    ] = None,
    checksum: Annotated[
        str | None, typer.Option(help="From `recite code show`, in place of being asked.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Show it and, if you agree, run it. It is banked if its solution proves its key."""
    if as_json and not checksum:
        raise typer.BadParameter("With --json, give the --checksum from `recite code show`.")
    if checksum and number is None:
        raise typer.BadParameter("Give the number that the checksum is for.")
    client = launch.connect()
    if checksum and number is not None:
        report(_run(client, number, checksum), as_json, _show_fate)
        return
    queue = client.call(WAITING_CODE) if number is None else [client.call(CODE.at(number))]
    if not queue:
        say("No code is waiting.")
    for waiting in queue:
        _show(waiting)
        if typer.confirm("Run this on your machine, with your rights?"):
            _show_fate(_run(client, waiting.id, waiting.checksum))
        else:
            say("Nothing was run. It is still waiting.")


@_code.command()
def reject(number: Number, as_json: AsJson = False) -> None:
    """Throw it out, unrun."""
    launch.connect().call(REJECT_CODE.at(number))
    report({"id": number}, as_json, lambda _: say("Rejected. Nothing was run."))


def _run(client: Client, number: int, checksum: str) -> Fate:
    return client.call(CONFIRM_CODE.at(number), Confirmation(checksum), timeout=None)


def _show_fate(fate: Fate) -> None:
    say(f"Added as question {fate.id}." if fate.accepted else why_rejected(fate))


def _show_list(waiting: list[CodeToConfirm]) -> None:
    for each in waiting:
        say(f"{each.id}. {each.question.splitlines()[0]}", "bold")
        say(f"   {place(each.citation)} · {each.source}", "dim")
    say("`recite code confirm` shows each one, and asks." if waiting else "No code is waiting.")


def _show(waiting: CodeToConfirm) -> None:
    # A program that is asked about ends its question, and once is enough to read it.
    fence = rf"\s*(`{{3,}})python\n{re.escape(waiting.solution)}\n\1$"
    say_with_code(f"\n{waiting.id}. {re.sub(fence, '', waiting.question)}", "bold")
    say(
        f"{place(waiting.citation)} · {waiting.source} · checksum {waiting.checksum}",
        "dim",
    )
    say("\nThis would be run:", "bold")
    say_code("\n\n".join([waiting.solution, *waiting.tests]))
    if waiting.reaches:
        say(f"It does more than compute. It uses: {', '.join(waiting.reaches)}.", "yellow")
