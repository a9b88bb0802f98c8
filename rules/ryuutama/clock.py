"""Hours passing, and all that follows: effects end, herbs and fresh food spoil, and work gets done (R44)."""

from rules import calendar
from rules.effects import When
from rules.frozen import replace
from rules.notes import Result, note
from rules.ryuutama import crafts, happenings, lasting, packing
from rules.ryuutama.day_state import Day, DayKind, Step
from rules.ryuutama.effects import HOURS_A_DAY, Span
from rules.ryuutama.goods import Item
from rules.ryuutama.held_rolls import at_dawn
from rules.ryuutama.state import Table
from rules.ryuutama.traveller import Traveller
from rules.words import Refused, require_range, say

DAWN_OCLOCK = 6
LAST_HOUR = HOURS_A_DAY - 1
NOON = 6
STEP_HOURS = {Step.FORAGE: NOON, Step.MEALS: 12, Step.NIGHT: 14}  # since dawn
FREE_DAY_HOUR = 2
BOTTLE_SLOWS = 7


def oclock(day: Day) -> int:
    return (DAWN_OCLOCK + day.hour) % HOURS_A_DAY


def _ageing_rate(traveller: Traveller, item: Item) -> int:
    """How much an item's `age` grows in an hour: 1 inside a herb bottle, and `BOTTLE_SLOWS` outside one."""
    return 1 if item.inside and traveller.item(item.inside).holds_herbs else BOTTLE_SLOWS


def hours_to_spoil(traveller: Traveller, item: Item) -> int | None:
    """The hours until an item spoils if it stays where it is, or None if it never does."""
    return -((item.age - item.keeps * BOTTLE_SLOWS) // _ageing_rate(traveller, item)) if item.keeps else None


def _spoil(table: Table, hours: int) -> Result[Table]:
    notes = []
    for traveller in [traveller for traveller in table.travellers if traveller.perishable]:
        for item in traveller.perishable:
            if (left := hours_to_spoil(traveller, item)) is None:
                continue
            if left > hours:
                traveller = traveller.with_item(replace(item, age=item.age + hours * _ageing_rate(traveller, item)))
            else:
                traveller = packing.without(traveller, item.id)
                notes.append(note("item.spoiled", who=traveller.name, item=item.label, quantity=item.quantity))
        table = table.with_traveller(traveller)
    return Result.of(table, *notes)


def elapse(table: Table, hours: int) -> Result[Table]:
    if hours <= 0:
        return Result.of(table)
    return lasting.pass_hours(table, hours).then(_spoil, hours).then(crafts.work_for, hours)


def spend_hours(table: Table, hours: int) -> Result[Table]:
    """Advance the day's clock and let the hours pass. The clock stops before dawn, since only the GM begins a day."""
    if table.day:
        table = table.with_day(hour=min(table.day.hour + hours, LAST_HOUR))
    return elapse(table, hours)


def reach(table: Table, step: Step) -> Result[Table]:
    """Advance the clock to the hour at which this step happens, unless it is later already."""
    day = table.today
    hour = FREE_DAY_HOUR if step is Step.FORAGE and day.kind is not DayKind.TRAVEL else STEP_HOURS.get(step, 0)
    return spend_hours(table, hour - day.hour) if hour > day.hour else Result.of(table)


def hours_to_dawn(table: Table) -> int:
    return HOURS_A_DAY - (table.day.hour if table.day else 0)


def pass_hours(table: Table, hours: int) -> Result[Table]:
    table.require_no_fight()
    if hours_to_dawn(table) <= 1:
        raise Refused("refused.dawn_is_near")
    require_range(hours, 1, hours_to_dawn(table) - 1, about="count")
    return Result.of(table, note("time.passed", time=say("time.hours", count=hours))).then(spend_hours, hours)


def dawn(table: Table) -> Result[Table]:
    """The rest of the night goes by, the date turns, and what is allowed once a day is allowed again."""
    table = lasting.without_weather_to_come(table)
    result = Result.of(table)
    if table.day:
        turned = calendar.after(table.calendar, 1)
        if turned.season is not table.calendar.season:
            result = result.noting(note("time.season", season=turned.season))
        result = result.becoming(replace(table, calendar=turned)).then(elapse, hours_to_dawn(table))
        result = result.then(lasting.end_spans, Span.DAWN)
    table = replace(result.state, held_rolls=at_dawn(table.held_rolls))
    for traveller in [one for one in table.travellers if one.marks or one.doses or one.skills_used]:
        table = table.with_traveller(replace(traveller, marks=(), doses=(), skills_used=()))
    for traveller in [traveller for traveller in table.party if traveller.triggers]:
        table = happenings.expect(table, When.EACH_DAWN, traveller.id)
    return result.becoming(table)
