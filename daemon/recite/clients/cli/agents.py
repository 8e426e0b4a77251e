"""`mcp`, `memory` and `forget`: serving agents, and seeing what they have remembered."""

import json
import sys
from typing import Annotated

import typer

from recite.clients import launch
from recite.clients.cli.output import indented, report, say, text, warn
from recite.core.schemas.agents import FORGET, MEMORIES, Forgetting
from recite.system.paths import Home


def mcp(
    show_config: Annotated[
        bool, typer.Option("--config", help="Print the entry for a host's configuration instead.")
    ] = False,
) -> None:
    """Serve an agent over the Model Context Protocol, on standard input and output."""
    if show_config:
        entry = {"command": sys.executable, "args": Home.locate().python_arguments("mcp")}
        print(json.dumps({"mcpServers": {"recite": entry}}, indent=2))
        return
    if sys.stdin.isatty():
        warn("This is for an agent's host to run. `recite mcp --config` shows how. Ctrl-D ends it.")
    from recite.clients.mcp.server import create_server  # the SDK takes a second to import

    create_server().run("stdio")


def memory(
    about: Annotated[str | None, typer.Argument(help="Only those with these words.")] = None,
) -> None:
    """Show what agents have remembered about your studying."""
    memories = report(launch.connect().call(MEMORIES.at(about=about)))
    for each in memories:
        say(f"{each.id}  {each.at.astimezone().date()}  {each.subject or 'every subject'}", "cyan")
        indented(text(each.text))
    if not memories:
        say("There are no such memories.")


def forget(
    ids: Annotated[list[int] | None, typer.Argument(help="From `recite memory`.")] = None,
    everything: Annotated[bool, typer.Option("--all", help="Forget every memory.")] = False,
) -> None:
    """Delete memories that agents have kept."""
    if bool(ids) == everything:
        raise typer.BadParameter("Give either the ids of some memories or --all.")
    gone = report(launch.connect().call(FORGET, Forgetting(frozenset(ids) if ids else None)))
    say(f"Memories forgotten: {len(gone)}")
