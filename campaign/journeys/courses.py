"""Laying a typed route on the map, by the names of its ends."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from uuid import UUID

from django.utils.translation import gettext

from campaign.core.forms import as_uuid
from campaign.core.models import Campaign
from campaign.core.visibility import Viewer
from campaign.core.wording import word
from campaign.journeys import ways
from campaign.journeys.whereabouts import page_named
from campaign.maps import geometry, party, visibility
from campaign.maps.geometry import Point
from campaign.maps.models import Pin
from campaign.maps.visibility import MapView, PinView
from rules.frozen import replace
from rules.notes import Result
from rules.ryuutama import route
from rules.ryuutama.course import METRES
from rules.ryuutama.journey_state import Course, Journey, Leg
from rules.ryuutama.state import Table
from rules.ryuutama.tables import Terrain
from rules.trail import NOWHERE, Place
from rules.words import NameIndex


def _map_of(viewer: Viewer, table: Table, *names: str) -> MapView | None:
    """The map that has a pin with the first of these names that any has. The party's own map comes first."""
    own = visibility.find(viewer, table.trail.map)
    rows = {row.pk: row for row in viewer.once(visibility.listed)}
    pins = Pin.objects.filter(map__in=rows, removed=False).values_list("topic__name", "name", "map") if rows else ()
    in_order = sorted(pins, key=lambda pin: rows[pin[2]] != own)
    index = NameIndex((word(page or name)[: ways.LONGEST_PLACE], rows[pk]) for page, name, pk in in_order)
    row = next(filter(None, map(index.find, map(word, names))), own)
    return visibility.view(viewer, row) if row else None


def _terrains(legs: Iterable[Leg]) -> list[Terrain]:
    return [terrain for terrain, _run in groupby(leg.terrain for leg in legs)]


def _between(view: MapView, start: PinView | Point | None, goal: PinView | None, legs: Sequence[Leg]) -> Course:
    """Along roads that cross the same terrains, or else across country. With one end only, it is that one point."""
    km = sum(leg.km for leg in legs)
    course = Course(view.id, (), ways.place_of(start), ways.place_of(goal))
    if not (start and goal):
        ends = [(metres, party.point_of(end)) for metres, end in ((0, start), (km * METRES, goal)) if end]
        return replace(course, points=tuple((metres, *party.for_the_trail(view, [at])[0]) for metres, at in ends))
    for offer in ways.offers(view, start, goal):
        if _terrains(offer.legs()) == _terrains(legs):
            return offer.course(km)
    (line,) = geometry.course((party.point_of(start), goal.at), winding=True)
    return replace(course, points=ways.waypoints(view, [(km, line)], km), secret=ways.is_hidden(view, goal))


def _place_or_page(viewer: Viewer, place: Place, name: str) -> Place:
    """The place or, if it has no pin, the world's page of that name, so that the party can still be in that town."""
    page = page_named(viewer, name) if place == NOWHERE else None
    return Place(page=str(page.uuid)) if page else place


def _with_course(viewer: Viewer, table: Table, journey: Journey) -> Journey:
    """An origin that is not on the map is taken to be where the party stands."""
    course = Course()
    if view := _map_of(viewer, table, journey.destination, journey.origin):
        start = ways.pin_named(view, journey.origin, table.trail.place.pin) or ways.start_on(view, table)
        course = _between(view, start, ways.pin_named(view, journey.destination), journey.legs)
    start_place, end = (
        _place_or_page(viewer, course.start, journey.origin),
        _place_or_page(viewer, course.end, journey.destination),
    )
    course = replace(course, start=start_place, end=end)
    return replace(journey, course=None if course == Course() and table.trail.place == NOWHERE else course)


def _hide_destination(viewer: Viewer, course: Course | None) -> tuple[str, Course | None]:
    """What players are told of a hidden destination, and the course, which may keep its name for their arrival."""
    if course and course.end.pin:
        course = replace(course, true_name=ways.name_on_arrival(*party.find_pin(viewer, course.end.pin)))
    return gettext("Parts unknown"), course


def plan(table: Table, viewer: Viewer, journey: Journey, unnamed: bool = False) -> Result[Table]:
    route.check_legs(journey.legs)
    journey = _with_course(viewer, table, journey)
    if unnamed:
        destination, course = _hide_destination(viewer, journey.course)
        journey = replace(journey, destination=destination, course=course)
    return route.plan(table, journey)


def reroute(
    table: Table, viewer: Viewer, destination: str, legs: Sequence[Leg], *, beds: bool, unnamed: bool
) -> Result[Table]:
    """A journey that began before the map was drawn is laid on it from its origin."""
    old = table.road
    if not table.trail.tracks:
        changed = route.reroute(table, destination, legs, beds=beds)
        laid = _with_course(viewer, table, changed.state.road).course
        if unnamed:
            destination, laid = _hide_destination(viewer, laid)
            changed = route.reroute(table, destination, legs, beds=beds)
        return changed.then(route.put_on_the_map, laid)
    route.check_legs(legs)
    kept = old.course if old.course and destination == old.destination else Course()  # its pin may have another name
    course = Course()
    if view := _map_of(viewer, table, *[destination] * (not kept.end.pin)):
        goal = view.pin(kept.end.pin) or ways.pin_named(view, destination)
        start = party.standing(table.trail, view) if goal else ways.start_on(view, table)
        course = _between(view, start, goal, legs)
    course = replace(course, end=_place_or_page(viewer, course.end, destination), true_name=kept.true_name)
    course = replace(course, secret=course.secret or any(leg.secret for leg in legs))
    destination, onward = _hide_destination(viewer, course) if unnamed else (destination, course)
    return route.reroute(table, destination, legs, beds=beds, onward=onward)


def with_present_name(campaign: Campaign, table: Table) -> Table:
    """A destination under the fog is named on arrival as it is called by then, and not if it has become a secret."""
    journey = table.journey
    if journey is None or journey.arrived or (course := journey.course) is None or not course.true_name:
        return table
    pin_id = as_uuid(course.end.pin) or UUID(int=0)
    public = Pin.objects.filter(campaign=campaign, removed=False, secret=False, map__secret=False, map__removed=False)
    pin = public.filter(uuid=pin_id).exclude(topic__secret=True).exclude(topic__removed=True).first()
    name = (pin.topic or pin).name[: ways.LONGEST_PLACE] if pin else ""
    return replace(table, journey=replace(journey, course=replace(course, true_name=name)))
