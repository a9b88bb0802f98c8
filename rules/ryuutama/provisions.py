"""Food and water: who carries them, who eats them, and how long they last (R35, R37)."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from rules.notes import Result, note, told
from rules.ryuutama import packing
from rules.ryuutama.goods import GOODS, Category, Item, ItemKind
from rules.ryuutama.inventory import MAX_QUANTITY
from rules.ryuutama.route import days_from, km_today
from rules.ryuutama.state import DayKind, Step, Table
from rules.ryuutama.tables import BARREN, Terrain, TravellerClass
from rules.ryuutama.traveller import Traveller
from rules.words import Refused, Text, require_range, say

SUPPLIES = (ItemKind.RATION, ItemKind.WATER)
DAYS_WITHOUT = {ItemKind.RATION: "hungry_days", ItemKind.WATER: "thirsty_days"}
SPARE = {ItemKind.RATION: "spare_food", ItemKind.WATER: "spare_water"}
WENT_WITHOUT = {ItemKind.RATION: "meal.hungry", ItemKind.WATER: "meal.thirsty"}
ANIMAL_KEEPERS = frozenset({TravellerClass.FARMER, TravellerClass.MERCHANT})


@dataclass(frozen=True)
class Mouth:
    """A traveller, or an animal that does not feed itself."""

    id: str
    name: Text
    traveller: Traveller | None = None


def mouths(table: Table, terrain: Terrain | None) -> tuple[Mouth, ...]:
    """Each uses 1 food and 1 water a day. A traveller's first animal, or a keeper's first three, graze if they can."""
    found = [Mouth(traveller.id, traveller.name, traveller) for traveller in table.party]
    for owner in table.present:
        grazing = 0 if terrain in BARREN else 3 if ANIMAL_KEEPERS.intersection(owner.classes) else 1
        animals = [item for item in owner.items if item.category is Category.ANIMAL]
        found += [
            Mouth(f"{owner.id}:{animal.id}", say("value.owned", item=animal.label, who=owner.name))
            for animal in animals[grazing:]
        ]
    return tuple(found)


def _terrain_today(table: Table) -> Terrain | None:
    return None if table.today.kind is DayKind.TOWN else table.today.terrain


def mouths_today(table: Table) -> tuple[Mouth, ...]:
    return mouths(table, _terrain_today(table))


def amount(traveller: Traveller, inside: int | None, supply: ItemKind) -> int:
    return sum(item.quantity for item in traveller.contents(inside) if item.kind is supply)


def spare(table: Table, supply: ItemKind) -> int:
    return int(getattr(table.day, SPARE[supply], 0))


def stock(table: Table, supply: ItemKind) -> int:
    return spare(table, supply) + sum(i.quantity for t in table.present for i in t.items if i.kind is supply)


def shortfall(table: Table, supply: ItemKind) -> int:
    return max(len(mouths_today(table)) - stock(table, supply), 0)


def default_without(eaters: Collection[Mouth], supply: ItemKind, short: int) -> tuple[Mouth, ...]:
    """Animals go without first, then whoever has gone without least."""
    ranked = sorted(eaters, key=lambda m: getattr(m.traveller, DAYS_WITHOUT[supply]) if m.traveller else -1)
    return tuple(ranked[: max(short, 0)])


def set_amount(table: Table, who: str, inside: int | None, supply: ItemKind, value: int) -> Result[Table]:
    """Correct the food or water in one place."""
    require_range(value, 0, MAX_QUANTITY)
    traveller = table.traveller(who)
    before = amount(traveller, inside, supply)
    holder = (
        traveller.name if inside is None else say("value.owned", item=traveller.item(inside).label, who=traveller.name)
    )
    if value == before:
        return told(table)
    if value > before:
        more = replace(GOODS[supply], quantity=value - before)
        packing.require_fit(traveller, more, inside, about="value", already=before)
        traveller = packing.place(traveller, more, inside)
    for _ in range(before - value):  # plain rations go before those with a name
        stacks = (item for item in traveller.contents(inside) if item.kind is supply)
        traveller = packing.take(traveller, min(stacks, key=lambda item: item.name))
    return told(
        table.with_traveller(traveller),
        note("sheet.edited", who=holder, what=supply, before=before, after=value),
    )


def fill_water(table: Table) -> Result[Table]:
    before = stock(table, ItemKind.WATER)
    for traveller in table.present:
        table = table.with_traveller(packing.fill_water(traveller))
    gained = stock(table, ItemKind.WATER) - before
    if not gained:
        raise Refused("refused.water_full")
    return told(table, note("provisions.filled", count=gained))


def store(table: Table, supply: ItemKind, count: int) -> tuple[Table, int]:
    """Pack rations wherever there is room without overloading anyone, and say how many are left over."""
    for traveller in table.party:
        packed, count = packing.stow(traveller, replace(GOODS[supply], quantity=count), overload=False)
        table = table.with_traveller(packed)
    return table, count


def _use(table: Table, supply: ItemKind, count: int) -> Table:
    """Eat what weighs on someone's back first, then from the largest stack, so that personal stocks last."""
    for _ in range(count):
        stacks: list[tuple[Traveller, Item]] = [(t, i) for t in table.present for i in t.items if i.kind is supply]
        owner, item = max(stacks, key=lambda stack: (stack[1].inside is None, stack[1].quantity))
        table = table.with_traveller(packing.take(owner, item))
    return table


