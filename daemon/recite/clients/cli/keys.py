"""`key`: keeping a model server's key in the system keyring."""

import sys
from typing import Annotated

import typer

from recite.clients.cli.output import report, say
from recite.core import config
from recite.core.config.keys import remove_key, store_key
from recite.core.config.values import checked_address, origin_of
from recite.core.errors import ConfigError
from recite.system.paths import Home


def key(
    url: Annotated[
        str | None, typer.Argument(help="The server's address; the writer's if left out.")
    ] = None,
    remove: Annotated[bool, typer.Option("--remove", help="Take the key out instead.")] = False,
) -> None:
    """Put a model server's key in the system keyring. It is asked for, or read from a pipe."""
    server = origin_of(_checked(url) if url else _the_writers())
    if not remove:
        store_key(server, _typed(server))
        outcome, said = "stored", f"The key is stored, and will be sent only to {server}."
    elif remove_key(server):
        outcome, said = "removed", f"The key for {server} is removed."
    else:
        outcome, said = "absent", f"There was no key for {server}."
    report({"server": server, "key": outcome})
    say(said)


def _checked(url: str) -> str:
    try:
        return checked_address(url)
    except ValueError as error:
        raise typer.BadParameter(f"{error}. The key is asked for afterwards.") from None


def _the_writers() -> str:
    writer = config.load(Home.locate().config_file).writer
    if writer.provider != "openai":
        raise ConfigError(
            "The writer does not use an OpenAI-compatible server.",
            "Name the server that the key is for, as in `recite key https://api.example.com`.",
        )
    return writer.url


def _typed(server: str) -> str:
    """Never an argument, which would stay in the shell's history."""
    if sys.stdin.isatty():
        return str(typer.prompt(f"Key for {server}", hide_input=True, err=True))
    return sys.stdin.read()
