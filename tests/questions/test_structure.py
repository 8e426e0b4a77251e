"""Questions that the shape of a note gives away, in any language."""

import pytest

from recite.questions.finders.phrasebook import phrasebook
from recite.questions.writers.builtin import forms_of
from tests.questions.test_builtin import asked, found_in

ATTACHMENT = """\
# Bowlby

- Attachment
  - keeps the infant close to its carer
  - gives comfort under threat
  - lets the child explore
"""


@pytest.mark.parametrize(
    ("text", "question", "key"),
    [
        (
            "The Battle of Actium was fought in 31 BC.",
            "In which year was the Battle of Actium fought?",
            "31 BC",
        ),
        (
            "Augustus was the first Roman emperor.",
            "Who or what was the first Roman emperor?",
            "Augustus",
        ),
        ("Virgil wrote the Aeneid.", "_____ wrote the Aeneid.", "Virgil"),
        ("The heart has four chambers.", "The heart has _____ chambers.", "four"),
        ("Insulin is produced by the pancreas.", "Where is insulin produced?", "by the pancreas"),
        (
            "- Why do leaves wilt?\n  - their vacuoles lose water",
            "Why do leaves wilt?",
            "their vacuoles lose water",
        ),
        (
            "Deserts are cold at night because\ndry air holds little heat.",
            "Explain why deserts are cold at night.",
            "dry air holds little heat",
        ),
        (
            "## Kinetic energy\n\n$$E = \\frac{1}{2} m v^2$$",
            "State the formula for kinetic energy.",
            "$E = \\frac{1}{2} m v^2$",
        ),
        (
            "Il dolo è un raggiro che induce in errore la parte con cui si tratta.",
            "Che cosa si intende per «dolo»?",
            "un raggiro che induce in errore la parte con cui si tratta",
        ),
        (
            "Le fer rouille à la pluie parce que le métal réagit avec l'oxygène de l'air.",
            "Le fer rouille à la pluie. Pourquoi ?",
            "le métal réagit avec l'oxygène de l'air",
        ),
        ("**叶绿体**：进行光合作用的细胞器", "请解释“叶绿体”。", "进行光合作用的细胞器"),
        (
            "**Рибосома**: органелла, в которой происходит синтез белка",
            "Рибосома: …?",
            "органелла, в которой происходит синтез белка",
        ),
    ],
)
def test_a_plain_statement_or_a_shape_becomes_a_question(text, question, key):
    assert asked(text) == [(question, key)]


def test_a_term_with_its_bullets_is_marked_point_by_point_each_on_its_own_line():
    (found,) = found_in(ATTACHMENT)
    assert found.question == "Bowlby — Attachment: give 3 key points."
    assert [(each.text, each.first) for each in forms_of(found)[0].rubric] == [
        ("keeps the infant close to its carer", 1),
        ("gives comfort under threat", 2),
        ("lets the child explore", 3),
    ]


def test_a_table_of_two_things_is_asked_as_a_comparison():
    text = "# Veins and arteries\n\n| Veins | Arteries |\n|---|---|\n"
    text += "| thin walls | thick walls |\n| low pressure | high pressure |"
    assert asked(text) == [
        ("Compare Veins and Arteries.", "thin walls / thick walls; low pressure / high pressure")
    ]


def test_a_question_carries_its_topic_unless_that_would_tell():
    fact = "- **Flow label**: marks related packets of one stream\n- **Hop limit**: ends loops"
    assert asked(f"# Addressing\n\n## IPv6\n\n{fact}")[0][0].startswith("Addressing › IPv6 — ")
    naming = "The curved lake cut off from a river bend is called an oxbow."
    assert "xbow" not in asked(f"# Oxbow lakes\n\n{naming}")[0][0]


def test_an_unindented_line_after_a_bullet_is_no_part_of_its_key():
    text = "- **Xylem**: dead tubes\n- **Phloem**: living tubes.\nRoots take up the water."
    assert [key for _, key in asked(text)][:2] == ["dead tubes", "living tubes"]


@pytest.mark.parametrize("language", ["en", "de", "fr", "es", "it", "pt", "nl", "zh"])
def test_each_language_can_put_every_kind_of_question(language):
    for template in phrasebook("other")._templates:
        assert "first" in phrasebook(language).ask(template, "first", "second", n=2)
