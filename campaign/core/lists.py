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
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any, TypeVar
from uuid import UUID

from django.conf import settings
from django.core.signals import request_started
from django.dispatch import receiver
from django.utils import translation

from campaign.core.games import installed_games
from rules.frozen import replace
from rules.lists import Listed
from rules.markup import public_words
from rules.words import OWN, term

if TYPE_CHECKING:
    from campaign.core.models import Campaign

M = TypeVar("M", bound=StrEnum)


@dataclass(frozen=True, eq=False)
class Lists:
    """Those that differ from the standard ones. `names` has each typed name, by its own key or its standard code.

    `ready_texts` leads from each wording of the ready adventure's texts to every other, by language.
    """

    stamp: int = 0
    by_kind: Mapping[str, Listed[Any, Any]] = field(default_factory=dict)
    by_enum: Mapping[type, Listed[Any, Any]] = field(default_factory=dict)
    names: Mapping[Any, str] = field(default_factory=dict)
    ready_texts: Mapping[str, Mapping[str, str]] = field(default_factory=dict)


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


@lru_cache(maxsize=256)
def _with_ready_texts(own: Lists, game: str) -> Lists:
    """The lists with the ready adventure's translations, under a new stamp so that cached wordings are not reused."""
    return replace(own, stamp=hash((own.stamp, game)), ready_texts=_ready_texts(game))


@cache
def _ready_texts(game: str) -> dict[str, dict[str, str]]:
    """Each text is also listed as the log has it, without its markup."""
    ready, found = installed_games()[game].ready_made, dict[str, dict[str, str]]()
    for text in ready.texts() if ready else ():
        whole = {}
        for language, _name in settings.LANGUAGES:
            with translation.override(language):
                whole[language] = str(text)
        for worded in ({language: public_words(one) for language, one in whole.items()}, whole):
            found |= dict.fromkeys(worded.values(), worded)
    return found


def in_readers_language(text: str) -> str:
    """A text that the ready adventure brought is translated until someone changes it. Any other is left as it is."""
    if not (texts := active().ready_texts):
        return text
    words, gap, picture = text.partition("\n\n![")
    return texts[words].get(translation.get_language() or "", words) + gap + picture if words in texts else text


def of(campaign: Campaign) -> Lists:
    if campaign.game_name not in settings.GAMES:
        return STANDARD
    own = _read(campaign.pk, campaign.game_name, campaign.lists_stamp) if campaign.lists_stamp else STANDARD
    return _with_ready_texts(own, campaign.game_name) if campaign.ready_made else own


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


def cache_key(key: str, prefix: str, version: int) -> str:
    return f"{prefix}:{version}:{key}:{active().stamp}"


def offered(*enums: type[M]) -> Sequence[M]:
    """The keys that can be chosen from these lists."""
    own = active().by_enum
    return [key for enum in enums for key in (own[enum].offered if enum in own else enum)]


def known(*enums: type[M]) -> Sequence[M]:
    """With those that were removed, which may still be in play."""
    own = active().by_enum
    return [key for enum in enums for key in own.get(enum, enum)]
