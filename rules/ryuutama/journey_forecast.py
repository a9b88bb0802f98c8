"""Playing a journey through to its end, as the GM would with "Rest of the day"."""

from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice

from rules.dice import Dice
from rules.forecasts import any_of
from rules.frozen import replace
from rules.ryuutama import day, day_start, forecast_skills, play, provisions, route, turns
from rules.ryuutama.classes import SkillEntry
from rules.ryuutama.day_state import DayKind, Step
from rules.ryuutama.goods import ItemKind
from rules.ryuutama.journey_state import Journey
from rules.ryuutama.provisions import SUPPLIES
from rules.ryuutama.state import Table
from rules.ryuutama.tables import Skill, Weather
from rules.words import Refused

MAX_DAYS = 365
MAX_TRAVELLER_DAYS = 2_400
DAYS_PLANNED_FOR = 14  # how far ahead a party looks when it asks whether its supplies will last


@dataclass(frozen=True)
class Trek:
    """One playing of a journey. The first four are the day that it first happened, from 1, or 0 if it never did.

    `food` and `water` are what the party would have used, had it never gone short nor hunted: water, between two
    refills. They fall short of the whole journey's if it was not `supplied_to_the_end`.
    """

    arrived: int
    hungry: int
    thirsty: int
    collapsed: int
    food: int
    water: int
    supplied_to_the_end: bool
    work: int


