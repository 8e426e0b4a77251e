import pytest

from tests.hosting import hosted


@pytest.fixture
def command(parts):
    """The real command, served from this process, whose models are already loaded."""
    with hosted(parts) as recite:
        yield recite
