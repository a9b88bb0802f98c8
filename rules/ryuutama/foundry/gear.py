"""A Foundry traveller's items, as goods of ours and packed as they were."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from rules.frozen import replace
from rules.ryuutama import packing, qualities
from rules.ryuutama.foundry.documents import Node, is_krbz, listing, named
from rules.ryuutama.goods import GOODS, Category, Item, ItemKind, Quality
from rules.ryuutama.inventory import MAX_GOLD, MAX_QUANTITY
from rules.ryuutama.traveller import Traveller
from rules.texts import key
from rules.words import NameIndex, Refused, Text, say

WORN = ("weapon", "armor", "shield", "shoes", "cape", "staff", "hat", "accessory", "traveling")
TYPES = (*WORN, "container", "animal", "herb", "item")
CATEGORIES = {
    "weapon": Category.WEAPON,
    "armor": Category.ARMOUR,
    "shield": Category.SHIELD,
    "container": Category.CONTAINER,
    "animal": Category.ANIMAL,
    "herb": Category.HERB,
    **dict.fromkeys(("shoes", "cape", "staff", "hat", "traveling"), Category.CLOTHING),
}
ANIMALS = {
    "riding": ItemKind.RIDING_ANIMAL,
    "ridingLarge": ItemKind.LARGE_RIDING_ANIMAL,
    "pack": ItemKind.PACK_ANIMAL,
    "packLarge": ItemKind.LARGE_PACK_ANIMAL,
    "pet": ItemKind.PET,
}
RATIONS = {
    "ration": ItemKind.RATION,
    "food": ItemKind.FRESH_FOOD,
    "water": ItemKind.WATER,
    "animalFeed": ItemKind.ANIMAL_FEED,
}
BY_DEFENCE = {
    "armor": (ItemKind.LIGHT_ARMOUR, ItemKind.MEDIUM_ARMOUR, ItemKind.HEAVY_ARMOUR),
    "shield": (ItemKind.LIGHT_SHIELD, ItemKind.HEAVY_SHIELD),
}
QUALITIES = {"highQuality": Quality.HIGH, "uncool": Quality.UGLY}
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
}
Wares = NameIndex[Item]  # by each of their names, and by the `key` of each


@dataclass(frozen=True)
class ImportedItem:
    """An item on its way to a sheet.

    `id` and `inside` are Foundry's ids, and `dropped` the modifiers that were lost.
    """

    item: Item
    id: str = ""
    inside: str = ""
    worn: bool = False
    dropped: tuple[str, ...] = ()


def _figure(node: Node, name: str) -> Node:
    nested, flat = (node.system[path] for path in PATHS[name])
    return nested if nested.value is not None or isinstance(flat.value, dict) else flat


def _usual(node: Node, wares: Wares) -> Item:
    """The good that a Foundry item corresponds to: the one of the same name, unless its type says otherwise."""
    sort, subtype = node["type"].text, _figure(node, "subtype").text
    kind = ANIMALS.get(subtype) if sort == "animal" else None
    if sort == "weapon":
        kind = named(subtype, (kind for kind, good in GOODS.items() if good.category is Category.WEAPON))
    good = wares.find(node.name) or wares.find(key(node.name))
    if good and kind in (None, good.kind) and CATEGORIES.get(sort, good.category) is good.category:
        return good
    if sort in BY_DEFENCE:
        kind = BY_DEFENCE[sort][min(max(_figure(node, "defence").number(0, 99, 1), 1), len(BY_DEFENCE[sort])) - 1]
    elif sort == "animal" and kind is None:
        kind = ItemKind.PACK_ANIMAL if _figure(node, "holds").number(0, MAX_QUANTITY, 0) else ItemKind.PET
    elif sort in ("shoes", "cape", "staff", "hat", "herb"):
        kind = ItemKind(sort)
    return replace(GOODS[kind or ItemKind.OTHER], name=node.name)


def _item(node: Node, wares: Wares) -> Item:
    """The corresponding good, with the file's figures in place of the usual ones."""
    item = _usual(node, wares)
    item = replace(item, price=_figure(node, "price").number(0, MAX_GOLD, item.price))
    if item.wears_out:
        size = max(_figure(node, "size").number(0, MAX_QUANTITY, item.size), 1)
        item = replace(item, size=size, durability=size)
    if item.category in (Category.ARMOUR, Category.SHIELD):
        defence, hindrance, dodge = (
            abs(_figure(node, name).number(-99, 99, getattr(item, name))) for name in ("defence", "hindrance", "dodge")
        )
        item = replace(item, defence=defence, hindrance=hindrance, dodge=dodge)
    if item.riders:
        item = replace(item, riders=_figure(node, "riders").number(0, 99, item.riders))
    holds = _figure(node, "holds").number(0, MAX_QUANTITY, 0)
    if holds and item.kind is ItemKind.OTHER and node["type"].text == "container":
        wet = any(ration["type"].text == "water" for ration in node.system["rations"])
        return replace(item, category=Category.CONTAINER, holds=holds, holds_water=holds * wet)
    return replace(item, holds=holds) if holds and item.holds and not item.holds_water else item


