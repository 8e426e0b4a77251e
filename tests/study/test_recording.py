import pytest

from recite.core.errors import RequestError
from recite.study.recording import issue_ticket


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
