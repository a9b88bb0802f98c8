"""Several days that pass in one action, with nobody travelling."""

from rules.dice import Dice, Outcome
from rules.frozen import replace
from rules.notes import Note, Result, note
from rules.ryuutama import carrying, clock, day, day_start, health, lasting, meals, provisions, triggers
from rules.ryuutama.day_state import DayKind, Step
from rules.ryuutama.effects import Span
from rules.ryuutama.goods import ItemKind
from rules.ryuutama.state import Table
from rules.ryuutama.tables import Weather
from rules.words import require_range, say

MAX_DAYS = 120
LOGGED_PREFIXES = ("effect.", "item.spoiled", "work.", "time.season", "condition.", "status.", "carry.")


def pass_days(table: Table, day_id: str, count: int, dice: Dice, *, meals_provided: bool) -> Result[Table]:
    """Today is finished as usual. Then come quiet days, in town or in camp, which end at night as any day does."""
    table.require_no_fight()
    require_range(count, 1, MAX_DAYS, about="count")
    result = Result.of(table)
    if table.day and table.day.step is not Step.NIGHT:
        result = day.finish_day(table.with_day(meals_provided=meals_provided or table.day.meals_provided), dice)
    quiet, passed = _quiet_day(result.state, day_id, dice, meals_provided), 1
    while passed < count and quiet.state.party:  # an effect may kill the last of them
        quiet, passed = quiet.then(_quiet_day, day_id, dice, meals_provided), passed + 1
    return result.becoming(
        quiet.state,
        note("time.days_passed", time=say("time.days", count=passed), number=quiet.state.today.number),
        *(said for said in quiet.notes if said.text.code.startswith(LOGGED_PREFIXES)),
        *_summary(result.state, quiet.state),
    )


def _quiet_day(table: Table, day_id: str, dice: Dice, meals_provided: bool) -> Result[Table]:
    """Pass one day.

    Only those with a condition roll health, with no boost or fumble, and the night is a successful camp.
    """
    camping = table.day is not None and not table.day.indoors and DayKind.HALT in day_start.kinds(table)
    weather = table.day.weather if table.day else Weather.CLEAR
    result = day_start.begin(
        table, day_id, DayKind.HALT if camping else DayKind.TOWN, weather, meals_provided=meals_provided
    )
    result = result.then(triggers.fire_all, dice)
    for traveller in result.state.party:
        if traveller.conditions:
            rolled = health.roll_health(result.state, traveller.id, dice)
            result = result.noting(*rolled.notes)
            traveller = replace(rolled.state.traveller(traveller.id), fumble_points=traveller.fumble_points)
        woken = replace(traveller, choice=None, sleepless=False, rest_modifier=0)
        result = result.becoming(result.state.with_traveller(woken))
    result = result.then(lasting.end_spans, Span.NEXT_ROLL)
    result = result.becoming(result.state.with_day(step=Step.MEALS)).then(clock.reach, Step.MEALS)
    result = result.then(day.eat, meals.suggested_without(result.state))
    night = result.state.with_day(step=Step.NIGHT, camp=Outcome.SUCCESS)
    return result.becoming(night).then(clock.reach, Step.NIGHT).then(carrying.settle)


def _summary(before: Table, after: Table) -> list[Note]:
    """Notes that sum up the changes over those days, in place of notes for each day."""
    notes = []
    for old, new in zip(before.present, after.present, strict=True):
        for code, was, now in (("change.hp", old.hp, new.hp), ("change.mp", old.mp, new.mp)):
            notes += [note(code, who=old.name, before=was, after=now)] * (was != now)
        if (new.hungry_days or new.thirsty_days) and not new.dead:
            notes.append(note("time.wanting", who=new.name, hungry=new.hungry_days, thirsty=new.thirsty_days))
    for supply in provisions.SUPPLIES:
        was, now = provisions.stock(before, supply), provisions.stock(after, supply)
        notes += [note("time.stock", supply=supply, before=was, after=now)] * (was != now)
    was, now = provisions.fodder(before), provisions.fodder(after)
    return notes + [note("time.stock", supply=ItemKind.ANIMAL_FEED, before=was, after=now)] * (was != now)
