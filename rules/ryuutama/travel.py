"""The checks of a travel day and what each one does: march, direction, foraging and camp (R31–R36)."""

from collections.abc import Callable, Iterator

from rules.dice import Dice, Modifier, Outcome, modifiers
from rules.frozen import replace
from rules.notes import Result, note
from rules.ryuutama import provisions
from rules.ryuutama.checks import NO_EFFORT, Check, Effort, roll_check
from rules.ryuutama.day_state import Day, DayKind, Step
from rules.ryuutama.effect_kinds import RollKind
from rules.ryuutama.figures import hindrance
from rules.ryuutama.goods import Item, ItemKind
from rules.ryuutama.inventory import wear
from rules.ryuutama.state import Table
from rules.ryuutama.tables import Stat
from rules.ryuutama.traveller import Traveller
from rules.ryuutama.vitals import set_points
from rules.words import Text, say, term

STATS = {
    Step.MARCH: (Stat.STR, Stat.DEX),
    Step.DIRECTION: (Stat.INT, Stat.INT),
    Step.FORAGE: (Stat.STR, Stat.INT),
    Step.CAMP: (Stat.DEX, Stat.INT),
}
ROLL_KINDS = {step: RollKind(step.value) for step in STATS}
MARCH_DIVISOR = {Outcome.FAILURE: 2, Outcome.FUMBLE: 4}
REST_MODIFIER = {Outcome.CRITICAL: 1, Outcome.FUMBLE: -1}
POOR_REST = 2
RESTED: dict[Outcome, Callable[[Traveller], tuple[int, int]]] = {
    Outcome.CRITICAL: lambda t: (t.max_hp, t.max_mp),
    Outcome.SUCCESS: lambda t: (t.hp * 2 if t.hp > 0 else t.hp + POOR_REST, t.max_mp),
    Outcome.FAILURE: lambda t: (t.hp + POOR_REST, t.mp + POOR_REST),
    Outcome.FUMBLE: lambda t: (t.hp, t.mp),
}
SPECIALTY_BONUS = 2
MARCH_NOTES = {Outcome.CRITICAL: "march.critical", Outcome.FAILURE: "march.failure", Outcome.FUMBLE: "march.fumble"}
DIRECTION_NOTES = {
    Outcome.CRITICAL: "direction.success",
    Outcome.SUCCESS: "direction.success",
    Outcome.FAILURE: "direction.failure",
    Outcome.FUMBLE: "direction.fumble",
}
CAMP_NOTES = {
    Outcome.CRITICAL: "camp.critical",
    Outcome.SUCCESS: "camp.success",
    Outcome.FAILURE: "camp.failure",
    Outcome.FUMBLE: "camp.fumble",
}


def _shelters(table: Table) -> list[tuple[Traveller, Item]]:
    return [(owner, item) for owner in table.present for item in owner.shelters]


def sheltered(table: Table) -> bool:
    return sum([item.sleepers for _, item in _shelters(table)]) >= len(table.party)


def _rides(table: Table, traveller: Traveller) -> bool:
    """Whether a traveller has a mount. Owners ride their own animals, and spare seats go in the party's order."""
    if not [t for t in table.party if t.seats]:
        return False
    seats = {t.id: t.seats for t in table.party}
    spare = sum(max(count - 1, 0) for count in seats.values())
    unmounted = [who for who, count in seats.items() if not count]
    return traveller.id not in unmounted or unmounted.index(traveller.id) < spare


def _compass(traveller: Traveller) -> Item | None:
    return next((item for item in traveller.items if item.kind is ItemKind.COMPASS and not item.broken), None)


def _clothing(traveller: Traveller, day: Day) -> list[Item]:
    """What is worn that suits today's terrain or weather."""
    return [item for item in traveller.clothes if day.terrain in item.suited or day.weather in item.suited]


def step_check(table: Table, step: Step, tool: int | None = None) -> Check:
    """Today's check for a step, against the topography."""
    day = table.today

    def bonuses(traveller: Traveller) -> tuple[Modifier, ...]:
        return () if step is Step.FORAGE else modifiers(*_reasons(table, day, step, traveller))

    return Check(term(step), STATS[step], table.topography, bonuses, tool, kind=ROLL_KINDS[step])


