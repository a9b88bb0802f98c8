import pytest

from tests.web.casts import new_cast


@pytest.fixture
def heroes(db):
    """Ana acts before Ben, and both before late homework, which is weak to their fire."""
    return new_cast("persona")
