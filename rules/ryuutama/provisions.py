"""Food and water: who carries them, and who needs them (R35, R37)."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from rules.frozen import replace
from rules.notes import Result, note
from rules.ryuutama import packing
from rules.ryuutama.day_state import DayKind, Portion, Step
from rules.ryuutama.goods import FOODS, GOODS, Item, ItemKind
from rules.ryuutama.inventory import MAX_QUANTITY
from rules.ryuutama.state import Table
from rules.ryuutama.tables import Skill, Terrain
from rules.ryuutama.traveller import Mark, Traveller
from rules.words import Refused, Text, require_range, say

SUPPLIES = (ItemKind.RATION, ItemKind.WATER)
DAYS_WITHOUT = {ItemKind.RATION: "hungry_days", ItemKind.WATER: "thirsty_days"}
SPARE = {ItemKind.RATION: "spare_food", ItemKind.WATER: "spare_water"}


class Mouth(NamedTuple):
    """A traveller, or an animal that does not feed itself."""

    id: str
    name: Text
    traveller: Traveller | None = None


def is_barren(table: Table, terrain: Terrain | None) -> bool:
    return terrain is not None and table.terrains[terrain].barren


def mouths(table: Table, terrain: Terrain | None) -> tuple[Mouth, ...]:
    """Everyone who needs 1 food and 1 water a day.

    Except on barren terrain, a traveller's first animal feeds itself, or the first few of an animal keeper.
    """
    found = [Mouth(traveller.id, traveller.name, traveller) for traveller in table.party]
    for owner in [owner for owner in table.present if owner.animals]:
        keeper = owner.working_as(Skill.ANIMAL_KEEPER)
        grazing = 0 if is_barren(table, terrain) else keeper.figure if keeper else 1
        for animal in owner.animals[grazing:]:
            found.append(Mouth(f"{owner.id}:{animal.id}", say("value.owned", item=animal.label, who=owner.name)))
    return tuple(found)


def terrain_today(table: Table) -> Terrain | None:
    return None if table.today.kind is DayKind.TOWN else table.today.terrain


def mouths_today(table: Table) -> tuple[Mouth, ...]:
    """Everyone who needs food and water today, which leaves out those who have eaten in town."""
    dined = [traveller.id for traveller in table.party if traveller.marks and Mark.DINED in traveller.marks]
    everyone = mouths(table, terrain_today(table))
    return tuple([mouth for mouth in everyone if mouth.id not in dined]) if dined else everyone


def held(table: Table, kind: ItemKind) -> int:
    """How much the party carries of one kind of food, water or feed."""
    return sum([item.quantity for _, item in stacks_of(table, [kind])])


def fodder(table: Table) -> int:
    return held(table, ItemKind.ANIMAL_FEED)


def in_need(everyone: Collection[Mouth], supply: ItemKind, feed: int) -> tuple[Mouth, ...]:
    """Those who need this supply, once the animals have had their feed."""
    fed = [mouth for mouth in everyone if mouth.traveller is None][:feed] if supply is ItemKind.RATION else []
    return tuple([mouth for mouth in everyone if mouth not in fed] if fed else everyone)


def eaters(table: Table, supply: ItemKind) -> tuple[Mouth, ...]:
    everyone = mouths_today(table)
    animals = everyone and everyone[-1].traveller is None  # they come last
    return in_need(everyone, supply, fodder(table) if animals else 0)


def amount(traveller: Traveller, inside: int | None, supply: ItemKind) -> int:
    return sum(item.quantity for item in traveller.contents(inside) if item.supply is supply)


def spare(table: Table, supply: ItemKind) -> int:
    return int(getattr(table.day, SPARE[supply], 0))


def stock(table: Table, supply: ItemKind) -> int:
    return spare(table, supply) + sum([i.quantity for t in table.present for i in t.stores if i.supply is supply])


def shortfall(table: Table, supply: ItemKind) -> int:
    return max(len(eaters(table, supply)) - stock(table, supply), 0)


def default_without(
    hungry: Collection[Mouth], supply: ItemKind, short: int, first: Collection[str] = ()
) -> tuple[Mouth, ...]:
    """Who goes without when `short` rations are missing: those named `first`, animals, then who has missed least."""
    ranked = sorted(hungry, key=lambda m: getattr(m.traveller, DAYS_WITHOUT[supply]) if m.traveller else -1)
    ranked.sort(key=lambda mouth: mouth.id not in first)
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
        return Result.of(table)
    if value > before:
        more = replace(GOODS[supply], quantity=value - before)
        packing.require_fit(traveller, more, inside, about="value", already=before)
        traveller = packing.place(traveller, more, inside)
    for _ in range(before - value):  # plain rations go before any others
        stacks = (item for item in traveller.contents(inside) if item.supply is supply)
        traveller = packing.take(traveller, min(stacks, key=lambda item: (item.kind is not supply, bool(item.name))))
    return Result.of(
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
    return Result.of(table, note("provisions.filled", count=gained))


def store(table: Table, rations: Item) -> tuple[Table, int]:
    """Pack rations wherever there is room without overloading anyone, and say how many are left over."""
    count = rations.quantity
    for traveller in table.party if count else ():
        packed, count = packing.stow(traveller, replace(rations, quantity=count), overload=False)
        table = table.with_traveller(packed)
    return table, count


def bring_in(table: Table, kind: ItemKind, count: int) -> Result[Table]:
    """Store what was foraged or hunted. What fits nowhere waits for supper, or is left behind if that is over."""
    table, over = store(table, replace(GOODS[kind], quantity=count))
    supply = GOODS[kind].supply
    assert supply is not None
    if table.today.before(Step.CAMP):
        delicious = table.today.spare_treats + over * (kind is ItemKind.DELICIOUS_RATION)
        return Result.of(table.with_day(**{SPARE[supply]: spare(table, supply) + over}, spare_treats=delicious))
    return Result.of(table, note("provisions.left_behind", supply=kind, quantity=over)) if over else Result.of(table)


def stacks_of(table: Table, kinds: Collection[ItemKind]) -> list[tuple[Traveller, Item]]:
    return [(owner, item) for owner in table.present for item in owner.stores if item.kind in kinds]


def use_up(table: Table, kinds: Sequence[ItemKind], takers: Sequence[str]) -> tuple[Table, list[Portion]]:
    """Take one ration for each of the `takers`, from these `kinds` in order.

    Within a kind it takes the oldest, then loose ones, then from the largest stack, so that personal stocks last.
    """
    if not takers:
        return table, []
    stacks = stacks_of(table, kinds)
    ranks = [[-kinds.index(item.kind), item.age, not item.inside, item.quantity] for _, item in stacks]
    taken, portions, hour = [0] * len(stacks), [], table.day.hour if table.day else 0
    for taker in takers:
        first = ranks.index(max([rank for rank in ranks if rank[-1] > 0]))
        ranks[first][-1] -= 1
        taken[first] += 1
        portions.append(Portion(taker, stacks[first][0].id, stacks[first][1], hour))
    for (owner, item), number in zip(stacks, taken, strict=True):
        if number:
            table = table.with_traveller(packing.take(table.traveller(owner.id), item, number))
    return table, portions


def draw_water(table: Table) -> Table:
    """Use one water outside a meal."""
    if found := spare(table, ItemKind.WATER):
        return table.with_day(spare_water=found - 1)
    return use_up(table, [ItemKind.WATER], [""])[0]


def lose(table: Table, supply: ItemKind, count: int) -> Result[Table]:
    """Food or water is lost, in the order that it would be used."""
    before = stock(table, supply)
    kinds = FOODS if supply is ItemKind.RATION else (supply,)
    table = use_up(table, kinds, [""] * min(count, sum(item.quantity for _, item in stacks_of(table, kinds))))[0]
    return Result.of(table, note("time.stock", supply=supply, before=before, after=stock(table, supply)))


def treats(table: Table) -> int:
    return held(table, ItemKind.DELICIOUS_RATION) + (table.day.spare_treats if table.day else 0)
