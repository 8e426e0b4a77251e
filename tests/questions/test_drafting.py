"""What is cut from the note for a model's reply."""

import pytest

from recite.core.note import Folder
from recite.core.question import QuestionType
from recite.core.section import sections
from recite.notes.loader import NoteLoader
from recite.questions.refusals import Reason
from recite.questions.writers.drafting import ModelQuestion, draft_of
from recite.questions.writers.prompts import LONGEST_POINT, WritingTask
from recite.questions.writers.tasks import groups, page_of
from tests.support import write


@pytest.fixture
def section(tmp_path):
    def first_of(text):
        write(tmp_path / "Notes" / "note.md", text)
        note = NoteLoader(tmp_path / "cache").read(Folder(tmp_path / "Notes", "Notes"), "note.md")
        return next(sections(note))

    return first_of


@pytest.fixture
def drafted(section):
    def draft(text, question, *answer, lines=(1,)):
        read = section(text)
        return draft_of(
            ModelQuestion("model", question, answer), WritingTask(lines), read, read.lines
        )

    return draft


@pytest.mark.parametrize(
    ("line", "question", "said", "key"),
    [
        (
            "The molten rock beneath the crust is called magma.",
            "What is molten rock beneath the crust called?",
            "Magma",
            "magma",
        ),
        (
            "Ice floats because it is less dense than liquid water.",
            "Why does ice float?",
            "Ice floats because it is less dense",
            "because it is less dense than liquid water",
        ),
        (
            "In a lake, wind mixes the upper layers, so algae thrive.",
            "What does wind do in a lake?",
            "mixing of upper layer",
            "mixes the upper layers",
        ),
        (
            "A catalyst does not change the yield.",
            "How does a catalyst bear on a reaction?",
            "change the yield",
            "does not change the yield",
        ),
        (
            r"The area of a circle is $\pi r^2 \cdot 1$ in any unit.",
            "What is the area of a circle?",
            "pi r^2",
            r"$\pi r^2 \cdot 1$",
        ),
        ("Mercury freezes at -38.8°C.", "When does mercury freeze?", "38.8", "-38.8°C"),
        (
            "Le vent pousse les dunes (même les plus hautes) vers l'intérieur.",
            "Que fait le vent aux dunes ?",
            "pousse les dunes (meme les plus",
            "pousse les dunes (même les plus hautes) vers l'intérieur",
        ),
        ("光合作用发生在叶绿体中。", "光合作用发生在哪里？", "叶绿体", "叶绿体"),
    ],
)
def test_the_key_is_the_notes_own_text(drafted, line, question, said, key):
    assert drafted(line, question, said).answer == key


def test_an_answer_that_ran_out_of_room_goes_on_to_the_end_of_its_line(drafted):
    key = (
        "the warm air above the land rises quickly during the afternoon, cooler air flows in from "
        "the water, and clouds form along the coast"
    )
    text = f"A sea breeze blows because {key}."
    assert drafted(text, "Why does a sea breeze blow?", key[:LONGEST_POINT]).answer == key


def test_each_point_has_its_own_line_and_the_citation_no_other(drafted):
    text = "- Camels\n  - store fat in the hump\n  - close their nostrils\n  - live in herds"
    said = "storing fat in the hump and closing their nostrils"
    draft = drafted(text, "How do camels survive?", said, lines=(1, 2, 3, 4))
    assert [(each.text, each.first, each.last) for each in draft.rubric] == [
        ("store fat in the hump", 0, 0),
        ("close their nostrils", 1, 1),
    ]
    assert (draft.fact.citation.line_start, draft.fact.citation.line_end) == (2, 3)
    assert draft.type is QuestionType.EXPLAIN


def test_a_key_that_rests_on_the_sentence_before_cites_it(drafted):
    text = "Die Varianz misst Streuung. Sie ist das mittlere Quadrat der Abweichungen."
    question = "Wie berechnet man die Varianz?"
    draft = drafted(text, question, "das mittlere Quadrat der Abweichungen", lines=(2,))
    assert draft.fact.citation.quote == text
    assert [(each.first, each.last) for each in draft.rubric] == [(1, 1)]


def test_a_formula_in_a_question_is_taken_from_the_note(drafted):
    text = r"The $\chi^2$ test measures dependence."
    draft = drafted(text, "What does the $chi^2$ test measure?", "dependence")
    assert draft.text == r"What does the $\chi^2$ test measure?"


@pytest.mark.parametrize(
    ("question", "said", "reason"),
    [
        ("Why did Rome fall?", "barbarian invasions and inflation", Reason.WRONG_ANSWER_KEY),
        ("When did Rome fall?", "467", Reason.WRONG_ANSWER_KEY),
        ("When did Rome fall?", "", Reason.WRONG_ANSWER_KEY),
        ("Did Rome fall in 476?", "Rome", Reason.GIVES_AWAY_ANSWER),
        ("Who took Rome in 410?", "Odoacer", Reason.NOT_ANSWERABLE),
        ("Who took Rome, if $x^2$ holds?", "Odoacer", Reason.NOT_ANSWERABLE),
        ("Why do deserts cool fast?", "Odoacer", Reason.NOT_ANSWERABLE),
    ],
)
def test_what_the_model_brings_of_its_own_is_withdrawn(drafted, question, said, reason):
    assert drafted("Rome fell to Odoacer in 476.", question, said).reason is reason


def test_a_bullet_is_set_with_the_few_under_it_and_a_long_list_one_by_one(section):
    many = "".join(f"  - carry heavy load number {number} uphill daily\n" for number in range(5))
    read = section(f"- Camels\n  - store fat\n  - close their nostrils\n- Mules\n{many}")
    assert list(groups(read, read.lines)) == [(1, 2, 3), (5,), (6,), (7,), (8,), (9,)]


def test_terse_bullets_are_set_together_and_chatter_is_left_out(section):
    read = section("- Senate ratifies treaties\n- House drafts budgets\n\nPretty cool stuff.")
    assert list(groups(read, read.lines)) == [(1, 2)]


def test_contents_code_and_asides_are_not_shown(section):
    read = section(
        "- Les dunes\n- Les oueds\n\nTODO: copy the slides\n\n```\nrm -r dunes\n```\n\n"
        "Le désert est sec.\n\n# Les dunes\n\nDu sable.\n\n# Les oueds\n\nDes lits secs."
    )
    assert list(page_of(read, "").lines.values()) == ["Le désert est sec."]
