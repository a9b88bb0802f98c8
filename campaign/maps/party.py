"""The party on a map: its marker and its trail, and the command with which a GM moves it."""

from collections.abc import Iterable, Sequence
from typing import Any

from django import forms
from django.template.loader import render_to_string

from campaign.core.commands import CommandForm, Play
from campaign.core.visibility import Viewer
from campaign.maps import directions, drawing, geometry, visibility
from campaign.maps.geometry import Line, Point
from campaign.maps.models import Map
from campaign.maps.visibility import MapView, PinView
from rules import trail as trails
from rules.notes import Audience, Result, note
from rules.trail import WHOLE, Place, Trail
from rules.words import Refused


def in_units(view: Map | MapView, points: Iterable[Point]) -> Line:
    """The trail stores points as shares of a map's sides. This gives them in the map's units."""
    return tuple((round(x * view.width / WHOLE), round(y * view.height / WHOLE)) for x, y in points)


def for_the_trail(view: MapView, points: Iterable[Point]) -> tuple[Point, ...]:
    """The reverse of `in_units`."""

    def share(units: int, side: int) -> int:
        return min(max(round(units * WHOLE / side), 0), WHOLE)

    return tuple((share(x, view.width), share(y, view.height)) for x, y in points)


def current_map(viewer: Viewer) -> str:
    return str(viewer.state.trail.map)


def lines(viewer: Viewer, row: Map) -> list[Line]:
    """Everywhere that the party has been on this map."""
    trail: Trail = viewer.state.trail
    walked = (in_units(row, trails.unpack(track.line)) for track in trail.tracks if track.map == str(row.uuid))
    return [line for line in walked if line]


def standing(trail: Trail, view: MapView) -> PinView | Point | None:
    """The party's pin, or its point. A place that is pinned on two maps has the party on both."""
    place = trail.place
    if pin := view.pin(place.pin) or next((pin for pin in view.pins if pin.page and pin.page == place.page), None):
        return pin
    return in_units(view, [trail.at])[0] if trail.at and trail.map == view.id else None


def point_of(spot: PinView | Point) -> Point:
    return spot.at if isinstance(spot, PinView) else spot


def find_pin(viewer: Viewer, pin_id: Any) -> tuple[MapView, PinView]:
    row = visibility.maps(viewer).filter(pins__uuid=pin_id).first() if pin_id else None
    if row and (pin := (view := visibility.view(viewer, row)).pin(pin_id)):
        return view, pin
    raise Refused("refused.gone")


def overlay(
    trail: Trail, view: MapView, *, scale: str = "", ahead: bool = True, ways: Sequence[directions.Way] = ()
) -> str:
    """The trail and the marker as SVG, over any `ways` that are on offer."""
    tracks = [(track, in_units(view, trails.unpack(track.line))) for track in trail.tracks if track.map == view.id]
    tracks = [(track, line) for track, line in tracks if line]
    planned = in_units(view, trails.unpack(trail.ahead)) if ahead and trail.map == view.id else ()
    if not view.sees_through_fog and (trail.secret or (view.fog and not all(map(view.fog.shows, planned)))):
        planned = ()
    spot = standing(trail, view)
    context = {
        "scale": scale or drawing.mark_scale(view.width),
        "ways": [(number, geometry.path([way.line]), way.hidden) for number, way in enumerate(ways, 1)][::-1],
        "walked": geometry.path(line for _track, line in tracks if len(line) > 1),
        "ahead": geometry.path([planned]) if planned else "",
        "secret": trail.secret,
        "camps": [(line[-1], track.camp) for track, line in tracks if track.camp],
        "fights": list(dict.fromkeys(line[-1] for track, line in tracks if track.fight)),
        "party": spot and point_of(spot),
        "at_a_pin": isinstance(spot, PinView),
        "off_the_map": trail.off_the_map,
    }
    return render_to_string("maps/_trail.html", context)


def parts(viewer: Viewer, view: MapView | None, pin: PinView | None) -> dict[str, Any]:
    """What any game adds to the map's page."""
    if view is None:
        return {}
    trail: Trail = viewer.state.trail
    here = pin is not None and standing(trail, view) == pin and not trail.off_the_map
    return {"overlay": overlay(trail, view), "card": "maps/_party_card.html", "here": here, "movable": not here}


class MoveParty(CommandForm):
    """Put the party at a pin. If roads that are no secret lead there, it leaves its trail along them."""

    gm_only = True

    pin = forms.UUIDField(widget=forms.HiddenInput)

    def apply(self, play: Play[Any]) -> Result[Any]:
        view, pin = find_pin(play.viewer, self.cleaned_data["pin"])
        trail: Trail = play.state.trail
        if trail.place.pin == pin.id:
            return Result.of(play.state)
        start = None if trail.off_the_map else standing(trail, view)
        open_ways = [way for way in directions.ways(view, start, pin) if not way.secret] if start else []
        line = (*open_ways[0].line[:-1:2], pin.at) if open_ways else (pin.at,)
        moved = trails.move(play.state, view.id, for_the_trail(view, line), Place(pin.id, pin.page))
        said = note("party.moved", place=pin.name)
        return Result.of(moved, said.only_for(Audience.GMS) if pin.secret or view.secret else said)
