import json
import re

import pytest

from recite.grading import opinion
from recite.grading.grader import OwnText
from recite.grading.verdict import Key
from tests.support import configure

RIGHT = {typed for _, typed, is_right in opinion._CALIBRATION if is_right}


def marker(is_right, sentence=None):
    """Points at the last sentence offered, and accepts what `is_right` does."""

    def reply(request):
        typed = re.search("<answer>(.*)</answer>", request["messages"][-1]["content"])[1]
        last = request["format"]["properties"]["sentence"]["enum"][-1]
        verdict = "correct" if is_right(typed) else "incorrect"
        return json.dumps({"sentence": last if sentence is None else sentence, "verdict": verdict})

    return reply


@pytest.fixture
def verdict(parts, home, fake_ollama):
    """On an answer that the encoders cannot judge, after any calibration that is due."""
    configure(home, writer={"provider": "ollama", "url": fake_ollama.url, "model": "fake"})
    fake_ollama.reply = marker(RIGHT.__contains__)
    key = Key(
        "Warum schwimmt Eis?", "weil es leichter als Wasser ist", "Eis ist leichter als Wasser."
    )

    def grade(then=None, typed="seine Dichte ist geringer"):
        parts.referee.calibrate()
        fake_ollama.reply = then or marker(lambda _: True)
        return parts.quiz.grader.grade(key, typed, OwnText(key)).verdict

    return grade


def test_a_model_that_passes_its_test_settles_an_unsure_answer(verdict):
    assert verdict() == "correct"


def test_the_model_is_released_after_its_test(verdict, fake_ollama):
    verdict()
    assert [each["keep_alive"] for each in fake_ollama.sent_to("/api/generate")] == [0]


def test_it_is_not_asked_about_an_answer_that_is_already_settled(verdict):
    assert verdict(typed="I don't know") == "incorrect"


def test_a_model_that_accepts_everything_is_never_consulted(verdict, fake_ollama):
    fake_ollama.reply = marker(lambda _: True)
    assert verdict() == verdict() == "unsure"
    assert len(fake_ollama.sent_to("/api/chat")) == 1


def test_the_test_is_taken_again_when_the_model_changes(verdict, parts, fake_ollama):
    assert verdict() == "correct"
    fake_ollama.shown = 200, {"model_info": {}, "modified_at": "2031-01-01T00:00:00Z"}
    parts.writers.choose(parts.config().writer)
    assert parts.referee.model() is None
    assert verdict() == "unsure"


def test_an_opinion_that_points_at_no_sentence_is_dropped(verdict):
    assert verdict(then=marker(lambda _: True, sentence=0)) == "unsure"


def test_an_opinion_that_is_late_is_dropped(verdict, home, fake_ollama):
    configure(home, grading={"deadline_seconds": 0.2})
    assert verdict(then=fake_ollama.hang) == "unsure"
