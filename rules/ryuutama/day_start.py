"""Beginning a day."""

from collections.abc import Collection

from rules.frozen import replace
from rules.notes import Result, note
from rules.ryuutama import clock, health, route, travel
from rules.ryuutama.day_state import Day, DayKind, Step
from rules.ryuutama.state import Table
from rules.ryuutama.tables import Terrain, Weather
from rules.words import Refused

DAY_NOTES = {DayKind.TRAVEL: "day.travel", DayKind.HALT: "day.halt", DayKind.TOWN: "day.town"}


def kinds(table: Table) -> tuple[DayKind, ...]:
    """The days that can begin now, the usual one first."""
    return tuple(DayKind) if table.on_the_road else (DayKind.TOWN, DayKind.HALT) if table.journey else (DayKind.TOWN,)


def begin(
    table: Table,
    day_id: str,
    kind: DayKind,
    weather: Weather,
    *,
    meals_provided: bool = False,
    holds: Collection[Step] = (),
) -> Result[Table]:
    """Dawn: last night's rest takes effect, and a new day starts with the health checks."""
    table.require_no_fight()
    if table.day and table.day.step is not Step.NIGHT:
        raise Refused("refused.day_not_over")
    if not table.party:
        raise Refused("refused.no_party")
    if kind not in kinds(table):
        raise Refused("refused.no_journey")
    rested = (travel.wake(table) if table.day else Result.of(table)).then(clock.dawn)
    leg = route.leg_at(table.journey, table.journey.position) if table.journey else None
    day = Day(
        id=table.day.id if table.day else day_id,
        number=table.day.number + 1 if table.day else 1,
        kind=kind,
        terrain=leg.terrain if leg else Terrain.GRASSLAND,
        weather=weather,
        known_road=bool(leg and leg.known),
        indoors=kind is DayKind.TOWN,
        meals_provided=meals_provided,
        holds=tuple(holds),
    )
    table = replace(rested.state, day=day, fight=None).with_tally(days=table.tally.days + 1).with_party_recorded()
    for traveller in table.travellers:
        table = table.with_traveller(health.at_dawn(traveller))
    dawn = note(DAY_NOTES[kind], number=day.number, terrain=day.terrain, weather=weather, topography=table.topography)
    return Result.of(table, dawn, *rested.notes)
