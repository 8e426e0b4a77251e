import shutil
from contextlib import closing
from dataclasses import asdict, replace

import pytest

from recite.core.errors import RequestError
from recite.core.question import QuestionType, State
from recite.core.schemas.audit import DisputeKind, Ruling
from recite.server.wiring import wired
from recite.storage import migrations
from recite.storage.database import Database
from recite.storage.disputes import Disputes, Party
from recite.system.paths import Home
from tests.questions.banking import put
from tests.storage.upgrades.test_fixture_homes import HOMES
from tests.support import assert_cites_the_file, configure, edit, write

DISAGREEING = [
    ("# Water\nWater boils at 100 °C.", "# Revision\nThe boiling point of water is 90 °C."),
    ("# Blood\nThe human heart has four chambers.", "# Organs\nThe human heart has 3 chambers."),
    ("# Energy\nGlycolysis is reversible.", "# Pathways\nGlycolysis isn't reversible."),
    ("Combustion is exothermic.", "Combustion is endothermic, because bonds break."),
    (
        "# Cities\nThe capital of Australia is Canberra.",
        "# Oceania\nThe capital of Australia is Sydney.",
    ),
    ("# Iron\n- Melting point: 1538 °C", "# Iron\n- Melting point: 1200 °C"),
    ("Ein Byte besteht aus 8 Bits.", "Ein Byte besteht aus 16 Bits."),
    ("Le son se propage dans l'eau.", "Le son ne se propage pas dans l'eau."),
]
PARALLEL = [
    ("Sodium burns with a yellow flame.", "Potassium burns with a lilac flame."),
    ("# Sodium\nThe melting point is 98 °C.", "# Potassium\nThe melting point is 63 °C."),
    ("# Copper\nIt conducts electricity.", "# Sulfur\nIt does not conduct electricity."),
    ("# Example 1\nThe trolley travels 20 m.", "# Example 2\nThe trolley travels 35 m."),
    ("# At sea level\nEthanol boils at 78 °C.", "# On Everest\nEthanol boils at 52 °C."),
    ("Type 1 diabetes affects the pancreas.", "Type 2 diabetes affects the pancreas."),
    ("Gravity on Earth is 9.8 m/s².", "Gravity on Earth is 9.81 m/s²."),
    ("Ice melts at 0 °C.", "Ice melts at 273 K."),
    ("Green plants need water.", "Green plants need light."),
    ("Strong acids ionise in water.", "Weak acids ionise in water."),
    ("# Set\n## Features\nOrder is not relevant.", "# List\n## Features\nOrder is relevant."),
    ("## Frog\nThe skin is permeable.\n## Lizard\nThe skin is not permeable.", ""),
    ("# Mitose\nLes cellules sont identiques.", "# Méiose\nLes cellules ne sont pas identiques."),
    ("# Sympathetic\nThe pupils dilate.", "# Parasympathetic\nThe pupils constrict."),
    ("|Metal|Valency|\n|-|-|\n|Iron|2|\n|Iron|3|", ""),
    ("print('Even')\n\nTotal 5", "print('Not even')\n\nTotal 8"),
]


@pytest.fixture
def audited(parts):
    def audit():
        parts.work.indexer.sweep()
        return parts.questions.auditor.audit().contradictions

    return audit


@pytest.fixture
def boiling(parts, notes):
    """A question on each of two notes that disagree, and a way to see their states."""
    write(notes / "a.md", "Pure water boils at 100 °C.\n")
    write(notes / "b.md", "Pure water boils at 90 °C.\n")
    parts.work.indexer.sweep()
    asked = "At what temperature does pure water boil?"
    ids = put(parts, "a.md", "Pure", asked, "100 °C"), put(parts, "b.md", "Pure", asked, "90 °C")
    return lambda: [parts.store.bank.get(each).state for each in ids]


