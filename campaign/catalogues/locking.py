"""Slow work that ends in a write. SQLite has one writer, so every campaign waits for whoever holds the lock."""

from collections.abc import Callable
from typing import TypeVar

from campaign.core.locking import locked
from campaign.core.models import Campaign

T = TypeVar("T")
UNLOCKED_ATTEMPTS = 2


def prepare_then_store(
    campaign: Campaign, basis: Callable[[Campaign], object], prepare: Callable[[], Callable[[], T]]
) -> T:
    """Run `prepare` without the lock, and then the function that it returns with the lock.

    `basis` quickly reads the rows that `prepare` depends on. If someone changed them meanwhile, it is prepared again,
    and in the end with the lock, so that it finishes however often they change.
    """
    for _attempt in range(UNLOCKED_ATTEMPTS):
        before, store = basis(campaign), prepare()
        with locked(campaign.pk) as now:
            if basis(now) == before:
                return store()
    with locked(campaign.pk):
        return prepare()()
