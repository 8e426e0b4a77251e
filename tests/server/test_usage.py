import os
import re
import subprocess
from contextlib import closing
from datetime import date

import pytest

from recite.core.errors import RequestError
from recite.core.schemas.bank import LedgerEntry
from recite.core.schemas.jobs import JobRequest
from recite.core.schemas.usage import AskCounts, Call, Purpose
from recite.server.routes.jobs import start_job
from recite.server.routes.usage import get_usage, latest_asks, latest_calls
from recite.storage import migrations, traces
from recite.storage.database import Database
from recite.storage.usage import Period
from tests.hosting import hosted
from tests.server.routing import called
from tests.support import configure, wait_for, write

WRITING = Call(Purpose.WRITING, "paid", tokens_in=1000, tokens_out=50, seconds=2.0)
PRICES = {"paid": {"input": 2.0, "output": 10.0}}
ROCKS = "".join(
    f"The {description} is called {name}.\n\n"
    for name, description in {
        "obsidian": "glassy rock left by cooling lava",
        "magma": "molten rock beneath the crust",
    }.items()
)


@pytest.fixture
def recite(parts):
    with hosted(parts) as command:
        yield command


def paid_server(url):
    return {
        "writer": {"provider": "ollama", "model": "paid", "url": url},
        "prices": PRICES,
        "grading": {"second_opinion": False},
        "preparation": {"low_bank": 0},
    }


def test_calls_are_summed_by_period_model_and_purpose_at_their_prices(parts, home, clock):
    configure(home, prices=PRICES)
    parts.store.traces.record_call(WRITING)
    clock.advance(days=6)
    parts.store.traces.record_call(WRITING)
    clock.advance(days=1)
    parts.store.traces.record_call(WRITING)
    parts.store.traces.record_call(Call(Purpose.ASKING, "local", 70, 0, 0.5, failed=True))

    weekly = called(get_usage, parts, by=Period.WEEK)
    assert [(e.period, e.model, e.purpose, e.calls, e.cost) for e in weekly.lines] == [
        ("2030-03-04", "paid", "writing", 2, 0.005),
        ("2030-03-11", "local", "asking", 1, None),
        ("2030-03-11", "paid", "writing", 1, 0.0025),
    ]
    assert vars(weekly.total) == pytest.approx(
        {
            "calls": 4,
            "failed": 1,
            "tokens_in": 3070,
            "tokens_out": 150,
            "seconds": 6.5,
            "cost": 0.0075,
        }
    )
    lately = called(get_usage, parts, days=2)
    assert (lately.since, lately.total.calls) == (date(2030, 3, 10), 3)


def test_an_ask_is_recorded_with_its_passages_and_its_outcome(parts):
    parts.searching.asker.ask("What is osmosis?")
    parts.searching.asker.ask("Who won the battle of Hastings?", "biology")

    refused, answered = called(latest_asks, parts)
    assert (refused.covered, refused.subject) == (False, "biology")
    assert not any(each.cited for each in refused.passages)
    assert answered.covered
    assert "movement of water" in answered.answer
    cited = [(each.path, each.line_start) for each in answered.passages if each.cited]
    assert cited == [("biology/cells.md", 5)]
    assert called(get_usage, parts).asks == AskCounts(covered=1, refused=1)


def test_old_traces_go_and_their_sums_stay(parts, monkeypatch):
    monkeypatch.setattr(traces, "KEPT", 2)
    for seconds in range(5):
        parts.store.traces.record_call(Call(Purpose.WRITING, "paid", 10, 1, seconds))
        parts.searching.asker.ask("What is osmosis?")

    assert [each.seconds for each in called(latest_calls, parts)] == [4, 3]
    assert len(called(latest_asks, parts)) == 2
    usage = called(get_usage, parts)
    assert (usage.total.calls, usage.total.tokens_in, usage.asks.covered) == (5, 50, 5)


