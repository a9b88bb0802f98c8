"""The road: laying it out, changing it, and moving along it (R33)."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache

from rules.dice import Outcome
from rules.frozen import replace
from rules.notes import Result, note
from rules.ryuutama import course
from rules.ryuutama.day_state import DayKind, Step
from rules.ryuutama.effect_kinds import EffectKind
from rules.ryuutama.effects import Effect
from rules.ryuutama.effects_in_force import in_effect
from rules.ryuutama.journey_state import Course, Journey, Leg, Stop
from rules.ryuutama.lands import SHARE_OF_A_DAY, Speed
from rules.ryuutama.state import Table
from rules.ryuutama.tables import Terrain
from rules.words import Refused, Text, require_range

MAX_LEGS = 100
MAX_LEG_KM = 2_000
DIRECTION_SHARE = {Outcome.FAILURE: Fraction(1, 2), Outcome.FUMBLE: Fraction(0)}


@cache
def _km(day_km: int, speed: Speed, direction: Outcome | None, foraged: bool) -> int:
    km = day_km * SHARE_OF_A_DAY[speed] * DIRECTION_SHARE.get(direction or Outcome.SUCCESS, 1)
    return int(km / 2 if foraged else km)


def distance(table: Table, terrain: Terrain, direction: Outcome | None = None, *, foraged: bool = False) -> int:
    """The day's kilometres, rounded down once."""
    return _km(table.house.day_km, table.terrains[terrain].speed, direction, foraged)


def km_today(table: Table) -> int:
    """How far today takes the party as things stand."""
    day = table.today
    if day.kind is not DayKind.TRAVEL or not table.on_the_road:
        return 0
    km = distance(table, day.terrain, day.direction, foraged=day.foraged)
    return min(_with_effects(table, km) if km else 0, table.road.km_left)


def _with_effects(table: Table, km: int) -> int:
    """With the effects on the day's distance. One that several travellers have counts once."""
    found: list[tuple[Text, Effect]] = []
    for traveller in table.party:
        for one in in_effect(traveller.standing_effects, EffectKind.DISTANCE):
            fits = one.effect.only_in in (None, table.today.terrain, table.today.weather)
            found += [(one.source, one.effect)] * (fits and (one.source, one.effect) not in found)
    if not found:
        return km
    return max(
        km * (100 + sum(effect.percent for _, effect in found)) // 100 + sum(effect.value for _, effect in found), 0
    )


def leg_at(journey: Journey, position: int) -> Leg:
    """The leg that lies ahead from this point, or the last one at the destination."""
    for leg in journey.legs:
        if position < leg.km:
            return leg
        position -= leg.km
    return journey.legs[-1]


def days_from(table: Table, journey: Journey, position: int) -> Iterator[Terrain]:
    """The terrain of each day still to walk, if nobody gets lost or forages."""
    while position < journey.km:
        terrain = leg_at(journey, position).terrain
        yield terrain
        position += max(distance(table, terrain), 1)


def days_ahead(table: Table) -> list[Terrain]:
    """The terrain of each day still to walk after today."""
    if table.journey is None:
        return []
    today = km_today(table) if table.day and table.day.before(Step.MEALS) else 0
    return list(days_from(table, table.journey, table.journey.position + today))


def days_to_go(table: Table) -> int:
    """Days of travel from here to the destination, today among them until its distance has been covered."""
    day = table.day
    walking = table.on_the_road and day is not None and day.kind is DayKind.TRAVEL and day.before(Step.MEALS)
    return walking + len(days_ahead(table))


def split(journey: Journey) -> tuple[tuple[Leg, ...], tuple[Leg, ...]]:
    """The legs behind the party and those ahead, cut where it stands."""
    behind, ahead, position = [], [], journey.position
    for leg in journey.legs:
        walked = min(max(position, 0), leg.km)
        if walked:
            behind.append(replace(leg, km=walked))
        if walked < leg.km:
            ahead.append(replace(leg, km=leg.km - walked))
        position -= leg.km
    return tuple(behind), tuple(ahead)


def as_players_know(journey: Journey) -> Journey:
    """The journey as players know it. Each run of secret legs that they have not walked is one, of no real terrain."""
    if not any(leg.secret for leg in journey.legs):
        return journey
    legs: list[Leg] = []
    for leg in _walked_in_the_open(journey):
        if leg.secret:
            leg = Leg(Terrain.GRASSLAND, leg.km + (legs.pop().km if legs and legs[-1].secret else 0), secret=True)
        legs.append(leg)
    return replace(journey, legs=tuple(legs))


def _walked_in_the_open(journey: Journey) -> tuple[Leg, ...]:
    """The legs, with no secret left in those behind. Behind a party that is returning lies road that it never saw."""
    if journey.returning or not any(leg.secret for leg in journey.legs):
        return journey.legs
    behind, ahead = split(journey)
    return (*(replace(leg, secret=False) for leg in behind), *ahead)


