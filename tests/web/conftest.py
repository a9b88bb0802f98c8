"""Shared features are tested in Ryuutama, as `cast`, or in each installed game in turn, as `any_cast`."""

import pytest
from django.conf import settings

from tests.web.casts import new_cast
from tests.web.notices import discord, later, office, pushes  # noqa: F401
from tests.web.planting import plant


@pytest.fixture
def cast(db):
    return new_cast("ryuutama")


@pytest.fixture(params=settings.GAMES)
def any_cast(request, db):
    return new_cast(request.param)


@pytest.fixture
def planted(cast):
    """Plants secrets in `cast`, and gives the values for each kind of route parameter."""
    return plant(cast).values


@pytest.fixture
def any_planted(any_cast):
    return plant(any_cast)


@pytest.fixture(params=[game for game in settings.GAMES if game != "ryuutama"])
def other_cast(request, db):
    """For a test whose Ryuutama version is a longer one of its own."""
    return new_cast(request.param)
