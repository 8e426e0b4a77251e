import pytest

from recite.core.errors import RequestError
from recite.study.summary import summarise
from recite.study.tickets import issue_ticket


def summary_of(parts, answered):
    return summarise(answered, parts.study.quiz, parts.planning.planner, parts.store.progress)


def test_an_answer_is_recorded_once_for_each_showing(parts, bank):
    question, other = bank["ATP"].id, bank["Ribosome"].id
    first, second, elsewhere = (issue_ticket(parts.store.progress) for _ in range(3))
    outcome = parts.study.quiz.answer(question, "ATP", ticket=first)
    assert parts.study.quiz.answer(question, "ATP", ticket=first) == outcome  # its reply was lost
    with pytest.raises(RequestError, match="did not arrive"):
        parts.study.quiz.answer(question, None, ticket=first)
    with pytest.raises(RequestError, match="another window"):
        parts.study.quiz.reveal(question, ticket=second)
    parts.study.quiz.answer(question, None, ticket=second, practice=True)
    assert parts.store.progress.card(question).reviews == 1

    parts.study.quiz.answer(other, None, ticket=elsewhere)
    parts.study.quiz.answer(question, "ATP", ticket=issue_ticket(parts.store.progress))
    assert [parts.store.progress.card(each).reviews for each in (question, other)] == [2, 1]


def test_a_second_try_a_mark_an_undo_and_a_summary_keep_to_their_own_answer(parts, bank):
    quiz, progress, question = parts.study.quiz, parts.store.progress, bank["ATP"].id

    def standing():
        return [(each.answer, each.recalled) for each in progress.reviews_of(question)]

    ticket = issue_ticket(progress)
    own = quiz.answer(question, "sodium", may_retry=True, ticket=ticket).answer_id
    quiz.answer(question, "ATP", ticket=issue_ticket(progress))  # in another window
    assert quiz.retry(question, None, ticket=ticket).answer_id == own
    assert [each.your_answer for each in summary_of(parts, [(question, own)]).missed] == ["sodium"]
    quiz.mark(question, right=True, answer_id=own)
    assert standing() == [("sodium", True), ("ATP", True)]
    quiz.undo(question, own)
    assert standing() == [("sodium", False), ("ATP", True)]
    quiz.undo(question)
    assert standing() == [("sodium", False)]


def test_an_answer_to_another_question_is_not_marked(parts, bank):
    quiz, question = parts.study.quiz, bank["ATP"].id
    quiz.answer(question, None)
    other = quiz.answer(bank["Ribosome"].id, None).answer_id
    with pytest.raises(RequestError, match=f"has no answer {other}"):
        quiz.mark(question, right=True, answer_id=other)
    assert [each.recalled for each in parts.store.progress.all_reviews()] == [False, False]
    assert summary_of(parts, [(question, other), (question + 2**70, 2**70)]).answered == 0