def check_legs(legs: Sequence[Leg]) -> None:
    if not legs:
        raise Refused("refused.no_legs", about="km_0")
    if len(legs) > MAX_LEGS:
        raise Refused("refused.too_many", most=MAX_LEGS)
    for index, leg in enumerate(legs):
        require_range(leg.km, 1, MAX_LEG_KM, about=f"km_{index}")


def _with_journey(table: Table, journey: Journey, since: int | None = None) -> Table:
    """Set the journey. If nobody has marched yet today, the day takes its terrain from the party's new position."""
    table, day = course.follow(replace(table, journey=journey), since), table.day
    if day and (day.step is Step.HEALTH or (day.step is Step.MARCH and not day.done)):
        leg = leg_at(journey, journey.position)
        return table.with_day(terrain=leg.terrain, known_road=leg.known)
    return table


def plan(table: Table, journey: Journey) -> Result[Table]:
    check_legs(journey.legs)
    return Result.of(
        _with_journey(table, journey),
        note("journey.planned", origin=journey.origin, destination=journey.destination, km=journey.km),
    )


def reroute(
    table: Table, destination: str, legs: Sequence[Leg], *, beds: bool, onward: Course | None = None
) -> Result[Table]:
    """Replace the road ahead, keeping what has been walked. `onward` is the new road's course, from the party on."""
    check_legs(legs)
    old = table.road
    stops = tuple(stop for stop in old.stops if stop.km <= old.position)
    journey = replace(old, destination=destination, legs=(*split(old)[0], *legs), beds=beds, stops=stops)
    journey = replace(journey, course=course.continued(old, onward))
    return Result.of(
        _with_journey(table, journey), note("journey.rerouted", destination=destination, km=journey.km_left)
    )


def put_on_the_map(table: Table, line: Course | None) -> Result[Table]:
    """Give a course to a journey that began without one, and draw what the party has walked of it."""
    return Result.of(course.follow(replace(table, journey=replace(table.road, course=line)), since=0))


def reversed_journey(journey: Journey) -> Journey:
    """The same road and the same place on it, facing the other way."""
    return replace(
        journey,
        origin=journey.destination,
        destination=journey.origin,
        legs=journey.legs[::-1],
        position=journey.km_left,
        returning=not journey.returning,
        stops=tuple(Stop(stop.day, journey.km - stop.km) for stop in journey.stops),
        course=journey.course and course.reversed_course(journey.course, journey.km),
    )


def turn_back(table: Table) -> Result[Table]:
    if table.road.position == 0:
        raise Refused("refused.not_left_yet")
    journey = reversed_journey(replace(table.road, legs=_walked_in_the_open(table.road)))
    return Result.of(
        _with_journey(table, journey), note("journey.turned_back", destination=journey.destination, km=journey.km_left)
    )


def set_km_left(table: Table, km: int) -> Result[Table]:
    old = table.road
    require_range(km, 0, old.km)
    if km == old.km_left:
        return Result.of(table)
    if old.arrived and old.beds and table.day and table.day.kind is not DayKind.TOWN and table.day.before(Step.NIGHT):
        table = table.with_day(indoors=False)
    moved = _with_journey(table, replace(old, position=old.km - km), since=old.position)
    return Result.of(moved, note("journey.moved", before=old.km_left, after=km)).then(_arrive)


def walk(table: Table) -> Result[Table]:
    """Move the party by the day's distance, and add the day to the adventure's tally unless it was `rewarded` (R82)."""
    walked = _walk(table)
    return walked.becoming(replace(walked.state, tally=table.tally)) if table.today.rewarded else walked


def _walk(table: Table) -> Result[Table]:
    day, tally = table.today, table.tally
    if day.kind is not DayKind.TRAVEL:
        return Result.of(table)
    if tally.terrain is None or table.topography > table.topography_of(tally.terrain, tally.weather):
        table = table.with_tally(terrain=day.terrain, weather=day.weather)
    if not table.on_the_road:  # the GM has moved the party to its destination during the day
        return Result.of(table)
    km, old = km_today(table), table.road
    journey = replace(old, position=old.position + km, stops=(*old.stops, Stop(day.number, old.position + km)))
    table = replace(table.with_tally(km=tally.km + km), journey=journey)
    if journey.course:
        table = course.follow(table, old.position, camp=0 if journey.arrived and journey.beds else day.number)
    code = "journey.walked" if km else "journey.stood_still"
    return Result.of(table, note(code, km=km, left=journey.km_left)).then(_arrive)


def _arrive(table: Table) -> Result[Table]:
    journey = table.road
    if not journey.arrived:
        return Result.of(table)
    if journey.course and journey.course.true_name:
        journey = replace(journey, destination=journey.course.true_name)
        table = replace(table, journey=journey)
    if journey.beds and table.day and table.day.before(Step.NIGHT):
        table = table.with_day(indoors=True)
    if journey.destination not in table.tally.reached:
        table = table.with_tally(reached=(*table.tally.reached, journey.destination))
    return Result.of(table, note("journey.arrived", destination=journey.destination))
