from contextlib import suppress
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_GET

from campaign.characters import roster
from campaign.core.commands import CommandForm
from campaign.core.forms import as_uuid
from campaign.core.pages import Page, live_page, page
from campaign.core.visibility import Viewer, gm_of
from campaign.journeys import panels, picture, ways
from campaign.journeys.provisions import outlooks, provisions_sheet
from campaign.journeys.routes import Plan, Reroute
from campaign.journeys.whereabouts import page_at
from campaign.maps import party
from rules.ryuutama import route
from rules.ryuutama.state import Table
from rules.words import Refused


@live_page
def journey(request: HttpRequest, viewer: Viewer) -> Page:
    table: Table = viewer.state
    ahead = route.split(table.road)[1] if viewer.is_gm and table.journey else ()
    context = {
        "route": picture.draw(table),
        "secret_legs": [leg for leg in ahead if leg.secret],
        "today": panels.day_panel(viewer, table, roster.cards(viewer, table.travellers)),
        "fighting": table.fighting,
        "outlooks": outlooks(table),
    }
    return "journeys/journey.html", context


def _route_page(request: HttpRequest, viewer: Viewer, form: CommandForm, command_name: str) -> HttpResponse:
    context = {"form": form, "command_name": command_name, "day_km": viewer.state.house.day_km}
    return page(request, viewer, "journeys/plan.html", context)


def _across_country(request: HttpRequest, viewer: Viewer) -> dict[str, Any]:
    """The form's values for the pin that the address leads `to`, which is so many `km` away."""
    with suppress(Refused):
        view, pin = party.find_pin(viewer, as_uuid(request.GET.get("to", "")))
        name, beds = pin.name[: ways.LONGEST_PLACE], pin.symbol in ways.WITH_BEDS
        values = {"destination_name": name, "beds": beds, "km_0": request.GET.get("km", "")}
        return values | {"unnamed": ways.is_hidden(view, pin)}
    return {}


def _origin(viewer: Viewer) -> str:
    """Where the party is, under a name that the players know."""
    table: Table = viewer.state
    onlooker = Viewer.onlooker(viewer.campaign).knowing(table)
    with suppress(Refused):
        return party.find_pin(onlooker, as_uuid(table.trail.place.pin))[1].name[: ways.LONGEST_PLACE]
    if town := page_at(onlooker):
        return town.name[: ways.LONGEST_PLACE]
    return table.journey.destination if table.journey and table.journey.arrived else ""


@require_GET
def plan(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = gm_of(request, campaign_id)
    form = Plan(campaign=viewer.campaign, initial={"origin": _origin(viewer)} | _across_country(request, viewer))
    return _route_page(request, viewer, form, "journey.plan")


@require_GET
def reroute(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = gm_of(request, campaign_id)
    table: Table = viewer.state
    current = table.journey
    if current is None:
        return redirect("plan_journey", campaign_id)
    _behind, ahead = route.split(current)
    initial = {"destination_name": current.destination, "beds": current.beds} | Reroute.initial_for(ahead)
    initial["secret"] = any(leg.secret for leg in ahead)
    form = Reroute(campaign=viewer.campaign, initial=_across_country(request, viewer) or initial)
    return _route_page(request, viewer, form, "journey.reroute")


@live_page
def provisions(request: HttpRequest, viewer: Viewer) -> Page:
    table: Table = viewer.state
    context = provisions_sheet(viewer, table, roster.cards(viewer, table.travellers))
    return "journeys/provisions.html", context
