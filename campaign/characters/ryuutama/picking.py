"""Choosing goods on a sheet, from a catalogue of any size: those to add, and those to make."""

from collections.abc import Mapping
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_POST
from django_htmx.middleware import HtmxDetails

from campaign.catalogues.ryuutama import catalogues
from campaign.catalogues.ryuutama.finding import page_of_wares
from campaign.characters.models import Character
from campaign.characters.ryuutama.jobs import things_to_make
from campaign.characters.ryuutama.offers import skill_offers
from campaign.core.decorators import unlocked
from campaign.core.pages import page, refused
from campaign.core.visibility import Viewer, player_of
from campaign.core.wording import label
from rules.frozen import replace
from rules.ryuutama.goods import SIZES, Item, Quality
from rules.ryuutama.tables import Skill
from rules.ryuutama.traveller import Traveller
from rules.words import say

GOODS_A_PAGE = 120  # they are the options of one list, which holds the starters whole


def _option(key: str, item: Item) -> dict[str, Any]:
    return {"key": key, "category": item.category, "label": item.label, "price": item.price, "unlisted": item.unlisted}


def adding(viewer: Viewer, traveller: Traveller, query: Mapping[str, Any]) -> dict[str, Any]:
    """What the form that adds an item shows."""
    wares = catalogues.wares(viewer.campaign, unlisted=viewer.is_gm)
    listing = page_of_wares(wares, query, GOODS_A_PAGE)
    return {
        "who": traveller.id,
        "listing": listing,
        "goods": [_option(key, wares[key]) for key in listing.keys],
        "holders": [(str(item.id), item.label) for item in traveller.items if item.is_holder],
        "qualities": list(Quality),
        "sizes": [str(size) for size in SIZES],
        "typed": {name: query.get(name, "") for name in ("quantity", "name", "inside", "size", "holds")},
        "ticked": (),
    }


@unlocked
@require_POST
def pick(request: HttpRequest, campaign_id: UUID, character_id: UUID) -> HttpResponse:
    """The reply to Find, Previous and Next, which save nothing. HTMX gets the list alone, and others the form again."""
    viewer = player_of(request, campaign_id)
    get_object_or_404(Character.objects.played_by(viewer), piece__uuid=character_id)
    traveller, context = viewer.state.traveller(str(character_id)), dict[str, Any]()
    crafts = {key.value: skill for key, skill in viewer.state.lists.skills.items() if skill.works_as is Skill.CRAFT}
    if craft := crafts.get(request.POST.get("purpose", "")):
        offer = next(iter(skill_offers(viewer, viewer.state, traveller, lambda skill: skill is craft)), None)
        if offer is None or offer.blocked:
            return refused(request, viewer, label(offer.blocked if offer else say("refused.no_work")))
        context["offer"] = replace(offer, **things_to_make(viewer, traveller, craft, request.POST))
        partial = "_crafts.html"
    else:
        context = adding(viewer, traveller, request.POST) | {"ticked": request.POST.getlist("qualities")}
        partial = "_goods.html"
    if HtmxDetails(request):
        context |= {"viewer": viewer, "campaign": viewer.campaign, "searched": True}
        return render(request, f"characters/ryuutama/{partial}", context)
    context |= {"traveller": traveller, "told_in": request.POST.get("told_in", "")}
    return page(request, viewer, "characters/ryuutama/pick.html", context)