def serve(table: Table, supply: ItemKind, without: Collection[str]) -> Result[Table]:
    """One supply's part of the day's meal. Going without adds a day to the count, and eating clears it."""
    everyone = mouths_today(table)
    unfed = [mouth for mouth in everyone if mouth.id in without]
    needed = 0 if table.today.meals_provided else len(everyone) - len(unfed)
    if needed > stock(table, supply):
        raise Refused("refused.choose_without", about=f"no_{supply}", count=shortfall(table, supply), supply=supply)
    found = spare(table, supply)
    table = _use(table.with_day(**{SPARE[supply]: 0}), supply, max(needed - found, 0))
    table, wasted = store(table, supply, max(found - needed, 0))
    for traveller in table.party:
        days = getattr(traveller, DAYS_WITHOUT[supply]) + 1 if traveller.id in without else 0
        table = table.with_traveller(replace(traveller, **{DAYS_WITHOUT[supply]: days}))  # type: ignore[arg-type]
    notes = [note("meal.used", supply=supply, used=needed, left=stock(table, supply))] if needed else []
    if wasted:
        notes.append(note("provisions.left_behind", supply=supply, quantity=wasted))
    if unfed:
        notes.append(note(WENT_WITHOUT[supply], who=tuple(mouth.name for mouth in unfed), count=len(unfed)))
    return told(table, *notes)


@dataclass(frozen=True)
class Outlook:
    """`days_left` is how many whole meals the stock covers, and `missing` what the rest of the road still needs."""

    supply: ItemKind
    stock: int
    daily: int
    days_left: int
    days_to_go: int
    missing: int
    next_without: tuple[Text, ...]

    @property
    def tight(self) -> bool:
        """Enough, but a single lost day would not be covered."""
        return bool(self.daily) and not self.missing and self.days_left <= max(self.days_to_go, 1)


def _meals_ahead(table: Table) -> list[Terrain | None]:
    """Where each meal from now to the destination is eaten, at the best pace."""
    day, journey = table.day, table.journey
    today = [_terrain_today(table)] if day and day.before(Step.CAMP) and not day.meals_provided else []
    if journey is None:
        return today
    position = journey.position + (km_today(table) if day and day.before(Step.MEALS) else 0)
    return [*today, *days_from(journey, position, table.house)]


def mouths_next(table: Table) -> tuple[Mouth, ...]:
    return mouths(table, next(iter(_meals_ahead(table)), None))


def outlook(table: Table, supply: ItemKind) -> Outlook:
    ahead = _meals_ahead(table)
    daily = {terrain: len(mouths(table, terrain)) for terrain in {*ahead, None}}
    held = left = stock(table, supply)
    days_left = 0
    for terrain in ahead:
        left -= daily[terrain]
        days_left += left >= 0
    if left > 0 and daily[None]:
        days_left += left // daily[None]
    eaters = mouths_next(table)
    return Outlook(
        supply,
        stock=held,
        daily=len(eaters),
        days_left=days_left,
        days_to_go=len(ahead) if table.on_the_road else 0,
        missing=max(-left, 0),
        next_without=tuple(mouth.name for mouth in default_without(eaters, supply, len(eaters) - held)),
    )