def _reasons(table: Table, day: Day, step: Step, traveller: Traveller) -> Iterator[tuple[int, Text]]:
    for place in (day.terrain, day.weather):
        if place in traveller.specialties:
            yield SPECIALTY_BONUS, say("reason.specialty", place=place)
    for item in _clothing(traveller, day):
        yield item.bonus, item.label
    if step is Step.MARCH:
        terrain = table.terrains[day.terrain]
        if terrain.difficulty <= table.house.hardest_ride and not terrain.no_riding and _rides(table, traveller):
            yield table.house.riding_bonus, say("reason.riding")
        for burden in hindrance(traveller):
            yield burden.value, burden.reason
    elif step is Step.DIRECTION and (compass := _compass(traveller)):
        yield compass.bonus, compass.label
    elif step is Step.CAMP and not sheltered(table):
        yield -1, say("reason.no_shelter")


def march(table: Table, who: str, dice: Dice, effort: Effort = NO_EFFORT) -> Result[Table]:
    """A failure halves HP, a fumble leaves a quarter, and a critical adds 1 to health until dawn (R31)."""
    tool = next((item.id for item in _clothing(table.traveller(who), table.today)), None)
    result, roll = roll_check(table, who, step_check(table, Step.MARCH, tool), dice, effort)
    traveller = result.state.traveller(who)
    if roll.outcome in MARCH_NOTES:
        result = result.noting(note(MARCH_NOTES[roll.outcome], who=traveller.name))
    if roll.outcome is Outcome.CRITICAL:
        return result.becoming(result.state.with_traveller(replace(traveller, health=traveller.health + 1)))
    if roll.outcome in MARCH_DIVISOR:
        return result.then(set_points, who, hp=traveller.hp // MARCH_DIVISOR[roll.outcome])
    return result


def find_direction(table: Table, who: str, dice: Dice, effort: Effort = NO_EFFORT) -> Result[Table]:
    """A failure halves the day's distance, and a fumble makes it zero (R32)."""
    guide = table.traveller(who)
    compass = _compass(guide)
    check = step_check(table, Step.DIRECTION, compass.id if compass else None)
    result, roll = roll_check(table, who, check, dice, effort)
    assert roll.outcome is not None
    return result.becoming(
        result.state.with_day(direction=roll.outcome), note(DIRECTION_NOTES[roll.outcome], who=guide.name)
    )


def forage(table: Table, who: str, supply: ItemKind, dice: Dice, effort: Effort = NO_EFFORT) -> Result[Table]:
    """A ration for each point above the target, and half the day's distance whatever the result (R36)."""
    result, roll = roll_check(table, who, step_check(table, Step.FORAGE), dice, effort)
    found = max(roll.margin or 0, 0) if roll.succeeded else 0
    name = table.traveller(who).name
    slows = table.today.kind is DayKind.TRAVEL and not table.today.foraged
    return result.becoming(
        result.state.with_day(foraged=True),
        note("forage.found" if found else "forage.nothing", who=name, supply=supply, quantity=found),
        *([note("forage.slows")] if slows else []),
    ).then(provisions.bring_in, supply, found)


def make_camp(table: Table, who: str, dice: Dice, effort: Effort = NO_EFFORT) -> Result[Table]:
    """Roll for camp. The rest takes effect at dawn, so a fight in the night finds the party as it went to bed (R34)."""
    result, roll = roll_check(table, who, step_check(table, Step.CAMP), dice, effort)
    assert roll.outcome is not None
    if roll.outcome is Outcome.FUMBLE and (shelters := _shelters(table)):
        owner, item = max(shelters, key=lambda shelter: (shelter[1].sleepers, shelter[0].id == who))
        result = result.then(wear, owner.id, item.id)
    return result.becoming(
        result.state.with_day(camp=roll.outcome), note(CAMP_NOTES[roll.outcome], who=table.traveller(who).name)
    )


def wake(table: Table) -> Result[Table]:
    """What last night's camp restores to everyone (R34)."""
    camp = table.today.camp
    result = Result.of(table)
    if camp is None:
        return result
    for t in table.party:
        if camp in REST_MODIFIER:
            rested = replace(t, rest_modifier=t.rest_modifier + REST_MODIFIER[camp])
            result = result.becoming(result.state.with_traveller(rested))
        hp, mp = RESTED[camp](t)
        result = result.then(set_points, t.id, hp=min(hp, t.max_hp), mp=min(mp, t.max_mp))
    return result
