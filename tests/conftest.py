import gc
import os
import random
from itertools import count
from types import SimpleNamespace

import pytest
from django.utils import translation
from hypothesis import settings

from campaign.core import lists
from tests import strict_templates

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=200)
settings.load_profile("seeded")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """The slow files go first, so that no core is left with one at the end."""
    slow = {"browser", "hosting", "play", "test_browser", "test_random_play"}
    items.sort(
        key=lambda item: (slow.isdisjoint((item.path.parent.name, item.path.stem)), "secrets" not in item.path.name)
    )


@pytest.fixture(autouse=True)
def _english():
    """A request leaves its reader's language active, and its campaign's lists."""
    lists.deactivate()
    with translation.override("en"):
        yield


@pytest.fixture(autouse=True)
def _seeded_dice(monkeypatch):
    """A command that a test sends through a page rolls the same in every run."""
    source = random.Random(1)
    monkeypatch.setattr("campaign.core.dice.random", SimpleNamespace(SystemRandom=lambda: source))


@pytest.fixture(autouse=True)
def _seeded_ids(request, monkeypatch):
    """A test gets the same uuids, tokens and command keys in every run, whichever tests came before it.

    No two tests get the same ones, so nothing that one leaves in a cache can be mistaken for another's.
    """
    source = random.Random(request.node.nodeid)
    monkeypatch.setattr(os, "urandom", source.randbytes)  # for uuid4
    for method in ("getrandbits", "randbytes"):  # for the secrets module
        monkeypatch.setattr(random.SystemRandom, method, getattr(source, method))
    monkeypatch.setattr("tests.web.casts.KEYS", count())


def pytest_collection_finish():
    """Or the collector would walk every test and module again and again."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(autouse=True)
def _no_undefined_variables():
    with strict_templates.watching() as faults:
        yield
    assert not faults, "\n".join(sorted(faults))