@dataclass(frozen=True)
class Trip:
    """Each day has one of the `weathers`, evenly. Water is refilled after every `refill_days`, or with 0 never."""

    table: Table
    weathers: tuple[Weather, ...] = (Weather.CLEAR,)
    forages: bool = False
    refill_days: int = 0

    @property
    def horizon(self) -> int:
        """The day on which a party that has not arrived is given up on."""
        return min(MAX_DAYS, MAX_TRAVELLER_DAYS // len(self.table.party))

    @cached_property
    def skills(self) -> dict[str, list[SkillEntry]]:
        """What each traveller may use each day, for those who have any."""
        return {one.id: skills for one in self.table.party if (skills := forecast_skills.for_the_road(one))}

    @cached_property
    def has_hunter(self) -> bool:
        return any(one.working_as(Skill.HUNT) for one in self.table.party)

    def play(self, dice: Dice) -> Trek:
        """Hunger slows a party, so what it needs is measured on a twin that is handed whatever it lacks.

        The two are one until the first shortage or hunt, and only the days after it are played twice.
        """
        begun = self.table.day is not None and self.table.day.step is not Step.NIGHT
        real = _Walk(self, self.table, int(begun), {s: provisions.stock(self.table, s) for s in SUPPLIES})
        while not (real.over or real.wanting or (self.has_hunter and real.hunts)):
            real.step(dice)
        shared, twin = real.days, replace(real, supplied=True, had=dict(real.had), used=dict(real.used), short={})
        for walk in (real, twin):
            while not walk.over:
                walk.step(dice)
        size = len(self.table.travellers) + sum(len(traveller.items) for traveller in self.table.travellers) // 10
        return Trek(
            real.days if real.table.road.arrived else 0,
            real.short.get(ItemKind.RATION, 0),
            real.short.get(ItemKind.WATER, 0),
            real.collapsed,
            twin.most_used(ItemKind.RATION),
            twin.most_used(ItemKind.WATER),
            twin.table.road.arrived,
            work=(real.days + twin.days - shared) * size * (size + 30) // 30,
        )


def setting_out(table: Table, journey: Journey | None = None) -> Table:
    """The party as it stands, on this journey or its own, with no fight and no holds, and with no secret left in."""
    if not table.party:
        raise Refused("refused.no_party")
    table = turns.at_peace(table)
    table = Table(
        table.travellers,
        table.journey,
        table.day,
        house=table.house,
        calendar=table.calendar,
        lists=table.lists,
        terrains=table.terrains,
        weathers=table.weathers,
    )
    if journey:
        table = route.plan(table, journey).state
    if not table.on_the_road:
        raise Refused("refused.no_journey")
    table = replace(table, journey=replace(table.road, course=None))  # drawing the trail would only slow it
    return play.settle(table.with_day(holds=(), held=False) if table.day else table).state


@dataclass
class _Walk:
    """`had` counts the stocks since they were last refilled, with all that a `supplied` party has been handed."""

    trip: Trip
    table: Table
    days: int
    had: dict[ItemKind, int]
    used: dict[ItemKind, int] = field(default_factory=dict)
    short: dict[ItemKind, int] = field(default_factory=dict)
    collapsed: int = 0
    supplied: bool = False
    skills_used_at: tuple[int, Step] | None = None

    @property
    def at(self) -> Step:
        return self.table.day.step if self.table.day else Step.NIGHT

    @property
    def over(self) -> bool:
        """The last day's supper counts, as it does on the provisions sheet."""
        return self.at is Step.NIGHT and (self.table.road.arrived or self.days >= self.trip.horizon)

    @property
    def wanting(self) -> list[ItemKind]:
        """What there is too little of for supper, at a moment when something is done about it."""
        at = self.at
        due = at is Step.MEALS or (at is Step.FORAGE and self.trip.forages and not self.supplied)
        if not due or self.table.today.meals_provided:
            return []
        return [supply for supply in SUPPLIES if provisions.shortfall(self.table, supply)]

    @property
    def hunts(self) -> bool:
        return self.at is Step.FORAGE and not self.supplied and not self._has_spare(ItemKind.RATION)

    def _has_spare(self, supply: ItemKind) -> bool:
        """Whether there is more than the road ahead and one lost day need or, of water, the days to the next refill."""
        table, every = self.table, self.trip.refill_days
        days = 1 + len(list(islice(route.days_from(table, table.road, table.road.position), DAYS_PLANNED_FOR)))
        if every and supply is ItemKind.WATER:
            days = min(days, -self.days % every)
        return provisions.stock(table, supply) > days * len(provisions.mouths_today(table))

    def most_used(self, supply: ItemKind) -> int:
        return max(self.used.get(supply, 0), self.had[supply] - provisions.stock(self.table, supply))

    def step(self, dice: Dice) -> None:
        conscious = len(self.table.conscious)  # they come round only at dawn, when nobody falls
        if self.trip.skills and self.at is not Step.NIGHT and self.skills_used_at != (self.days, self.at):
            self._use_skills(dice)
        else:
            self.table = play.settle(self._moved(dice), dice).state
        if not self.collapsed and len(self.table.conscious) < conscious:
            self.collapsed = self.days

    def _use_skills(self, dice: Dice) -> None:
        """Those whose step this is, before its rolls."""
        self.skills_used_at = self.days, self.at
        for who, skills in self.trip.skills.items():
            for skill in [one for one in skills if forecast_skills.step_of(self.table.today, one) is self.at]:
                with suppress(Refused):
                    if self._supplies_allow(skill):
                        used = forecast_skills.use_on_the_road(self.table, who, skill, dice)
                        self.table = used if used is self.table else play.settle(used, dice).state

    def _supplies_allow(self, skill: SkillEntry) -> bool:
        """Nobody risks a hunt with food to spare, nor heals with water that they will need to drink."""
        if skill.works_as is Skill.HEAL and self.table.house.heal_needs_water:
            return self._has_spare(ItemKind.WATER)
        return skill.works_as is not Skill.HUNT or self.hunts

    def _moved(self, dice: Dice) -> Table:
        if self.at is Step.NIGHT:
            return self._dawn(dice)
        table, wanting = self.table, self.wanting
        if wanting and self.at is Step.FORAGE and day.may_roll(table):
            scarcest = max(wanting, key=lambda supply: provisions.shortfall(table, supply))
            return day.roll(table, day.best_placed(table).id, dice, supply=scarcest).state
        for supply in wanting if self.at is Step.MEALS else ():
            self.short.setdefault(supply, self.days)
            if self.supplied:
                missing = provisions.shortfall(table, supply)
                self.had[supply] += missing
                table = table.with_day(**{provisions.SPARE[supply]: provisions.spare(table, supply) + missing})
        return day.finish_step(table, dice).state

    def _dawn(self, dice: Dice) -> Table:
        table, every = self.table, self.trip.refill_days
        if every and self.days and self.days % every == 0:
            self.used[ItemKind.WATER] = self.most_used(ItemKind.WATER)
            try:
                table = provisions.fill_water(table).state
            except Refused:  # everything is full already
                table = self.table
            self.had[ItemKind.WATER] = provisions.stock(table, ItemKind.WATER)
        self.days += 1
        return day_start.begin(table, "forecast", DayKind.TRAVEL, any_of(self.trip.weathers, dice)).state
