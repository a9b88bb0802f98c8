"""Food and water: who carries them, who eats them, and how long they last (R35, R37)."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rules.frozen import replace
from rules.notes import Result, note
from rules.ryuutama import clock, packing
from rules.ryuutama.goods import FOODS, GOODS, Item, ItemKind
from rules.ryuutama.inventory import MAX_QUANTITY
from rules.ryuutama.route import days_ahead, days_to_go
from rules.ryuutama.state import DayKind, Portion, Step, Table
from rules.ryuutama.tables import Skill, Terrain
from rules.ryuutama.traveller import Mark, Traveller
from rules.words import Refused, Text, require_range, say

SUPPLIES = (ItemKind.RATION, ItemKind.WATER)
DAYS_WITHOUT = {ItemKind.RATION: "hungry_days", ItemKind.WATER: "thirsty_days"}
SPARE = {ItemKind.RATION: "spare_food", ItemKind.WATER: "spare_water"}
WENT_WITHOUT = {ItemKind.RATION: "meal.hungry", ItemKind.WATER: "meal.thirsty"}


class Mouth(NamedTuple):
    """A traveller, or an animal that does not feed itself."""

    id: str
    name: Text
    traveller: Traveller | None = None


def _barren(table: Table, terrain: Terrain | None) -> bool:
    return terrain is not None and table.terrains[terrain].barren


def mouths(table: Table, terrain: Terrain | None) -> tuple[Mouth, ...]:
    """Everyone who needs 1 food and 1 water a day.

    Except on barren terrain, a traveller's first animal feeds itself, or the first few of an animal keeper.
    """
    found = [Mouth(traveller.id, traveller.name, traveller) for traveller in table.party]
    for owner in [owner for owner in table.present if owner.animals]:
        keeper = owner.working_as(Skill.ANIMAL_KEEPER)
        grazing = 0 if _barren(table, terrain) else keeper.figure if keeper else 1
        for animal in owner.animals[grazing:]:
            found.append(Mouth(f"{owner.id}:{animal.id}", say("value.owned", item=animal.label, who=owner.name)))
    return tuple(found)


def _terrain_today(table: Table) -> Terrain | None:
    return None if table.today.kind is DayKind.TOWN else table.today.terrain


def mouths_today(table: Table) -> tuple[Mouth, ...]:
    """Everyone who needs food and water today, which leaves out those who have eaten in town."""
    dined = [traveller.id for traveller in table.party if traveller.marks and Mark.DINED in traveller.marks]
    everyone = mouths(table, _terrain_today(table))
    return tuple([mouth for mouth in everyone if mouth.id not in dined]) if dined else everyone


def held(table: Table, kind: ItemKind) -> int:
    """How much the party carries of one kind of food, water or feed."""
    return sum([item.quantity for _, item in _stacks(table, [kind])])


def fodder(table: Table) -> int:
    return held(table, ItemKind.ANIMAL_FEED)


def _unfed(everyone: Collection[Mouth], supply: ItemKind, feed: int) -> tuple[Mouth, ...]:
    """Those who need this supply, once the animals have had their feed."""
    fed = [mouth for mouth in everyone if mouth.traveller is None][:feed] if supply is ItemKind.RATION else []
    return tuple([mouth for mouth in everyone if mouth not in fed] if fed else everyone)


def eaters(table: Table, supply: ItemKind) -> tuple[Mouth, ...]:
    everyone = mouths_today(table)
    animals = everyone and everyone[-1].traveller is None  # they come last
    return _unfed(everyone, supply, fodder(table) if animals else 0)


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


def _stacks(table: Table, kinds: Collection[ItemKind]) -> list[tuple[Traveller, Item]]:
    return [(owner, item) for owner in table.present for item in owner.stores if item.kind in kinds]


def _use(table: Table, kinds: Sequence[ItemKind], takers: Sequence[str]) -> tuple[Table, list[Portion]]:
    """Take one ration for each of the `takers`, from these `kinds` in order.

    Within a kind it takes the oldest, then loose ones, then from the largest stack, so that personal stocks last.
    """
    if not takers:
        return table, []
    stacks = _stacks(table, kinds)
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
    return _use(table, [ItemKind.WATER], [""])[0]


def lose(table: Table, supply: ItemKind, count: int) -> Result[Table]:
    """Food or water is lost, in the order that it would be used."""
    before = stock(table, supply)
    kinds = FOODS if supply is ItemKind.RATION else (supply,)
    table = _use(table, kinds, [""] * min(count, sum(item.quantity for _, item in _stacks(table, kinds))))[0]
    return Result.of(table, note("time.stock", supply=supply, before=before, after=stock(table, supply)))


def treats(table: Table) -> int:
    return held(table, ItemKind.DELICIOUS_RATION) + (table.day.spare_treats if table.day else 0)


def _serve_treats(table: Table, fed: Sequence[Mouth]) -> tuple[Result[Table], list[Portion]]:
    """A delicious ration gives +1 on the next health check. Those who carry one come first.

    When they are being saved, only as many are eaten as there is nothing else for.
    """
    if not treats(table):
        return Result.of(table), []
    plain = stock(table, ItemKind.RATION) - treats(table)
    count = min(treats(table), max(len(fed) - plain, 0) if table.today.saving_treats else len(fed))
    owners = {owner.id for owner, _ in _stacks(table, [ItemKind.DELICIOUS_RATION])}
    lucky = sorted((mouth for mouth in fed if mouth.traveller), key=lambda mouth: mouth.id not in owners)[:count]
    portions = []
    for mouth in lucky:
        if (today := table.today).spare_treats:
            table = table.with_day(spare_treats=today.spare_treats - 1, spare_food=today.spare_food - 1)
            portions.append(Portion(mouth.id, "", GOODS[ItemKind.DELICIOUS_RATION], today.hour))
        else:
            table, taken = _use(table, [ItemKind.DELICIOUS_RATION], [mouth.id])
            portions += taken
        eater = table.traveller(mouth.id)
        table = table.with_traveller(replace(eater, rest_modifier=eater.rest_modifier + 1))
    names = tuple(mouth.name for mouth in lucky)
    return (Result.of(table, note("meal.delicious", who=names)) if lucky else Result.of(table)), portions


def _store_leftovers(table: Table, supply: ItemKind, count: int) -> tuple[Table, int]:
    delicious = min(table.today.spare_treats, count)
    table, over = store(table.with_day(spare_treats=0), replace(GOODS[ItemKind.DELICIOUS_RATION], quantity=delicious))
    table, more = store(table, replace(GOODS[supply], quantity=count - delicious))
    return table, over + more


def serve(table: Table, supply: ItemKind, without: Collection[str]) -> Result[Table]:
    """One supply's part of the day's meal. Going without adds a day to the count, and eating clears it."""
    everyone = eaters(table, supply)
    unfed = [mouth for mouth in everyone if mouth.id in without]
    fed = [] if table.today.meals_provided else [mouth for mouth in everyone if mouth.id not in without]
    if len(fed) > stock(table, supply):
        raise Refused("refused.choose_without", about=f"no_{supply}", count=shortfall(table, supply), supply=supply)
    has_feed = supply is ItemKind.RATION and not table.today.meals_provided and fodder(table)
    animals = [mouth.id for mouth in mouths_today(table) if mouth not in everyone] if has_feed else []
    table, feed = _use(table, [ItemKind.ANIMAL_FEED], animals)
    treated, delicious = _serve_treats(table, fed) if supply is ItemKind.RATION else (Result.of(table), [])
    lucky = [portion.eater for portion in delicious]
    found, others = spare(treated.state, supply), [mouth.id for mouth in fed if mouth.id not in lucky]
    table, plain = _use(treated.state, FOODS if supply is ItemKind.RATION else (supply,), others[found:])
    foraged = [Portion(eater, "", GOODS[supply], table.today.hour) for eater in others[:found]]
    table, wasted = table.with_day(supper=(*table.today.supper, *feed, *delicious, *foraged, *plain)), 0
    if found:
        table, wasted = _store_leftovers(table.with_day(**{SPARE[supply]: 0}), supply, found - len(foraged))
    went_without, counter = {mouth.id for mouth in unfed}, DAYS_WITHOUT[supply]
    for traveller in table.party:
        before = getattr(traveller, counter)
        if (days := before + 1 if traveller.id in went_without else 0) != before:
            table = table.with_traveller(replace(traveller, **{counter: days}))  # type: ignore[arg-type]
    notes = [note("meal.used", supply=supply, used=len(fed), left=stock(table, supply))] if fed else []
    if feed:
        notes.append(note("meal.used", supply=ItemKind.ANIMAL_FEED, used=len(feed), left=fodder(table)))
    notes += treated.notes
    if wasted:
        notes.append(note("provisions.left_behind", supply=supply, quantity=wasted))
    if unfed:
        notes.append(note(WENT_WITHOUT[supply], who=tuple(mouth.name for mouth in unfed), count=len(unfed)))
    return Result.of(table, *notes)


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
    return [*([_terrain_today(table)] if _supper_is_ahead(table) else []), *days_ahead(table)]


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
    fresh = [(clock.hours_to_spoil(owner, i), i.quantity) for owner, i in _stacks(table, FOODS) if i.keeps]
    return sum(count for _, count in fresh) - min(sum(n for left, n in fresh if (left or 0) > hours), eaten_next)


def outlook(table: Table, supply: ItemKind, spare_days: int = 0) -> Outlook:
    """How long a supply will last. `spare_days` allow for getting lost, and count as barren if any day ahead is."""
    ahead, feed = _meals_ahead(table), fodder(table)
    ahead += [next((terrain for terrain in ahead if _barren(table, terrain)), None)] * spare_days
    daily = {terrain: mouths(table, terrain) for terrain in {*ahead, None}}
    hungry = _unfed(mouths_next(table), supply, feed)
    held = stock(table, supply)
    left = held - (_wasted(table, len(hungry)) if supply is ItemKind.RATION else 0)
    days_left = 0
    for index, terrain in enumerate(ahead):
        everyone = daily[terrain] if index else mouths_next(table)
        needed = len(_unfed(everyone, supply, feed))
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