def test_a_trace_that_cannot_be_stored_fails_nothing_and_leaves_no_half(parts, home, caplog):
    with closing(Database(home.progress, migrations.PROGRESS)) as database:
        database.run("DROP TABLE daily_calls")
        database.run("DROP TABLE daily_asks")

    parts.store.traces.record_call(WRITING)

    assert parts.searching.asker.ask("What is osmosis?").covered
    assert called(latest_calls, parts) == called(latest_asks, parts) == []
    assert caplog.text.count("A trace could not be stored") == 2


def test_a_large_paid_batch_waits_for_a_yes_and_is_then_traced(parts, home, notes, fake_ollama):
    write(notes / "geology" / "rocks.md", ROCKS)
    configure(home, **paid_server(fake_ollama.url))

    with pytest.raises(
        RequestError, match=r"typical figures, 100 questions .* costs about 0\.\d\d"
    ):
        called(start_job, parts, JobRequest(count=100, subject="geology"))
    assert fake_ollama.requests == []

    job = called(start_job, parts, JobRequest(count=100, subject="geology", confirmed=True))
    wait_for(lambda: parts.work.batch_writer.job(job.id).done)
    assert called(get_usage, parts).total.calls == len(fake_ollama.sent_to("/api/chat")) > 0


def test_the_estimate_goes_by_this_homes_own_calls(parts, home, fake_ollama, clock):
    configure(home, **paid_server(fake_ollama.url))
    for _ in range(4):
        parts.store.ledger.record(LedgerEntry(clock(), "paid", "Why?", "So", None, (), None, None))
        for _ in range(3):
            parts.store.traces.record_call(WRITING)
    parts.store.traces.record_call(Call(Purpose.ASKING, "paid", 9999, 9999, 1.0))
    parts.store.traces.record_call(Call(Purpose.WRITING, "other", 9999, 9999, 1.0))

    large, nightly = parts.questions.estimator.estimate(100), called(get_usage, parts).nightly

    assert (large.calls, large.tokens_in, large.tokens_out) == (300, 300_000, 15_000)
    assert (large.cost, large.past_calls, large.must_confirm) == (0.75, 12, True)
    assert (nightly.cost, nightly.must_confirm) == (0.3, False)


def test_only_a_priced_or_remote_model_gets_an_estimate(parts, home, fake_ollama):
    configure(home, writer={"model": "paid"}, prices=PRICES)
    assert parts.questions.estimator.estimate(100) is None  # the built-in writer is at work

    local = {"provider": "ollama", "model": "free", "url": fake_ollama.url, "allow_remote": True}
    configure(home, writer=local)
    assert parts.questions.estimator.estimate(100) is None

    configure(home, writer={"model": "large:cloud"})
    assert parts.questions.estimator.estimate(100).must_confirm
    assert "the cost is not known" in parts.questions.estimator.estimate(100).summary


@pytest.mark.skipif(not hasattr(os, "openpty"), reason="there are no pseudo-terminals")
def test_generate_asks_on_a_terminal_and_spends_nothing_without_one(recite, notes, fake_ollama):
    write(notes / "geology" / "rocks.md", ROCKS)
    recite.configure(**paid_server(fake_ollama.url))
    recite.client.post("sync")
    order = "generate", "--count", "100", "--subject", "geology"

    def answering(typed):
        keyboard, terminal = os.openpty()
        with os.fdopen(keyboard, "wb", buffering=0) as keys, os.fdopen(terminal, "wb") as screen:
            keys.write(typed)
            streams = {"stdin": screen, "stderr": screen, "stdout": subprocess.PIPE}
            command = [*recite.command, *order]
            return subprocess.run(command, env=recite.env, **streams, timeout=60, check=False)

    refusal = recite.run(*order, code=1, typed="y\n").stderr
    assert "200 calls" in refusal
    assert "--yes" in refusal
    assert answering(b"\n").returncode == 1
    assert fake_ollama.sent_to("/api/chat") == []

    assert recite.json(*order, "--yes")["accepted"] == 2
    assert answering(b"y\n").returncode == 0
    calls = len(fake_ollama.sent_to("/api/chat"))
    assert re.search(rf"Total +{calls} ", recite.run("usage").stdout)
