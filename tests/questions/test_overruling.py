import json
from dataclasses import replace

import pytest

from recite.core.errors import RequestError
from recite.core.question import AGENT, IMPORT, Draft, QuestionType
from recite.core.schemas.bank import QuestionEdit, Submission
from recite.questions import suspending
from recite.questions.refusals import Reason, can_add_anyway, in_general, why_refused
from tests import support
from tests.questions.banking import put
from tests.support import configure, write

PATH = "biology/cells.md"
QUOTE = "pump gets its power from a molecule called ATP"
SOUND = Submission("Which molecule gives the sodium pump its power?", "ATP", QUOTE)
UNSTATED = Submission("Where is the sodium pump's fuel made?", "in the mitochondria", QUOTE)


@pytest.fixture
def own(parts):
    return parts.store.bank.get(
        parts.questions.submissions.submit(UNSTATED, anyway=True).question_id
    )


@pytest.fixture
def swept(parts):
    def sweep(question):
        parts.work.indexer.sweep()
        assert parts.questions.auditor.audit().failed == []
        return parts.store.bank.get(question.id)

    return sweep


def test_a_refused_card_is_added_as_the_students_own_and_asked(parts):
    refused = parts.questions.submissions.submit(UNSTATED)
    assert can_add_anyway(refused, parts.store.bank)
    added = parts.questions.submissions.submit(UNSTATED, anyway=True)
    assert (added.reason, added.source) == (None, "own")
    assert added.detail == why_refused(refused, parts.store.bank)
    assert parts.study.quiz.next().id == added.question_id
    assert parts.study.quiz.answer(added.question_id, "in the mitochondria").verdict == "correct"


def test_a_card_that_passes_needs_no_overruling(parts):
    assert parts.questions.submissions.submit(SOUND, anyway=True).source == "submitted"


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"quote": "Nothing of the kind."}, "No sentence, bullet or row"),
        ({"quote": " "}, "no words"),
        ({"path": "other.md"}, "No note at other.md"),
        ({"question": " ___ "}, "no question"),
        ({"answer": " "}, "no answer"),
        ({"choices": ("DNA", "RNA")}, "not among its choices"),
        ({"choices": ("in the mitochondria",)}, "from 2 to"),
        ({"question": "True or false: the pump runs on air.", "answer": "false"}, "put it right"),
    ],
)
def test_what_cannot_be_cited_or_asked_is_still_refused(parts, change, said):
    entry = parts.questions.submissions.submit(replace(UNSTATED, **change), anyway=True)
    assert said in why_refused(entry, parts.store.bank)
    assert parts.store.bank.all() == []


def test_every_reason_that_a_student_can_meet_has_a_sentence():
    unsaid = {each for each in Reason if in_general(each) == in_general("unheard of")}
    assert unsaid == {Reason.DUPLICATE, Reason.UNUSABLE_REPLY}


@pytest.mark.parametrize("source", [AGENT, IMPORT, "a-model"])
def test_no_one_else_has_the_last_word(parts, source):
    with pytest.raises(RequestError, match="Only the student"):
        parts.questions.submissions.submit(UNSTATED, source=source, anyway=True)
    assert parts.store.bank.all() == []


def test_code_is_neither_run_nor_passed(parts, tmp_path):
    trace = tmp_path / "ran"
    code = replace(UNSTATED, answer="1", solution=f"open({str(trace)!r}, 'w')\nprint(1)")
    entry = parts.questions.submissions.submit(code, anyway=True)
    assert entry.reason == parts.questions.submissions.submit(code).reason is not None
    assert not can_add_anyway(entry, parts.store.bank)
    assert (parts.store.bank.all(), trace.exists()) == ([], False)


def test_a_likeness_can_be_overruled_but_the_same_words_cannot(parts):
    first = parts.questions.submissions.submit(SOUND)
    again = parts.questions.submissions.submit(SOUND, anyway=True)
    assert (again.reason, again.question_id) == ("duplicate", first.question_id)
    assert not can_add_anyway(again, parts.store.bank)
    assert SOUND.question in why_refused(again, parts.store.bank)
    reworded = replace(SOUND, question="What powers the sodium pump?")
    assert can_add_anyway(parts.questions.submissions.submit(reworded), parts.store.bank)
    assert parts.questions.submissions.submit(reworded, anyway=True).source == "own"


