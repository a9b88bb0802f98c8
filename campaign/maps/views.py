"""Reading a map: its page, with a pin or a road chosen, and its picture."""

from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_GET

from campaign.core.addresses import address
from campaign.core.decorators import no_visit
from campaign.core.pages import Page, live_page
from campaign.core.visibility import Viewer, viewer_of
from campaign.maps import tiles, visibility
from campaign.maps.fog import SIGHT
from campaign.maps.models import Map, Pin, Road
from campaign.maps.pins import PinForm, pages
from campaign.maps.roads import NewRoadForm, RoadForm
from campaign.maps.visibility import PinView
from rules.words import name_key

NO_PARTS = dict.fromkeys(("overlay", "card", "panel"), "")


def map_or_404(viewer: Viewer, map_id: UUID) -> Map:
    if (row := visibility.find(viewer, map_id)) is None:
        raise Http404
    return row


@live_page
def show(
    request: HttpRequest,
    viewer: Viewer,
    map_id: UUID | None = None,
    pin_id: UUID | None = None,
    road_id: UUID | None = None,
) -> Page:
    """With no map named, it is the one that the party is on, or the first. A pin that has gone leaves its map open."""
    others, game = viewer.once(visibility.listed), viewer.campaign.game
    if not (map_id or others):
        any_deleted = viewer.is_gm and viewer.campaign.maps.exists()
        return "maps/none.html", {"parts": NO_PARTS | game.map_parts(viewer, None, None), "any_deleted": any_deleted}
    row = map_or_404(viewer, map_id) if map_id else visibility.find(viewer, game.party_map(viewer)) or others[0]
    view = visibility.view(viewer, row)
    pin, road = view.pin(pin_id), view.road(road_id)
    context: dict[str, Any] = {
        "map": view,
        "row": row,
        "maps": others,
        "pin": pin,
        "road": road,
        "roads_from_pin": [
            (one, one.end if one.start is pin else one.start) for one in view.roads if pin in (one.start, one.end)
        ],
        "opened": pin and visibility.find(viewer, pin.opens),
        "places": sorted(view.pins, key=lambda one: name_key(one.name)),
        "parts": NO_PARTS | game.map_parts(viewer, view, pin),
    }
    if viewer.is_gm:
        context |= _tools(viewer, row, context["places"]) | _chosen(viewer, row, pin_id, road_id)
    return "maps/map.html", context


def _tools(viewer: Viewer, row: Map, places: list[PinView]) -> dict[str, Any]:
    return {
        "new_pin": PinForm(None, viewer=viewer, pin=Pin(map=row)),
        "new_road": NewRoadForm(None, viewer=viewer, row=row, road=Road()),
        "pages": viewer.once(pages),
        "ends": [(one.id, one.name) for one in places],
    }


def _chosen(viewer: Viewer, row: Map, pin_id: UUID | None, road_id: UUID | None) -> dict[str, Any]:
    """The form of the chosen pin or road or, if it has been deleted, the address that restores it."""
    if pin_id and (pin := row.pins.filter(uuid=pin_id).first()):
        if pin.removed:
            return {"deleted": address("remove_pin", row.campaign_id, pin_id)}
        return {"form": PinForm(None, viewer=viewer, pin=pin), "clearing": f"clear {SIGHT} {pin.x},{pin.y}"}
    if road_id and (road := Road.objects.filter(start__map=row, uuid=road_id).first()):
        if road.removed:
            return {"deleted": address("remove_road", row.campaign_id, road_id)}
        return {"form": RoadForm(None, viewer=viewer, road=road)}
    return {}


@no_visit
@require_GET
def picture(request: HttpRequest, campaign_id: UUID, map_id: UUID, **spot: int) -> HttpResponse:
    viewer = viewer_of(request, campaign_id)
    view = visibility.bare_view(viewer, map_or_404(viewer, map_id), with_fog=not viewer.is_gm)
    return tiles.serve(request, campaign_id, view, (spot["zoom"], spot["column"], spot["row"]) if spot else None)
