from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_GET

from campaign.catalogues.persona.catalogues import ENEMIES
from campaign.characters import roster
from campaign.combats.persona.board import board
from campaign.combats.posts import post_page
from campaign.core import store
from campaign.core.pages import page
from campaign.core.visibility import gm_of, viewer_of
from rules.persona.state import Table
from rules.words import say


@require_GET
def fight(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = viewer_of(request, campaign_id)
    table: Table = store.load(viewer.campaign)
    context = {"board": board(viewer, table, roster.cards(viewer, table.characters)), "fighting": table.fighting}
    return page(request, viewer, "combats/persona/fight.html", context)


@require_GET
def begin(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = gm_of(request, campaign_id)
    context = {"catalogue": ENEMIES.read(viewer.campaign).items(), "fighting": store.load(viewer.campaign).fighting}
    return page(request, viewer, "combats/begin.html", context)


@require_GET
def post(request: HttpRequest, campaign_id: UUID, begun_id: UUID | None = None) -> HttpResponse:
    viewer = viewer_of(request, campaign_id)
    table: Table = store.load(viewer.campaign)
    status = [say("pool.both", who=h.name, hp=h.hp, max_hp=h.max_hp, sp=h.sp, max_sp=h.max_sp) for h in table.heroes]
    return post_page(request, viewer, begun_id, status if table.fighting else ())
