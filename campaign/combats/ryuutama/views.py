from functools import partial
from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from campaign.accounts.middleware import keeps_post
from campaign.catalogues.ryuutama.catalogues import FIGHTS
from campaign.characters import roster
from campaign.combats.corrections import correction_page
from campaign.combats.picking import Purposes, pick_page
from campaign.combats.ryuutama import bestiary, board, spoils
from campaign.combats.ryuutama.setups import Begin, Prepare, Reinforce, prepared
from campaign.core.decorators import unlocked
from campaign.core.pages import Page, editor, go_to, live_page, page
from campaign.core.visibility import Viewer, gm_of
from rules.ryuutama.fight import default_topography
from rules.ryuutama.state import Table


@live_page
def fight(request: HttpRequest, viewer: Viewer) -> Page:
    table: Table = viewer.state
    cards = roster.cards(viewer, table.travellers)
    context = {"board": board.board(viewer, table, cards), "fighting": table.fighting}
    context["spoils"] = spoils.shown(viewer, table, cards)
    if viewer.is_gm and not table.fighting:
        context |= _prepared(viewer)
    return "combats/ryuutama/fight.html", context


def _prepared(viewer: Viewer) -> dict[str, Any]:
    removed = [(uuid, name or creatures) for uuid, name, creatures in prepared(viewer.campaign, removed=True)]
    return {"prepared": prepared(viewer.campaign), "removed": removed}


@require_GET
def begin(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = gm_of(request, campaign_id)
    table: Table = viewer.state
    form = Begin(campaign=viewer.campaign, initial={"topography": default_topography(table)})
    context = {"form": form, "fighting": table.fighting} | _prepared(viewer)
    return page(request, viewer, "combats/ryuutama/begin.html", context)


@unlocked
@require_POST
def pick(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    purposes: Purposes = {
        "begin": (Begin, "combats/ryuutama/begin.html"),
        "prepare": (Prepare, "combats/ryuutama/prepare.html"),
        "reinforce": (Reinforce, "combats/reinforce.html"),
    }
    return pick_page(request, gm_of(request, campaign_id), purposes)


@require_GET
def correct(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    return correction_page(request, gm_of(request, campaign_id), bestiary.Correct)


@keeps_post
@require_http_methods(["GET", "POST"])
def prepare(request: HttpRequest, campaign_id: UUID, fight_id: UUID | None = None) -> HttpResponse:
    viewer = gm_of(request, campaign_id)
    old = FIGHTS.read_all(viewer.campaign).get(str(fight_id))
    if fight_id and old is None:
        raise Http404

    def save(form: Prepare, new_id: UUID) -> str:
        FIGHTS.write(viewer.campaign, fight_id or new_id, form.encounter())
        return reverse("fight", args=[campaign_id])

    make = partial(Prepare, campaign=viewer.campaign, initial=Prepare.initial_for(old))
    removal = reverse("remove_fight", args=[campaign_id, fight_id]) if fight_id else ""
    return editor(request, viewer, make, save, "combats/ryuutama/prepare.html", {"removal": removal})


@require_POST
def remove_fight(request: HttpRequest, campaign_id: UUID, fight_id: UUID) -> HttpResponse:
    """Or, with `restore`, bring it back."""
    viewer = gm_of(request, campaign_id)
    if not FIGHTS.mark_removed(viewer.campaign, [fight_id], "restore" not in request.POST):
        raise Http404
    viewer.campaign.touch(gms_only=True)
    return go_to(request, reverse("fight", args=[campaign_id]))
