import pytest
from django.utils import translation
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=200)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    """The slow browser tests go last, and the whole adventure last of all."""
    items.sort(key=lambda item: (item.path.parent.name == "browser", item.path.name == "test_adventure.py"))


@pytest.fixture(autouse=True)
def _english():
    """A request leaves its reader's language active."""
    with translation.override("en"):
        yield
