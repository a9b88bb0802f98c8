"""Items, and the goods that a traveller can buy (R40). An item carries its own figures, so a GM can alter any."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from rules.frozen import derived, replace
from rules.ryuutama.effects import HOURS_A_DAY, Effect, Span
from rules.ryuutama.effects_in_force import Lasting
from rules.ryuutama.tables import Terrain, Weapon, Weather
from rules.words import Text, say, term

SIZES = (1, 3, 5)


class Category(StrEnum):
    SUPPLY = "supply"
    SHELTER = "shelter"
    CONTAINER = "container"
    ANIMAL = "animal"
    WEAPON = "weapon"
    ARMOUR = "armour"
    SHIELD = "shield"
    CLOTHING = "clothing"
    HERB = "herb"
    GEAR = "gear"


class ItemKind(StrEnum):
    RATION = "ration"
    WATER = "water"
    DELICIOUS_RATION = "delicious_ration"
    FRESH_FOOD = "fresh_food"
    ANIMAL_FEED = "animal_feed"
    SLEEPING_BAG = "sleeping_bag"
    TENT = "tent"
    LARGE_TENT = "large_tent"
    WATERSKIN = "waterskin"
    BELT_POUCH = "belt_pouch"
    BACKPACK = "backpack"
    LARGE_BACKPACK = "large_backpack"
    BARREL = "barrel"
    CHEST = "chest"
    HERB_BOTTLE = "herb_bottle"
    PACK_ANIMAL = "pack_animal"
    LARGE_PACK_ANIMAL = "large_pack_animal"
    RIDING_ANIMAL = "riding_animal"
    LARGE_RIDING_ANIMAL = "large_riding_animal"
    PET = "pet"
    LIGHT_BLADE = "light_blade"
    BLADE = "blade"
    POLEARM = "polearm"
    AXE = "axe"
    BOW = "bow"
    LIGHT_ARMOUR = "light_armour"
    MEDIUM_ARMOUR = "medium_armour"
    HEAVY_ARMOUR = "heavy_armour"
    LIGHT_SHIELD = "light_shield"
    HEAVY_SHIELD = "heavy_shield"
    SHOES = "shoes"
    HAT = "hat"
    CAPE = "cape"
    STAFF = "staff"
    HERB = "herb"
    MATERIAL = "material"
    COMPASS = "compass"
    GRIMOIRE = "grimoire"
    COMPANION = "companion"
    OTHER = "other"


FOODS = (ItemKind.FRESH_FOOD, ItemKind.RATION, ItemKind.DELICIOUS_RATION)  # in the order that they are eaten
STORES = frozenset({*FOODS, ItemKind.WATER, ItemKind.ANIMAL_FEED})


class Quality(StrEnum):
    CUTE = "cute"
    BEAUTIFUL = "beautiful"
    UGLY = "ugly"
    SMELLY = "smelly"
    USED = "used"
    STURDY = "sturdy"
    BROKEN = "broken"
    CURSED = "cursed"
    HIGH = "high"
    MYTHRIL = "mythril"
    ORICHALCUM = "orichalcum"


@dataclass(frozen=True)
class Item:
    """`id` is unique on one sheet, and `inside` is the id of the container or animal that holds the item.

    `bonus` is what a compass or a piece of clothing gives, and `keeps` the hours that a thing lasts before it spoils.
    A `companion` is the id of the traveller who is carried. `habitats` and `unlisted` matter only in a catalogue.
    """

    kind: ItemKind
    category: Category
    size: int
    durability: int
    id: int = 0
    name: Text = ""
    price: int = 0
    quantity: int = 1
    worn: bool = False
    inside: int | None = None
    holds: int = 0
    holds_water: int = 0
    sleepers: int = 0
    riders: int = 0
    defence: int = 0
    dodge: int = 0
    hindrance: int = 0
    holds_herbs: int = 0
    hit_bonus: int = 0
    bonus: int = 1
    suits: Terrain | Weather | None = None
    qualities: tuple[Quality, ...] = ()
    full_durability: int = 0
    keeps: int = 0
    age: int = 0
    effects: tuple[Effect, ...] = ()
    text: Text = ""
    companion: str = ""
    habitats: tuple[Terrain, ...] = ()
    unlisted: bool = False
    also_suits: tuple[Terrain | Weather, ...] = ()

    @property
    def suited(self) -> tuple[Terrain | Weather, ...]:
        """Every terrain and weather in which clothing gives its bonus."""
        return (self.suits, *self.also_suits) if self.suits else ()

    @property
    def label(self) -> Text:
        return self.name or term(self.kind)

    @property
    def counted_label(self) -> Text:
        """As "3 × rope", or the label alone for one."""
        return say("value.several", count=self.quantity, item=self.label) if self.quantity > 1 else self.label

    @property
    def one(self) -> "Item":
        return replace(self, quantity=1)

    @property
    def bulk(self) -> int:
        """The room that it takes. What is inside it does not count (R42)."""
        return self.size * self.quantity

    @property
    def stacks(self) -> bool:
        return self.category is Category.SUPPLY or self.usable or self.kind in (ItemKind.WATERSKIN, ItemKind.MATERIAL)

    @derived("kind")
    def supply(self) -> ItemKind | None:
        """What it counts as on the provisions sheet."""
        return ItemKind.RATION if self.kind in FOODS else ItemKind.WATER if self.kind is ItemKind.WATER else None

    @property
    def usable(self) -> bool:
        """Whether it can be used up for its effects."""
        if self.kind is not ItemKind.OTHER:
            return self.kind is ItemKind.HERB
        return not self.is_holder and not all(effect.stands for effect in self.effects)

    def _is_passive(self, effect: Effect) -> bool:
        """A herb's effects go to whoever takes it, as a spell's do, unless they say "while carried"."""
        return effect.span is Span.CARRIED if self.kind is ItemKind.HERB else effect.stands

    @property
    def when_used(self) -> tuple[Effect, ...]:
        return tuple([effect for effect in self.effects if not self._is_passive(effect)])

    @property
    def passive_effects(self) -> list[Lasting]:
        """What it gives whoever has it. What can be worn must be, unless the effect asks only that it be carried."""
        in_use = self.worn or not self.wearable
        given = (effect for effect in filter(self._is_passive, self.effects) if in_use or effect.span is Span.CARRIED)
        return [] if self.broken else [Lasting(self.label, effect) for effect in given]

    @property
    def gives_bonus(self) -> bool:
        return self.kind is ItemKind.COMPASS or self.category is Category.CLOTHING

    @property
    def sound(self) -> int:
        """Its durability when it is new."""
        return self.full_durability or self.size

    @property
    def wears_out(self) -> bool:
        return not self.stacks and self.category is not Category.ANIMAL and self.kind is not ItemKind.COMPANION

    @derived("kind", "category", "durability", "effects", "holds", "holds_water", "holds_herbs")
    def broken(self) -> bool:
        return self.wears_out and self.durability <= 0

    @property
    def wearable(self) -> bool:
        worn_kinds = (Category.WEAPON, Category.ARMOUR, Category.SHIELD, Category.CLOTHING, Category.GEAR)
        return self.category in worn_kinds and self.wears_out

    @property
    def is_holder(self) -> bool:
        return bool(self.holds or self.holds_water or self.holds_herbs)

    @derived("kind", "category")
    def weapon(self) -> Weapon | None:
        return Weapon(self.kind.value) if self.category is Category.WEAPON else None


def _good(kind: ItemKind, category: Category, price: int, size: int, **figures: Any) -> Item:
    return Item(kind, category, size=size, durability=size, price=price, **figures)


GOODS = {
    good.kind: good
    for good in (
        _good(ItemKind.RATION, Category.SUPPLY, 10, 1),
        _good(ItemKind.WATER, Category.SUPPLY, 0, 1),
        _good(ItemKind.DELICIOUS_RATION, Category.SUPPLY, 70, 1),
        _good(ItemKind.FRESH_FOOD, Category.SUPPLY, 5, 1, keeps=HOURS_A_DAY),
        _good(ItemKind.ANIMAL_FEED, Category.SUPPLY, 5, 1),
        _good(ItemKind.SLEEPING_BAG, Category.SHELTER, 50, 1, sleepers=1),
        _good(ItemKind.TENT, Category.SHELTER, 120, 3, sleepers=3),
        _good(ItemKind.LARGE_TENT, Category.SHELTER, 500, 5, sleepers=10),
        _good(ItemKind.WATERSKIN, Category.CONTAINER, 30, 1, holds_water=1),
        _good(ItemKind.BELT_POUCH, Category.CONTAINER, 30, 1, holds=2),
        _good(ItemKind.BACKPACK, Category.CONTAINER, 20, 3, holds=5),
        _good(ItemKind.LARGE_BACKPACK, Category.CONTAINER, 40, 5, holds=10),
        _good(ItemKind.BARREL, Category.CONTAINER, 10, 5, holds=10, holds_water=15),
        _good(ItemKind.CHEST, Category.CONTAINER, 10, 5, holds=15),
        _good(ItemKind.HERB_BOTTLE, Category.CONTAINER, 100, 3, holds_herbs=10),
        _good(ItemKind.PACK_ANIMAL, Category.ANIMAL, 500, 0, holds=15),
        _good(ItemKind.LARGE_PACK_ANIMAL, Category.ANIMAL, 2_000, 0, holds=30),
        _good(ItemKind.RIDING_ANIMAL, Category.ANIMAL, 900, 0, riders=1),
        _good(ItemKind.LARGE_RIDING_ANIMAL, Category.ANIMAL, 3_800, 0, riders=4),
        _good(ItemKind.PET, Category.ANIMAL, 300, 0),
        _good(ItemKind.LIGHT_BLADE, Category.WEAPON, 400, 1),
        _good(ItemKind.BLADE, Category.WEAPON, 700, 3),
        _good(ItemKind.POLEARM, Category.WEAPON, 350, 3),
        _good(ItemKind.AXE, Category.WEAPON, 500, 3),
        _good(ItemKind.BOW, Category.WEAPON, 750, 3),
        _good(ItemKind.LIGHT_ARMOUR, Category.ARMOUR, 900, 3, defence=1),
        _good(ItemKind.MEDIUM_ARMOUR, Category.ARMOUR, 2_000, 5, defence=2, hindrance=1),
        _good(ItemKind.HEAVY_ARMOUR, Category.ARMOUR, 10_000, 5, defence=3, hindrance=3),
        _good(ItemKind.LIGHT_SHIELD, Category.SHIELD, 400, 3, defence=1, dodge=7),
        _good(ItemKind.HEAVY_SHIELD, Category.SHIELD, 1_200, 3, defence=2, dodge=9, hindrance=1),
        _good(ItemKind.SHOES, Category.CLOTHING, 300, 1),
        _good(ItemKind.HAT, Category.CLOTHING, 120, 1),
        _good(ItemKind.CAPE, Category.CLOTHING, 120, 3),
        _good(ItemKind.STAFF, Category.CLOTHING, 50, 3),
        _good(ItemKind.HERB, Category.HERB, 100, 1, keeps=HOURS_A_DAY),
        _good(ItemKind.MATERIAL, Category.GEAR, 0, 1),
        _good(ItemKind.COMPASS, Category.GEAR, 1_500, 1),
        _good(ItemKind.GRIMOIRE, Category.GEAR, 200, 1),
        _good(ItemKind.COMPANION, Category.GEAR, 0, 5),
        _good(ItemKind.OTHER, Category.GEAR, 0, 1),
    )
}


def suiting(item: Item, places: Sequence[Terrain | Weather]) -> Item:
    return replace(item, suits=places[0] if places else None, also_suits=tuple(places[1:]))


def custom_item(name: str, size: int, holds: int = 0) -> Item:
    category = Category.CONTAINER if holds else Category.GEAR
    return replace(GOODS[ItemKind.OTHER], name=name, category=category, size=size, durability=size, holds=holds)


def standard(catalogue: Iterable[Item]) -> dict[ItemKind, Item]:
    """A campaign's usual item of each kind: the one that goes by the kind's name, or else the cheapest on sale."""
    listed = (item for item in catalogue if not item.unlisted and not (item.kind is ItemKind.OTHER and item.effects))
    return {item.kind: item for item in sorted(listed, key=lambda item: (not item.name, -item.price))}
