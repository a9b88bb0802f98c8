"""One Foundry item as a good of ours, whether it is on a sheet or in a compendium."""

import re

from rules.effects import Span
from rules.frozen import replace
from rules.ryuutama.effect_kinds import RollKind
from rules.ryuutama.foundry import enchantments, mechanics
from rules.ryuutama.foundry.documents import PLACES, REAVER_PLACES, Node, each_of, labelled, listing, named
from rules.ryuutama.goods import GOODS, Category, Item, ItemKind, suiting
from rules.ryuutama.inventory import MAX_GOLD, MAX_QUANTITY
from rules.ryuutama.tables import WEAPONS, Stat, Terrain, Weather
from rules.texts import excerpt, key
from rules.words import NameIndex, Text, say

WORN = ("weapon", "armor", "shield", "shoes", "cape", "staff", "hat", "accessory", "traveling")
TYPES = (*WORN, "container", "animal", "herb", "item")
CLOTHES = {"shoes": "feet", "cape": "back", "staff": "staff", "hat": "head"}  # with Reaver01's name for the slot
CATEGORIES = {
    "weapon": Category.WEAPON,
    "armor": Category.ARMOUR,
    "shield": Category.SHIELD,
    "container": Category.CONTAINER,
    "animal": Category.ANIMAL,
    "herb": Category.HERB,
    **dict.fromkeys((*CLOTHES, "traveling"), Category.CLOTHING),
}
ANIMALS = {
    "riding": ItemKind.RIDING_ANIMAL,
    "ridingLarge": ItemKind.LARGE_RIDING_ANIMAL,
    "pack": ItemKind.PACK_ANIMAL,
    "packLarge": ItemKind.LARGE_PACK_ANIMAL,
    "pet": ItemKind.PET,
}
# Standard goods that Foundry calls something else. Its "Food" is what spoils in a day.
RENAMED = {
    "rations": ItemKind.RATION,
    "deliciousrations": ItemKind.DELICIOUS_RATION,
    "food": ItemKind.FRESH_FOOD,
    "woodenchest": ItemKind.CHEST,
    "lightarmor": ItemKind.LIGHT_ARMOUR,
    "mediumarmor": ItemKind.MEDIUM_ARMOUR,
    "heavyarmor": ItemKind.HEAVY_ARMOUR,
}
BY_LAST_WORD = {"ration": ItemKind.RATION, "rations": ItemKind.RATION, "tent": ItemKind.TENT}
BY_DEFENCE = {
    "armor": (ItemKind.LIGHT_ARMOUR, ItemKind.MEDIUM_ARMOUR, ItemKind.HEAVY_ARMOUR),
    "shield": (ItemKind.LIGHT_SHIELD, ItemKind.HEAVY_SHIELD),
}
HERB_PRICES = (100, 300, 800)  # by the level of its terrain. Foundry gives the higher levels no price.
TERRAIN_LEVELS = ("grassland wasteland", "woods hills rocky", "deep_forest swamp mountain", "desert jungle", "alpine")
REAVER_FLAGS = [f"{sort}{number}" for sort in ("terrain", "weather") for number in range(1, 17)]
OLDER_FLAGS: dict[str, Terrain | Weather | None] = {
    **{place.value: place for place in PLACES},
    **{"highlands": Terrain.HILLS, "forest": Terrain.DEEP_FOREST, "rain2": Weather.HARD_RAIN},
    **{"fog": Weather.MIST, "fog2": Weather.FOG, "hurricane": Weather.STORM},
}
# Where each system keeps an item's figures: first krbz999's, then Reaver01's.
PATHS = {
    "size": ("size/value", "size"),
    "price": ("price/value", "price"),
    "holds": ("capacity/max", "canHold"),
    "riders": ("capacity/riders", "riders"),
    "defence": ("armor/defense", "defense"),
    "hindrance": ("armor/penalty", "penalty"),
    "dodge": ("armor/dodge", "dodge"),
    "subtype": ("category/value", "class"),
    "hit_bonus": ("accuracy/bonus", "accuracyBonus"),
    "damage_bonus": ("damage/bonus", "damageBonus"),
}
Wares = NameIndex[Item]  # by each of their names, and by the `key` of each
Read = tuple[Item, list[Text]]  # with what was not carried over


