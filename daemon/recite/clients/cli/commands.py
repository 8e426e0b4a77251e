"""The list of commands, and the options that they share. Only the one that is called is loaded.

A command is a function of its name, or a `Typer` if it has subcommands. Where Python has the name
already, an underscore follows it.
"""

import os
from collections.abc import Iterator, Mapping
from importlib import import_module
from pathlib import Path
from typing import Annotated, Any, cast

import typer
from typer.core import TyperCommand, TyperGroup, TyperOption
from typer.main import get_command, get_group

from recite.clients.cli.plain_output import wants_json

# By the module that defines them.
COMMANDS = {
    "lifecycle": ("start", "stop", "sync", "open", "autostart"),
    "status": ("status",),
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
# An answer or a search may start with a dash, as "-273" does.
_TAKE_TEXT = {"answer", "ask", "recall", "search"}
_WITHOUT_JSON = {"mcp", "open", "quiz"}
_MODULE_OF = {name: module for module, names in COMMANDS.items() for name in names}
_HEADING_OF = {name: heading for heading, names in HEADINGS.items() for name in names}


_Command = TyperCommand | TyperGroup


def _load(name: str) -> _Command:
    module = vars(import_module(f"recite.clients.cli.{_MODULE_OF[name]}"))
    defined, parent = module.get(f"{name}_") or module[name], typer.Typer()
    if isinstance(defined, typer.Typer):
        parent.add_typer(defined, name=name)
    else:
        settings = {"ignore_unknown_options": name in _TAKE_TEXT}
        parent.command(name, context_settings=settings)(defined)
    command = _subcommands(get_group(parent))[name]
    command.rich_help_panel = _HEADING_OF[name]
    for each in (command, *_subcommands(command).values()):
        if each.callback and name not in _WITHOUT_JSON:
            each.params.append(_json_option())
        _hide_types_of_flags(each)
    return command


def _json_option() -> Any:
    """Typer makes an option only of a function's parameter."""
    borrowed = typer.Typer(add_completion=False)
    about = "Print one JSON value instead."
    option = typer.Option("--json", callback=_choose_json, expose_value=False, help=about)

    @borrowed.command()
    def _(as_json: Annotated[bool, option] = False) -> None: ...

    return get_command(borrowed).params[0]


def _choose_json(is_given: bool) -> None:
    wants_json.set(is_given)


def _subcommands(command: _Command) -> Mapping[str, _Command]:
    return cast(Mapping[str, _Command], command.commands) if isinstance(command, TyperGroup) else {}


def _hide_types_of_flags(command: _Command) -> None:
    """Typer's help puts `<bool>` beside a flag, as if it took a value."""
    for option in command.get_params(typer.Context(command)):
        if isinstance(option, TyperOption) and option.is_flag:
            option.metavar = ""


class _OnDemand(Mapping[str, _Command]):
    def __getitem__(self, name: str) -> _Command:
        return _load(name)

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
