"""The list of commands, and the options that they share. Only the one that is called is loaded."""

import os
from collections.abc import Iterator, Mapping
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperGroup
from typer.main import get_group

# By module, in the order of the help.
COMMANDS = {
    "lifecycle": ("start", "stop", "status", "sync", "open", "autostart"),
    "asking": ("search", "ask", "gaps"),
    "generating": ("generate",),
    "model": ("model",),
    "bank": ("questions", "submit", "edit", "suspend", "resume", "discard", "ledger"),
    "auditing": ("audit", "settle"),
    "study": ("answer", "mark", "undo", "quiz"),
    "recalling": ("recall",),
    "verdicts": ("verdicts",),
    "planning": ("exam", "scope"),
    "topics": ("mastery", "coverage", "overview"),
    "digest": ("digest",),
    "code": ("code",),
    "anki": ("anki",),
    "courses": ("export", "import", "courses"),
    "agents": ("mcp", "memory", "forget"),
    "usage": ("usage",),
    "keys": ("key",),
    "backups": ("backup", "restore"),
    "doctor": ("doctor",),
    "evaluating": ("eval",),
}
_MODULE_OF = {name: module for module, names in COMMANDS.items() for name in names}


@cache
def commands_in(module: str) -> Mapping[str, Any]:
    return get_group(import_module(f"recite.clients.cli.{module}").app).commands


class _OnDemand(Mapping[str, Any]):
    def __getitem__(self, name: str) -> Any:
        return commands_in(_MODULE_OF[name])[name]

    def __iter__(self) -> Iterator[str]:
        return iter(_MODULE_OF)

    def __len__(self) -> int:
        return len(_MODULE_OF)


class _Group(TyperGroup):
    def __init__(self, **options: Any) -> None:
        options["commands"] = _OnDemand()
        super().__init__(**options)

    def list_commands(self, ctx: object) -> list[str]:
        return list(self.commands)


app = typer.Typer(
    cls=_Group, no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False
)


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"Recite {version('recite-notes')}")
        raise typer.Exit


@app.callback()
def _options(
    home: Annotated[
        Path | None, typer.Option(help="Keep all state here, as RECITE_HOME does.")
    ] = None,
    _: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    """Quizzes from your own notes, with the line behind every verdict."""
    if home:
        os.environ["RECITE_HOME"] = str(home)  # the daemon and the tray inherit it
