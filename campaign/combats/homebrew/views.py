from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_GET, require_POST

from campaign.characters import roster
from campaign.combats.corrections import correction_page
from campaign.combats.homebrew.board import board
from campaign.combats.homebrew.commands import Begin, Reinforce
from campaign.combats.homebrew.corrections import Correct
from campaign.combats.picking import Purposes, pick_page
from campaign.core.decorators import unlocked
from campaign.core.pages import Page, live_page, page
from campaign.core.visibility import Viewer, gm_of
from rules.homebrew.state import Table

PURPOSES: Purposes = {"begin": (Begin, "combats/begin.html"), "reinforce": (Reinforce, "combats/reinforce.html")}


@live_page
def fight(request: HttpRequest, viewer: Viewer) -> Page:
    table: Table = viewer.state
    cards = roster.cards(viewer, table.characters)
    return "combats/fight.html", {"board": board(viewer, table, cards), "fighting": table.fighting}


@require_GET
def begin(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = gm_of(request, campaign_id)
    context = {"form": Begin(campaign=viewer.campaign), "fighting": viewer.state.fighting}
    return page(request, viewer, "combats/begin.html", context)


@unlocked
@require_POST
def pick(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    return pick_page(request, gm_of(request, campaign_id), PURPOSES)


@require_GET
def correct(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    return correction_page(request, gm_of(request, campaign_id), Correct)
