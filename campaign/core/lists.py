"""The lists that a campaign has made its own, and which campaign's are active.

As with Django's active language, forms offer the active lists' entries and `word` uses their names. A request's
viewer and the campaign's lock activate them. A campaign with only the standard entries costs no query.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from enum import StrEnum
from functools import lru_cache
from typing import TYPE_CHECKING, Any, TypeVar
from uuid import UUID

from django.core.signals import request_started
from django.dispatch import receiver

from campaign.core.games import installed_games
from rules.lists import Listed
from rules.words import OWN, term

if TYPE_CHECKING:
    from campaign.core.models import Campaign

M = TypeVar("M", bound=StrEnum)


@dataclass(frozen=True, eq=False)
class Lists:
    """Those that differ from the standard ones. `names` has each typed name, by its own key or its standard code."""

    stamp: int = 0
    by_kind: Mapping[str, Listed[Any, Any]] = field(default_factory=dict)
    by_enum: Mapping[type, Listed[Any, Any]] = field(default_factory=dict)
    names: Mapping[Any, str] = field(default_factory=dict)


STANDARD = Lists()
_active = ContextVar("lists", default=STANDARD)
active = _active.get


@lru_cache(maxsize=256)
def _read(campaign: UUID, game: str, stamp: int) -> Lists:
    by_kind, by_enum, names = {}, {}, {}
    for shelf in installed_games()[game].catalogues.values():
        if shelf.keys and (listed := shelf.listed(campaign)) is not shelf.standard:
            by_kind[shelf.kind] = by_enum[shelf.keys] = listed
            for key, entry in listed.items():
                if isinstance(entry.name, str):
                    names[key.value if term(key).code == OWN else term(key).code] = entry.name
    return Lists(stamp, by_kind, by_enum, names)


def of(campaign: Campaign) -> Lists:
    return _read(campaign.pk, campaign.game_name, campaign.lists_stamp) if campaign.lists_stamp else STANDARD


def activate(campaign: Campaign) -> None:
    _active.set(of(campaign))


@receiver(request_started)
def deactivate(**signal: Any) -> None:
    _active.set(STANDARD)


@contextmanager
def standard() -> Iterator[None]:
    """Inside it, entries have the names that they were first given."""
    token = _active.set(STANDARD)
    try:
        yield
    finally:
        _active.reset(token)


def offered(*enums: type[M]) -> Sequence[M]:
    """The keys that can be chosen from these lists."""
    own = active().by_enum
    return [key for enum in enums for key in (own[enum].offered if enum in own else enum)]


def known(*enums: type[M]) -> Sequence[M]:
    """With those that were removed, which may still be in play."""
    own = active().by_enum
    return [key for enum in enums for key in own.get(enum, enum)]
