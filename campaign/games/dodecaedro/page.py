"""The Dodecaedro's table."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_GET

from campaign.characters import roster
from campaign.characters.dodecaedro.views import checking
from campaign.combats.dodecaedro.board import board
from campaign.core.pages import page
from campaign.core.visibility import viewer_of
from campaign.table.seats import seats
from rules.dodecaedro.state import Table


@require_GET
def table(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = viewer_of(request, campaign_id)
    state: Table = viewer.state
    cards = roster.cards(viewer, state.characters)
    context = seats(request, viewer, cards, begun=state.fight is not None) | checking(viewer, state, cards.values())
    context |= {
        "fighting": state.fighting,
        "board": board(viewer, state, cards) if state.fighting else None,
    }
    return page(request, viewer, "table/dodecaedro/table.html", context)
