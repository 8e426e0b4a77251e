"""Floods of changes and vanishing folders, under the real daemon."""

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from recite.clients import doctor
from tests.support import CELLS, assert_cites_the_file, edit, need, wait_for, write

PUMP = {
    "question": "Which molecule gives the sodium pump its power?",
    "answer": "ATP",
    "quote": "The sodium pump gets its power from a molecule called ATP.",
}

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="only Linux has inotify")


def git(folder, *arguments):
    """It reads no configuration, so a contributor's hooks and signing stay out of it."""
    env = os.environ | {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
    author = "-c", "user.name=Student", "-c", "user.email=student@example.org"
    subprocess.run(["git", *author, *arguments], cwd=folder, env=env, check=True)


def commit(folder, branch):
    git(folder, "checkout", "-qb", branch)
    git(folder, "add", "-A")
    git(folder, "commit", "-qm", branch)


def paths_with(client, word):
    citations = (hit["citation"] for hit in client.post("search", {"text": word}))
    return {each["path"] for each in citations if word in each["quote"]}


def has_read(client, notes):
    status = client.get("status")
    is_reading = any(each["label"] == "Reading notes" for each in status["activities"])
    return status["notes"] == notes and not is_reading


def studied_pump(client):
    """Gives a way to see how a question stands now that has been answered once."""
    submitted = client.post("questions", PUMP)
    client.post(f"questions/{submitted['id']}/answer", {"text": "ATP"})
    return lambda: next(each for each in client.get("questions") if each["id"] == submitted["id"])


def test_a_branch_switch_of_2000_files_and_back_keeps_the_history(recite, notes, tmp_path):
    need("git")
    git(notes, "init", "-q")
    # Few distinct sentences, so that the time goes on files and not on embedding.
    weeks = [write(notes / f"{n % 40}/{n}.md", f"Zebras {n % 7}.<!--{n}-->") for n in range(1500)]
    commit(notes, "first")
    for n, week in enumerate(weeks):
        if n < 1000:
            edit(week, "Zebras", "Giraffes")
        elif n < 1400:
            write(notes / "new" / week.name, f"Okapis {n % 7}.<!--{n}-->")
        if n >= 1000:
            week.rename(week.with_suffix(".txt") if n < 1100 else tmp_path / week.name)
    for n in range(100):
        write(notes / f"new/more/{n}.md", f"Okapis.<!--{n}-->")
    (notes / "biology/cells.md").unlink()
    write(notes / "energy.md", CELLS.replace("ATP", "GTP"))
    commit(notes, "second")
    git(notes, "checkout", "-q", "first")

    recite.run("start", notes, "--no-tray")
    client = recite.client
    wait_for(lambda: has_read(client, 1501), seconds=180)
    pump = studied_pump(client)

    git(notes, "checkout", "-q", "second")
    wait_for(lambda: has_read(client, 1601) and pump()["state"] != "active", seconds=180)
    wait_for(lambda: paths_with(client, "Giraffes") and paths_with(client, "GTP") == {"energy.md"})

    git(notes, "checkout", "-q", "first")
    wait_for(lambda: has_read(client, 1501) and pump()["state"] == "active", seconds=180)
    wait_for(lambda: not any(paths_with(client, word) for word in ("Giraffes", "Okapis", "GTP")))
    assert pump()["reviews"] == 1
    assert_cites_the_file(pump()["citation"], notes)
    assert client.get("status")["skipped"] == client.post("audit")["failed"] == []


@linux_only
def test_changes_whose_events_overflowed_the_queue_are_found(recite, notes):
    room = int(Path("/proc/sys/fs/inotify/max_queued_events").read_text(encoding="ascii"))
    noise = [write(notes / name, "") for name in ("one.log", "other.log")]
    pid = recite.json("start", notes, "--no-tray")["pid"]
    client = recite.client
    wait_for(lambda: has_read(client, 1))

    os.kill(pid, signal.SIGSTOP)
    try:
        for n in range(room + 1000):
            os.utime(noise[n % 2])  # in turn, as the kernel merges an event with its like
        write(notes / "zoo/a.md", "Zebras graze.")
    finally:
        os.kill(pid, signal.SIGCONT)

    wait_for(lambda: has_read(client, 2))
    assert any("overflowed" in log.read_text("utf-8") for log in recite.home.logs.iterdir())
    write(notes / "zoo/b.md", "Giraffes browse.")
    wait_for(lambda: has_read(client, 3))


@linux_only
def test_reaching_the_inotify_limit_leads_to_polling_and_both_status_and_doctor_say_so(
    recite, notes, tmp_path, monkeypatch
):
    limit = Path(__file__).with_name("inotify_limit.py").read_text(encoding="utf-8")
    write(tmp_path / "site" / "sitecustomize.py", f"{limit}\nallow_two_watches()")
    recite.env["PYTHONPATH"] = str(tmp_path / "site")
    recite.run("start", notes, "--no-tray")
    client = recite.client
    assert client.get("status")["problems"] == []

    (notes / "zoo").mkdir()
    [problem] = wait_for(lambda: client.get("status")["problems"])
    assert "no file events" in problem
    for count, name in enumerate("ab", 2):  # the first may be found by the sweep that follows
        write(notes / f"zoo/{name}.md", "Zebras graze.")
        wait_for(lambda: has_read(client, count))  # noqa: B023

    monkeypatch.delitem(doctor._CHECKS, "models")
    assert any("max_user_watches" in (each.remedy or "") for each in doctor.examine(recite.home))


def test_a_folder_that_is_unplugged_or_replaced_comes_back_with_its_history(
    recite, notes, tmp_path
):
    def stands(state, *, present):
        return (pump()["state"], client.get("status")["folders"][0]["present"]) == (state, present)

    recite.run("start", notes, "--no-tray")
    client = recite.client
    client.post("sync")
    pump = studied_pump(client)

    drive = notes.rename(tmp_path / "Drive")
    wait_for(lambda: stands("active", present=False))
    notes.mkdir()  # the bare mount point
    client.post("sync")
    assert stands("active", present=False)

    notes.rmdir()
    write(tmp_path / "Other" / "zoo.md", "Zebras graze.").parent.rename(notes)
    wait_for(lambda: stands("orphaned", present=True))

    shutil.rmtree(notes)
    drive.rename(notes)
    wait_for(lambda: stands("active", present=True))
    edit(notes / "biology/cells.md", "# Cells", "# Cells\n")  # and it is watched again
    wait_for(lambda: pump()["citation"]["line_start"] == 8)
    assert pump()["reviews"] == 1
