"""Ryuutama's table."""

from typing import Any

from django.http import HttpRequest

from campaign.characters import roster
from campaign.characters.ryuutama.growth import has_choices
from campaign.combats.ryuutama import spoils
from campaign.combats.ryuutama.board import board
from campaign.core.pages import Page, live_page
from campaign.core.visibility import Viewer
from campaign.journal import summaries
from campaign.journeys import panels, picture
from campaign.journeys.adventures.ryuujin import ready_blessings
from campaign.journeys.provisions import outlooks
from campaign.table.context import shared_context
from rules.ryuutama.state import Table


@live_page
def table(request: HttpRequest, viewer: Viewer) -> Page:
    state: Table = viewer.state
    cards = roster.cards(viewer, state.travellers)
    context: dict[str, Any] = shared_context(request, viewer, cards, begun=state.fighting or state.day is not None) | {
        "rollers": [roster.named(card.sheet) for card in cards.values() if card.playable and card.sheet.awake],
        "away": [card for card in cards.values() if card.playable and card.sheet.away and not card.sheet.ally],
        "fighting": state.fighting,
        "on_the_road": state.on_the_road,
        "blessings": ready_blessings(viewer, state),
    }
    if state.fighting:
        context["board"] = board(viewer, state, cards)
    else:
        context |= {
            "growing": [
                c for c in cards.values() if c.mine and not c.sheet.away and has_choices(viewer.campaign, c.sheet)
            ],
            "summary": summaries.unwritten(viewer, state) if not state.tally.days else None,
            "today": panels.day_panel(viewer, state, cards),
            "spoils": spoils.shown(viewer, state, cards),
            "route": picture.draw(state),
            "outlooks": outlooks(state),
        }
    return "table/ryuutama/table.html", context
