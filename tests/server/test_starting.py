"""One daemon to a home, whatever was there before it."""

import json
import os
import subprocess
import sys
from contextlib import closing

import httpx
import psutil
import pytest

from recite.core.errors import RequestError
from recite.system.installation import Installation
from recite.system.process_lock import ProcessLock
from tests.server.eavesdropping import Bystander
from tests.server.web.browsing import sign_in, take_pass
from tests.support import write


def daemons_of(home):
    """On Windows, a virtual environment's python.exe only launches the real one."""
    found = [
        process
        for process in psutil.process_iter(["cmdline", "environ", "ppid"])
        if "recite.server" in (process.info["cmdline"] or ())
        and (process.info["environ"] or {}).get("RECITE_HOME") == str(home.data)
    ]
    return {each.pid for each in found} - {each.info["ppid"] for each in found}


def install(site, version):
    """The record that pip leaves. The code is the same in every version."""
    for old in site.glob("*.dist-info"):
        old.rename(old.with_suffix(".gone"))
    write(site / f"recite_notes-{version}.dist-info" / "RECORD", "")


@pytest.fixture
def after_a_power_cut(home):
    """The last daemon's files are there, and other programs have its process id and its port."""
    waiting = [sys.executable, "-c", "import sys; sys.stdin.read()"]
    with closing(Bystander()) as port, subprocess.Popen(waiting, stdin=subprocess.PIPE) as process:
        left = {"pid": process.pid, "port": port.port, "token": "old", "key": "old"}
        for name in ("daemon.json", "window.json"):
            write(home.run / name, json.dumps(left))
        for name in ("daemon.lock", "daemon.starting", "daemon.looking"):
            write(home.run / name, "")
        yield port, process


def test_a_stale_lock_is_not_believed(recite, after_a_power_cut):
    port, process = after_a_power_cut
    assert not recite.json("status")["running"]
    assert "was not running" in recite.run("stop").stdout
    assert (port.heard, process.poll()) == ([], None)


def test_two_starts_at_once_make_one_daemon_past_a_stale_lock_and_a_taken_port(
    recite, after_a_power_cut
):
    port, process = after_a_power_cut
    command = [*recite.command, "start", "--no-tray", "--json"]
    starts = [subprocess.Popen(command, env=recite.env, stdout=subprocess.PIPE) for _ in range(2)]
    first, second = (json.loads(each.communicate()[0]) for each in starts)

    assert {first["pid"]} == {second["pid"]} == daemons_of(recite.home)
    assert first["url"] != port.url
    with httpx.Client(base_url=first["url"], trust_env=False) as window:
        take_pass(window, "old")
        assert window.get("/api/status").status_code == 401
    assert (port.heard, process.poll()) == ([], None)


@pytest.mark.usefixtures("models")
def test_after_an_upgrade_the_daemon_gives_way_once_the_quiz_is_over(
    recite, notes, tmp_path, monkeypatch
):
    site = tmp_path / "site"
    install(site, "7.9")
    recite.env["PYTHONPATH"] = os.pathsep.join(filter(None, [str(site), os.getenv("PYTHONPATH")]))
    monkeypatch.syspath_prepend(site)
    old = recite.json("start", notes, "--no-tray")
    client, old_token = recite.client, recite.client.token
    client.post("sync")

    with httpx.Client(base_url=old["url"], trust_env=False, timeout=120) as window:
        key = sign_in(window, client.link("quiz"))
        question = window.post("/api/quiz/next", json={}).json()["prompt"]["id"]
        install(site, "7.10")

        assert recite.json("sync")["pid"] == old["pid"]
        assert "old version is still running" in recite.run("status").stderr
        with pytest.raises(RequestError, match="`recite stop` and then `recite start`"):
            client.get("a-route-of-the-new-version")
        window.post(f"/api/questions/{question}/answer", json={"text": None}).raise_for_status()
        window.post("/api/quiz/end", json={}).raise_for_status()

        assert sum(each["reviews"] for each in recite.json("questions")) == 1
        take_pass(window, key)
        new = window.get("/api/status").json()

    assert daemons_of(recite.home) == {new["pid"]} != {old["pid"]}
    assert client.token != old_token
    assert not ProcessLock(recite.home, "daemon").is_outdated()
    with pytest.raises(RequestError, match="Not Found"):
        client.get("a-route-of-no-version")


def test_of_two_installations_side_by_side_only_the_later_replaces_the_other():
    older, newer = Installation("a", [7, 9], 200), Installation("b", [7, 10], 100)
    assert newer.supersedes(older)
    assert not older.supersedes(newer)
    assert not newer.supersedes(newer)


def test_a_downgrade_in_place_replaces_the_daemon_too():
    assert Installation("a", [7, 9], 200).supersedes(Installation("a", [7, 10], 100))
