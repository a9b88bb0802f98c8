"""What Ryuutama's own templates need on the pages that every game shares."""

from typing import Any

from campaign.characters.roster import Card
from campaign.characters.ryuutama import sheets
from campaign.core.visibility import Viewer
from campaign.journeys import panels, picture
from campaign.journeys.adventures import reading
from rules.ryuutama.state import Table


def television(viewer: Viewer, table: Table) -> dict[str, Any]:
    return {
        "day": table.day,
        "now": panels.now(table),
        "route": picture.draw(table),
        "story": reading.under_way(viewer, table),
    }


def thread_checks(viewer: Viewer, table: Table, own: list[Card[Any]]) -> dict[str, Any]:
    return {"rollers": [sheets.context(viewer, table, card.sheet.id) for card in own if card.sheet.standing]}
