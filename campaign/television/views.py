"""The screen that the whole table shares. Whoever opens it, it shows what a player with no character may see."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_GET

from campaign.characters import roster
from campaign.core.games import GAMES
from campaign.core.marks import no_visit
from campaign.core.pages import page
from campaign.core.visibility import viewer_of
from campaign.pace import sight
from campaign.television.games import SCREENS


@no_visit
@require_GET
def television(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = viewer_of(request, campaign_id).as_onlooker()
    game, state = viewer.campaign.game, viewer.state
    cards = roster.cards(viewer, GAMES[game].characters(state))
    context = {
        "party": [card for card in cards.values() if not card.sheet.away],
        "waited": sight.waited(viewer),
    }
    if state.fighting:
        context["board"] = SCREENS[game].board(viewer, state, cards)
    else:
        context |= SCREENS[game].peace(viewer, state)
    return page(request, viewer, f"television/{game}.html", context)
