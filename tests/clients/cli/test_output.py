"""A command prints its result as JSON or in words, and never both."""

import json

import pytest
from typer.testing import CliRunner

from recite.clients.cli.commands import app
from tests.hosting import hosted

COMMANDS = (
    *("status", "questions", "ledger", "digest", "gaps", "mastery", "coverage", "verdicts"),
    *("exam", "scope", "scope restore biology", "settle", "code", "code list", "courses"),
    *("memory", "usage", "usage --calls", "usage --asks", "restore --list", "suspend 1"),
)


def printed_by(command):
    result = CliRunner().invoke(app, command, catch_exceptions=False)
    assert result.exit_code == 0, command
    return result.stdout


@pytest.mark.usefixtures("bank")
def test_a_result_is_one_json_value_or_else_words(parts):
    with hosted(parts):
        for command in COMMANDS:
            assert isinstance(json.loads(printed_by(f"{command} --json")), dict | list), command
            assert printed_by(command)[0] not in "{[", command
