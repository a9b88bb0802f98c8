"""What the editor's script asks for while someone writes: names to suggest, and somewhere to put a picture."""

from uuid import UUID

from django import forms
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_POST

from campaign.core import illustrations
from campaign.core.decorators import unlocked
from campaign.core.locking import locked
from campaign.core.visibility import player_of
from campaign.journal import markup
from campaign.journal.links import Links
from campaign.journal.mentions import People

USUAL_DICE = ("d6", "2d6", "d4", "d8", "d10", "d12", "d20", "d100")


@require_GET
def suggestions(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """The names that the editor suggests. Its script fetches them on first use, so that pages need not carry them."""
    viewer = player_of(request, campaign_id)
    links = Links(viewer)
    context = {
        "people": [one for one in People(viewer).all if one.member and one.member.pk != viewer.member.pk],
        "pages": links.pages,
        "characters": list(dict.fromkeys(one.name for one in links.sheets if not (one.away or links.find(one.name)))),
        "dice": USUAL_DICE,
        "is_gm": viewer.is_gm,
    }
    return render(request, "journal/_suggestions.html", context)


@unlocked
@require_POST
def add_picture(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """Only its sender and the GMs can see it until a text that places it is saved."""
    viewer = player_of(request, campaign_id)
    if "picture" not in request.FILES:
        return JsonResponse({"problem": _("Choose a picture first.")}, status=422)
    try:
        code = illustrations.add(viewer, request.FILES["picture"])
    except forms.ValidationError as error:
        return JsonResponse({"problem": error.messages[0]}, status=422)
    with locked(campaign_id):
        illustrations.sweep(viewer.campaign, markup.placed_codes(request.POST.get("text", "")))
    return JsonResponse({"mark": markup.picture(code)})
