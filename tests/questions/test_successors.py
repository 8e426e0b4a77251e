from datetime import timedelta

import pytest

from recite.core.question import BUILTIN, Draft, QuestionType
from recite.core.schemas.bank import QuestionEdit, Submission
from recite.questions import suspending
from recite.questions.edits.successors import successor_draft
from recite.questions.finders import FactShape, candidates_in
from recite.questions.refusals import why_refused
from recite.sharing.anki.origins import origins
from tests import support
from tests.questions.banking import put
from tests.support import configure, write

FOUGHT = "The Battle of Actium was fought in 31 BC."
WHEN = "When was the Battle of Actium fought?"


@pytest.fixture
def note(parts, notes, home):
    configure(home, notes={"folders": [str(notes)]}, preparation={"low_bank": 0})
    file = write(notes / "rome.md", f"# Rome\n\n{FOUGHT}\n")
    parts.work.indexer.sweep()
    return file


@pytest.fixture
def change(parts, note):
    def save(old, new):
        support.edit(note, old, new)
        parts.work.indexer.sweep()
        parts.work.batch_writer.top_up()

    return save


@pytest.fixture
def card(parts, note):
    return parts.questions.submissions.submit(Submission(WHEN, "31 BC", FOUGHT)).question_id


def asked(parts, text=WHEN):
    return [(q.state, q.answer, q.source) for q in parts.store.bank.all() if q.text == text]


@pytest.mark.parametrize(
    ("old", "new", "question", "key", "wanted"),
    [
        ("Water boils at 100 °C.", "Water boils at 99.5 °C.", "Boiling?", "100 °C", "99.5 °C"),
        ("It melts at 39 °C.", "It melts at -39 °C.", "Melting?", "39 °C", "-39 °C"),
        ("Hooke saw cells.", "Hooke and Grew saw cells.", "Who saw?", "Hooke", "Hooke and Grew"),
        ("Robert Hooke saw cells.", "Grew saw cells.", "Who saw?", "robert hooke", "Grew"),
        ("Rome fell in 476.", "Rome fell in 410.", "When?", "around 476 AD", "around 410 AD"),
        ("Hooke saw cells in 1665.", "Hooke saw cells in 1667.", "Who saw?", "Hooke", "Hooke"),
        ("秘鲁的首都是利马。", "秘鲁的首都是库斯科。", "秘鲁的首都是哪里？", "利马", "库斯科"),
        ("राजधानी दिल्ली है।", "राजधानी मुंबई है।", "राजधानी?", "दिल्ली", "मुंबई"),
        ("Peru is run from Lima.", "Chile is run from Santiago.", "Peru's seat?", "Lima", None),
        ("The capital is Lima.", "The capital is not Lima.", "The capital?", "Lima", None),
        ("It gives 2 ATP, 2 NADH.", "It gives 4 ATP, 2 NADH.", "How many NADH?", "2", None),
        ("Cells were seen by Hooke.", "Cells were seen.", "Who saw cells?", "Hooke", None),
    ],
)
def test_the_new_words_are_cut_from_the_note(parts, notes, old, new, question, key, wanted):
    write(notes / "old.md", old)
    write(notes / "new.md", new)
    stale = parts.store.bank.get(put(parts, "old.md", old, question, key))
    draft = successor_draft(stale, next(parts.store.loader.read(stale.folder, "new.md").facts()))
    assert (draft and (draft.text, draft.answer)) == (wanted and (question, wanted))


def test_a_gap_takes_the_new_words_round_it(parts, note, notes):
    gap = "The Battle of _____ was fought in 31 BC."
    stale = parts.store.bank.get(put(parts, "rome.md", "The", gap, "Actium", QuestionType.GAP))
    write(notes / "new.md", FOUGHT.replace("31", "September 32"))
    draft = successor_draft(stale, next(parts.store.loader.read(stale.folder, "new.md").facts()))
    assert (draft.text, draft.answer) == (gap.replace("31", "September 32"), "Actium")


def test_a_submitted_card_gets_a_successor_once(parts, card, change):
    change("31", "32")
    assert asked(parts) == [("stale", "31 BC", "submitted"), ("active", "32 BC", "submitted")]
    (fact,) = parts.questions.changed_facts.since(parts.store.clock() - timedelta(days=1))
    successor = parts.store.bank.get(fact.successor_id)
    assert successor.text == WHEN
    suspending.discard(parts.store.bank, successor)
    change("# Rome", "# Rome\n\nA new opening.")
    assert [state for state, _, _ in asked(parts)] == ["stale", "discarded"]