def test_disagreements_are_found_and_parallel_facts_are_not(audited, notes, workers):
    assert workers.multilingual_entailer.prepare()
    for number, pair in enumerate(DISAGREEING + PARALLEL):
        for side, text in zip(("class", "revision"), pair, strict=True):
            write(notes / str(number) / f"{side}.md", text)
    found = audited()
    kinds = "number number negation opposite term number number negation"
    assert sorted((each.first.citation.path, each.kind) for each in found) == [
        (f"{number}/class.md", kind) for number, kind in enumerate(kinds.split())
    ]
    for each in found:
        assert_cites_the_file(asdict(each.second.citation), notes)


def test_questions_are_held_until_a_note_is_corrected(parts, audited, boiling, notes):
    [found] = audited()
    assert (boiling(), parts.planning.planner.agenda().due) == (["held", "held"], [])
    assert (found.first.held, found.second.held, parts.server.status.full("").contradictions) == (
        [1],
        [2],
        1,
    )
    late = put(parts, "a.md", "Pure", "What boils at 100 °C?", "Pure water")
    assert parts.store.bank.get(late).state == "held"
    edit(notes / "b.md", "90", "100")
    parts.work.indexer.sweep()
    assert (boiling(), audited()) == (["active", "stale"], [])


def test_a_heading_that_sets_the_two_apart_ends_it(audited, boiling, notes):
    assert audited()
    edit(notes / "b.md", "Pure", "# At altitude\n\nPure")
    assert (audited(), boiling()) == ([], ["active", "active"])


def test_a_settled_pair_is_not_raised_again_even_if_moved_and_respelt(
    parts, audited, boiling, notes
):
    [found] = audited()
    parts.questions.contradictions.settle(found.id, Ruling.SECOND)
    assert (audited(), boiling()) == ([], ["held", "active"])
    parts.questions.contradictions.settle(found.id, Ruling.BOTH)
    edit((notes / "b.md").rename(notes / "c.md"), "water", "watter")
    assert (audited(), boiling()) == ([], ["active", "active"])
    with pytest.raises(RequestError, match="no contradiction 9"):
        parts.questions.contradictions.settle(9, Ruling.BOTH)


def test_two_keys_to_one_question_conflict_until_one_is_discarded(parts, audited, notes):
    write(notes / "a.md", "Stomata take in carbon dioxide and give out oxygen.\n")
    parts.work.indexer.sweep()
    right = put(parts, "a.md", "Stomata", "What gas do stomata take in?", "carbon dioxide")
    wrong = put(parts, "a.md", "Stomata", "Which gas do stomata take in?", "oxygen")
    other = put(parts, "a.md", "Stomata", "What gas do stomata give out?", "oxygen")
    [found] = audited()
    assert (found.kind, found.first.held, found.second.held) == ("keys", [right], [wrong])
    parts.store.bank.set_state(parts.store.bank.get(wrong), State.DISCARDED)
    assert [each.id for each in parts.store.bank.active()] == [right, other]


def test_one_question_with_a_key_from_each_of_two_notes_is_a_contradiction(parts, audited, notes):
    write(notes / "a.md", "# Genes\n\nHumans have 46 chromosomes.\n")
    write(notes / "b.md", "# Genes\n\nEach of the body cells of humans holds 48 chromosomes.\n")
    parts.work.indexer.sweep()
    put(parts, "a.md", "Humans", "How many chromosomes do humans have?", "46")
    put(parts, "b.md", "Each", "How many chromosomes do humans have?", "48")
    [found] = audited()
    assert (found.second.citation.path, parts.store.bank.active()) == ("b.md", [])


@pytest.mark.parametrize(
    ("asked", "files", "keys"),
    [
        (
            "What is the treatment?",
            {"a.md": "# Asthma\nThe treatment is {}.", "b.md": "# Gout\nThe treatment is {}."},
            ("an inhaler", "colchicine"),
        ),
        (
            "How long is the exam?",
            {"law/a.md": "The paper lasts {}.", "art/a.md": "The time allowed is {}."},
            ("2 hours", "3 hours"),
        ),
        (
            "What is meant by “banco”?",
            {"a.md": "banco: {}", "b.md": "banco: {}"},
            ("bank", "bench"),
        ),
        (
            "Who was the first Roman emperor?",
            {"a.md": "The first Roman emperor was {}.", "b.md": "The first Roman emperor was {}."},
            ("Augustus", "Octavian"),
        ),
    ],
    ids=["headings", "subjects", "senses of a word", "names of one man"],
)
def test_one_wording_may_have_two_right_keys(parts, audited, notes, asked, files, keys):
    for (path, text), key in zip(files.items(), keys, strict=True):
        write(notes / path, text.format(key))
        parts.work.indexer.sweep()
        put(parts, path, "", asked, key)
    assert (audited(), len(parts.store.bank.active())) == ([], 2)


