"""Travelling by the map: the ways to a pin, and the command that sets out along one."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import accumulate, pairwise
from math import dist
from typing import Any
from urllib.parse import urlencode

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaign.catalogues.ryuutama import looks
from campaign.core.addresses import address
from campaign.core.commands import CommandForm, Play, Stale, digest
from campaign.core.forms import as_uuid, hidden, tick
from campaign.core.visibility import Viewer
from campaign.core.wording import word
from campaign.maps import directions, party
from campaign.maps.directions import Way
from campaign.maps.geometry import Line, Point
from campaign.maps.models import Symbol
from campaign.maps.visibility import MapView, PinView
from rules.frozen import replace
from rules.notes import Result
from rules.ryuutama import losses, route, ways
from rules.ryuutama.course import METRES
from rules.ryuutama.journey_state import Course, Journey, Leg, Waypoint
from rules.ryuutama.state import Table
from rules.trail import Place
from rules.words import NameIndex, Refused

WITH_BEDS = (Symbol.TOWN, Symbol.HOUSE, Symbol.CASTLE)
LONGEST_PLACE, LONGEST_LEG = 60, 40  # the names that the planner's form takes


def pin_named(view: MapView, name: str, likeliest: str = "") -> PinView | None:
    """Of several with that name, the one whose id is `likeliest`, or else the oldest."""
    pins = sorted(view.pins, key=lambda pin: pin.id != likeliest)
    return NameIndex((pin.name[:LONGEST_PLACE], pin) for pin in pins).find(word(name))


def start_on(view: MapView, table: Table) -> PinView | Point | None:
    """Where the party sets out from. Before it has a marker, that is the pin named as the end of its last journey."""
    if table.trail.off_the_map:
        return None
    spot = party.standing(table.trail, view)
    if spot is None and not table.trail.tracks and table.journey and table.journey.arrived:
        return pin_named(view, table.journey.destination)
    return (directions.pin_at(view, spot) or spot) if isinstance(spot, tuple) else spot


def place_of(spot: PinView | Point | None) -> Place:
    return Place(spot.id, spot.page) if isinstance(spot, PinView) else Place()


def is_hidden(view: MapView, pin: PinView) -> bool:
    return view.secret or pin.secret or pin.fogged


def name_on_arrival(view: MapView, pin: PinView) -> str:
    """That of a pin which only the fog hides, since the fog lifts as the party arrives."""
    return pin.name[:LONGEST_PLACE] if pin.fogged and not (pin.secret or view.secret) else ""


def waypoints(view: MapView, stretches: Iterable[tuple[float, Line]], km: int) -> tuple[Waypoint, ...]:
    """Lines of so many kilometres each, scaled to be `km` in all. Every other point is enough to draw them."""
    marks: list[tuple[float, Point]] = []
    for length, line in stretches:
        points, begun = (*line[:-1:2], line[-1]), marks[-1][0] if marks else 0
        steps = list(accumulate((dist(a, b) or 1 for a, b in pairwise(points)), initial=0))
        along = [(begun + length * step / steps[-1], point) for step, point in zip(steps, points, strict=True)]
        marks += along[bool(marks) :]
    shares, whole = party.for_the_trail(view, (point for _km, point in marks)), marks[-1][0] or 1
    return tuple((round(at / whole * km * METRES), *point) for (at, _), point in zip(marks, shares, strict=True))


@dataclass(frozen=True)
class Offer:
    """One way to a pin, for one viewer."""

    view: MapView
    start: PinView | Point
    goal: PinView
    way: Way

    @property
    def hidden(self) -> bool:
        return self.way.hidden or is_hidden(self.view, self.goal)

    def legs(self, *, told: bool = True) -> tuple[Leg, ...]:
        """Unless the players are `told`, what they cannot see is secret, and a secret road loses its name."""
        return ways.legs_of(
            (
                stretch.terrain,
                stretch.km,
                road.name[:LONGEST_LEG] if told or not (road.secret or self.view.secret) else "",
                not told and (road.secret or road.fogged or self.view.secret),
            )
            for road in self.way.roads
            for stretch in road.stretches
        )

    @property
    def key(self) -> str:
        """It changes with the way, so that nobody sets out along one that they were not shown."""
        return f"{self.goal.id}:{digest([self.legs(), self.way.line])[:12]}"

    def course(self, km: int) -> Course:
        stretches = [(stretch.km, stretch.line) for road in self.way.roads for stretch in road.stretches]
        points = waypoints(self.view, stretches, km)
        return Course(self.view.id, points, place_of(self.start), place_of(self.goal), secret=self.hidden)

    def journey(self, journey_id: str = "", *, told: bool = True, known: bool = False) -> Journey:
        def name(spot: PinView | Point) -> str:
            if not isinstance(spot, PinView):
                return gettext("The open road")
            return spot.name[:LONGEST_PLACE] if told or not is_hidden(self.view, spot) else gettext("Parts unknown")

        goal, legs = self.goal, tuple(replace(leg, known=known) for leg in self.legs(told=told))
        course = self.course(sum(leg.km for leg in legs))
        if not told:
            course = replace(course, true_name=name_on_arrival(self.view, goal))
        return Journey(journey_id, name(self.start), name(goal), legs, beds=goal.symbol in WITH_BEDS, course=course)


def offers(view: MapView, start: PinView | Point | None, goal: PinView) -> list[Offer]:
    weights = (partial(weight, looks.terrains()) for weight in (ways.slowness, ways.hardship))
    found = directions.ways(view, start, goal, *weights) if start else []
    return [Offer(view, start, goal, way) for way in found if start]


def find(viewer: Viewer, table: Table, key: str) -> Offer:
    view, goal = party.find_pin(viewer, as_uuid(key.partition(":")[0]))
    if offer := next((one for one in offers(view, start_on(view, table), goal) if one.key == key), None):
        return offer
    raise Stale("stale.way")


def _described(table: Table, found: Sequence[Offer]) -> Iterator[dict[str, Any]]:
    for offer in found:
        legs = offer.legs()
        yield {
            "key": offer.key,
            "via": tuple(pin.name for pin in offer.way.via),
            "names": tuple(dict.fromkeys(leg.name for leg in legs if leg.name)),
            "terrains": tuple(dict.fromkeys(leg.terrain for leg in legs)),
            "secret": offer.way.secret,
            "hidden": offer.hidden,
            "prospect": ways.prospect(table, legs) if len(legs) <= route.MAX_LEGS else None,
        }


def _planner(viewer: Viewer, view: MapView, start: PinView | Point | None, goal: PinView) -> str:
    """The address of the typed route to a pin, filled in as the crow flies."""
    table: Table = viewer.state
    query: dict[str, Any] = {"to": goal.id}
    if start:
        km = round(dist(party.point_of(start), goal.at) * view.km_across / view.width)
        query["km"] = min(max(km, 1), route.MAX_LEG_KM)
    name = "reroute" if table.on_the_road and table.road.position else "plan_journey"
    return f"{address(name, viewer.campaign.id)}?{urlencode(query)}"


def map_parts(viewer: Viewer, view: MapView | None, pin: PinView | None) -> dict[str, Any]:
    table: Table = viewer.state
    parts: dict[str, Any] = {"panel": "journeys/_map_panel.html", "journey": table.journey}
    parts |= {"under_way": table.on_the_road and table.road.position > 0, "days_to_go": route.days_to_go(table)}
    if view is None or pin is None:
        return party.parts(viewer, view, pin) | parts
    start = start_on(view, table)
    found = offers(view, start, pin)
    here = start == pin
    return parts | {
        "overlay": party.overlay(table.trail, view, ahead=not found, ways=[offer.way for offer in found]),
        "card": "journeys/_ways.html",
        "here": here,
        "movable": not parts["under_way"] and table.trail.place.pin != pin.id,
        "placed": start is not None,
        "ways": list(_described(table, found)),
        "any_hidden": any(offer.hidden for offer in found),
        "planner": _planner(viewer, view, start, pin),
    }


class FollowWay(CommandForm):
    """Set out along a way. A party that is on the road changes its destination, and keeps what it has walked."""

    gm_only = True

    road = hidden()
    told = tick(_("Tell the players where it leads, and through what"))
    known = tick(_("Known road"))

    def apply(self, play: Play[Table]) -> Result[Table]:
        table, data = play.state, self.cleaned_data
        journey = find(play.viewer, table, data["road"]).journey(play.new_id, told=data["told"], known=data["known"])
        if table.on_the_road and table.road.position:
            return route.reroute(table, journey.destination, journey.legs, beds=journey.beds, onward=journey.course)
        planned = route.plan(table, journey)
        play.confirm(*losses.of_new_journey(table))
        return planned

    def destination(self, new_id: str) -> str:
        return self.campaign.get_absolute_url()


class MoveParty(party.MoveParty):
    """It ends a journey that has arrived or not yet left."""

    def apply(self, play: Play[Table]) -> Result[Table]:
        if play.state.on_the_road and play.state.road.position:
            raise Refused("refused.journey_under_way")
        moved = super().apply(play)
        if moved.state is play.state:
            return moved
        play.confirm(*losses.of_new_journey(play.state))
        return moved.becoming(replace(moved.state, journey=None))
