"""A journey's line on a map, and the trail that the party leaves along it."""

from itertools import pairwise

from rules import trail
from rules.frozen import replace
from rules.ryuutama.journey_state import Course, Journey, Waypoint
from rules.ryuutama.state import Table
from rules.trail import NOWHERE, Point

METRES = 1_000


def _at(points: tuple[Waypoint, ...], metres: int) -> Waypoint:
    for (start, x, y), (end, to_x, to_y) in pairwise(points):
        if start <= metres < end:
            share = (metres - start) / (end - start)
            return metres, round(x + (to_x - x) * share), round(y + (to_y - y) * share)
    return points[-1]


def between(course: Course, start_km: int, end_km: int) -> tuple[Waypoint, ...]:
    """Whatever is on the map of that part of the course."""
    if not (points := course.points):
        return ()
    start, end = max(start_km * METRES, points[0][0]), min(end_km * METRES, points[-1][0])
    if start >= end:
        return (_at(points, start),) if start == end else ()
    return (_at(points, start), *(point for point in points if start < point[0] < end), _at(points, end))


def _line(course: Course, start_km: int, end_km: int) -> tuple[Point, ...]:
    return tuple((x, y) for _metres, x, y in between(course, start_km, end_km))


def reversed_course(course: Course, km: int) -> Course:
    points = tuple((km * METRES - metres, x, y) for metres, x, y in reversed(course.points))
    return replace(course, points=points, start=course.end, end=course.start, true_name="")


def continued(journey: Journey, onward: Course | None) -> Course | None:
    """The journey's course as far as the party, and then another that begins there."""
    if onward is None:
        return None
    old, position = journey.course, journey.position
    behind = between(old, 0, position) if old and old.map == onward.map else ()
    ahead = tuple((metres + position * METRES, x, y) for metres, x, y in onward.points)
    secret = onward.secret or bool(old and old.secret and journey.returning)
    return replace(onward, points=behind + ahead, start=old.start if old else onward.start, secret=secret)


def follow(table: Table, since: int | None = None, *, camp: int = 0) -> Table:
    """Bring the trail up to the party's place on its journey. It draws a line from the kilometre `since`, if given."""
    journey, found = table.road, table.trail
    if (course := journey.course) is None:
        return table
    here = journey.position
    on_the_map = bool(between(course, here, here))
    if walked := _line(course, here if since is None else min(since, here), here):
        found = trail.extended(found, course.map, walked, camp=camp * on_the_map)
    ahead = _line(course, here, journey.km) if on_the_map else ()
    found = replace(
        found,
        place=course.end if journey.arrived else NOWHERE if here else course.start,
        off_the_map=bool(found.tracks) and not on_the_map,
        ahead=trail.pack(ahead) if len(ahead) > 1 else "",
        secret=course.secret and len(ahead) > 1,
    )
    return replace(table, trail=found)
