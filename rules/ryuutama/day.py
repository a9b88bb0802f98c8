"""The order of a day: whose roll is due, and what follows by itself (R30)."""

from collections.abc import Collection, Mapping
from contextlib import suppress

from rules.dice import Dice, Outcome, total_of
from rules.frozen import replace
from rules.notes import Note, Result, note
from rules.ryuutama import clock, health, meals, route, travel, triggers
from rules.ryuutama.checks import NO_EFFORT, Check, Effort
from rules.ryuutama.day_state import Day, DayKind, Step
from rules.ryuutama.figures import circumstances, die
from rules.ryuutama.goods import ItemKind
from rules.ryuutama.state import Table
from rules.ryuutama.tables import Role
from rules.ryuutama.traveller import Mark, Traveller
from rules.words import Refused

ROLLS = {
    Step.HEALTH: health.roll_health,
    Step.MARCH: travel.march,
    Step.DIRECTION: travel.find_direction,
    Step.CAMP: travel.make_camp,
}
SKIPPABLE = (Step.HEALTH, Step.MARCH, Step.DIRECTION)
HOLDABLE = (Step.HEALTH, Step.MARCH, Step.DIRECTION, Step.FORAGE, Step.MEALS)  # the night always waits for the GM


def steps_of(day: Day) -> tuple[Step, ...]:
    skipped = {
        Step.MARCH: day.kind is not DayKind.TRAVEL,
        Step.DIRECTION: day.kind is not DayKind.TRAVEL or day.known_road,
        Step.CAMP: day.indoors,
    }
    return tuple(step for step in Step if not skipped.get(step))


def hold(table: Table, holds: Collection[Step], *, now: bool = False) -> Result[Table]:
    """Set the steps after which the day waits for the GM. With `now`, the day also stops at once."""
    day = table.today
    stops = now and not day.held and day.step is not Step.NIGHT
    if tuple(holds) == day.holds and not stops:
        return Result.of(table)
    changed = note("day.holds", steps=tuple(holds)) if holds else note("day.no_holds")
    return Result.of(table.with_day(holds=tuple(holds), held=day.held or stops), note("day.held") if stops else changed)


def release(table: Table) -> Result[Table]:
    return Result.of(table.with_day(held=False), note("day.released")) if table.today.held else Result.of(table)


def may_roll(table: Table) -> tuple[Traveller, ...]:
    """Who can make the current step's roll. For direction and camp, one of them is enough."""
    day = table.today
    able = () if day.held else _able(table, day)
    return tuple([traveller for traveller in able if traveller.id not in day.done]) if day.done else able


def _able(table: Table, day: Day) -> tuple[Traveller, ...]:
    match day.step:
        case Step.HEALTH:
            return table.party
        case Step.MARCH:
            return table.awake
        case Step.DIRECTION:
            return table.acting_as(Role.GUIDE)
        case Step.FORAGE if day.kind is not DayKind.TOWN:
            return table.awake
        case Step.CAMP:
            return tuple([traveller for traveller in table.awake if Mark.HUNTED not in traveller.marks])
    return ()


def choosing(table: Table) -> tuple[Traveller, ...]:
    return tuple([traveller for traveller in table.party if traveller.choice])


def current_check(table: Table) -> Check | None:
    step = table.today.step
    if step is Step.HEALTH:
        return health.HEALTH
    return travel.step_check(table, step) if step in travel.STATS else None


def roll(
    table: Table,
    who: str,
    dice: Dice,
    effort: Effort = NO_EFFORT,
    *,
    supply: ItemKind = ItemKind.RATION,
    stand_in: bool = False,
) -> Result[Table]:
    """One traveller's roll for the current step. With `stand_in`, the GM lets anyone take the guide's place."""
    _require_moving(table)
    day, traveller = table.today, table.traveller(who)
    able = table.awake if stand_in and day.step is Step.DIRECTION else may_roll(table)
    if who not in [other.id for other in able]:
        raise Refused("refused.rolled_already" if who in day.done else "refused.not_due", who=traveller.name)
    table = table.with_day(done=(*day.done, who))
    if day.step is Step.FORAGE:
        return travel.forage(table, who, supply, dice, effort)
    return ROLLS[day.step](table, who, dice, effort)


def call_supper(table: Table, *, rationing: bool = False, saving_treats: bool = False) -> Result[Table]:
    """Foraging and the day's events are over: the party covers its distance and sits down to eat."""
    _require_step(table, Step.FORAGE)
    table = table.with_day(rationing=rationing, saving_treats=saving_treats)
    return route.walk(table).then(_go_to, Step.MEALS)


def eat(table: Table, without: Mapping[ItemKind, Collection[str]]) -> Result[Table]:
    _require_step(table, Step.MEALS)
    return meals.serve_all(table, without).then(_go_to, Step.CAMP)


