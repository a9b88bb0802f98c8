"""The date in the story, with the table's own months and weeks. Every game's state has a `calendar`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher, get_close_matches
from typing import Any, Self, TypeVar

from rules.frozen import derived, replace
from rules.notes import Result, note
from rules.words import NameIndex, Refused, Text, require_range, say

C = TypeVar("C", bound="Calendar")
S = TypeVar("S", bound=Any)

MAX_DAY = 999_999
MAX_YEAR = 999_999_999
MAX_MONTH_DAYS = 999
MAX_MONTHS = 500
MAX_WEEKDAYS = 30
MAX_DAYS_PASSED = 9_999
MAX_FORMER_MONTHS = 500
ALIKE = 0.6  # how much of two names must match
LONGEST_YEAR = 100  # in characters
# Finds the year's number, with any thousands separators. It skips an ordinal, as in "3rd Age, year 212".
YEAR_NUMBER = re.compile(
    r"[0-9]+(?:([., ])[0-9]{3}(?![0-9]))*(?![0-9]|[., ][0-9]{3}(?![0-9])|st|nd|rd|th|er\b|\.?[ªº°])"
)


@dataclass(frozen=True)
class Date:
    """A date as it was written: its month by name, and its `year` None if the years then had no number."""

    day: int
    month: str = ""
    year: int | None = None


@dataclass(frozen=True)
class Calendar:
    """Today's date, and how dates are counted. A `day` of 0 means that no date is kept.

    If `months` are listed, the month advances by itself, and so does the number in `year`. A month lasts `month_days`
    unless it is in `lengths`. `weekday` is today's place among the `weekdays`.

    Dates that were written earlier are never rewritten. `former_months` leads from a name that a month has had to its
    present one, and `first_year` is the number that was given to a year that had none.
    """

    id: str = "00000000-0000-4000-8000-000000000001"
    day: int = 0
    month: str = ""
    year: str = ""
    months: tuple[str, ...] = ()
    month_days: int = 30
    lengths: dict[str, int] = field(default_factory=dict)
    weekdays: tuple[str, ...] = ()
    weekday: int = 0
    week_name: str = ""
    former_months: dict[str, str] = field(default_factory=dict)
    first_year: int | None = None

    @derived("year")
    def year_number(self) -> int | None:
        return int(re.sub("[., ]", "", found[0])) if (found := YEAR_NUMBER.search(self.year)) else None

    @property
    def today(self) -> Date:
        return Date(self.day, self.month, self.year_number)

    @property
    def date(self) -> Text:
        """Today, in words."""
        if not self.day:
            return ", ".join(part for part in (self.month, self.year) if part)
        return self.worded(self.today)

    @property
    def summary(self) -> Text:
        """What the log says once it has been set."""
        return self.date

    def adjusted(self) -> Self:
        """With whatever a game works out from the date."""
        return self

    def length(self, month: str) -> int:
        return self.lengths.get(month, self.month_days)

    @derived("months", "month_days", "lengths")
    def days_before(self) -> dict[str, int]:
        """For each month, how many days of the year have gone by when it begins."""
        starts, days = {}, 0
        for month in self.months:
            starts[month], days = days, days + self.length(month)
        return starts

    @derived("months", "month_days", "lengths")
    def year_days(self) -> int:
        return sum(map(self.length, self.months))

    @derived("months", "former_months")
    def _month_names(self) -> NameIndex[str]:
        former = ((old, new) for old, new in self.former_months.items() if new in self.months)
        return NameIndex([*((month, month) for month in self.months), *former])

    def month_called(self, name: str) -> str | None:
        """The listed month that has this name, or that had it."""
        return name if name in self.months else self._month_names.find(name)

    def current(self, date: Date) -> Date:
        """The date as it is written today. A month that is no longer listed keeps the name that it had."""
        year = date.year if date.year is not None else self.first_year
        return Date(date.day, self.month_called(date.month) or date.month, self.year_number if year is None else year)

    def order(self, date: Date) -> tuple[int, int, str, int]:
        """A key that sorts dates. In its year, one with no month comes first, and one of an unlisted month last."""
        date = self.current(date)
        start = self.days_before.get(date.month, self.year_days + 1 if date.month else -1)
        return date.year or 0, start, date.month, date.day

    def days_until(self, date: Date) -> int | None:
        """Negative for the past. None if the months do not tell, as when the date's is unlisted or now too short."""
        date, today = self.current(date), self.today
        if today.month not in self.days_before:
            return date.day - today.day if (date.month, date.year) == (today.month, today.year) else None
        if date.month not in self.days_before or date.day > self.length(date.month):
            return None
        years = (date.year or 0) - today.year if today.year is not None else 0
        days = self.days_before[date.month] + date.day - self.days_before[today.month] - today.day
        return years * self.year_days + days

    def weekday_of(self, date: Date) -> int | None:
        days = self.days_until(date) if self.weekdays else None
        return None if days is None else (self.weekday + days) % len(self.weekdays)

    def year_called(self, number: int | None) -> str:
        """The year's words, with another number in them."""
        if number is None or number == self.year_number:
            return self.year
        if not (found := YEAR_NUMBER.search(self.year)):
            return str(number)
        digits = f"{number:,}".replace(",", found[1] or "").replace("-", "−")
        return self.year[: found.start()] + digits + self.year[found.end() :]

    def day_and_month(self, date: Date) -> Text:
        month, weekday = self.current(date).month, self.weekday_of(date)
        words = say("time.day_of", day=date.day, month=month) if month else say("time.day", day=date.day)
        return words if weekday is None else say("time.weekday", weekday=self.weekdays[weekday], date=words)

    def worded(self, date: Date) -> Text:
        words, year = self.day_and_month(date), self.year_called(self.current(date).year)
        return say("time.dated", date=words, year=year) if year else words


