"""Each role on a server of its own, and writing in parallel."""

import json
import threading
from contextlib import closing

import pytest

from recite.clients.doctor import models as model_checks
from recite.core.config import Config, RoleConfig, SearchConfig, WriterConfig
from recite.core.schemas.usage import Purpose
from recite.grading.grader import TextAsNotes
from recite.storage.traces import Traces
from tests.fake_openai import FakeOpenAI, refusal, write_well
from tests.server.jobs.test_batch_writer import FACTS, generate
from tests.server.jobs.test_judge_check import NEARLY, RIGHT, UNCLEAR, marker
from tests.support import configure, write


@pytest.fixture
def notes(tmp_path):
    return write(tmp_path.resolve() / "Notes" / "minerals.md", FACTS).parent


@pytest.fixture(autouse=True)
def calls(monkeypatch):
    traced = []
    monkeypatch.setattr(Traces, "record_call", lambda _, call: traced.append(call))
    return traced


@pytest.fixture
def server(fake_openai, parts, home):
    writer = {"provider": "openai", "url": fake_openai.url, "model": "fake"}
    configure(home, writer=writer, preparation={"low_bank": 0, "batch_size": 8})
    return fake_openai


def test_requests_overlap_and_the_count_stays_exact(parts, server, home, calls):
    configure(home, writer={"parallel_requests": 3})
    together = threading.Barrier(3, timeout=20)

    def once_three_are_waiting(request):
        if len(server.chats) <= 3:
            together.wait()
        return write_well(request)

    server.reply = once_three_are_waiting
    run = generate(parts, 5)
    assert not together.broken
    assert run.accepted == parts.store.bank.active_count() == 5
    worded = [each for each in parts.store.bank.all() if each.source == "fake"]
    assert [call.purpose for call in calls] == [Purpose.WRITING] * 2 * len(worded)  # with surveys
    assert parts.server.status.full("").writer == "openai/fake"


def test_what_was_under_way_when_another_request_failed_is_counted(parts, server, home):
    configure(home, writer={"parallel_requests": 3})
    together = threading.Barrier(3, timeout=20)

    def refuse_one_of_three_questions(request):
        is_a_survey = "kind" in request["response_format"]["json_schema"]["schema"]["properties"]
        return write_well(request) if is_a_survey or together.wait() else refusal(402, "Pay.")

    server.reply = refuse_one_of_three_questions
    run = generate(parts, 3)
    assert "credit" in run.failure.cause
    assert run.accepted == parts.store.bank.active_count() == 2


def test_a_parallel_batch_gives_way_to_a_quiz_and_loses_nothing(parts, server, home, clock, calls):
    configure(home, writer={"parallel_requests": 3})
    clock.go_to("02:00")
    together = threading.Barrier(3, parts.searching.attention.saw_quiz, timeout=20)
    server.reply = lambda body: server.hang(together.wait())
    parts.work.batch_writer.prepare()
    assert [call.failed for call in calls] == [True] * 3
    assert parts.work.batch_writer.problem is None

    server.reply = write_well
    clock.go_to("04:00")
    parts.work.batch_writer.prepare()
    assert parts.store.bank.active_count() == 8


def test_asking_and_second_opinions_each_use_their_own_server(
    parts, server, home, fake_ollama, calls
):
    fake_ollama.reply = marker(RIGHT.__contains__)
    with closing(FakeOpenAI()) as other:
        sentence = "The red mineral is called ruby."
        other.says(json.dumps({"answer": sentence}))
        configure(
            home,
            asking={"url": other.url, "model": "quick"},
            second_opinion={"provider": "ollama", "url": fake_ollama.url, "model": "careful"},
        )
        answer = parts.searching.asker.ask("What is the red mineral in deep caves called?")
        assert parts.searching.asker.in_words(answer).text == sentence
    parts.work.judge_check.calibrate()
    parts.study.grader.grade(UNCLEAR, NEARLY, TextAsNotes(UNCLEAR))
    assert server.chats == []
    assert list(dict.fromkeys((call.purpose, call.model) for call in calls)) == [
        (Purpose.ASKING, "quick"),
        (Purpose.CALIBRATION, "careful"),
        (Purpose.SECOND_OPINION, "careful"),
    ]


def test_embedding_on_ollama_is_traced(parts, home, fake_ollama, calls):
    configure(home, writer={"url": fake_ollama.url}, search={"embedder": "ollama", "model": "e"})
    parts.searching.models.embedder().embed(["ruby"])
    assert [(c.purpose, c.model, c.failed) for c in calls] == [(Purpose.EMBEDDING, "e", False)]


def test_status_says_for_which_roles_notes_leave(parts, server, home, fake_ollama, monkeypatch):
    assert parts.server.status.full("").notes_sent_to == []
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.setattr("recite.models.privacy.is_on_this_machine", fake_ollama.url.__eq__)
    configure(
        home,
        writer={"provider": "ollama", "url": fake_ollama.url, "allow_remote": True},
        asking={"provider": "openai", "url": server.url},
    )
    refused = parts.server.status.full("")
    assert refused.notes_sent_to == []
    assert "asking.allow_remote" in refused.problems[-1]

    configure(home, asking={"allow_remote": True}, second_opinion={"model": "big:cloud"})
    places = {each.server: each.roles for each in parts.server.status.full("").notes_sent_to}
    assert places == {server.url: ["asking"], "Ollama's cloud": ["second opinions"]}
    warnings = [
        each for each in model_checks.servers(parts.store.config()) if each.name == "privacy"
    ]
    assert len(warnings) == 2


def test_ollama_is_never_looked_for_at_another_kind_of_server():
    writer = WriterConfig(provider="openai", url="https://models.example", allow_remote=True)
    settings = Config(
        writer=writer, asking=RoleConfig(provider="ollama"), search=SearchConfig(embedder="ollama")
    )
    for each in (settings.asking_server, settings.embedding_server):
        assert (each.url, each.allow_remote) == (WriterConfig().url, False)
