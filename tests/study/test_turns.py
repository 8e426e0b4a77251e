"""What the student is shown of marking: points, hints, follow-ups, and how often they overrule."""

from itertools import permutations

import pytest

from recite.core.schemas.answers import FollowUp, VerdictTally
from recite.core.schemas.quiz import Session
from recite.core.verdict import Finding, MarkedPoint, PointVerdict, Verdict
from recite.grading.feedback import feedback, feedback_before_a_second_try
from recite.grading.keys import key_to
from recite.server.routes.questions import get_question
from recite.study.points import point_results
from tests.questions.python_notes import NOTE, allow, generate
from tests.server.routing import called
from tests.study.blood import ITEMS, LINES, ORGANS, Blood
from tests.support import assert_cites_the_file, write

TWO_OF_THREE = "platelets, leukocytes"


@pytest.fixture
def blood(parts, notes):
    return Blood(parts, notes)


def verdicts(outcome):
    return [each.verdict for each in outcome.points]


def test_each_point_has_its_verdict_and_its_own_line(parts, blood, notes):
    outcome = parts.study.quiz.answer(blood.listing(), TWO_OF_THREE)
    assert verdicts(outcome) == ["recalled", "missed", "recalled"]
    for point, item, line in zip(outcome.points, ITEMS, LINES, strict=True):
        assert (point.text, point.citation.line_start, point.citation.line_end) == (
            item,
            line,
            line,
        )
        assert_cites_the_file(vars(point.citation), notes)
        assert item not in outcome.feedback
    assert "2 of 3" in outcome.feedback


def test_a_contradicted_or_doubtful_point_is_counted_as_not_made(parts, blood):
    question, fact = parts.study.quiz.question_and_fact(blood.listing())
    marks = PointVerdict.RECALLED, PointVerdict.CONTRADICTED, PointVerdict.UNSURE
    finding = Finding(Verdict.INCORRECT, 0.1, "", ITEMS[1], tuple(map(MarkedPoint, ITEMS, marks)))
    assert [each.verdict for each in point_results(question, fact, finding)] == [*marks]
    said = "You have 1 of 3 points, and Recite is unsure of 1 more."
    assert feedback(finding, key_to(question, fact)) == said
    assert feedback_before_a_second_try(finding) == said


def test_an_answer_judged_as_a_whole_gives_each_point_its_verdict(parts, blood):
    listing = blood.listing()
    assert verdicts(parts.study.quiz.answer(listing, None)) == ["missed"] * 3
    assert verdicts(parts.study.quiz.reveal(listing)) == ["unsure"] * 3
    parts.study.quiz.answer(listing, "the usual")
    parts.study.quiz.mark(listing, right=True)
    assert verdicts(parts.study.quiz.answer(listing, "the usual")) == ["recalled"] * 3


def test_before_a_second_try_there_is_only_a_count_and_a_start_on_what_was_missed(parts, blood):
    listing = blood.listing()
    assert parts.study.quiz.prompt(listing).hint == "There are 3 items. The first starts with “p”."
    first = parts.study.quiz.answer(listing, TWO_OF_THREE, may_retry=True)
    assert (first.second_try, first.points, "2 of 3" in first.feedback) == (True, [], True)
    assert first.hint == "There are 3 items. One that you missed starts with “e”."
    assert not any(item in repr(first) for item in ITEMS)
    assert verdicts(parts.study.quiz.retry(listing, ", ".join(ITEMS))) == ["recalled"] * 3


def test_giving_up_the_second_try_shows_what_the_first_had(parts, blood):
    parts.study.quiz.answer(listing := blood.listing(), TWO_OF_THREE, may_retry=True)
    shown = parts.study.quiz.retry(listing, None)
    assert (shown.verdict, verdicts(shown)) == ("partial", ["recalled", "missed", "recalled"])


def test_a_false_statement_is_never_given_as_a_point(parts, blood):
    outcome = parts.study.quiz.answer(blood.statement("liver"), "true")
    (point,) = outcome.points
    assert (point.text, point.verdict) == ("False: spleen", "missed")
    assert point.citation == outcome.citation


def test_the_one_point_of_a_code_question_rests_on_all_its_lines(parts, notes):
    write(notes / "cs" / "python.md", NOTE)
    allow(parts)
    output = next(each for each in generate(parts) if each.type == "code_output")
    outcome = parts.study.quiz.answer(output.id, output.answer)
    (point,) = outcome.points
    assert (point.text, point.verdict) == (output.answer, "recalled")
    assert point.citation == outcome.citation