def after(calendar: C, days: int) -> C:
    """The calendar some days later."""
    if not calendar.day:
        return calendar
    weekday = (calendar.weekday + days) % len(calendar.weekdays) if calendar.weekdays else 0
    if calendar.month not in calendar.months:
        return replace(calendar, day=calendar.day + days, weekday=weekday)
    years, gone = divmod(calendar.days_before[calendar.month] + calendar.day - 1 + days, calendar.year_days)
    month = next(month for month in reversed(calendar.months) if calendar.days_before[month] <= gone)
    year = calendar.year if calendar.year_number is None else calendar.year_called(calendar.year_number + years)
    day = gone - calendar.days_before[month] + 1
    return replace(calendar, day=day, month=month, year=year, weekday=weekday).adjusted()


def pass_days(state: S, days: int) -> Result[S]:
    """For a game in which only the date changes."""
    if not state.calendar.day:
        raise Refused("refused.no_date")
    require_range(days, 1, MAX_DAYS_PASSED, about="count")
    later = after(state.calendar, days)
    passed = note("time.date_moved", time=say("time.days", count=days), now=later.date)
    return Result.of(replace(state, calendar=later), passed)


def _renamed(old: Sequence[str], new: Sequence[str]) -> dict[str, str]:
    """Each month that has gone, with the new one that stands in its place or, if that is unclear, is spelt like it."""
    pairs: dict[str, str] = {}
    for _change, old_from, old_to, new_from, new_to in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        gone = [month for month in old[old_from:old_to] if month not in new]
        added = [month for month in new[new_from:new_to] if month not in old]
        if len(gone) == len(added):
            pairs.update(zip(gone, added, strict=True))
        else:
            pairs.update((month, alike) for month in gone for alike in get_close_matches(month, added, 1, ALIKE))
    return pairs


def _remembering(old: Calendar, new: C) -> C:
    """The new calendar, able to read the dates that were written under the old one."""
    renamed = _renamed(old.months, new.months)
    former = {name: renamed.get(month, month) for name, month in old.former_months.items()} | renamed
    kept = [(name, month) for name, month in former.items() if name not in new.months][-MAX_FORMER_MONTHS:]
    numbered = old.day and old.year_number is None and old.first_year is None
    return replace(new, former_months=dict(kept), first_year=new.year_number if numbered else old.first_year)


def _weekday(old: Calendar, new: Calendar, named: str) -> int:
    """Today's weekday: the one `named`, or else the old one moved on by as many days as the date has moved."""
    if named:
        found = NameIndex((name, index) for index, name in enumerate(new.weekdays)).find(named)
        if found is None:
            raise Refused("refused.no_such_weekday", about="weekday")
        return found
    if not (old.weekdays and new.weekdays and old.day):
        return 0
    today = old.weekdays[old.weekday % len(old.weekdays)]
    index = new.weekdays.index(today) if today in new.weekdays else old.weekday
    return (index - (new.days_until(old.today) or 0)) % len(new.weekdays)


def set_calendar(state: S, new: Calendar, weekday: str = "") -> Result[S]:
    """Change the date, or how it is counted. No time passes."""
    old = state.calendar
    new = _remembering(old, new)
    if abs(new.year_number or 0) > MAX_YEAR:
        raise Refused("refused.range", about="year", low=0, high=MAX_YEAR)
    if new.months:
        month = new.month_called(new.month or new.months[0])
        if month is None:
            raise Refused("refused.no_such_month", about="month")
        require_range(new.day or 1, 1, new.length(month), about="day")
        new = replace(new, month=month, day=new.day or 1)
    new = replace(new, weekday=_weekday(old, new, weekday)).adjusted()
    if new == old:
        return Result.of(state)
    told = note("time.set", now=new.summary) if new.summary else note("time.not_kept")
    return Result.of(replace(state, calendar=new), told)


def is_valid(calendar: Calendar) -> bool:
    """Whether one that came in an archive can be counted with."""
    return (
        all(1 <= days <= MAX_MONTH_DAYS for days in (calendar.month_days, *calendar.lengths.values()))
        and len(set(calendar.months)) == len(calendar.months) <= MAX_MONTHS
        and len(calendar.weekdays) <= MAX_WEEKDAYS
        and calendar.day >= 0
        and len(calendar.year) <= LONGEST_YEAR
    )
