import json

import pytest

from recite.clients.cli.cases import read_submissions
from recite.core.errors import RequestError
from recite.core.schemas.bank import QuestionEdit, Submission
from recite.questions import suspending
from tests import support
from tests.support import CELLS, assert_cites_the_file, configure, write

POWERS = "Which molecule gives the sodium pump its power?"
QUOTE = "pump gets its power from a molecule called ATP"


@pytest.fixture
def question(parts):
    return parts.store.bank.get(
        parts.questions.submissions.submit(Submission(POWERS, "ATP", QUOTE)).question_id
    )


def test_a_fragment_is_stored_as_the_files_whole_sentence(question):
    assert (question.source, question.type) == ("submitted", "short_answer")
    assert question.citation.quote.startswith("The sodium pump")
    assert question.citation.quote.endswith("**ATP**.")


def test_steps_pass_only_in_the_notes_order(parts, notes):
    stages = (
        "Aerobic respiration has three stages:\n\n"
        "1. **Glycolysis**: splits glucose into two molecules of pyruvate in the cytoplasm.\n"
        "2. **Krebs cycle**: a loop of reactions that gives off carbon dioxide.\n"
        "3. **Electron transport chain**: a row of proteins that makes most of the ATP."
    )
    write(notes / "energy.md", f"# Respiration\n\n{stages}\n")
    parts.work.indexer.sweep()

    def passes(key):
        given = Submission("List in order the three stages of aerobic respiration.", key, stages)
        return parts.questions.submissions.submit(given).reason is None

    assert not passes("Krebs cycle → Glycolysis → Electron transport chain")
    assert passes("Glycolysis → Krebs cycle → Electron transport chain")


def test_a_path_only_narrows(parts, notes):
    write(notes / "copy.md", CELLS)
    parts.work.indexer.sweep()

    def cited(path):
        citation = parts.questions.submissions.submit(
            Submission(POWERS, "ATP", QUOTE, path)
        ).citation
        return citation and citation.path

    paths = ["copy.md", "Notes\\biology\\cells.md", "cells.md", "other.md", "../copy.md"]
    assert list(map(cited, paths)) == ["copy.md", *["biology/cells.md"] * 2, None, None]
    assert len(parts.store.bank.all()) == 1


def test_the_type_is_told_from_the_wording(parts, notes):
    why = "Ice floats on water because it is less dense than the liquid."
    write(notes / "ice.md", f"{why}\n\nPure water boils at 100 °C at sea level.")
    parts.work.indexer.sweep()
    for given in [
        Submission("Why does ice float on water?", "it is less dense than the liquid", why),
        Submission("Pure water boils at ___ at sea level.", "100 °C", "Pure water boils"),
        Submission("True or false: Ice floats on water.", "true", why),
        Submission(POWERS, "atp", QUOTE, choices=("DNA", "ATP", "RNA")),
    ]:
        assert parts.questions.submissions.submit(given).reason is None
    types = [each.type for each in parts.store.bank.all()]
    assert types == ["explain", "gap", "true_false", "multiple_choice"]


def test_an_edit_keeps_the_id_and_the_history(parts, question):
    parts.study.quiz.answer(question.id, "ATP")
    entry = parts.questions.submissions.edit(
        question, QuestionEdit(question="What powers the sodium pump?")
    )
    assert (entry.reason, entry.question_id) == (None, question.id)
    assert [each.text for each in parts.store.bank.all()] == ["What powers the sodium pump?"]
    assert len(parts.store.progress.reviews_of(question.id)) == 1


def test_a_refused_edit_changes_nothing(parts, question):
    assert (
        parts.questions.submissions.edit(question, QuestionEdit(answer="GTP")).reason
        == "wrong_answer_key"
    )
    assert (
        parts.questions.submissions.edit(question, QuestionEdit(quote="no such line")).reason
        == "quote_not_found"
    )
    assert parts.store.bank.all() == [question]


def test_a_stale_question_can_be_edited_back_into_use(parts, question, notes):
    support.edit(notes / "biology/cells.md", "ATP", "GTP")
    parts.work.indexer.sweep()
    stale = parts.store.bank.get(question.id)
    assert stale.state == "stale"
    assert (
        parts.questions.submissions.edit(
            stale, QuestionEdit(answer="GTP", quote="molecule called GTP")
        ).reason
        is None
    )
    assert parts.study.quiz.answer(question.id, "GTP").verdict == "correct"


@pytest.mark.parametrize("put_aside", [suspending.suspend, suspending.discard])
def test_a_question_that_is_put_aside_is_not_asked_until_resumed(parts, question, put_aside):
    put_aside(parts.store.bank, question)
    assert parts.study.quiz.next() is None
    suspending.resume(parts.store.bank, parts.store.bank.get(question.id))
    assert parts.study.quiz.next().id == question.id


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ("{not json", "is not valid"),
        ("[1, 2]", "is not one JSON object"),
        ('{"question": "Why?", "answer": "So."}', "has no text for quote"),
        ('{"question": "\\ud800", "answer": "a", "quote": "q"}', "has half of a character"),
    ],
)
def test_a_bad_line_is_named(tmp_path, line, fault):
    good = json.dumps({"question": POWERS, "answer": "ATP", "quote": QUOTE})
    with pytest.raises(RequestError, match=f"Line 3 of .* {fault}"):
        read_submissions(write(tmp_path / "rows.jsonl", f"{good}\n\n{line}\n"))


def test_a_file_from_powershell_with_a_bare_number_is_read(tmp_path):
    file = tmp_path / "rows.jsonl"
    file.write_text('{"question": "Größe?", "answer": 1.50, "quote": "q"}\r\n', encoding="utf-16")
    assert [(row.question, row.answer) for row in read_submissions(file)] == [("Größe?", "1.50")]


def test_from_a_file_to_the_quiz_and_the_ledger(parts, command, notes, tmp_path):
    found = "The cell was first described by Robert Hooke, who looked at cork."
    write(notes / "biology/cells.md", found)
    who = {"question": "Who first described the cell?", "answer": "Robert Hooke", "quote": found}
    rows = [
        who | {"quote": "Invented."},
        who | {"choices": ["Brown", "Robert Hooke", "Virchow"]},
        who,
    ]
    configure(parts.store.home, preparation={"low_bank": 0})
    parts.work.indexer.sync()
    fates = command.json("submit", write(tmp_path / "rows.jsonl", "\n".join(map(json.dumps, rows))))
    assert fates == [
        {"accepted": False, "id": None, "reason": "quote_not_found"},
        {"accepted": True, "id": 1, "reason": None},
        {"accepted": False, "id": 1, "reason": "duplicate"},
    ]
    quiz = command.run("quiz", typed="b\n").stdout
    assert "b) Robert Hooke" in quiz
    assert "1 of 1 recalled" in quiz
    assert "wrong_answer_key" in command.run("edit", 1, "--answer", "cork", code=1).stderr
    listed = command.json("suspend", 1)
    assert (listed["state"], listed["choices"]) == ("suspended", rows[1]["choices"])
    assert_cites_the_file(listed["citation"], notes)

    export = tmp_path / "ledger.jsonl"
    tallies = {each["source"]: each for each in command.json("ledger", "--export", export)}
    assert tallies["submitted"]["rejected"] == {"quote_not_found": 1, "duplicate": 1}
    assert tallies["submitted"]["rejection_rate"] == 2 / 3
    entry = json.loads(export.read_text(encoding="utf-8").splitlines()[1])
    assert {"at", "source", "tokens", "seconds"} <= entry.keys()
    assert "distractors_are_wrong" in entry["checks"]
