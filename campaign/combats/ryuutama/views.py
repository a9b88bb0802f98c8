from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_GET, require_POST

from campaign.characters import roster
from campaign.combats.corrections import correction_page
from campaign.combats.picking import Purposes, pick_page
from campaign.combats.ryuutama import bestiary, board, spoils
from campaign.combats.ryuutama.setups import Begin, Reinforce
from campaign.core.decorators import unlocked
from campaign.core.pages import Page, live_page, page
from campaign.core.visibility import Viewer, gm_of
from rules.ryuutama.state import Table


@live_page
def fight(request: HttpRequest, viewer: Viewer) -> Page:
    table: Table = viewer.state
    cards = roster.cards(viewer, table.travellers)
    context = {"board": board.board(viewer, table, cards), "fighting": table.fighting}
    context["spoils"] = spoils.shown(viewer, table, cards)
    return "combats/ryuutama/fight.html", context


@require_GET
def begin(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = gm_of(request, campaign_id)
    table: Table = viewer.state
    form = Begin(campaign=viewer.campaign, initial={"topography": table.topography})
    context = {"form": form, "fighting": table.fighting}
    return page(request, viewer, "combats/begin.html", context)


@unlocked
@require_POST
def pick(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    purposes: Purposes = {
        "begin": (Begin, "combats/begin.html"),
        "reinforce": (Reinforce, "combats/reinforce.html"),
    }
    return pick_page(request, gm_of(request, campaign_id), purposes)


@require_GET
def correct(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    return correction_page(request, gm_of(request, campaign_id), bestiary.Correct)
