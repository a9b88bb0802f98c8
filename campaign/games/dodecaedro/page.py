"""The Dodecaedro's table."""

from django.http import HttpRequest

from campaign.characters import roster
from campaign.characters.dodecaedro.views import checking
from campaign.combats.dodecaedro.board import board
from campaign.core.pages import Page, live_page
from campaign.core.visibility import Viewer
from campaign.table.context import shared_context
from rules.dodecaedro.state import Table


@live_page
def table(request: HttpRequest, viewer: Viewer) -> Page:
    state: Table = viewer.state
    cards = roster.cards(viewer, state.characters)
    context = shared_context(request, viewer, cards, begun=state.fight is not None) | checking(
        viewer, state, cards.values()
    )
    context |= {
        "fighting": state.fighting,
        "board": board(viewer, state, cards) if state.fighting else None,
    }
    return "table/dodecaedro/table.html", context
