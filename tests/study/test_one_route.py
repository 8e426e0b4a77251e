"""However an answer arrives, it gets the same verdict."""

from recite.core.schemas.bank import Submission
from recite.grading.grader import TextAsNotes
from recite.questions.submitting import key_outside_the_bank
from recite.study.points import with_every_point
from tests.support import write

LINE = "Arteries have **thick muscular walls** and veins have one-way valves."
ASKED = "How do arteries and veins differ?"
KEY = "arteries have thick muscular walls and veins have one-way valves"


def test_a_case_in_a_file_is_marked_as_the_banked_question_is(parts, notes):
    write(notes / "biology/cells.md", LINE)
    parts.work.indexer.sweep()
    banked = parts.questions.submissions.submit(Submission(ASKED, KEY, LINE)).question_id
    key = key_outside_the_bank(ASKED, KEY, LINE)
    verdicts = set()
    for typed in (
        "thick muscular artery walls, one-way valves in veins",
        "veins have valves",
        "no idea",
    ):
        in_a_quiz = parts.study.quiz.grade(banked, typed).finding
        assert (
            with_every_point(parts.study.grader.grade(key, typed, TextAsNotes(key)), key)
            == in_a_quiz
        )
        verdicts.add(in_a_quiz.verdict)
    assert len(verdicts) == 3