def _figure(node: Node, name: str) -> Node:
    nested, flat = (node.system[path] for path in PATHS[name])
    return nested if nested.value is not None or isinstance(flat.value, dict) else flat


def _usual(node: Node, wares: Wares) -> Item:
    """The good that a Foundry item corresponds to: the one of the same name, unless its type says otherwise."""
    sort, subtype = node["type"].text, _figure(node, "subtype").text
    kind = ANIMALS.get(subtype) if sort == "animal" else None
    if sort == "weapon":
        kind = named(subtype, (kind for kind, good in GOODS.items() if good.category is Category.WEAPON))
    name = key(node.name)
    good = GOODS[RENAMED[name]] if name in RENAMED else wares.find(node.name) or wares.find(name)
    if good and kind in (None, good.kind) and CATEGORIES.get(sort, good.category) is good.category:
        return good
    if sort in BY_DEFENCE:
        kind = BY_DEFENCE[sort][min(max(_figure(node, "defence").number(0, 99, 1), 1), len(BY_DEFENCE[sort])) - 1]
    elif sort == "animal" and kind is None:
        kind = ItemKind.PACK_ANIMAL if _figure(node, "holds").number(0, MAX_QUANTITY, 0) else ItemKind.PET
    elif sort in (*CLOTHES, "herb"):
        kind = ItemKind(sort)
    elif sort == "traveling":
        kind = next((ItemKind(one) for one, slot in CLOTHES.items() if slot == node.system["equip"].text), None)
    elif sort == "item":
        kind = BY_LAST_WORD.get(node.name.rpartition(" ")[2].lower())
    return replace(GOODS[kind or ItemKind.OTHER], name=node.name)


def _weapon(node: Node, item: Item) -> Read:
    """Foundry states a weapon's whole bonuses. Ours are on top of those of its kind, whose stats it always rolls."""
    system = node.system
    if item.weapon is None:
        return item, [say("foundry.no_weapon")]
    if not (system["accuracy"] or system["damage"]):
        return item, []
    usual = WEAPONS[item.weapon]
    hit, damage = (_figure(node, n).number(-20, 20, 0) - getattr(usual, n) for n in ("hit_bonus", "damage_bonus"))
    hits = each_of(system["accuracy/abilities"], Stat) or mechanics.stats_in(system["accuracy"].text)
    harms = each_of([system["damage/ability"]], Stat) or mechanics.stats_in(system["damage"].text)
    differs = sorted(hits or usual.hit) != sorted(usual.hit) or harms not in ((), (usual.damage,))
    effects = (*mechanics.while_worn(RollKind.HIT, min(hit, 0)), *mechanics.while_worn(RollKind.DAMAGE, damage))
    left: list[Text] = [say("foundry.weapon_stats", kind=item.weapon)] * differs
    return replace(item, hit_bonus=max(hit, 0), effects=effects or item.effects), left


def _clothing(node: Node, item: Item) -> Read:
    """krbz999's system names the terrains and weathers in a line of text, and Reaver01's has a flag for each."""
    line = node.system["gear/custom"].text
    names = [name for part in re.split("[/,]", line) if (name := part.strip())]
    places = [(name, named(name, PLACES)) for name in names]
    flags = REAVER_FLAGS if any(node.system[flag] for flag in REAVER_FLAGS) else ()
    places += [(flag, REAVER_PLACES.get(flag)) for flag in flags if node.system[flag]]
    older = [(flag, OLDER_FLAGS[flag]) for flag in OLDER_FLAGS if node.system[flag]]
    places += [] if flags else older  # where it has both, the system obeys only the numbered ones
    bonus = node.system["itemBonus"].number(0, 99, item.bonus)
    if item.category is Category.CLOTHING and (known := [place for _name, place in places if place]):
        item = replace(suiting(item, tuple(dict.fromkeys(known))), bonus=bonus)
    others = [place or excerpt(name) for name, place in places if place not in item.suited]
    others = [excerpt(line, 100)] if line and not item.suits else others
    return item, listing(say("foundry.also_suits"), others)