def test_a_mock_test_keeps_its_points_across_a_restart(open_home, notes):
    with open_home() as parts:
        blood = Blood(parts, notes)
        listing, statement, blank = blood.listing(), blood.statement("liver"), blood.formula()
        mock = parts.study.mocks.start(Session(), 3)
        parts.study.mocks.save(mock.id, listing, TWO_OF_THREE)
        parts.study.mocks.save(mock.id, statement, "False")
        parts.study.mocks.finish(mock.id)
    with open_home() as parts:
        results = {each.prompt.id: each.result for each in parts.study.mocks.latest().questions}
    assert verdicts(results[listing]) == ["recalled", "missed", "recalled"]
    assert results[listing].feedback.startswith("You have 2 of 3 points.")
    assert verdicts(results[blank]) == ["missed"]
    assert results[statement].verdict == "partial"
    assert "did not say what is right instead" in results[statement].feedback


@pytest.mark.parametrize(("count", "has_hint", "has_second_try"), [(2, 0, 0), (3, 0, 1), (4, 1, 1)])
def test_hints_and_a_wrong_pick_always_leave_two_choices(
    parts, blood, count, has_hint, has_second_try
):
    choices = ORGANS[:count]
    question = blood.choice(choices)
    before = parts.study.quiz.prompt(question).hint
    assert bool(before) == has_hint
    for label, pick in zip("bcd", choices[1:], strict=False):
        miss = parts.study.quiz.answer(question, label, may_retry=True)
        assert (miss.second_try, bool(miss.hint)) == (has_second_try, has_hint)
        assert pick not in (miss.hint or "")
        left = [each for each in choices if each not in f"{before} {pick} {miss.hint}"]
        assert "spleen" in left
        assert len(left) >= 2 or not miss.second_try


def test_the_choice_that_is_ruled_out_says_nothing_of_where_the_answer_stands(parts, blood):
    assert (
        len({parts.study.quiz.prompt(blood.choice(each)).hint for each in permutations(ORGANS)})
        == 1
    )


def test_a_formulas_hint_tells_of_its_shape_and_not_its_latex(parts, blood):
    question = blood.formula()
    hint = "It is an equation with a division, and involves “V”."
    assert parts.study.quiz.prompt(question).hint == hint
    assert called(get_question, parts, question).hint == hint
    assert parts.study.quiz.answer(question, None).hint == hint


@pytest.mark.parametrize("organ", ["spleen", "liver"])
def test_a_bare_false_is_asked_for_its_correction_whatever_the_truth(parts, blood, organ):
    statement = blood.statement(organ)
    assert "what is right instead" in parts.study.quiz.prompt(statement).instruction
    assert isinstance(parts.study.quiz.answer(statement, "False.", may_retry=True), FollowUp)
    assert parts.store.progress.first_try(statement) is None
    assert parts.study.quiz.answer(statement, None, may_retry=True).verdict == "incorrect"
    assert [each.recalled for each in parts.store.progress.reviews_of(statement)] == [False]


def test_the_correction_is_a_first_try_and_a_wrong_one_still_gets_a_second(parts, blood):
    statement = blood.statement("liver")
    parts.study.quiz.answer(statement, "false", may_retry=True)
    first = parts.study.quiz.answer(statement, "False: liver", may_retry=True)
    assert (first.verdict, first.second_try) == ("partial", True)
    assert first.hint == "One word, starting with “s”."
    assert isinstance(parts.study.quiz.retry(statement, "false"), FollowUp)
    assert parts.study.quiz.retry(statement, "False: spleen").verdict == "correct"


def test_only_marks_that_stand_against_a_verdict_count_as_overruling(parts, blood):
    quiz, question = parts.study.quiz, blood.choice(ORGANS)

    def answer(typed, *marks):
        quiz.answer(question, typed)
        for right in marks:
            quiz.mark(question, right=right)

    answer("a", False)
    answer("b", True)
    answer("c", True)
    answer("a", True)  # agreeing
    answer("b", True, False)  # a change of mind
    answer("b", True)
    quiz.undo(question)
    quiz.retry(question, "a")
    answer(None, True)
    quiz.reveal(question)
    asked = parts.store.bank.get(question)
    quiz.record(asked, "the splean", Finding(Verdict.UNSURE, 0.5))
    quiz.mark(question, right=True)
    assert parts.store.progress.verdict_tally() == VerdictTally(
        decided=6, overruled_to_right=2, overruled_to_wrong=1, unsure=1
    )
