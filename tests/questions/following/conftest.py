"""A question to follow, and a sweep that follows it."""

import pytest

from tests.questions.banking import ASKED, PATH, put


@pytest.fixture
def note(notes):
    return notes / PATH


@pytest.fixture
def pump(parts):
    """The id of a question about ATP that has been reviewed once."""
    question_id = put(parts, PATH, "The sodium pump", ASKED, "ATP")
    parts.study.quiz.answer(question_id, "ATP")
    return question_id


@pytest.fixture
def swept(parts):
    """A question as it stands after a sweep."""

    def sweep(question_id):
        parts.work.indexer.sweep()
        assert parts.questions.auditor.audit().failed == []
        return parts.store.bank.get(question_id)

    return sweep
