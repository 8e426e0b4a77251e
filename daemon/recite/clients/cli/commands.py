"""The list of commands, and the options that they share. Only the one that is called is loaded."""

import os
from collections.abc import Iterator, Mapping
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Annotated, Any, cast

import typer
from typer.core import TyperCommand, TyperGroup, TyperOption
from typer.main import get_group

# By the module that defines them.
COMMANDS = {
    "lifecycle": ("start", "stop", "status", "sync", "open", "autostart"),
    "search": ("search", "ask", "gaps"),
    "generate": ("generate",),
    "model": ("model",),
    "bank": ("questions", "submit", "edit", "suspend", "resume", "discard", "ledger"),
    "audit": ("audit", "settle"),
    "quiz": ("answer", "mark", "undo", "quiz"),
    "recall": ("recall",),
    "exams": ("exam", "scope"),
    "topics": ("mastery", "coverage", "overview", "verdicts"),
    "digest": ("digest",),
    "code": ("code",),
    "anki": ("anki",),
    "courses": ("export", "import", "courses"),
    "agents": ("mcp", "memory", "forget"),
    "usage": ("usage",),
    "keys": ("key",),
    "backups": ("backup", "restore"),
    "doctor": ("doctor",),
    "evaluate": ("eval",),
}
# By their heading in the help.
HEADINGS = {
    "Start here": ("start", "quiz", "ask", "open", "status"),
    "Study": ("digest", "recall", "exam", "scope", "answer", "mark", "undo"),
    "Notes and progress": ("search", "gaps", "overview", "mastery", "coverage", "verdicts"),
    "Write questions": ("generate", "submit", "code", "ledger"),
    "Look after questions": (
        "questions",
        "edit",
        "suspend",
        "resume",
        "discard",
        "audit",
        "settle",
    ),
    "Share and back up": ("anki", "export", "import", "courses", "backup", "restore"),
    "Models and agents": ("model", "key", "usage", "eval", "mcp", "memory", "forget"),
    "Run Recite": ("stop", "sync", "autostart", "doctor"),
}
_MODULE_OF = {name: module for module, names in COMMANDS.items() for name in names}
_HEADING_OF = {name: heading for heading, names in HEADINGS.items() for name in names}


_Command = TyperCommand | TyperGroup


@cache
def commands_in(module: str) -> Mapping[str, _Command]:
    commands = _subcommands(get_group(import_module(f"recite.clients.cli.{module}").app))
    for name, command in commands.items():
        command.rich_help_panel = _HEADING_OF[name]
        for each in (command, *_subcommands(command).values()):
            _hide_types_of_flags(each)
    return commands


def _subcommands(command: _Command) -> Mapping[str, _Command]:
    return cast(Mapping[str, _Command], command.commands) if isinstance(command, TyperGroup) else {}


def _hide_types_of_flags(command: _Command) -> None:
    """Typer's help puts `<bool>` beside a flag, as if it took a value."""
    for option in command.get_params(typer.Context(command)):
        if isinstance(option, TyperOption) and option.is_flag:
            option.metavar = ""


class _OnDemand(Mapping[str, _Command]):
    def __getitem__(self, name: str) -> _Command:
        return commands_in(_MODULE_OF[name])[name]

    def __iter__(self) -> Iterator[str]:
        return iter(_HEADING_OF)

    def __len__(self) -> int:
        return len(_HEADING_OF)


class _Group(TyperGroup):
    def __init__(self, **options: Any) -> None:
        options["commands"] = _OnDemand()
        super().__init__(**options)
        _hide_types_of_flags(self)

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
