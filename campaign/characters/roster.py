"""Who plays whom."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from django.urls import reverse

from campaign.characters.models import Character
from campaign.core.commands import Forbidden
from campaign.core.visibility import Viewer

T = TypeVar("T")


@dataclass(frozen=True)
class Card(Generic[T]):
    """A sheet with its player. `mine` is the viewer's own character, and `playable` one that they may act for."""

    sheet: T
    url: str
    player: str
    portrait: str
    mine: bool
    playable: bool


def cards(viewer: Viewer, sheets: Iterable[Any]) -> dict[str, Card[Any]]:
    columns = ("piece__uuid", "player", "player__user__username", "portrait__uuid")
    rows = {
        str(uuid): row for uuid, *row in Character.objects.filter(piece__campaign=viewer.campaign).values_list(*columns)
    }
    found = {}
    for sheet in sheets:
        member, username, picture = rows[sheet.id]
        mine = viewer.plays and (member == viewer.member.pk or (member is None and viewer.is_gm))
        found[sheet.id] = Card(
            sheet,
            url=reverse("sheet", args=[viewer.campaign.id, sheet.id]),
            player=username or "",
            portrait=reverse("picture", args=[viewer.campaign.id, picture]) if picture else "",
            mine=mine,
            playable=mine or viewer.is_gm,
        )
    return found


def any_mine(viewer: Viewer, sheets: Iterable[Any], ids: Iterable[str]) -> bool:
    """Whether one of these is the viewer's own. Whatever has no sheet is the GM's."""
    due = list(ids)
    found = cards(viewer, sheets) if due else {}
    return any(found[who].mine if who in found else viewer.is_gm for who in due)


def plays_any(viewer: Viewer, ids: Iterable[str]) -> bool:
    if viewer.is_gm:
        return True
    played = {str(uuid) for uuid in Character.objects.played_by(viewer).values_list("piece__uuid", flat=True)}
    return not played.isdisjoint(ids)


def require_plays(viewer: Viewer, character_id: str) -> str:
    if not plays_any(viewer, [character_id]):
        raise Forbidden("forbidden.character")
    return character_id
