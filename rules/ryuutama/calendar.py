"""The calendar, with the season that favours, weather and wildlife depend on."""

from dataclasses import dataclass
from typing import Self

from rules import calendar
from rules.frozen import replace
from rules.ryuutama.tables import Season
from rules.words import Text, say, term


@dataclass(frozen=True)
class Calendar(calendar.Calendar):
    season: Season = Season.SPRING
    seasons_follow: bool = False

    @property
    def summary(self) -> Text:
        return say("effect.lasting", what=self.date, lasts=self.season) if self.date else term(self.season)

    def adjusted(self) -> Self:
        """Where seasons follow the months, each takes a quarter of them, and the first month opens spring."""
        if not self.seasons_follow or self.month not in self.months:
            return self
        return replace(self, season=list(Season)[self.months.index(self.month) * len(Season) // len(self.months)])
