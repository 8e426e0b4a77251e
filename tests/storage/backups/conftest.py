import pytest

from tests.storage.backups.homes import fill


@pytest.fixture
def studied(home, clock):
    """A home with three questions, two answers and a backup, and nothing open."""
    fill(home, clock, questions=3, answers=2)
    return home
