"""Making a traveller (R10–R15), or entering one who already exists on paper."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from rules.frozen import replace
from rules.notes import Result, note
from rules.ryuutama import packing
from rules.ryuutama.goods import GOODS, Category, Item, ItemKind
from rules.ryuutama.growth import xp_for
from rules.ryuutama.sheet_lists import STANDARD_LISTS, SheetLists
from rules.ryuutama.state import Table
from rules.ryuutama.tables import (
    DEFAULT_RULES,
    NOBLE_WEAPONS,
    Archetype,
    HouseRules,
    Role,
    Skill,
    Stat,
    TravellerClass,
    Weapon,
)
from rules.ryuutama.traveller import Traveller
from rules.words import Refused

SPREADS = ((6, 6, 6, 6), (4, 6, 6, 8), (4, 4, 8, 8))
ARCHETYPE_POINTS = 4
POINTS_A_LEVEL = 3
MAX_TRAVELLERS = 40


class Pack(StrEnum):
    WAYFARER = "wayfarer"
    MULETEER = "muleteer"
    NONE = "none"


PACKS: dict[Pack, dict[ItemKind, int]] = {
    Pack.WAYFARER: {ItemKind.LARGE_BACKPACK: 1, ItemKind.SLEEPING_BAG: 1, ItemKind.WATERSKIN: 4, ItemKind.RATION: 4},
    Pack.MULETEER: {
        ItemKind.PACK_ANIMAL: 1,
        ItemKind.BARREL: 1,
        ItemKind.CHEST: 1,
        ItemKind.TENT: 1,
        ItemKind.RATION: 12,
    },
    Pack.NONE: {},
}
FOR_SALE = tuple(
    kind for kind, good in GOODS.items() if good.price and good.category not in (Category.CLOTHING, Category.HERB)
)
Goods = Mapping[ItemKind, Item]


@dataclass(frozen=True)
class Picks:
    name: str
    traveller_class: TravellerClass
    archetype: Archetype
    stats: dict[Stat, int]
    weapon: Weapon
    second_weapon: Weapon | None = None
    trained: Weapon | None = None
    roles: tuple[Role, ...] = ()
    favourite: str = ""
    pack: Pack = Pack.NONE
    purchases: dict[ItemKind, int] = field(default_factory=dict)


def price(bought: Mapping[ItemKind, int], goods: Goods = GOODS) -> int:
    return sum(goods[kind].price * quantity for kind, quantity in bought.items())


def create(
    traveller_id: str,
    picks: Picks,
    house: HouseRules = DEFAULT_RULES,
    goods: Goods = GOODS,
    lists: SheetLists = STANDARD_LISTS,
) -> Traveller:
    """A level 1 traveller, by the rules of creation and at the prices of these goods."""
    if tuple(sorted(picks.stats.values())) not in SPREADS:
        raise Refused("refused.spread", about="stats")
    if picks.archetype is Archetype.ATTACK and picks.second_weapon in (None, picks.weapon):
        raise Refused("refused.second_weapon", about="second_weapon")
    if picks.traveller_class not in lists.classes.offered:
        raise Refused("refused.pick_one", about="traveller_class")
    if Skill.WEAPON_TRAINING in lists.rules_of(picks.traveller_class) and picks.trained not in NOBLE_WEAPONS:
        raise Refused("refused.training", about="trained")
    cost = price(PACKS[picks.pack], goods) + price(picks.purchases, goods)
    if cost > house.starting_gold:
        raise Refused("refused.no_gold", about="pack", cost=cost, gold=house.starting_gold)
    return replace(_outfit(traveller_id, picks, goods, lists, house.free_grimoire), gold=house.starting_gold - cost)


def enter(
    traveller_id: str,
    picks: Picks,
    *,
    level: int,
    max_hp: int | None,
    max_mp: int | None,
    gold: int,
    ally: bool,
    goods: Goods = GOODS,
    lists: SheetLists = STANDARD_LISTS,
) -> Traveller:
    """A traveller as given. Maxima left out are worked out from the stats, with the levels' points split evenly."""
    traveller = _outfit(traveller_id, picks, goods, lists, grimoire=True)
    points = POINTS_A_LEVEL * (level - 1)
    hp = max_hp or traveller.max_hp + points - points // 2
    mp = max_mp or traveller.max_mp + points // 2
    return replace(traveller, xp=xp_for(level), max_hp=hp, hp=hp, max_mp=mp, mp=mp, gold=gold, ally=ally)


def _outfit(traveller_id: str, picks: Picks, goods: Goods, lists: SheetLists, grimoire: bool) -> Traveller:
    strength, spirit = picks.stats[Stat.STR], picks.stats[Stat.SPI]
    attack, magic = picks.archetype is Archetype.ATTACK, picks.archetype is Archetype.MAGIC
    hp, mp = strength * 2 + ARCHETYPE_POINTS * attack, spirit * 2 + ARCHETYPE_POINTS * magic
    health = (strength + spirit) // 2 + 1  # the average roll stands in until the first dawn
    second = (picks.second_weapon,) if attack and picks.second_weapon and picks.second_weapon != picks.weapon else ()
    traveller = Traveller(
        id=traveller_id,
        name=picks.name,
        stats=picks.stats,
        classes=(picks.traveller_class,),
        archetypes=(picks.archetype,),
        max_hp=hp,
        hp=hp,
        max_mp=mp,
        mp=mp,
        health=health,
        morning_health=health,
        mastered=(picks.weapon, *second),
        trained=picks.trained if Skill.WEAPON_TRAINING in lists.rules_of(picks.traveller_class) else None,
        roles=picks.roles,
        favourite=picks.favourite,
    ).with_lists(lists)
    if picks.weapon is not Weapon.UNARMED:
        traveller = packing.acquire(traveller, goods[ItemKind(picks.weapon.value)])
    bought = [*PACKS[picks.pack].items(), *picks.purchases.items(), (ItemKind.GRIMOIRE, int(magic and grimoire))]
    for good in packing.packing_order(replace(goods[kind], quantity=count) for kind, count in bought if count):
        traveller = packing.acquire(traveller, good)
    return packing.fill_water(traveller)


def join(table: Table, traveller: Traveller) -> Result[Table]:
    if len(table.travellers) >= MAX_TRAVELLERS:
        raise Refused("refused.too_many", most=MAX_TRAVELLERS)
    return Result.of(
        replace(table, travellers=(*table.travellers, traveller.with_lists(table.lists))),
        note("party.joined", who=traveller.name, calling=traveller.classes[0], archetype=traveller.archetypes[0]),
    )


def remove(table: Table, who: str) -> Result[Table]:
    name = table.traveller(who).name
    return Result.of(
        replace(table, travellers=tuple(t for t in table.travellers if t.id != who)), note("party.left", who=name)
    )