def _krbz(actor: Node, node: Node, item: Item) -> Iterator[ImportedItem]:
    """An item of krbz999's system, and any rations in it. The file's figures are those before any modifier."""
    own, chosen, dropped = node["_id"].text, set[Quality](), []
    for name in dict.fromkeys(modifier.text for modifier in node.system["modifiers"]):
        quality = QUALITIES.get(name) or named(name, Quality)
        if quality in qualities.possible(item) and not any(clash <= {*chosen, quality} for clash in qualities.CLASHES):
            chosen |= {quality} if quality else set()
        else:
            dropped.append(name[:30])
    item = qualities.with_qualities(item, chosen)
    if item.wears_out:
        item = replace(item, durability=max(item.durability - node.system["durability/spent"].number(0, 999, 0), 0))
    worn = bool(own) and any(slot.text == own for slot in actor.system["equipped"])
    inside = (node.system["container"] or node.system["storage"]).text
    yield ImportedItem(replace(item, price=min(item.price, MAX_GOLD)), own, inside, worn, tuple(dropped))
    kinds = [
        ItemKind.DELICIOUS_RATION if ration["modifier"].text == "delicious" else RATIONS.get(ration["type"].text)
        for ration in node.system["rations"]
    ]
    for kind in (kind for kind in ItemKind if kind in kinds):
        yield ImportedItem(replace(GOODS[kind], quantity=min(kinds.count(kind), MAX_QUANTITY)), inside=own)


def _reaver(node: Node, item: Item, holders: Mapping[str, str]) -> Iterator[ImportedItem]:
    """An item of Reaver01's system. The file's figures already include its enchantments."""
    own = node["_id"].text
    if item.wears_out:
        left = node.system["durability"].number(0, MAX_QUANTITY, item.durability)
        item = replace(item, durability=left, full_durability=left if left > item.size else 0)
    quantity = node.system["quantity"].number(0, MAX_QUANTITY, 1) or 1
    dropped = tuple(enchantment.name for enchantment in node.system["enchantments"])
    for n, unit in enumerate(packing.units(replace(item, quantity=quantity))):
        yield ImportedItem(
            unit, "" if n else own, holders.get(own, ""), bool(node.system["equipped"]) and not n, dropped
        )


def _things(actor: Node, wares: Wares) -> list[ImportedItem]:
    nodes, things = actor.items(*TYPES), list[ImportedItem]()
    holders = {held["id"].text: node["_id"].text for node in nodes for held in node.system["holding"] if held["id"]}
    for node in nodes:
        item = _item(node, wares)
        things += _krbz(actor, node, item) if is_krbz(actor) else _reaver(node, item, holders)
        if len(things) > packing.MAX_ITEMS:
            raise Refused("refused.too_many", most=packing.MAX_ITEMS)
    return things


def _packing_order(things: list[ImportedItem]) -> list[ImportedItem]:
    """The packing order: each container before its contents, and water last."""
    holder_of = {thing.id: thing.inside for thing in things if thing.id}

    def rank(thing: ImportedItem) -> tuple[bool, int]:
        depth, at = 0, thing.inside
        while at in holder_of and depth <= packing.MAX_DEPTH:
            depth, at = depth + 1, holder_of[at]
        return thing.item.kind is ItemKind.WATER, depth

    return sorted(things, key=rank)


def _pack(traveller: Traveller, things: list[ImportedItem]) -> tuple[Traveller, list[Text]]:
    ids, remarks = dict[str, int](), list[Text]()
    for thing in _packing_order(things):
        item, holder = thing.item, traveller.item(ids[thing.inside]) if thing.inside in ids else None
        inside = holder.id if holder and not thing.worn and packing.fits(traveller, item, holder) else None
        if item.kind is ItemKind.WATER and inside is None:
            traveller, spilt = packing.stow(traveller, item, overload=False)
            remarks += [say("foundry.spilt")] * bool(spilt)
            continue
        if holder and inside is None and not thing.worn:
            remarks.append(say("foundry.loose", item=item.label, holder=holder.label))
        traveller = packing.place(traveller, item, inside)
        placed = next(i for i in reversed(traveller.contents(inside)) if (i.kind, i.name) == (item.kind, item.name))
        ids |= {thing.id: placed.id} if thing.id else {}
        if thing.worn and placed.wearable and not packing.displaced(traveller, placed):
            traveller = packing.equip(traveller, placed)
    return traveller, [remark for n, remark in enumerate(remarks) if remark not in remarks[:n]]


def outfit(traveller: Traveller, actor: Node, wares: Wares) -> tuple[Traveller, list[Text]]:
    """The traveller with the actor's items, and what was not carried over."""
    things, nodes = _things(actor, wares), actor.items(*TYPES)
    traveller, remarks = _pack(traveller, things)
    usual = [(node, _usual(node, wares)) for node in nodes]
    clothes = (n.name for n, good in usual if CATEGORIES.get(n["type"].text) is Category.CLOTHING and not good.suits)
    herbs = (node.name for node, good in usual if good.kind is ItemKind.HERB and not good.effects)
    dropped = (f"{name} ({n.name})" for n in nodes for t in things if t.id == n["_id"].text for name in t.dropped)
    described = any((node.system["description/value"] or node.system["description"]).text for node in nodes)
    return traveller, [
        *remarks,
        *listing(say("foundry.qualities"), dropped),
        *listing(say("foundry.suits"), clothes),
        *listing(say("foundry.herbs"), herbs),
        *[say("foundry.descriptions")] * described,
    ]
