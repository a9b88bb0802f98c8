"""The screen that the whole table shares. Whoever opens it, it shows what a player with no character may see."""

from dataclasses import replace
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.urls import resolve
from django.views.decorators.http import require_GET

from campaign.characters import roster
from campaign.characters.roster import Card
from campaign.core.addresses import address
from campaign.core.games import GAMES
from campaign.core.pages import page
from campaign.core.views import picture
from campaign.core.visibility import Viewer
from campaign.pace import sight
from campaign.table import ticks
from campaign.television.games import SCREENS


@require_GET
def television(request: HttpRequest, shown_id: UUID) -> HttpResponse:
    viewer = ticks.viewer_after_deadline(request, shown_id).as_onlooker()
    game, state = viewer.campaign.game, viewer.state
    cards = {who: _shown(viewer, card) for who, card in roster.cards(viewer, GAMES[game].characters(state)).items()}
    context = {
        "party": [card for card in cards.values() if not card.sheet.away],
        "waited": sight.waited(viewer),
    }
    if state.fighting:
        context["board"] = SCREENS[game].board(viewer, state, cards)
    else:
        context |= SCREENS[game].peace(viewer, state)
    return page(request, viewer, f"television/{game}.html", context)


def _shown(viewer: Viewer, card: Card[Any]) -> Card[Any]:
    if not card.portrait:
        return card
    picture_id = resolve(card.portrait).kwargs["picture_id"]
    return replace(card, portrait=address("television_portrait", viewer.campaign.id, picture_id))


def portrait(request: HttpRequest, shown_id: UUID, picture_id: UUID) -> HttpResponse:
    """At its usual address, fetching it would count as a visit."""
    return picture(request, shown_id, picture_id)
