"""What each game's own form for a check needs, so that a player can roll from a scene."""

from collections.abc import Callable
from typing import Any

from campaign.characters.dodecaedro.views import checking
from campaign.characters.persona.views import rolls_of
from campaign.characters.roster import Card
from campaign.characters.ryuutama import sheets
from campaign.core.visibility import Viewer


def _ryuutama(viewer: Viewer, table: Any, own: list[Card[Any]]) -> dict[str, Any]:
    return {"rollers": [sheets.context(viewer, table, card.sheet.id) for card in own if card.sheet.standing]}


def _persona(viewer: Viewer, table: Any, own: list[Card[Any]]) -> dict[str, Any]:
    return {"rollers": [(card.sheet, rolls_of(table, card.sheet)) for card in own if card.sheet.hp]}


FORMS: dict[str, Callable[[Viewer, Any, list[Card[Any]]], dict[str, Any]]] = {
    "ryuutama": _ryuutama,
    "persona": _persona,
    "dodecaedro": checking,
}


def context(viewer: Viewer, cards: dict[str, Card[Any]]) -> dict[str, Any]:
    """For `threads/<game>/_checks.html`, which is shown if there are `rollers`."""
    own = [card for card in cards.values() if card.mine and not card.sheet.away]
    return FORMS[viewer.campaign.game](viewer, viewer.state, own) if own else {}
