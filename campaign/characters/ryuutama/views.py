from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_GET

from campaign.characters.models import Character
from campaign.characters.ryuutama import creation, growth, sheets
from campaign.characters.views import sheet_page
from campaign.core.pages import Page, live_page, page
from campaign.core.visibility import Viewer, gm_of, player_of


@require_GET
def create(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = player_of(request, campaign_id)
    context = creation.guide(viewer.campaign, viewer.state)
    return page(request, viewer, "characters/ryuutama/create.html", context)


@require_GET
def preview(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = player_of(request, campaign_id)
    context = creation.preview(viewer.campaign, viewer.state, request.GET)
    return render(request, "characters/ryuutama/_preview.html", context)


@require_GET
def enter(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = gm_of(request, campaign_id)
    return page(request, viewer, "characters/ryuutama/enter.html", {"form": creation.Enter(campaign=viewer.campaign)})


@live_page
def sheet(request: HttpRequest, viewer: Viewer, character_id: UUID) -> Page:
    return sheet_page(viewer, character_id, sheets.page_context)


@require_GET
def grow(request: HttpRequest, campaign_id: UUID, character_id: UUID) -> HttpResponse:
    viewer = player_of(request, campaign_id)
    get_object_or_404(Character.objects.played_by(viewer), piece__uuid=character_id)
    table = viewer.state
    traveller = table.traveller(str(character_id))
    context = growth.context(viewer, table, traveller) | {"traveller": traveller}
    return page(request, viewer, "characters/ryuutama/growth.html", context)