def best_placed(table: Table, among: Collection[Traveller] = ()) -> Traveller:
    """Who has the best average on the current step's check, of these or of all who may roll it."""
    candidates = among or may_roll(table)
    if len(candidates) == 1:
        return next(iter(candidates))
    check = current_check(table)
    assert check is not None

    def twice_the_average(traveller: Traveller) -> int:
        bonuses = total_of((), check.bonuses(traveller) + circumstances(traveller, check.kind))
        return sum([die(traveller, stat) for stat in check.stats]) + 2 * bonuses

    return max(candidates, key=twice_the_average)


def finish_step(table: Table, dice: Dice) -> Result[Table]:
    """Roll for whoever is left, taking the plain default of every choice."""
    table.require_no_fight()
    step = table.today.step
    if table.today.held:
        return release(table)
    if step is Step.NIGHT:
        raise Refused("refused.day_over")
    if step is Step.FORAGE:
        return call_supper(table)
    if step is Step.MEALS:
        return eat(table, meals.suggested_without(table))
    rollers = [one.id for one in (may_roll(table) if step in (Step.HEALTH, Step.MARCH) else [best_placed(table)])]
    result = Result.of(table.with_day(done=(*table.today.done, *rollers)))
    for who in rollers:
        result = result.then(ROLLS[step], who, dice)
    for traveller in choosing(result.state):
        result = result.then(health.choose, traveller.id, health.default_option(traveller))
    return result


def skip_step(table: Table) -> Result[Table]:
    """The GM spares whoever has not rolled: they keep yesterday's health, their HP, or the whole day's distance."""
    _require_moving(table)
    step = table.today.step
    if step not in SKIPPABLE:
        raise Refused("refused.illegal")
    if step is Step.DIRECTION:
        return Result.of(table.with_day(direction=Outcome.SUCCESS), note("day.skipped", step=step))
    for traveller in may_roll(table) if step is Step.HEALTH else ():  # a night's rest is for the next morning only
        table = table.with_traveller(replace(traveller, rest_modifier=0))
    return Result.of(
        table.with_day(done=tuple(traveller.id for traveller in table.party)), note("day.skipped", step=step)
    )


def finish_day(table: Table, dice: Dice) -> Result[Table]:
    """Play the rest of the day until night, ignoring the GM's holds, which are kept for tomorrow."""
    result = finish_step(table.with_day(holds=()), dice).then(_follow_up, dice)
    while result.state.today.step is not Step.NIGHT:
        result = result.then(finish_step, dice).then(_follow_up, dice)
    return result.becoming(result.state.with_day(holds=table.today.holds))


def _follow_up(table: Table, dice: Dice) -> Result[Table]:
    """Set off the effects of a step's rolls, move the day on, and set off those that wore off meanwhile."""
    result = triggers.fire_all(table, dice).then(settle)
    return result.then(_follow_up, dice) if result.state.happenings else result


def settle(table: Table) -> Result[Table]:
    """Move the day past everything that needs nobody's roll or choice. A fight holds it where it is."""
    notes: list[Note] = []
    while table.day and not table.fighting and (moved := _advance(table)):
        table = moved.state
        notes += moved.notes
    return Result.of(table, *notes)


def _advance(table: Table) -> Result[Table] | None:
    day = table.today
    match day.step:
        case _ if day.held:
            return None
        case Step.HEALTH:
            for traveller in (due := may_roll(table)):
                if traveller.sleepless:
                    return health.go_without_sleep(table.with_day(done=(*day.done, traveller.id)), traveller.id)
            if not due and not choosing(table):
                return _go_to(table, Step.MARCH)
        case Step.MARCH if day.kind is not DayKind.TRAVEL or not may_roll(table):
            return _go_to(table, Step.DIRECTION)
        case Step.DIRECTION if day.kind is not DayKind.TRAVEL or day.direction:
            return _go_to(table, Step.FORAGE)
        case Step.DIRECTION if not table.awake:
            return Result.of(table.with_day(direction=Outcome.FUMBLE), note("direction.nobody"))
        case Step.DIRECTION if day.known_road:
            return Result.of(table.with_day(direction=Outcome.SUCCESS), note("direction.known"))
        case Step.MEALS if day.meals_provided or not day.rationing:
            with suppress(Refused):  # there is too little, and someone must choose who goes without
                return eat(table, {})
        case Step.CAMP if day.indoors:
            return Result.of(table.with_day(camp=Outcome.SUCCESS), note("camp.indoors")).then(_go_to, Step.NIGHT)
        case Step.CAMP if day.camp:
            return _go_to(table, Step.NIGHT)
        case Step.CAMP if not may_roll(table):
            return Result.of(table.with_day(camp=Outcome.FAILURE), note("camp.nobody")).then(_go_to, Step.NIGHT)
    return None


def _go_to(table: Table, step: Step) -> Result[Table]:
    day = table.today
    held = day.step in day.holds and day.step in steps_of(day)
    reached = clock.reach(table.with_day(step=step, done=(), held=held), step)
    return reached.noting(note("day.held")) if held else reached


def _require_moving(table: Table) -> None:
    table.require_no_fight()
    if table.today.held:
        raise Refused("refused.held")


def _require_step(table: Table, step: Step) -> None:
    _require_moving(table)
    if table.today.step is not step:
        raise Refused("stale.step", number=table.today.number, step=table.today.step)
