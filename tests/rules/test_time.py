"""The calendar, and hours and days that pass."""

import pytest

from rules import calendar
from rules.frozen import replace
from rules.ryuutama import clock, crafts, day, interlude, lasting
from rules.ryuutama.calendar import Calendar
from rules.ryuutama.day_state import DayKind
from rules.ryuutama.effect_kinds import RollKind
from rules.ryuutama.effects import Span
from rules.ryuutama.goods import Category
from rules.ryuutama.starters.shorthand import guard, shift
from rules.ryuutama.tables import Condition, Season
from tests.builders import Always, Faces, count_of, fighter, foe, in_fight, item, on_day, party, refused, traveller

YEAR = Calendar(months=("Thaw", "Hay", "Leaf", "Frost"), month_days=20, year="year 9 of the Heron", seasons_follow=True)


@pytest.mark.parametrize(
    ("today", "tomorrow"),
    [
        ((19, "Thaw"), (20, "Thaw", "year 9 of the Heron", "spring")),
        ((20, "Thaw"), (1, "Hay", "year 9 of the Heron", "summer")),
        ((20, "Frost"), (1, "Thaw", "year 10 of the Heron", "spring")),
        ((20, "Unlisted"), (21, "Unlisted", "year 9 of the Heron", "spring")),
        ((0, ""), (0, "", "year 9 of the Heron", "spring")),
    ],
)
def test_the_date_turns(today, tomorrow):
    turned = calendar.after(replace(YEAR, day=today[0], month=today[1]), 1)

    assert (turned.day, turned.month, turned.year, turned.season) == tomorrow


def test_setting_the_date_finds_its_month_and_season():
    now = calendar.set_calendar(party(), replace(YEAR, month="leaf")).state.calendar

    assert (now.day, now.month, now.season) == (1, "Leaf", Season.AUTUMN)
    with refused("no_such_month"):
        calendar.set_calendar(party(), replace(YEAR, month="May"))
    with refused("range"):
        calendar.set_calendar(party(), replace(YEAR, day=21))


@pytest.mark.parametrize(("kind", "hours"), [("travel", [6, 6, 6, 12, 18, 20]), ("halt", [6, 8, 18, 20])])
def test_each_step_has_its_hour(kind, hours):
    table = on_day("health", traveller(goods=["ration", "waterskin", "water"]), kind=DayKind(kind))
    seen = [clock.oclock(table.today)]
    while table.today.step != "night":
        table = day.finish_step(table, Always(4)).then(day.settle).state
        seen.append(clock.oclock(table.today))

    assert seen == hours


def test_hours_stop_short_of_dawn_and_no_time_passes_in_a_fight():
    assert clock.oclock(clock.pass_hours(on_day("night", hour=14), 9).state.today) == 5
    with refused("range"):
        clock.pass_hours(on_day("night", hour=14), 10)
    with refused("fight_first"):
        clock.pass_hours(in_fight([traveller()], fighter(), foe()), 1)
    with refused("fight_first"):
        interlude.pass_days(in_fight([traveller()], fighter(), foe()), "day", 1, Faces(), meals_provided=True)


def test_whatever_lasts_spoils_or_is_being_made_follows_the_days():
    ana = traveller(hp=1, craft=Category.SHELTER, gold=60, goods=["herb"], conditions={Condition.SICK: 4})
    table = replace(on_day("night", ana, hour=14, indoors=True), calendar=replace(YEAR, day=19, month="Thaw"))
    result = crafts.craft(table, "ana", item("tent"), Faces(5, 5))
    for days in (3, 4):
        result = result.then(lasting.add, "ana", f"{days} days", guard(1, Span.DAYS, days))

    table = interlude.pass_days(result.state, "day", 3, Always(3), meals_provided=True).state

    ana = table.traveller("ana")
    assert ([made.kind for made in ana.items], [one.source for one in ana.effects]) == (["tent"], ["4 days"])
    assert (ana.hp, ana.conditions, table.today.number, table.today.step) == (4, {}, 4, "night")
    assert (table.calendar.day, table.calendar.season, table.journey.position) == (2, "summer", 0)


def test_days_use_rations_and_bring_hunger_when_they_run_out():
    table = on_day("night", traveller(goods=[("ration", 2), "barrel", ("water", 9)]))

    ana = interlude.pass_days(table, "day", 5, Faces(), meals_provided=False).state.traveller("ana")

    assert (count_of(ana, "ration"), count_of(ana, "water"), ana.hungry_days, ana.thirsty_days) == (0, 4, 3, 0)


@pytest.mark.parametrize(
    ("year", "following"),
    [
        ("Año 1.024", "Año 1.025"),
        ("1999", "2000"),
        ("3rd Age, year 212", "3rd Age, year 213"),
        ("12.ª era, año 9", "12.ª era, año 10"),
        ("the Heron", "the Heron"),
    ],
)
def test_the_number_of_the_year_is_the_one_that_turns(year, following):
    assert calendar.after(replace(YEAR, day=20, month="Frost", year=year), 1).year == following


def test_provided_meals_cover_the_rest_of_today_and_nothing_waits_days_for_a_roll():
    waiting = lasting.add(
        on_day("forage", traveller(goods=["ration"])), "ana", "tune", shift(RollKind.HIT, 3, Span.NEXT_ROLL)
    )

    ana = interlude.pass_days(waiting.state, "day", 1, Always(4), meals_provided=True).state.traveller("ana")

    assert (count_of(ana, "ration"), ana.effects) == (1, ())
