from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST

from campaign.characters import roster
from campaign.characters.dodecaedro.views import checking
from campaign.combats.corrections import correction_page
from campaign.combats.dodecaedro.board import board
from campaign.combats.dodecaedro.enemies import Begin, Correct, Reinforce
from campaign.combats.picking import Purposes, pick_page
from campaign.core.decorators import unlocked
from campaign.core.pages import Page, live_page, page
from campaign.core.visibility import Viewer, gm_of
from rules.dodecaedro.state import Table


@live_page
def fight(request: HttpRequest, viewer: Viewer) -> Page:
    table: Table = viewer.state
    cards = roster.cards(viewer, table.characters)
    context = {"board": board(viewer, table, cards), "fighting": table.fighting}
    return "combats/fight.html", context | checking(viewer, table, cards.values())


@require_GET
def begin(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = gm_of(request, campaign_id)
    table: Table = viewer.state
    form = Begin(campaign=viewer.campaign, initial={"counters": "" if table.meters.every else _("Wounds")})
    return page(request, viewer, "combats/begin.html", {"form": form, "fighting": table.fighting})


@unlocked
@require_POST
def pick(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    purposes: Purposes = {"begin": (Begin, "combats/begin.html"), "reinforce": (Reinforce, "combats/reinforce.html")}
    return pick_page(request, gm_of(request, campaign_id), purposes)


@require_GET
def correct(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    return correction_page(request, gm_of(request, campaign_id), Correct)
