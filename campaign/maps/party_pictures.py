"""A map with the party on it, as one SVG file that needs no other: for the table, the television and the book."""

import hashlib
import io
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_GET
from PIL import Image

from campaign.core import pictures
from campaign.core.addresses import address
from campaign.core.commands import digest
from campaign.core.decorators import no_visit
from campaign.core.forms import as_uuid
from campaign.core.picture_replies import data_uri, revalidated
from campaign.core.prepared import prepared
from campaign.core.visibility import Viewer, viewer_of
from campaign.maps import drawing, parchment, party, tiles, visibility
from campaign.maps.cutting import encode
from campaign.maps.drawing import Box
from campaign.maps.geometry import Point
from campaign.maps.models import Map, Symbol
from campaign.maps.visibility import MapView
from rules.frozen import replace
from rules.trail import Trail

CONTENT_TYPE = "image/svg+xml"
NEARBY = (4400, 2200)  # how much of the map is shown around the party, in units
NEARBY_PIXELS, WHOLE_PIXELS = 440, 560  # the width at which names and marks have their natural size


def _cropped(picture: bytes, view: MapView, box: Box) -> str:
    """An image of the map's size, of which only the box is filled, so that a phone is not sent the rest."""
    left, top, width, height = box
    with Image.open(io.BytesIO(picture), formats=["WEBP"]) as whole:
        ratio = whole.width / view.width
        part = encode(whole.crop((left * ratio, top * ratio, (left + width) * ratio, (top + height) * ratio)))
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {view.width} {view.height}">'
        f'<image x="{left}" y="{top}" width="{width}" height="{height}" preserveAspectRatio="none" '
        f'href="{data_uri(part, pictures.CONTENT_TYPE)}"/></svg>'
    )
    return data_uri(svg.encode(), CONTENT_TYPE)


def _within(view: MapView, box: Box) -> MapView:
    """The view without the pins and roads that are too far off to put anything in the box."""
    left, top, width, height = box

    def near(point: Point, reach: int) -> bool:
        return left - reach < point[0] < left + width + reach and top - reach < point[1] < top + height + reach

    pins = (pin for pin in view.pins if near(pin.at, 2 * parchment.WATERS.get(Symbol(pin.symbol), parchment.REACH)))
    roads = (
        road
        for road in view.roads
        if any(near(point, parchment.REACH) for stretch in road.stretches for point in stretch.line[::3])
    )
    return replace(view, pins=tuple(pins), roads=tuple(roads))


def whole(viewer: Viewer, row: Map) -> bytes:
    """All of the map, with the way travelled."""
    view = visibility.view(viewer, row)
    url = data_uri(tiles.whole(viewer.campaign.id, view), pictures.CONTENT_TYPE) if view.picture else ""
    overlay = party.overlay(viewer.state.trail, view, scale=drawing.mark_scale(view.width, WHOLE_PIXELS), ahead=False)
    return drawing.svg(view, picture_url=url, overlay=overlay, pixels=WHOLE_PIXELS).strip().encode()


def nearby(viewer: Viewer) -> bytes | None:
    """The part of its map that is around the party, if the viewer may see that map."""
    trail: Trail = viewer.state.trail
    view = visibility.view(viewer, row) if (row := visibility.find(viewer, trail.map)) else None
    if view is None or (spot := party.standing(trail, view)) is None:
        return None
    box = drawing.around(view, party.point_of(spot), *NEARBY)
    url = _cropped(tiles.whole(viewer.campaign.id, view), view, box) if view.picture else ""
    overlay = party.overlay(trail, view, scale=drawing.mark_scale(box[2], NEARBY_PIXELS))
    svg = drawing.svg(_within(view, box), picture_url=url, overlay=overlay, box=box, pixels=NEARBY_PIXELS)
    return svg.strip().encode()


def travelled(viewer: Viewer) -> list[Map]:
    """The maps that the party has been on, in the order that it came to them."""
    visited = dict.fromkeys(track.map for track in viewer.state.trail.tracks)
    return [row for map_id in visited if (row := visibility.find(viewer, map_id))]


def serve(request: HttpRequest, svg: bytes) -> HttpResponse:
    response = revalidated(request, hashlib.sha256(svg).hexdigest()[:12], lambda: svg, CONTENT_TYPE)
    response["Content-Security-Policy"] = "default-src 'none'; img-src data:; frame-ancestors 'none'"
    return response


@no_visit
@require_GET
def party_picture(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    if (svg := nearby(viewer_of(request, campaign_id))) is None:
        raise Http404
    return serve(request, svg)


@prepared
def _appearance(campaign: UUID, map_id: UUID) -> QuerySet[Map, tuple[str, bool, str, bool, str]]:
    found = Map.objects.filter(campaign=campaign, uuid=map_id, removed=False).order_by()
    return found.values_list("name", "secret", "picture", "fog", "cleared")


def inset(viewer: Viewer) -> dict[str, Any] | None:
    """The values of maps/_inset.html, for one short query. Its picture's address changes when the party moves."""
    trail: Trail = viewer.state.trail
    if not (map_id := as_uuid(trail.map)) or not trail.at or not (found := _appearance(viewer.campaign.pk, map_id)):
        return None
    name, secret, *look = found[0]
    if secret and not viewer.is_gm:
        return None
    ahead = trail.ahead if viewer.is_gm or not trail.secret else ""
    shown = [len(trail.tracks), trail.tracks[-1].line, trail.off_the_map, ahead, look, viewer.campaign.lists_stamp]
    url = address("party_map", viewer.campaign.id)
    if viewer.television and (row := visibility.find(viewer, map_id)):  # nobody reloads it after editing the map
        url = address("television_map", viewer.television)
        view = visibility.view(viewer, row)
        shown += [view.pins, view.roads]
    return {"name": name, "secret": secret, "url": f"{url}?v={digest(shown)[:12]}", "off_the_map": trail.off_the_map}
