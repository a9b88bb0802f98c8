"""One month, laid out in weeks. Where no months are listed, it is a month's worth of days."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from urllib.parse import urlencode

from django.utils.translation import gettext as _

from campaign.journal import dates
from campaign.journal.calendar.timeline import Item
from rules.calendar import MAX_DAY, MAX_YEAR, Calendar, Date

USUAL_WEEK = 7


@dataclass
class Cell:
    date: Date
    today: bool
    travelling: bool
    items: list[Item] = field(default_factory=list)

    @property
    def query(self) -> str:
        """What a new happening's address needs, to be on this day."""
        return urlencode(dates.as_typed(self.date))


def _number(asked: Mapping[str, str], name: str, low: int, high: int) -> int | None:
    try:
        return min(max(int(asked.get(name, "")), low), high)
    except ValueError:
        return None


class Month:
    """`asked` may have a `year`, and a `month` by its number. The present month is the default."""

    def __init__(self, calendar: Calendar, asked: Mapping[str, str]) -> None:
        self.calendar, self.listed = calendar, calendar.month in calendar.months
        self.year = calendar.year_number
        if self.listed:
            present = calendar.months.index(calendar.month) + 1
            self.number = _number(asked, "month", 1, len(calendar.months)) or present
            self.name = calendar.months[self.number - 1]
            self.days = range(1, calendar.length(self.name) + 1)
            if self.year is not None and (year := _number(asked, "year", -MAX_YEAR, MAX_YEAR)) is not None:
                self.year = year
        else:
            size = calendar.month_days
            present = (calendar.day - 1) // size + 1
            self.number, self.name = _number(asked, "month", 1, MAX_DAY // size) or present, calendar.month
            self.days = range((self.number - 1) * size + 1, self.number * size + 1)
        self.is_present = (self.number, self.year) == (present, calendar.year_number)
        self.year_name = calendar.year_called(self.year)

    @property
    def title(self) -> str:
        return self.name or _("Days %(first)s to %(last)s") % {"first": self.days[0], "last": self.days[-1]}

    def query(self, step: int) -> str:
        """What the address needs for the month so many steps away. It is blank if there is none."""
        if not self.listed:
            return urlencode({"month": self.number + step}) if self.number + step > 0 else ""
        years, index = divmod(self.number - 1 + step, len(self.calendar.months))
        return urlencode({"month": index + 1} | ({} if self.year is None else {"year": self.year + years}))

    def cells(self, items: Sequence[Item]) -> list[Cell]:
        """What is dated past the end of a month that has been shortened goes on its last day."""
        order, cells = self.calendar.order, {}
        spans = [(order(item.date), order(item.until)) for item in items if item.until]
        for day in self.days:
            key = order(date := Date(day, self.name, self.year))
            cells[day] = Cell(date, date == self.calendar.today, any(first <= key <= last for first, last in spans))
        for item in items:
            day = min(item.date.day, self.days[-1]) if self.listed else item.date.day
            if order(item.date)[:-1] == order(cells[self.days[0]].date)[:-1] and day in cells:
                cells[day].items.append(item)
        return list(cells.values())

    def weeks(self, cells: Sequence[Cell]) -> list[list[Cell | None]]:
        size = len(self.calendar.weekdays) or USUAL_WEEK
        padded: list[Cell | None] = [*[None] * (self.calendar.weekday_of(cells[0].date) or 0), *cells]
        padded += [None] * (-len(padded) % size)
        return [padded[start : start + size] for start in range(0, len(padded), size)]


def short_names(names: Sequence[str]) -> list[str]:
    """The weekdays, cut to the fewest letters that tell them apart on a phone, from two to four."""
    size = next((size for size in (2, 3) if len({name[:size] for name in names}) == len(names)), 4)
    return [name[:size] for name in names]


def query_for(calendar: Calendar, date: Date) -> str:
    """What the calendar's address needs, to show the month of this date."""
    date = calendar.current(date)
    if date.month in calendar.months:
        return urlencode({"month": calendar.months.index(date.month) + 1, "year": date.year or 0})
    return "" if calendar.months else urlencode({"month": (date.day - 1) // calendar.month_days + 1})
