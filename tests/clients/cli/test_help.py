"""What `recite --help` shows."""

import re

import pytest
from typer.testing import CliRunner

from recite.clients.cli.commands import COMMANDS, app


def help_of(*command):
    return CliRunner().invoke(app, [*command, "--help"]).stdout


def test_every_command_is_listed_once_and_the_five_for_a_new_student_come_first():
    listed = re.findall(r"^[│|] ([a-z]+) ", help_of(), re.MULTILINE)
    assert listed[:5] == ["start", "quiz", "ask", "open", "status"]
    assert sorted(listed) == sorted(name for names in COMMANDS.values() for name in names)


@pytest.mark.parametrize("command", [(), ("quiz",), ("scope",), ("scope", "map")])
def test_a_flag_is_not_shown_as_taking_a_value(command):
    shown = help_of(*command)
    assert "--help" in shown
    assert "<bool>" not in shown
