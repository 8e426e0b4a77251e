"""The clients' routes and JSON agree with the daemon's."""

import json
import pkgutil
import re
from dataclasses import replace
from datetime import UTC, datetime, timedelta, timezone
from importlib import import_module
from pathlib import Path
from types import NoneType, UnionType
from typing import get_args, get_type_hints

import pytest
from pydantic import TypeAdapter

from recite.clients.api import Client
from recite.clients.cli.status import status
from recite.core import schemas
from recite.core.citation import Citation
from recite.core.errors import DaemonError
from recite.core.schemas.answers import AnswerOutcome, FollowUp
from recite.core.schemas.bank import LedgerEntry
from recite.core.schemas.codec import from_json, to_json, without_defaults
from recite.core.schemas.quiz import QuizSoFar
from recite.core.schemas.route import Route
from recite.core.schemas.search import SEARCH
from recite.core.schemas.sharing import InstalledCourse
from recite.server import routes
from recite.system.process_lock import ProcessLock

CITATION = Citation("Notes", "cells.md", None, 3, 3, None, "Größe")
ENTRY = LedgerEntry(datetime(2030, 3, 4, tzinfo=UTC), "own", "?", "ATP", CITATION, ("a",), None, 1)


def modules_of(package):
    found = pkgutil.iter_modules(package.__path__, f"{package.__name__}.")
    return [import_module(each.name) for each in found]


def members(kind):
    return set(get_args(kind) if isinstance(kind, UnionType) else [kind])


def test_each_route_of_a_client_is_served_with_the_same_types():
    served = {
        (method, re.sub(r"\{\w+\}", "{}", route.path)): route
        for module in modules_of(routes)
        for route in module.router.routes
        for method in route.methods
    }
    values = (each for module in modules_of(schemas) for each in vars(module).values())
    declared = [each for each in values if isinstance(each, Route)]
    assert SEARCH in declared
    for route in declared:
        body, reply = get_args(route.__orig_class__)
        theirs = served[route.method, route.path]
        hints = get_type_hints(theirs.endpoint)
        bodies = [members(hints[each.name]) - {NoneType} for each in theirs.dependant.body_params]
        assert bodies == ([] if body is NoneType else [{body}]), route.path
        # Only the window asks for a question to be held.
        replies = members(hints["return"]) - {routes.questions.Held}
        assert reply is NoneType or members(reply) == replies, route.path


@pytest.mark.parametrize(
    "value",
    [
        ENTRY,
        replace(ENTRY, at=datetime(2030, 3, 4, 1, 2, 3, 400, timezone(timedelta(hours=-5)))),
        InstalledCourse("Law", Path("courses/law"), None, 1, 2),
    ],
)
def test_json_is_read_and_written_as_the_daemon_does_it(value):
    sent = json.loads(TypeAdapter(type(value)).dump_json(value))
    assert from_json(type(value), sent | {"added_later": 1}) == value
    assert to_json(value) == json.dumps(sent)


def test_a_reply_of_two_kinds_is_told_by_its_fields():
    assert from_json(AnswerOutcome | FollowUp, {"follow_up": "Why?"}) == FollowUp("Why?")


def test_a_request_holds_only_what_was_set():
    assert to_json(without_defaults(QuizSoFar(asked=frozenset({2, 1})))) == '{"asked": [1, 2]}'


def test_a_daemon_that_replies_in_an_older_form_is_called_outdated(home, monkeypatch):
    monkeypatch.setenv("RECITE_HOME", str(home.data))
    monkeypatch.setattr(Client, "get", lambda *_, **__: {"running": True})
    with ProcessLock(home, "daemon").claim():
        ProcessLock(home, "daemon").announce(port=1, token="secret")
        with pytest.raises(DaemonError, match=r"old version is still running.*`recite stop`"):
            status()
