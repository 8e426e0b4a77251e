"""The commands, on the sample, against one real daemon."""

import json

import pytest

from tests.support import Recite, assert_cites_the_file, write


@pytest.fixture(scope="module")
def recite(tmp_path_factory):
    recite = Recite(tmp_path_factory.mktemp("home"))
    recite.configure(preparation={"low_bank": 0})
    recite.run("start", "--sample", "--no-tray")
    recite.first_batch = recite.json("generate", "--count", 5)
    recite.run("generate", "--count", 500)
    yield recite
    recite.run("stop")


def question_with_key(recite, key):
    return next(each for each in recite.json("questions") if each["answer"] == key)


def test_generate_writes_no_more_than_it_is_asked_to(recite):
    assert recite.first_batch["accepted"] == 5
    assert recite.first_batch.keys() == {"accepted", "rejected"}


def test_every_question_cites_its_file_and_passes_the_audit(recite):
    questions = recite.json("questions")
    assert len(questions) >= 25
    assert {each["type"] for each in questions} >= {"short_answer", "gap", "explain", "list"}
    for each in questions:
        assert each.keys() >= {"id", "choices", "hint", "source", "state", "reviews", "due"}
        assert_cites_the_file(each["citation"], recite.home.sample)
    assert recite.json("audit") == {"checked": len(questions), "failed": [], "contradictions": []}


def test_search_gives_the_best_line_first(recite):
    hits = recite.json("search", "how many sodium ions does the pump move")
    assert "three sodium ions" in hits[0]["citation"]["quote"]
    assert [each["score"] for each in hits] == sorted(
        (each["score"] for each in hits), reverse=True
    )


def test_an_answer_gets_a_verdict_a_citation_and_a_review(recite):
    question = question_with_key(recite, "chlorophyll")
    outcome = recite.json("answer", question["id"], "Chlorophyll")
    assert (outcome["verdict"], outcome["citation"]) == ("correct", question["citation"])
    assert outcome.keys() >= {"p_correct", "feedback", "hint"}
    after = question_with_key(recite, "chlorophyll")
    assert (after["reviews"], after["due"] > question["due"]) == (1, True)


def test_the_sample_does_not_cover_mitosis(recite):
    question = question_with_key(recite, "fermentation")
    assert recite.json("answer", question["id"], "mitosis")["verdict"] == "not_in_notes"


def test_an_answer_may_start_with_a_dash(recite):
    question = question_with_key(recite, "fermentation")
    assert recite.json("answer", question["id"], "-273")["verdict"] != "correct"


def test_an_unsure_answer_is_settled_with_mark(recite):
    question = question_with_key(recite, "cellulose")
    assert "recite mark" in recite.run("answer", question["id"], "plant fibre").stdout
    assert question_with_key(recite, "cellulose")["reviews"] == 0
    recite.run("mark", question["id"], "wrong")
    assert question_with_key(recite, "cellulose")["reviews"] == 1
    recite.run("undo", question["id"])
    assert question_with_key(recite, "cellulose")["reviews"] == 0


def test_a_quiz_in_the_terminal(recite):
    first = recite.client.get("quiz/preview")
    key = next(each["answer"] for each in recite.json("questions") if each["id"] == first["id"])
    shown = recite.run("quiz", typed=f"?\n{key}\n\n:q\n").stdout
    for expected in (first["question"], first["hint"], "Correct.", "Not right.", "1 of 2 recalled"):
        assert expected in shown


def test_the_digest_lists_what_is_due_and_what_changed(recite):
    assert recite.json("digest")["due"] == recite.json("status")["due"]
    assert "Cell biology/Cell structure.md" in recite.run("digest").stdout


def test_a_notes_text_is_never_markup_or_an_escape_code(recite):
    note = write(recite.home.sample / "odd.txt", "Zebra [red]x[/nope] :smile: \x1b[2J")
    recite.run("sync")
    shown = recite.run("search", "zebra", "--limit", 1).stdout
    note.unlink()
    assert "[red]x[/nope] :smile:" in shown
    assert "\x1b" not in shown


@pytest.mark.parametrize(
    ("arguments", "code", "said"),
    [
        (["answer", 10**30, "x"], 1, "There is no question"),
        (["answer", 1, " "], 1, "empty"),
        (["mark", 9999, "right"], 1, "There is no question"),
        (["mark", 1, "maybe"], 2, "maybe"),
        (["generate", "--count", 0], 2, "count"),
        (["search", " "], 2, "nothing to search for"),
    ],
)
def test_mistakes_are_explained(recite, arguments, code, said):
    assert said in recite.run(*arguments, code=code).stderr


def test_ask_answers_with_a_citation_or_refuses_and_both_are_a_success(recite):
    reply = recite.json("ask", "What stiffens the wall of a plant cell?")
    assert (reply["covered"], "cellulose" in reply["answer"]) == (True, True)
    assert_cites_the_file(reply["citations"][0], recite.home.sample)
    assert "Your notes don't cover this" in recite.run("ask", "mitosis").stdout
    assert recite.json("gaps")[0]["question"] == "mitosis"


def test_eval_ask_keeps_the_order_of_its_file_and_names_a_bad_line(recite, tmp_path):
    cases = '\ufeff{"id": 1, "question": "mitosis"}\r\n\r\n{"id": "b", "question": "osmosis"}\r\n'
    results = recite.json("eval", "ask", write(tmp_path / "cases.jsonl", cases))["results"]
    assert [(each["id"], each["covered"]) for each in results] == [(1, False), ("b", True)]
    assert results[0].keys() == {"id", "covered", "answer", "citations", "ms"}
    broken = write(tmp_path / "broken.jsonl", cases + '{"id": 3}')
    assert "Line 4" in recite.run("eval", "ask", broken, code=1).stderr


def test_eval_grading_measures_the_grader_and_records_nothing(recite, tmp_path):
    case = {"question": "Which process halves the chromosome number?", "reference": "meiosis"}
    answers = {"Meiosis": "correct", "not meiosis": "contradictory", "": "irrelevant"}
    rows = [case | {"id": n, "answer": a, "label": answers[a]} for n, a in enumerate(answers)]
    file = write(tmp_path / "cases.jsonl", "\n".join(map(json.dumps, rows)))
    before = recite.json("questions")
    evaluation = recite.json("eval", "grading", file)
    assert [each["verdict"] for each in evaluation["results"]] == [
        "correct",
        "incorrect",
        "incorrect",
    ]
    assert evaluation["results"][0].keys() == {"id", "verdict", "p_correct", "ms"}
    assert (evaluation["metrics"]["macro_f1"], evaluation["metrics"]["wrong_accepted"]) == (1, 0)
    assert "wrong accepted: 0.0%" in recite.run("eval", "grading", file).stdout
    assert recite.json("questions") == before
