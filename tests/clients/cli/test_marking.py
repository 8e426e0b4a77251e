"""Points, follow-ups and overruled verdicts, in the terminal and for an agent."""

import pytest

from recite.clients.mcp import quiz as tools
from recite.core.errors import RequestError
from tests.hosting import hosted
from tests.study.blood import ITEMS, LINES, Blood


@pytest.fixture
def blood(parts, notes):
    return Blood(parts, notes)


@pytest.fixture
def recite(parts):
    with hosted(parts) as command:
        yield command


def test_an_answer_is_shown_point_by_point_and_overruling_it_is_counted(recite, blood):
    listing = blood.listing()
    shown = recite.run("answer", listing, "platelets, leukocytes").stdout
    assert "2 of 3" in shown
    assert "○ Missing erythrocytes line 6" in " ".join(shown.split())
    points = recite.json("answer", listing, "leukocytes")["points"]
    assert [(each["text"], each["verdict"], each["citation"]["line_start"]) for each in points] == [
        *zip(ITEMS, ["missed", "missed", "recalled"], LINES, strict=True)
    ]
    tools.mark(listing, right=True)
    tally = {"decided": 2, "overruled_to_right": 1, "overruled_to_wrong": 0, "unsure": 0}
    assert recite.json("verdicts") == tally
    assert "You overruled 1: 1 to right, 0 to wrong." in recite.run("mastery").stdout


def test_a_quiz_goes_back_for_the_correction(recite, blood):
    blood.statement("liver")
    shown = recite.run("quiz", typed="false\nspleen\n").stdout
    before, after = shown.split("You say it is false. What is right instead?")
    assert "If it is false, say what is right instead." in before
    assert "1 of 1 recalled" in after


@pytest.mark.usefixtures("recite")
def test_an_agent_is_sent_back_for_the_correction_and_gets_the_points(parts, blood):
    statement = blood.statement("liver")
    assert "what is right instead" in tools.next_question().advice
    with pytest.raises(RequestError, match="Nothing was recorded"):
        tools.answer(statement, "False")
    assert parts.store.progress.first_try(statement) is None
    outcome = tools.answer(statement, "False: spleen")
    assert [(each.verdict, each.citation) for each in outcome.points] == [
        ("recalled", outcome.citation)
    ]
