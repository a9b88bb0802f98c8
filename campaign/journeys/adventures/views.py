from functools import partial
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_GET, require_http_methods

from campaign.accounts.middleware import keeps_post
from campaign.adventures.views import edit_start, scene_of
from campaign.core.pages import page
from campaign.core.visibility import gm_of
from campaign.journeys.adventures.commands import LINES, closing_moment
from campaign.journeys.adventures.forms import SceneJourneyForm
from rules.ryuutama import adventures as rules
from rules.ryuutama.growth import next_xp
from rules.ryuutama.state import Table


@keeps_post
@require_http_methods(["GET", "POST"])
def scene_journey(request: HttpRequest, campaign_id: UUID, adventure_id: UUID, scene_id: UUID) -> HttpResponse:
    viewer = gm_of(request, campaign_id)
    scene = scene_of(viewer, adventure_id, scene_id)
    make = partial(SceneJourneyForm, campaign=viewer.campaign, initial=SceneJourneyForm.initial_of(scene))
    template, day_km = "adventures/ryuutama/scene_journey.html", viewer.state.house.day_km
    return edit_start(request, viewer, scene, "journey", make, lambda form: form.journey(""), template, day_km=day_km)


@require_GET
def close(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = gm_of(request, campaign_id)
    table: Table = viewer.state
    lines = rules.xp_awards(table)
    context = {
        "tale": table.tale,
        "lines": list(zip(LINES, lines, strict=True)),
        "total": rules.total(lines),
        "was": closing_moment(table),
        "travellers": [(t, next_xp(t.xp)) for t in table.travellers if not t.dead],
        "earners": table.protagonists,
    }
    return page(request, viewer, "adventures/ryuutama/close.html", context)