def test_a_choice_that_has_become_right_changes_places_with_the_key(parts, note, change):
    parts.questions.submissions.submit(
        Submission(WHEN, "31 BC", FOUGHT, choices=("44 BC", "31 BC", "27 BC"))
    )
    change("31", "27")
    assert [q.choices for q in parts.store.bank.active() if q.text == WHEN] == [
        ("44 BC", "27 BC", "31 BC")
    ]


def test_a_list_takes_its_new_item(parts, note, change):
    change(FOUGHT, "The states of matter are:\n\n- solid\n- liquid\n- gas\n")
    for each in parts.store.bank.all():
        suspending.discard(parts.store.bank, each)
    text = "Name the states of matter."
    given = Submission(text, "solid, liquid, gas", "The states of matter are: solid liquid gas")
    assert parts.questions.submissions.submit(given).reason is None
    change("- gas", "- gas\n- plasma")
    assert asked(parts, text)[-1] == ("active", "solid, liquid, gas, plasma", "submitted")


def test_overruled_wording_is_inherited_but_an_unstated_key_is_not(parts, note, change):
    vague, unstated = "When was this battle fought?", "When did Antony lose Egypt?"
    parts.questions.submissions.submit(Submission(vague, "31 BC", FOUGHT), anyway=True)
    parts.questions.submissions.submit(
        Submission(unstated, "the year after 31 BC", FOUGHT), anyway=True
    )
    change("31", "32")
    assert asked(parts, vague) == [("stale", "31 BC", "own"), ("active", "32 BC", "own")]
    assert asked(parts, unstated) == [("stale", "the year after 31 BC", "own")]


@pytest.mark.parametrize(
    "written",
    [
        "Q: When was Actium fought?\nA: 31 BC",
        "When was Actium fought? :: 31 BC",
        "When was Actium fought?\n?\n31 BC",
        "Actium was fought in {{c1::31 BC}}.",
    ],
)
def test_a_card_in_the_notes_gets_a_successor(parts, note, change, written):
    change(FOUGHT, written)
    (fact, *_) = parts.store.loader.read(parts.store.folders()[0], "rome.md").facts()
    for found in candidates_in(fact.note, fact.passage):
        if found.shape is FactShape.PAIR:
            parts.questions.gate.admit(
                Draft(BUILTIN, found.type, found.question, found.key, found.fact)
            )
    (card,) = parts.store.bank.active()
    change("31", "32")
    assert (card.text, "32 BC") in [(q.text, q.answer) for q in parts.store.bank.active()]


def test_a_stale_question_is_edited_onto_the_new_text_in_its_successors_place(parts, card, change):
    parts.study.quiz.answer(card, "31 BC")
    change("31", "32")
    change("32", "33")
    assert (
        parts.questions.submissions.edit(parts.store.bank.get(card), QuestionEdit()).reason
        == "wrong_answer_key"
    )
    assert (
        parts.questions.submissions.edit(
            parts.store.bank.get(card), QuestionEdit(answer="33 BC")
        ).reason
        is None
    )
    assert [q.id for q in parts.store.bank.active() if q.answer == "33 BC"] == [card]
    assert len(parts.store.progress.reviews_of(card)) == 1
    revisions = parts.store.revisions.since(parts.store.clock() - timedelta(days=1))
    assert card not in [each.question_id for each in revisions]
    assert origins(parts.store.bank.all(), revisions, parts.store.ledger.entries())[
        card
    ].key.startswith(f"recite {card} ")


def test_a_successor_that_has_been_asked_stays(parts, card, change):
    change("31", "32")
    (successor,) = (q for q in parts.store.bank.active() if q.text == WHEN)
    parts.study.quiz.answer(successor.id, "32 BC")
    entry = parts.questions.submissions.edit(
        parts.store.bank.get(card), QuestionEdit(answer="32 BC")
    )
    assert (entry.reason, entry.question_id) == ("duplicate", successor.id)


def test_a_question_whose_text_is_gone_says_so(parts, card, change):
    change(FOUGHT, "Ice floats.")
    entry = parts.questions.submissions.edit(
        parts.store.bank.get(card), QuestionEdit(answer="32 BC"), anyway=True
    )
    assert "no longer in your notes" in why_refused(entry, parts.store.bank)
