"""How long the food and the water will last on the road ahead."""

from dataclasses import dataclass

from rules.ryuutama import clock
from rules.ryuutama.day_state import Step
from rules.ryuutama.goods import FOODS, ItemKind
from rules.ryuutama.provisions import (
    Mouth,
    default_without,
    fodder,
    in_need,
    is_barren,
    mouths,
    mouths_today,
    stacks_of,
    stock,
    terrain_today,
)
from rules.ryuutama.route import days_ahead, days_to_go
from rules.ryuutama.state import Table
from rules.ryuutama.tables import Terrain
from rules.words import Text


@dataclass(frozen=True)
class Outlook:
    """`days_left` is how many whole meals the stock covers, and `missing` what the rest of the road still needs.

    `meals_to_go` is one more than `days_to_go` while there is a supper to eat before the next day of travel.
    """

    supply: ItemKind
    stock: int
    daily: int
    days_left: int
    days_to_go: int
    meals_to_go: int
    missing: int
    next_without: tuple[Text, ...]

    @property
    def tight(self) -> bool:
        """Whether there is enough, but not enough to cover a single lost day."""
        return bool(self.daily) and not self.missing and self.days_left <= max(self.meals_to_go, 1)


def _meals_ahead(table: Table) -> list[Terrain | None]:
    """Where each meal from now to the destination is eaten, at the best pace."""
    return [*([terrain_today(table)] if _supper_is_ahead(table) else []), *days_ahead(table)]


def _supper_is_ahead(table: Table) -> bool:
    return table.day is not None and table.day.before(Step.CAMP) and not table.day.meals_provided


def mouths_next(table: Table) -> tuple[Mouth, ...]:
    return mouths_today(table) if _supper_is_ahead(table) else mouths(table, next(iter(_meals_ahead(table)), None))


def _wasted(table: Table, eaten_next: int) -> int:
    """How much fresh food will spoil uneaten. It is good only for the next meal, and only if it lasts until then."""
    supper = clock.STEP_HOURS[Step.MEALS]
    hours = (
        supper - table.today.hour
        if _supper_is_ahead(table)
        else supper + (clock.hours_to_dawn(table) if table.day else 0)
    )
    fresh = [(clock.hours_to_spoil(owner, i), i.quantity) for owner, i in stacks_of(table, FOODS) if i.keeps]
    return sum(count for _, count in fresh) - min(sum(n for left, n in fresh if (left or 0) > hours), eaten_next)


def of(table: Table, supply: ItemKind, spare_days: int = 0) -> Outlook:
    """How long a supply will last. `spare_days` allow for getting lost, and count as barren if any day ahead is."""
    ahead, feed = _meals_ahead(table), fodder(table)
    ahead += [next((terrain for terrain in ahead if is_barren(table, terrain)), None)] * spare_days
    daily = {terrain: mouths(table, terrain) for terrain in {*ahead, None}}
    hungry = in_need(mouths_next(table), supply, feed)
    held = stock(table, supply)
    left = held - (_wasted(table, len(hungry)) if supply is ItemKind.RATION else 0)
    days_left = 0
    for index, terrain in enumerate(ahead):
        everyone = daily[terrain] if index else mouths_next(table)
        needed = len(in_need(everyone, supply, feed))
        left, feed = left - needed, feed - (len(everyone) - needed)
        days_left += left >= 0
    if left > 0 and daily[None]:
        days_left += left // len(daily[None])
    return Outlook(
        supply,
        stock=held,
        daily=len(hungry),
        days_left=days_left,
        days_to_go=days_to_go(table),
        meals_to_go=len(ahead) if table.on_the_road else 0,
        missing=max(-left, 0),
        next_without=tuple(mouth.name for mouth in default_without(hungry, supply, len(hungry) - held)),
    )
