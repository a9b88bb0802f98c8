"""The pages of the journey forecast."""

from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_GET, require_http_methods, require_POST
from django_htmx.middleware import HtmxDetails

from campaign.core.pages import back, page, rejected
from campaign.core.visibility import Viewer, gm_of, viewer_of
from campaign.forecasts import access
from campaign.forecasts.models import PlayerForecastAccess
from campaign.games.ryuutama.forecasts import journey_findings
from campaign.games.ryuutama.forecasts.journey_form import JourneyForm
from rules.ryuutama.tables import Weather

TEMPLATE = "forecasts/ryuutama/journey.html"
PLANNING = ("journey.plan", "journey.reroute", "journey.follow")


def _asking(viewer: Viewer, form: JourneyForm) -> dict[str, Any]:
    planning = form["planning"].value()
    return {
        "form": form,
        "is_open": access.is_open(viewer),
        "planning": planning if viewer.is_gm and planning in PLANNING else "",
    }


@require_http_methods(["GET", "POST"])
def ask(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = access.require_journeys(viewer_of(request, campaign_id))
    table = viewer.state
    if request.method == "GET":
        initial = {"road": request.GET["scene"]} if "scene" in request.GET else {}
        return page(
            request, viewer, TEMPLATE, _asking(viewer, JourneyForm(viewer=viewer, table=table, initial=initial))
        )
    form = JourneyForm(request.POST, viewer=viewer, table=table)
    if reply := access.ask(request, viewer, "journey", form, form.pose):
        return reply
    if HtmxDetails(request):
        return rejected(request, viewer, form)
    return page(request, viewer, TEMPLATE, _asking(viewer, form) | {"here": request.path}, status=422)


@require_GET
def result(request: HttpRequest, campaign_id: UUID, forecast_id: UUID) -> HttpResponse:
    viewer = access.require_journeys(viewer_of(request, campaign_id))
    forecast = access.find(viewer, "journey", forecast_id)
    context: dict[str, Any] = {"about": forecast.about, "weathers": list(map(Weather, forecast.about["weathers"]))}
    if not forecast.pending:
        typed = {name: values if name == "weathers" else values[0] for name, values in forecast.typed.items()}
        form = JourneyForm(viewer=viewer, table=viewer.state, initial=typed)
        form.initial = {"road": "typed", "beds": False, "b_beds": False} | typed
        context |= _asking(viewer, form)
    if access.answered(forecast):
        context |= journey_findings.report(forecast.runs, forecast.about)
    return access.show(request, viewer, forecast, TEMPLATE, context)


@require_POST
def open_to_players(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    """Or, without `open`, close it to them."""
    viewer = gm_of(request, campaign_id)
    if request.POST.get("open"):
        PlayerForecastAccess.objects.get_or_create(campaign=viewer.campaign)
    else:
        PlayerForecastAccess.objects.filter(campaign=viewer.campaign).delete()
    viewer.campaign.touch()
    return back(request, viewer)
