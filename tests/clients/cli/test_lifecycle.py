import json
import subprocess
import sys

import psutil
import pytest

from recite.system.process_lock import ProcessLock
from tests.hosting import hosted
from tests.support import NO_WRITING, edit, wait_for, write

CONTRACT = {"running", "pid", "url", "writer", "notes", "passages", "questions", "due"}
CONTRACT |= {"skipped", "embedded"}


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_status_never_starts_the_daemon(recite):
    status = recite.json("status")
    assert (status["running"], status.keys()) == (False, CONTRACT | {"parsed"})
    assert recite.client is None


@pytest.mark.usefixtures("models")
def test_a_days_use_from_start_to_stop_and_back(recite, notes):
    started = recite.run("start", notes, "--json")
    assert "no display" in started.stderr
    assert "recite autostart on" in started.stderr
    status = json.loads(started.stdout)
    assert status.keys() >= CONTRACT
    assert recite.json("start")["pid"] == status["pid"]

    synced = recite.json("sync")
    assert [synced[each] for each in ("notes", "passages", "embedded", "due")] == [1, 3, 3, 4]
    daemon = psutil.Process(status["pid"])
    family = [daemon, *daemon.children(recursive=True)]
    recite.run("stop")
    assert all(map(has_ended, family))
    assert ProcessLock(recite.home, "daemon").log_file.read_text().endswith("Stopped\n")

    edit(notes / "biology/cells.md", "water", "solvent")
    assert "solvent" in recite.json("search", "osmosis")[0]["citation"]["quote"]
    assert recite.json("sync")["embedded"] == 1


def test_an_answer_survives_a_crash_and_the_next_command_starts_afresh(recite, notes):
    recite.run("start", notes, "--no-tray")
    pid = recite.json("sync")["pid"]
    question = recite.json("questions")[0]
    recite.json("answer", question["id"], question["answer"])
    psutil.Process(pid).kill()
    wait_for(lambda: not recite.json("status")["running"])
    assert recite.json("questions")[0]["reviews"] == 1


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
def test_in_the_foreground_a_signal_stops_it_cleanly_and_a_second_is_refused(recite, notes):
    recite.configure(preparation=NO_WRITING)
    command = [*recite.command, "start", str(notes), "--foreground", "--no-tray"]
    with subprocess.Popen(command, env=recite.env, stdout=subprocess.DEVNULL) as daemon:
        try:
            wait_for(lambda: recite.client)
            assert recite.json("status")["pid"] == daemon.pid
            assert "already running" in recite.run("start", "--foreground", code=1).stderr
        finally:
            daemon.terminate()
    assert daemon.returncode == 0


def test_stop_does_not_wait_for_a_model_that_hangs(recite, notes, fake_ollama):
    fake_ollama.reply = fake_ollama.hang
    recite.configure(
        writer={"provider": "ollama", "url": fake_ollama.url, "timeout_seconds": 3600},
        preparation={"off_peak": "00:00-00:00"},
    )
    recite.run("start", notes, "--no-tray")
    wait_for(lambda: fake_ollama.sent_to("/api/chat"))
    recite.run("stop")
    assert ProcessLock(recite.home, "daemon").log_file.read_text().endswith("Stopped\n")


def test_a_bad_configuration_stops_a_start(recite):
    recite.configure(study={"new_per_day": "many"})
    assert "study.new_per_day" in recite.run("start", code=1).stderr


@pytest.mark.usefixtures("bank")
def test_a_running_daemon_follows_its_configuration_and_outlasts_a_bad_one(parts):
    with hosted(parts) as recite:
        recite.configure(study={"new_per_day": 2})
        assert recite.json("sync")["due"] == 2
        recite.configure(study={"new_per_day": 3})
        assert recite.json("status")["due"] == 3
        recite.configure(study={"new_per_day": -1})
        status = recite.json("status")
    assert status["due"] == 3
    assert any("study.new_per_day" in problem for problem in status["problems"])


def test_a_students_own_folder_takes_the_samples_place(recite, notes):
    recite.configure(preparation=NO_WRITING)
    recite.run("start", "--sample")
    assert [each["name"] for each in recite.json("start", notes)["folders"]] == ["Notes"]


def test_a_folder_that_is_not_one_is_refused_and_not_remembered(recite, tmp_path):
    before = recite.home.config_file.read_text()
    assert "no folder at" in recite.json("start", tmp_path / "typo", code=1)["error"]
    assert "is a file" in recite.run("start", write(tmp_path / "a.md", ""), code=1).stderr
    assert recite.home.config_file.read_text() == before


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere this would change the real login")
def test_autostart_turns_on_and_off(recite):
    switches = ("status", "on", "status", "off")
    assert [recite.json("autostart", each)["enabled"] for each in switches] == [
        False,
        True,
        True,
        False,
    ]


def test_the_command_imports_nothing_heavy():
    script = "import sys, recite.clients.cli.main; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    assert not loaded & {"lancedb", "numpy", "fastapi", "httpx", "ollama", "onnxruntime"}
