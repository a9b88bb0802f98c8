"""The campaign's season, and its date in the table's own words."""

import re
from dataclasses import dataclass

from rules.frozen import replace
from rules.ryuutama.tables import Season
from rules.words import Text, say

# Finds the year's number, with any thousands separators. It skips an ordinal, as in "3rd Age, year 212".
YEAR_NUMBER = re.compile(
    r"[0-9]+(?:([., ])[0-9]{3}(?![0-9]))*(?![0-9]|[., ][0-9]{3}(?![0-9])|st|nd|rd|th|er\b|\.?[ªº°])"
)


@dataclass(frozen=True)
class Calendar:
    """The date and the season. A `day` of 0 means that no date is kept.

    If `months` are listed, the month advances by itself, and so does the number in `year`.
    """

    id: str = "00000000-0000-4000-8000-000000000001"
    season: Season = Season.SPRING
    day: int = 0
    month: str = ""
    year: str = ""
    months: tuple[str, ...] = ()
    month_days: int = 30
    seasons_follow: bool = False

    @property
    def date(self) -> Text:
        if not self.day:
            return ", ".join(part for part in (self.month, self.year) if part)
        date = say("time.day_of", day=self.day, month=self.month) if self.month else say("time.day", day=self.day)
        return say("time.dated", date=date, year=self.year) if self.year else date


def season_of(calendar: Calendar) -> Season:
    """Where seasons follow the months, each takes a quarter of them, and the first month opens spring."""
    if not calendar.seasons_follow or calendar.month not in calendar.months:
        return calendar.season
    return list(Season)[calendar.months.index(calendar.month) * len(Season) // len(calendar.months)]


def _next_number(found: re.Match[str]) -> str:
    return f"{int(re.sub('[., ]', '', found[0])) + 1:,}".replace(",", found[1] or "")


def tomorrow(calendar: Calendar) -> Calendar:
    if not calendar.day:
        return calendar
    if calendar.day < calendar.month_days or calendar.month not in calendar.months:
        return replace(calendar, day=calendar.day + 1)
    following = (calendar.months.index(calendar.month) + 1) % len(calendar.months)
    year = calendar.year if following else YEAR_NUMBER.sub(_next_number, calendar.year, count=1)
    turned = replace(calendar, day=1, month=calendar.months[following], year=year)
    return replace(turned, season=season_of(turned))
