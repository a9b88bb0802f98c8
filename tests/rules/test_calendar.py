"""Months of their own lengths, weeks, and dates that outlive changes to the calendar."""

import random
from dataclasses import dataclass

import pytest

from rules import calendar
from rules.calendar import Calendar, Date
from rules.frozen import replace
from tests.builders import refused

WEEK = tuple("ABCDEFGH")
YEAR = Calendar(day=9, month="Thaw", year="year 9", months=("Thaw", "Feast", "Frost"), month_days=10, weekdays=WEEK)
YEAR = replace(YEAR, lengths={"Feast": 3})


@dataclass(frozen=True)
class State:
    calendar: Calendar


def changed(old, named="", **changes):
    return calendar.set_calendar(State(old), replace(old, **changes), named).state.calendar


@pytest.mark.parametrize(
    ("days", "date", "weekday"),
    [
        (1, Date(10, "Thaw", 9), "B"),
        (2, Date(1, "Feast", 9), "C"),
        (5, Date(1, "Frost", 9), "F"),
        (15, Date(1, "Thaw", 10), "H"),
        (46, Date(9, "Thaw", 11), "G"),
    ],
)
def test_each_month_has_its_length_and_the_weeks_run_across_them(days, date, weekday):
    later = calendar.after(YEAR, days)

    assert (later.today, WEEK[later.weekday]) == (date, weekday)


def test_many_days_at_once_are_the_same_as_one_at_a_time():
    now, rng, passed = YEAR, random.Random(1), 0
    for _ in range(50):
        days = rng.randint(1, 40)
        for _ in range(days):
            now = calendar.after(now, 1)
        passed += days
        assert (calendar.after(YEAR, passed), YEAR.days_until(now.today)) == (now, passed)
        assert now.weekday_of(YEAR.today) == YEAR.weekday


@pytest.mark.parametrize(
    ("lists", "feast"),
    [
        (["Thaw Revel Frost"], "Revel"),
        (["Frost Feast Thaw"], "Feast"),
        (["Thaw Revel Frost", "Dawn Thaw Revel Frost", "Dawn Thaw Riot Frost"], "Riot"),
        (["Thaw Hay Feasting Frost"], "Feasting"),
        (["Thaw Revel Frost", "Thaw Feast Frost"], "Feast"),
        (["Thaw Frost"], "Feast"),
    ],
)
def test_a_date_follows_its_month(lists, feast):
    now = YEAR
    for months in lists:
        now = changed(now, months=tuple(months.split()))

    assert now.current(Date(2, "Feast", 9)) == Date(2, feast, 9)


def test_renaming_this_month_keeps_the_day_and_its_weekday():
    now = changed(replace(YEAR, weekday=3), months=("Melt", "Feast", "Frost"), month_days=12)

    assert (now.today, now.weekday) == (Date(9, "Melt", 9), 3)


def test_a_new_date_moves_the_weekday_unless_one_is_named():
    assert (changed(YEAR, day=7).weekday, changed(YEAR, "c", day=7).weekday) == (6, 2)
    with refused("no_such_weekday"):
        changed(YEAR, "Z")
    with refused("range"):
        changed(YEAR, month="Feast", day=4)


def test_dates_from_before_the_years_were_numbered_are_of_the_first_numbered_year():
    now = calendar.after(changed(replace(YEAR, year=""), year="1.024"), 23)

    assert (now.year, now.current(Date(2, "Feast"))) == ("1.025", Date(2, "Feast", 1024))