def _herb(node: Node, item: Item) -> Read:
    terrain = node.system["terrain"]
    item = replace(item, effects=mechanics.recovery(node.system["description/effect"].text) or item.effects)
    if not terrain:
        return item, []
    level, own = terrain["level"].number(1, len(TERRAIN_LEVELS), 1), terrain["type"].one_of(Terrain)
    habitats = (own,) if own else tuple(map(Terrain, TERRAIN_LEVELS[level - 1].split()))
    price = _figure(node, "price").number(0, MAX_GOLD, HERB_PRICES[min(level, len(HERB_PRICES)) - 1])
    unpriced = level > len(HERB_PRICES) and _figure(node, "price").value is None
    return replace(item, habitats=habitats, price=price), [say("foundry.no_price", price=price)] * unpriced


def _figures(node: Node, item: Item) -> Item:
    """The good, with the file's figures in place of the usual ones. A blank in an armour's figures is 0."""
    item = replace(item, price=_figure(node, "price").number(0, MAX_GOLD, item.price))
    size = max(_figure(node, "size").number(0, MAX_QUANTITY, item.size), 1)
    if item.wears_out:
        item = replace(item, size=size, durability=size)
    if node["type"].text in BY_DEFENCE:
        defence, hindrance, dodge = (
            abs(_figure(node, n).number(-99, 99, 0)) for n in ("defence", "hindrance", "dodge")
        )
        item = replace(item, defence=defence, hindrance=hindrance, dodge=dodge)
    if item.riders:
        item = replace(item, riders=_figure(node, "riders").number(0, 99, item.riders))
    holds = _figure(node, "holds").number(0, MAX_QUANTITY, 0)
    if holds and item.kind is ItemKind.OTHER and node["type"].text == "container":
        wet = any(ration["type"].text == "water" for ration in node.system["rations"])
        return replace(item, category=Category.CONTAINER, holds=holds, holds_water=holds * wet)
    if not holds or not item.is_holder:
        return item
    if item.holds:
        return replace(item, holds=holds)
    return replace(item, holds_water=holds) if item.holds_water else replace(item, holds_herbs=holds)


def read(node: Node, wares: Wares) -> Read:
    """The item when new."""
    item, left, sort = _figures(node, _usual(node, wares)), list[Text](), node["type"].text
    if sort == "weapon":
        item, left = _weapon(node, item)
    elif sort == "herb":
        item, left = _herb(node, item)
        left += labelled(say("foundry.category"), excerpt(node.system["category/value"].text))
    elif sort in (*CLOTHES, "traveling", "accessory", "animal"):
        item, left = _clothing(node, item)
    item, modifiers = enchantments.modified(item, node)
    item, charms = enchantments.enchanted(item, node)
    if item.stacks and (size := _figure(node, "size").number(0, MAX_QUANTITY, 0)) > item.size:
        left = [*left, say("foundry.size", size=size)]
    if not item.is_holder and (holds := _figure(node, "holds").number(0, MAX_QUANTITY, 0)):
        left = [*left, say("foundry.capacity", holds=holds)]
    passives, inactive = mechanics.passives(node, Span.WORN if item.wearable else Span.CARRIED)
    item = replace(item, effects=tuple(dict.fromkeys((*item.effects, *passives))))
    return item, [*left, *inactive, *listing(say("foundry.qualities"), (*modifiers, *charms))]
