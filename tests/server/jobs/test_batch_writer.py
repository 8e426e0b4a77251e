from datetime import datetime, timedelta, timezone

import pytest

from recite.core.config import Config
from recite.server.jobs.batch_writer import batch_day
from recite.study.attention import Attention
from recite.system import machine
from tests.fake_ollama import cooperate
from tests.support import configure, free_port, wait_for, write

FACTS = "\n\n".join(
    f"# {colour.title()} stones\n\nThe {colour} mineral found in deep caves is called {name}."
    for colour, name in zip(
        ["red", "blue", "green", "white", "black", "grey", "pink", "brown"],
        ["ruby", "azurite", "jade", "gypsum", "jet", "galena", "rhodonite", "siderite"],
        strict=True,
    )
)


@pytest.fixture
def notes(tmp_path):
    return write(tmp_path.resolve() / "Notes" / "minerals.md", FACTS).parent


@pytest.fixture(autouse=True)
def laptop(monkeypatch, open_home, home):
    """On battery and in use, with no top-ups, until a test says otherwise."""
    state = {"on_mains": False, "input_idle_seconds": 0.0}
    for name in state:
        monkeypatch.setattr(machine, name, lambda name=name: state[name])
    monkeypatch.setattr(Attention, "is_machine_busy", lambda _: False)
    configure(home, preparation={"low_bank": 0, "batch_size": 3})
    return state


@pytest.fixture
def ollama(fake_ollama, home, laptop):
    configure(home, writer={"provider": "ollama", "url": fake_ollama.url, "model": "fake"})
    return fake_ollama


def banked(parts):
    parts.work.batch_writer.prepare()
    return parts.store.bank.active_count()


def generate(parts, wanted):
    run = parts.work.batch_writer.job(parts.work.batch_writer.request(wanted))
    wait_for(lambda: run.done)
    return run


def test_one_batch_is_written_in_each_off_peak_window(parts, clock):
    counts = []
    for moment in ("00:59", "01:00", "03:00", "12:00", "02:00"):
        clock.go_to(moment)
        counts.append(banked(parts))
    assert counts == [0, 3, 3, 3, 6]


def test_the_hour_that_repeats_in_autumn_is_one_window():
    summer, winter = (timezone(timedelta(hours=hours)) for hours in (1, 0))
    window = Config().preparation.off_peak
    days = {batch_day(window, datetime(2030, 10, 27, 1, 30, tzinfo=z)) for z in (summer, winter)}
    assert len(days) == 1


@pytest.mark.parametrize(
    ("on_mains", "idle", "expected"),
    [(True, 900, 3), (True, None, 3), (False, 900, 0), (True, 5, 0)],
)
def test_a_batch_missed_in_sleep_waits_for_an_idle_machine_on_mains(
    parts, clock, laptop, on_mains, idle, expected
):
    laptop.update(on_mains=on_mains, input_idle_seconds=idle)
    assert banked(parts) == 0
    clock.advance(minutes=15)
    assert banked(parts) == expected


def test_a_low_bank_is_topped_up_by_the_builtin_writer_newest_notes_first(
    parts, ollama, home, notes, clock
):
    clock.advance(minutes=1)
    write(notes / "new.md", "The glassy rock left by cooling lava is called obsidian.")
    parts.work.indexer.sweep()
    configure(home, preparation={"low_bank": 1})
    assert banked(parts) == banked(parts) == 2
    assert (parts.store.bank.all()[0].answer, parts.store.bank.all()[0].source) == (
        "obsidian",
        "builtin",
    )
    assert ollama.requests == []


def test_a_batch_gives_way_to_a_quiz_and_resumes_after_a_restart(open_home, ollama, clock):
    clock.go_to("02:00")
    with open_home() as parts:

        def start_a_quiz_during_the_second_question(request):
            if parts.store.bank.active_count() == 1:
                parts.searching.attention.saw_quiz()
            return cooperate(request)

        ollama.reply = start_a_quiz_during_the_second_question
        parts.work.indexer.sweep()
        assert banked(parts) == banked(parts) == 1
    ollama.reply = cooperate
    with open_home() as parts:
        parts.work.indexer.sweep()
        assert banked(parts) == 3
        assert [entry.reason for entry in parts.store.ledger.entries()] == [None] * 3


def test_the_model_is_released_after_a_run(parts, ollama):
    assert generate(parts, 1).accepted == 1
    assert [each["keep_alive"] for each in ollama.sent_to("/api/generate")] == [0]


def test_a_run_has_a_time_estimate_once_it_has_a_pace(parts, ollama):
    estimates = []

    def look_at_the_run(request):
        estimates.append(parts.work.batch_writer.current.seconds_left)
        return cooperate(request)

    ollama.reply = look_at_the_run
    assert generate(parts, 3).seconds_left is None
    assert estimates[0] is None
    assert 0 < estimates[-1] < 60


def missing(ollama, home):
    configure(home, writer={"url": f"http://127.0.0.1:{free_port()}"})


def lacking_the_model(ollama, home):
    ollama.shown = 404, {"error": "model not found"}


def hanging(ollama, home):
    configure(home, writer={"timeout_seconds": 1})
    ollama.reply = ollama.hang


def replying_in_prose(ollama, home):
    ollama.reply = lambda _: "Sure! Here is a question about minerals."


def cutting_its_json_off(ollama, home):
    ollama.reply, ollama.done_reason = lambda _: '{"q": "What is the na', "length"


def leaving_out_the_question(ollama, home):
    ollama.reply = lambda _: '{"answer": "ruby"}'


FAULTS = [
    (missing, "is not running", "Install it"),
    (lacking_the_model, "does not have the model", "ollama pull fake"),
    (hanging, "did not answer within 1 s", "writer.timeout_seconds"),
    (replying_in_prose, "prose instead of JSON", "writer.model"),
    (cutting_its_json_off, "was cut off", "writer.model"),
    (leaving_out_the_question, "the form asked for", "writer.model"),
]


@pytest.mark.parametrize(("fault", "cause", "remedy"), FAULTS)
def test_a_faulty_ollama_gives_a_remedy_and_loses_nothing(
    parts, ollama, home, fault, cause, remedy
):
    fault(ollama, home)
    failure = generate(parts, 8).failure
    assert cause in failure.cause
    assert remedy in failure.remedy

    ollama.reply, ollama.shown, ollama.done_reason = cooperate, (200, {"model_info": {}}), "stop"
    configure(home, writer={"url": ollama.url, "timeout_seconds": 60})
    assert generate(parts, 8).accepted == 8


@pytest.mark.parametrize(("fault", "cause"), [each[:2] for each in FAULTS])
def test_on_auto_the_builtin_writer_takes_over_and_says_why(parts, ollama, home, fault, cause):
    configure(home, writer={"provider": "auto"})
    fault(ollama, home)
    run = generate(parts, 2)
    assert (run.accepted, run.failure) == (2, None)
    assert cause in run.warning.cause
    assert {question.source for question in parts.store.bank.all()} == {"builtin"}


def test_a_failed_batch_is_reported_and_taken_up_again_later(parts, ollama, home, clock):
    replying_in_prose(ollama, home)
    clock.go_to("02:00")
    assert banked(parts) == 0
    assert "prose instead of JSON" in parts.work.batch_writer.problem
    ollama.reply = cooperate
    assert banked(parts) == 0
    clock.advance(minutes=20)
    assert (banked(parts), parts.work.batch_writer.problem) == (3, None)
