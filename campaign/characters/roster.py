"""Who plays whom."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar
from uuid import UUID

from django.db.models import QuerySet

from campaign.characters.models import Character
from campaign.core import illustrations
from campaign.core.addresses import address
from campaign.core.commands import Forbidden
from campaign.core.prepared import prepared
from campaign.core.visibility import Viewer
from rules.frozen import replace

T = TypeVar("T")


@dataclass(frozen=True)
class Named:
    """A character where no more of their sheet is shown, so that a fragment outlasts changes to the rest."""

    id: str
    name: str


def named(sheet: Any) -> Named:
    return Named(sheet.id, sheet.name)


@dataclass(frozen=True)
class Card(Generic[T]):
    """A sheet with its player. `mine` is the viewer's own character, and `playable` one that they may act for."""

    sheet: T
    url: str
    player: str
    portrait: str
    mine: bool
    playable: bool


def brief(card: Card[Any]) -> Card[Named]:
    return replace(card, sheet=named(card.sheet))


@prepared
def _seated(campaign: UUID) -> QuerySet[Character, tuple[Any, ...]]:
    columns = ("piece__uuid", "player", "player__user__username", "portrait")
    return Character.objects.filter(piece__campaign=campaign).values_list(*columns)


def _seating(viewer: Viewer) -> dict[str, list[Any]]:
    return {str(uuid): row for uuid, *row in _seated(viewer.campaign.pk)}


def cards(viewer: Viewer, sheets: Iterable[Any]) -> dict[str, Card[Any]]:
    rows, found = viewer.once(_seating), {}
    for sheet in sheets:
        member, username, portrait = rows[sheet.id]
        mine = viewer.plays and (member == viewer.member.pk or (member is None and viewer.is_gm))
        found[sheet.id] = Card(
            sheet,
            url=address("sheet", viewer.campaign.id, sheet.id),
            player=username or "",
            portrait=f"{illustrations.url(viewer, portrait)}?portrait" if portrait else "",
            mine=mine,
            playable=mine or viewer.is_gm,
        )
    return found


def plays_any(viewer: Viewer, ids: Iterable[str]) -> bool:
    if viewer.is_gm:
        return True
    rows = viewer.once(_seating)
    return viewer.plays and any(who in rows and rows[who][0] == viewer.member.pk for who in ids)


def require_plays(viewer: Viewer, character_id: str) -> str:
    if not plays_any(viewer, [character_id]):
        raise Forbidden("forbidden.character")
    return character_id
