"""Reading a map: its page, with a pin or a road chosen, and its picture."""

from typing import Any
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_GET

from campaign.core.decorators import no_visit
from campaign.core.pages import Page, live_page
from campaign.core.visibility import Viewer, viewer_of
from campaign.maps import tiles, visibility
from campaign.maps.models import Map
from rules.words import name_key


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
        return "maps/none.html", {"parts": game.map_parts(viewer, None, None)}
    row = map_or_404(viewer, map_id) if map_id else visibility.find(viewer, game.party_map(viewer)) or others[0]
    view = visibility.view(viewer, row)
    pin, road = view.pin(pin_id), view.road(road_id)
    context: dict[str, Any] = {
        "map": view,
        "maps": others,
        "pin": pin,
        "road": road,
        "roads_from_pin": [one for one in view.roads if pin in (one.start, one.end)] if pin else [],
        "opened": pin and visibility.find(viewer, pin.opens),
        "places": sorted(view.pins, key=lambda one: name_key(one.name)),
        "parts": {"overlay": ""} | game.map_parts(viewer, view, pin),
    }
    return "maps/map.html", context


@no_visit
@require_GET
def picture(request: HttpRequest, campaign_id: UUID, map_id: UUID, **spot: int) -> HttpResponse:
    viewer = viewer_of(request, campaign_id)
    view = visibility.bare_view(viewer, map_or_404(viewer, map_id), with_fog=not viewer.is_gm)
    return tiles.serve(request, campaign_id, view, (spot["zoom"], spot["column"], spot["row"]) if spot else None)