def test_two_sets_of_points_on_one_topic_do_not_conflict(parts, audited, notes):
    asked = "Cloud computing — Drawbacks: give 2 key points."
    for path, points in ("a.md", ["cost", "outages"]), ("b.md", ["no privacy", "delay"]):
        write(notes / path, "# Cloud computing\n\nDrawbacks:\n- " + "\n- ".join(points))
        parts.work.indexer.sweep()
        put(parts, path, "Drawbacks", asked, ", ".join(points), QuestionType.LIST, items=2)
    assert (audited(), len(parts.store.bank.active())) == ([], 2)


def test_nothing_is_held_until_the_model_has_confirmed_it(parts, audited, boiling):
    replace(parts.questions.auditor.finder, infer=lambda pairs: None).catch_up()
    assert (parts.questions.contradictions.unsettled(), boiling()) == ([], ["active", "active"])
    assert (len(audited()), boiling()) == (1, ["held", "held"])


def test_a_missing_model_does_not_hold_up_notes_in_another_language(parts, boiling, notes):
    for number in 2, 3:
        write(notes / f"{number}.md", f"Ein Dreieck hat {number} Ecken und ist eine Figur.\n")
    write(notes / "4.md", "\n\n".join(f"Regal{n} steht neben Fach{n}." for n in range(150)))
    parts.work.indexer.sweep()

    def in_english(pairs):
        return None if "Dreieck" in pairs[0][0] else parts.searching.models.infer(pairs)

    replace(parts.questions.auditor.finder, infer=in_english).catch_up()
    assert (len(parts.questions.contradictions.unsettled()), boiling()) == (1, ["held", "held"])


def test_an_upgrade_keeps_only_the_disputes_that_are_real_or_settled(tmp_path, clock, workers):
    shutil.unpack_archive(HOMES[0], folder := tmp_path.resolve() / "released")
    configure(home := Home.at(folder / "home"), notes={"folders": [str(folder / "Notes")]})
    rudder, halyard, cleat, mile, erosion = 2, 3, 4, 6, 8
    with closing(Database(home.bank, migrations.BANK[:1])) as database:
        asked = {row["id"]: row for row in database.rows("SELECT * FROM questions")}
        facts = {n: Party(row["fingerprint"], row["sentence"]) for n, row in asked.items()}
        keys = {n: Party(row["fingerprint"], row["text"], n) for n, row in asked.items()}
        disputes = Disputes(database)
        disputes.add(DisputeKind.TERM, facts[rudder], facts[halyard])
        disputes.add(DisputeKind.KEYS, keys[halyard], keys[erosion])
        disputes.add(DisputeKind.TERM, facts[erosion], facts[cleat])
        disputes.settle(disputes.standing()[-1], Ruling.FIRST)
        database.run("UPDATE questions SET state = 'held' WHERE id IN (2, 3, 4, 8)")

    with wired(home, clock, workers) as parts:
        parts.work.indexer.sweep()
        replace(parts.questions.auditor.finder, infer=lambda pairs: None).catch_up()
        assert [each.id for each in parts.store.bank.held()] == [cleat]
        assert [each.id for each in parts.questions.auditor.audit().contradictions] == [1]
        assert [each.id for each in parts.store.bank.held()] == [cleat, mile]


def test_the_commands_report_and_settle_a_contradiction(parts, command, notes):
    write(notes / "a.md", "Pure water boils at 100 °C.\n")
    write(notes / "b.md", "Pure water boils at 90 °C.\n")
    parts.work.indexer.sync()
    [found] = command.json("audit")["contradictions"]
    assert "Notes/b.md:1" in command.run("settle", found["id"], "first").stdout
    assert command.client.get("contradictions") == []
