import pytest

from tests.web.casts import new_cast


@pytest.fixture
def company(db):
    return new_cast("dodecaedro")
