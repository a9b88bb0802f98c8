from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_GET

from campaign.characters import roster
from campaign.core.commands import CommandForm
from campaign.core.pages import Page, live_page, page
from campaign.core.visibility import Viewer, gm_of
from campaign.journeys import panels, picture
from campaign.journeys.days import moment
from campaign.journeys.provisions import outlooks, provisions_sheet
from campaign.journeys.routes import Plan, Reroute
from campaign.journeys.time import SetCalendar
from rules.ryuutama import route, services
from rules.ryuutama.state import Table


@live_page
def journey(request: HttpRequest, viewer: Viewer) -> Page:
    table: Table = viewer.state
    context = {
        "route": picture.draw(table),
        "today": panels.day_panel(viewer, table, roster.cards(viewer, table.travellers)),
        "fighting": table.fighting,
        "outlooks": outlooks(table),
    }
    return "journeys/journey.html", context


def _route_page(request: HttpRequest, viewer: Viewer, form: CommandForm, command_name: str) -> HttpResponse:
    context = {"form": form, "command_name": command_name, "day_km": viewer.state.house.day_km}
    return page(request, viewer, "journeys/plan.html", context)


@require_GET
def plan(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = gm_of(request, campaign_id)
    table: Table = viewer.state
    last = table.journey
    form = Plan(campaign=viewer.campaign, initial={"origin": last.destination if last and last.arrived else ""})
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
    form = Reroute(campaign=viewer.campaign, initial=initial)
    return _route_page(request, viewer, form, "journey.reroute")


@live_page
def provisions(request: HttpRequest, viewer: Viewer) -> Page:
    table: Table = viewer.state
    context = provisions_sheet(viewer, table, roster.cards(viewer, table.travellers))
    return "journeys/provisions.html", context


@require_GET
def calendar(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    viewer = gm_of(request, campaign_id)
    table: Table = viewer.state
    form = SetCalendar(campaign=viewer.campaign, initial=SetCalendar.initial_for(table.calendar))
    context = {"form": form, "now": panels.now(table), "at": moment(table), "in_town": services.in_town(table)}
    return page(request, viewer, "journeys/calendar.html", context)
