import os
import sys

import pytest

from recite.clients import doctor
from recite.clients.doctor import models as model_checks
from recite.core.config import Config, SearchConfig, WriterConfig
from recite.models import pins
from recite.system.autostart import autostart_for
from recite.system.process_lock import ProcessLock
from tests.support import configure, free_port, write


@pytest.fixture
def found(home, notes, monkeypatch):
    """Gives the checks of one name. The models, which take seconds, have tests of their own."""
    configure(home, notes={"folders": [str(notes)]})
    monkeypatch.delitem(doctor._CHECKS, "models")
    return lambda name: [each for each in doctor.examine(home) if each.name == name]


def states(checks):
    assert all(each.remedy for each in checks if each.state != "ok")
    return [each.state for each in checks]


@pytest.mark.usefixtures("models")
def test_what_recite_works_without_is_no_failure_and_nothing_is_started(recite, notes):
    recite.configure(
        notes={"folders": [str(notes)]},
        writer={"provider": "auto", "url": f"http://127.0.0.1:{free_port()}"},
    )
    result = recite.json("doctor")
    assert result["ok"]
    assert {each["name"]: each["state"] for each in result["checks"]} == {
        **dict.fromkeys(("config", "storage", "history", "folders", "models"), "ok"),
        **dict.fromkeys(("daemon", "ollama", "tray", "notifications", "autostart"), "warning"),
    }
    assert list(recite.home.data.iterdir()) == [recite.home.config_file]


def test_a_broken_configuration_fails_with_its_remedy_and_hides_nothing_else(recite, tmp_path):
    recite.configure(study={"new_per_day": "[red]many"})
    recite.env["HF_ASSETS_CACHE"] = str(tmp_path / "no models")
    said = " ".join(recite.run("doctor", code=1).stdout.split())
    assert "failed config study.new_per_day cannot be '[red]many'" in said
    assert "Correct it in" in said
    assert "warning models Not downloaded yet" in said
    assert "recite autostart on" in said


def test_each_folder_is_checked(found, home, notes, tmp_path):
    empty = write(tmp_path / "Holiday" / "clip.mp4", "").parent
    configure(home, notes={"folders": [str(notes), str(tmp_path / "usb"), str(empty)]})
    assert states(found("folders")) == ["ok", "failed", "warning"]
    configure(home, notes={"folders": []})
    assert states(found("folders")) == ["failed"]


def test_a_home_that_cannot_be_made_fails(tmp_path, found):
    blocked = doctor.Home.at(write(tmp_path / "file", "") / "home")
    assert states([each for each in doctor.examine(blocked) if each.name == "storage"]) == [
        "failed"
    ]


def test_a_daemon_that_does_not_answer_or_has_crashed_fails(found, home):
    daemon = ProcessLock(home, "daemon")
    with daemon.claim():
        daemon.announce(port=free_port(), token="")
        assert "did not answer" in found("daemon")[0].detail
    assert states(found("daemon")) == ["warning"]
    daemon.announce()
    assert states(found("daemon")) == ["failed"]


def test_the_tray_says_what_its_desktop_lacks(found, home):
    tray = ProcessLock(home, "tray")
    with tray.claim():
        tray.announce(limits=[], do_not_disturb=False)
        assert states(found("tray") + found("notifications")) == ["ok", "ok"]
        tray.announce(
            limits=[{"of": "tray", "cause": "No.", "remedy": "Add."}], do_not_disturb=True
        )
        assert found("tray")[0].remedy == "Add."
        assert found("notifications")[0].detail == "Do not disturb is on."


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere this would change the real login")
def test_a_login_entry_for_an_installation_that_has_gone_fails(found, home, tmp_path, monkeypatch):
    python = write(tmp_path / 'my "100%" $v\\env' / "python", "")
    python.chmod(0o755)
    monkeypatch.setattr(sys, "executable", str(python))
    autostart_for(home).enable()
    assert states(found("autostart")) == ["ok"]
    python.unlink()
    assert states(found("autostart")) == ["failed"]


def test_a_damaged_model_fails_and_is_left_as_it_is(tmp_path, monkeypatch):
    monkeypatch.setattr(pins, "HF_ASSETS_CACHE", tmp_path)
    damaged = write(pins.READER.folder / "model.onnx", "half a download")
    assert states(list(model_checks.local_models(Config()))) == ["failed", "warning"]
    assert damaged.exists()


def test_ollama_fails_only_where_it_was_insisted_on(fake_ollama):
    def check(provider, embedder="builtin"):
        writer = WriterConfig(provider=provider, url=fake_ollama.url)
        settings = Config(writer=writer, search=SearchConfig(embedder=embedder))
        return states(list(model_checks.servers(settings)))

    assert check("ollama", "ollama") == ["ok", "ok"]
    fake_ollama.shown = (404, {"error": "not found"})
    assert check("auto") + check("ollama") == ["warning", "failed"]
    assert check("builtin", "ollama") == ["ok", "failed"]


def test_a_missing_visual_cpp_runtime_is_told_once_with_its_remedy(recite, notes, tmp_path):
    broken = write(tmp_path / "site/onnxruntime.py", "raise ImportError('DLL load failed')")
    recite.env["PYTHONPATH"] = os.pathsep.join([str(broken.parent), *sys.path])
    recite.run("start", notes, "--no-tray")
    assert sum("Visual C++" in each for each in recite.json("sync")["problems"]) == 1
    (check,) = (
        each for each in recite.json("doctor", code=1)["checks"] if each["name"] == "models"
    )
    assert "vc_redist.x64.exe" in check["remedy"]


def test_a_test_popup_without_a_tray_is_a_warning_with_its_remedy(recite, notes):
    recite.configure(notes={"folders": [str(notes)]})
    check = recite.json("doctor", "--test-popup")["checks"][-1]
    assert (check["name"], check["state"]) == ("notifications", "warning")
    assert "recite start" in check["remedy"]
