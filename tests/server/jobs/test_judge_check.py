import json

import pytest

from recite.core.verdict import AnswerKey
from recite.grading import opinion
from recite.grading.grader import TextAsNotes
from recite.server.jobs.batch_writer import BatchWriter
from tests.support import configure

RIGHT = {typed for _, typed, is_right in opinion._CALIBRATION if is_right}


UNCLEAR = AnswerKey("Where does glycolysis happen?", "in the cytoplasm", "It is in the cytoplasm.")
NEARLY = "cytosol"


def marker(is_right):
    """Accepts what `is_right` does."""

    def reply(request):
        typed = request["messages"][-1]["content"].rpartition("Student: “")[2].partition("”")[0]
        said = "Yes" if is_right(typed) else "No"
        return json.dumps({"reply": said}) if request.get("format") else said

    return reply


@pytest.fixture
def verdict(parts, home, fake_ollama):
    """On an answer that entailment cannot settle, after any calibration that is due."""
    configure(home, writer={"provider": "ollama", "url": fake_ollama.url, "model": "fake"})
    fake_ollama.reply = marker(RIGHT.__contains__)

    def grade(then=None, typed=NEARLY):
        parts.work.judge_check.calibrate()
        fake_ollama.reply = then or marker(lambda _: True)
        return parts.study.grader.grade(UNCLEAR, typed, TextAsNotes(UNCLEAR)).verdict

    return grade


def test_a_model_that_passes_its_test_settles_an_unsure_answer(verdict):
    assert verdict() == "correct"
    assert verdict(then=marker(lambda _: False)).is_miss


def test_a_server_that_gives_no_odds_is_taken_at_its_word(verdict, fake_ollama):
    fake_ollama.gives_odds = False
    assert verdict() == "correct"


def test_all_but_the_answer_is_sent_while_the_student_types(verdict, parts, fake_ollama):
    verdict()
    parts.study.grader.get_ready(UNCLEAR)
    asked, ahead = (each["messages"] for each in fake_ollama.sent_to("/api/chat")[-2:])
    assert ahead == [*asked[:-1], asked[-1] | {"content": asked[-1]["content"].replace(NEARLY, "")}]


def test_the_test_waits_while_the_model_is_writing(verdict, fake_ollama, monkeypatch):
    monkeypatch.setattr(BatchWriter, "has_requests", True)
    assert (verdict(), fake_ollama.sent_to("/api/chat")) == ("unsure", [])


def test_the_model_is_released_after_its_test(verdict, fake_ollama):
    verdict()
    assert [each["keep_alive"] for each in fake_ollama.sent_to("/api/generate")] == [0]


def test_it_is_not_asked_about_an_answer_that_is_already_settled(verdict, fake_ollama):
    assert verdict(typed="outside the cell").is_miss
    assert "outside the cell" not in str(fake_ollama.requests)


def test_a_model_that_accepts_everything_is_never_consulted(verdict, fake_ollama):
    fake_ollama.reply = marker(lambda _: True)
    assert verdict() == verdict() == "unsure"
    assert len(fake_ollama.sent_to("/api/chat")) == 1


def test_the_test_is_taken_again_when_the_model_changes(verdict, parts, fake_ollama):
    assert verdict() == "correct"
    fake_ollama.shown = 200, {"model_info": {}, "modified_at": "2031-01-01T00:00:00Z"}
    parts.searching.roles.choose(parts.store.config().writer)
    assert parts.work.judge_check.model() is None
    assert verdict() == "unsure"


def test_a_reply_that_is_neither_yes_nor_no_is_dropped(verdict):
    assert verdict(then=lambda _: "Well") == "unsure"


def test_an_opinion_that_is_late_is_dropped(verdict, home, fake_ollama):
    configure(home, grading={"deadline_seconds": 0.2})
    assert verdict(then=fake_ollama.hang) == "unsure"
