"""How long the daily batch goes on. The usual limit is lowered from 40 to 3."""

import pytest

from recite.core import config
from recite.core.config import tables
from recite.study.attention import Attention
from recite.system import machine
from tests.stand_in_writer import write_as_the_model
from tests.support import configure, write

CAPITALS = {
    "Peru": "Lima",
    "Kenya": "Nairobi",
    "Norway": "Oslo",
    "Nepal": "Kathmandu",
    "Ghana": "Accra",
    "Cuba": "Havana",
    "Latvia": "Riga",
    "Jordan": "Amman",
}
LIMIT = 3


@pytest.fixture
def notes(tmp_path):
    cards = (f"Q: What is the capital of {land}?\nA: {city}" for land, city in CAPITALS.items())
    return write(tmp_path.resolve() / "Notes" / "capitals.md", "\n\n".join(cards)).parent


@pytest.fixture(autouse=True)
def laptop(monkeypatch, open_home, home, fake_ollama, clock):
    """At night, on mains power, with a local model."""
    state = {"on_mains": True, "input_idle_seconds": 900.0, "after_each": lambda: None}
    for name in ("on_mains", "input_idle_seconds"):
        monkeypatch.setattr(machine, name, lambda name=name: state[name])
    monkeypatch.setattr(Attention, "is_machine_busy", lambda _: False)
    monkeypatch.setattr(tables, "_USUAL_BATCH", LIMIT)
    write_as_the_model(monkeypatch, lambda: state["after_each"]())  # noqa: PLW0108 - tests set it
    writer = {"provider": "auto", "url": fake_ollama.url, "model": "fake"}
    configure(home, writer=writer, preparation={"low_bank": 0})
    clock.go_to("02:00")
    return state


def banked(parts):
    parts.work.batch_writer.prepare()
    return parts.store.bank.active_count()


def test_a_local_model_on_mains_goes_on_past_the_limit(parts):
    assert banked(parts) == len(CAPITALS)


@pytest.mark.parametrize(
    "settings",
    [
        {"preparation": {"batch_size": LIMIT}},
        {"writer": {"provider": "builtin"}},
        {"writer": {"model": "large-cloud", "allow_remote": True}},
        {"prices": {"fake": {"output": 2.0}}},
    ],
    ids=["set", "built-in", "remote", "paid"],
)
def test_these_keep_the_limit(parts, home, settings):
    configure(home, **settings)
    assert banked(parts) == banked(parts) == LIMIT


def test_the_builtin_writer_keeps_the_limit_when_it_stands_in(parts, fake_ollama):
    fake_ollama.lack_the_model()
    assert banked(parts) == LIMIT


def test_a_battery_keeps_the_limit_until_it_is_plugged_in(parts, laptop):
    laptop["on_mains"] = False
    assert banked(parts) == LIMIT
    laptop["on_mains"] = True
    assert banked(parts) == len(CAPITALS)


def test_catching_up_by_day_keeps_the_limit(parts, clock):
    clock.go_to("12:00")
    assert banked(parts) == LIMIT


@pytest.mark.parametrize("event", ["morning", "unplugged"])
def test_it_stops_soon_after(parts, laptop, clock, event):
    def at_the_fourth():
        if parts.store.bank.active_count() == LIMIT + 1:
            laptop["on_mains"] = event != "unplugged"
            clock.go_to("06:00" if event == "morning" else "02:01")

    laptop["after_each"] = at_the_fourth
    assert banked(parts) == banked(parts) == LIMIT + 1


def test_the_builtin_writer_does_not_take_over_past_the_limit(parts, laptop, fake_ollama):
    laptop["after_each"] = fake_ollama.lack_the_model
    assert banked(parts) == LIMIT


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("lines", "size"),
    [
        (["# batch_size = 40"], 0),
        (["# batch_size = 40", "batch_size = 40"], 0),
        (["# batch_size = 40", "batch_size = 400"], 400),
        (["batch_size = 40"], 40),
        (["# batch_size = 0", "batch_size = 40"], 40),
    ],
)
def test_only_a_default_that_settings_spelled_out_counts_as_unset(tmp_path, lines, size, newline):
    file = write(tmp_path / "config.toml", newline.join(["[preparation]", *lines, ""]))
    assert config.load(file).preparation.batch_size == size
    config.save(file, {("preparation", "low_bank"): 5})
    assert config.load(file).preparation.batch_size == size
    config.save(file, {("preparation", "batch_size"): 40})
    assert config.load(file).preparation.batch_size == 40