def test_an_own_card_follows_its_text_until_the_fact_changes(own, swept, notes):
    moved = (notes / PATH).rename(notes / "moved.md")
    assert (swept(own).state, swept(own).citation.path) == ("active", "moved.md")
    support.edit(moved, "molecule", "moleclue")
    assert (swept(own).state, swept(own).source) == ("active", "own")
    assert "moleclue" in swept(own).citation.quote
    support.edit(moved, "ATP", "GTP")
    assert swept(own).state == "stale"


def test_a_list_that_the_student_cut_short_outlasts_a_save(parts, swept, notes):
    file = write(notes / "a.md", "The three states of matter are:\n\n- solid\n- liquid\n- gas\n")
    parts.work.indexer.sweep()
    asked = "What are the three states of matter?"
    kind = QuestionType.LIST
    number = put(parts, "a.md", "The three", asked, "solid, liquid, plasma", kind, items=3)
    entry = parts.questions.submissions.edit(
        parts.store.bank.get(number), QuestionEdit(), anyway=True
    )
    assert entry.source == "own"
    support.edit(file, "The three", "Ice floats.\n\nThe three")
    assert swept(parts.store.bank.get(number)).state == "active"


def test_an_edit_makes_it_own_until_it_passes_again(parts):
    number = parts.questions.submissions.submit(SOUND).question_id
    parts.questions.submissions.edit(
        parts.store.bank.get(number), QuestionEdit(answer="sunlight"), anyway=True
    )
    assert (parts.store.bank.get(number).source, parts.store.bank.get(number).answer) == (
        "own",
        "sunlight",
    )
    parts.questions.submissions.edit(parts.store.bank.get(number), QuestionEdit(answer="ATP"))
    assert parts.store.bank.get(number).source == "submitted"


def test_no_writer_replaces_an_own_card(parts):
    vague = replace(SOUND, question="And this?")
    own = parts.store.bank.get(parts.questions.submissions.submit(vague, anyway=True).question_id)
    (fact,) = parts.store.loader.read(own.folder, PATH).find(own.fingerprint)
    draft = Draft("a-model", QuestionType.SHORT_ANSWER, SOUND.question, "ATP", fact)
    assert parts.questions.gate.admit(draft).reason == "duplicate"
    assert parts.store.bank.all() == [own]


def test_a_discarded_question_keeps_out_writers_but_not_its_replacement(parts):
    def discarded(entry):
        assert entry.reason is None
        suspending.discard(parts.store.bank, parts.store.bank.get(entry.question_id))

    reworded = replace(SOUND, question="What powers the sodium pump?")
    discarded(parts.questions.submissions.submit(SOUND))
    for source in ("a-model", IMPORT):
        assert parts.questions.submissions.submit(reworded, source=source).reason == "duplicate"
    assert "was discarded" in why_refused(
        parts.questions.submissions.submit(SOUND, source=AGENT), parts.store.bank
    )
    discarded(parts.questions.submissions.submit(reworded, source=AGENT))
    assert parts.questions.submissions.submit(SOUND).reason is None


def test_from_the_terminal(parts, command, notes, tmp_path):
    rows = [vars(each) for each in (UNSTATED, replace(UNSTATED, quote="Invented."))]
    file = write(tmp_path / "rows.jsonl", "\n".join(map(json.dumps, rows)))
    configure(parts.store.home, preparation={"low_bank": 0})
    parts.work.indexer.sync()
    assert "--anyway adds 1 more" in command.run("submit", file).stdout
    assert command.json("submit", file, "--anyway") == [
        {"accepted": True, "id": 1, "reason": None},
        {"accepted": False, "id": None, "reason": "quote_not_found"},
    ]
    assert command.json("audit")["failed"] == []
    assert command.json("anki", tmp_path / "deck.apkg")["cards"] == 1
    assert command.json("export", "biology", tmp_path / "b.recite")["left_out"] == {"own": 1}

    support.edit(notes / PATH, "ATP", "GTP")
    command.run("sync")
    said = " ".join(command.run("edit", 1, "--anyway").stdout.split())
    assert "called ATP. Now: The sodium pump" in said
    first = command.json("questions")[0]
    assert (first["source"], first["state"], first["change"]) == ("own", "active", None)
    assert "GTP" in first["citation"]["quote"]
