"""Items, and the goods that a traveller can buy (R40). An item carries its own figures, so a GM can alter any."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from rules.ryuutama.tables import Weapon
from rules.words import Text, term

SIZES = (1, 3, 5)


class Category(StrEnum):
    SUPPLY = "supply"
    SHELTER = "shelter"
    CONTAINER = "container"
    ANIMAL = "animal"
    WEAPON = "weapon"
    ARMOUR = "armour"
    SHIELD = "shield"
    GEAR = "gear"


class ItemKind(StrEnum):
    RATION = "ration"
    WATER = "water"
    SLEEPING_BAG = "sleeping_bag"
    TENT = "tent"
    LARGE_TENT = "large_tent"
    WATERSKIN = "waterskin"
    BELT_POUCH = "belt_pouch"
    BACKPACK = "backpack"
    LARGE_BACKPACK = "large_backpack"
    BARREL = "barrel"
    CHEST = "chest"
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
    COMPASS = "compass"
    GRIMOIRE = "grimoire"
    COMPANION = "companion"
    OTHER = "other"


@dataclass(frozen=True)
class Item:
    """`id` is unique on one sheet, and `inside` is the id of the container or animal that holds the item."""

    kind: ItemKind
    category: Category
    size: int
    durability: int
    id: int = 0
    name: str = ""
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

    @property
    def label(self) -> Text:
        return self.name or term(self.kind)

    @property
    def bulk(self) -> int:
        """The room that it takes. What is inside it does not count (R42)."""
        return self.size * self.quantity

    @property
    def stacks(self) -> bool:
        return self.category is Category.SUPPLY or self.kind is ItemKind.WATERSKIN

    @property
    def wears_out(self) -> bool:
        return not self.stacks and self.category is not Category.ANIMAL and self.kind is not ItemKind.COMPANION

    @property
    def broken(self) -> bool:
        return self.wears_out and self.durability <= 0

    @property
    def wearable(self) -> bool:
        worn_kinds = (Category.WEAPON, Category.ARMOUR, Category.SHIELD, Category.GEAR)
        return self.category in worn_kinds and self.kind is not ItemKind.COMPANION

    @property
    def is_holder(self) -> bool:
        return bool(self.holds or self.holds_water)

    @property
    def weapon(self) -> Weapon | None:
        return Weapon(self.kind.value) if self.category is Category.WEAPON else None


def _good(kind: ItemKind, category: Category, price: int, size: int, **figures: Any) -> Item:
    return Item(kind, category, size=size, durability=size, price=price, **figures)


GOODS = {
    good.kind: good
    for good in (
        _good(ItemKind.RATION, Category.SUPPLY, 10, 1),
        _good(ItemKind.WATER, Category.SUPPLY, 0, 1),
        _good(ItemKind.SLEEPING_BAG, Category.SHELTER, 50, 1, sleepers=1),
        _good(ItemKind.TENT, Category.SHELTER, 120, 3, sleepers=3),
        _good(ItemKind.LARGE_TENT, Category.SHELTER, 500, 5, sleepers=10),
        _good(ItemKind.WATERSKIN, Category.CONTAINER, 30, 1, holds_water=1),
        _good(ItemKind.BELT_POUCH, Category.CONTAINER, 30, 1, holds=2),
        _good(ItemKind.BACKPACK, Category.CONTAINER, 20, 3, holds=5),
        _good(ItemKind.LARGE_BACKPACK, Category.CONTAINER, 40, 5, holds=10),
        _good(ItemKind.BARREL, Category.CONTAINER, 10, 5, holds=10, holds_water=15),
        _good(ItemKind.CHEST, Category.CONTAINER, 10, 5, holds=15),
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
        _good(ItemKind.COMPASS, Category.GEAR, 1_500, 1),
        _good(ItemKind.GRIMOIRE, Category.GEAR, 0, 1),
        _good(ItemKind.COMPANION, Category.GEAR, 0, 5),
        _good(ItemKind.OTHER, Category.GEAR, 0, 1),
    )
}


def custom_item(name: str, size: int, holds: int = 0) -> Item:
    category = Category.CONTAINER if holds else Category.GEAR
    return replace(GOODS[ItemKind.OTHER], name=name, category=category, size=size, durability=size, holds=holds)
