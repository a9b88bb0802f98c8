from typing import Any

from django import template

from campaign.characters import roster
from campaign.combats.ryuutama import board
from campaign.core import store
from campaign.core.visibility import Viewer
from campaign.journeys import panels
from rules.ryuutama.state import Table

register = template.Library()


@register.simple_tag
def waiting_for(viewer: Viewer) -> dict[str, Any]:
    """Whether the table is waiting for this member, so that any page can say so."""
    table: Table = store.load(viewer.campaign)
    cards = roster.cards(viewer, table.travellers)
    due = (*board.waiting_for(table), *(traveller.id for traveller in panels.waiting_for(table)))
    ruling = viewer.is_gm and table.fighting and bool(table.battle.declared)
    return {
        "you": ruling or any(cards[who].mine if who in cards else viewer.is_gm for who in due),
        "fight": table.fighting,
    }
