"""A Foundry traveller's items, as goods of ours and packed as they were."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from rules.frozen import replace
from rules.ryuutama import packing
from rules.ryuutama.foundry import items, unread
from rules.ryuutama.foundry.documents import Node, description, is_krbz, labelled, listing
from rules.ryuutama.foundry.items import TYPES, Wares
from rules.ryuutama.goods import GOODS, Category, Item, ItemKind
from rules.ryuutama.inventory import MAX_QUANTITY
from rules.ryuutama.traveller import Traveller
from rules.words import Refused, Text, say

RATIONS = {
    "ration": ItemKind.RATION,
    "food": ItemKind.FRESH_FOOD,
    "water": ItemKind.WATER,
    "animalFeed": ItemKind.ANIMAL_FEED,
}


@dataclass(frozen=True)
class ImportedItem:
    """An item on its way to a sheet. `id` and `inside` are Foundry's ids."""

    item: Item
    id: str = ""
    inside: str = ""
    worn: bool = False


def _krbz(actor: Node, node: Node, item: Item) -> Iterator[ImportedItem]:
    """An item of krbz999's system, and any rations in it."""
    own = node["_id"].text
    if item.wears_out:
        item = replace(item, durability=max(item.durability - node.system["durability/spent"].number(0, 999, 0), 0))
    worn = bool(own) and any(slot.text == own for slot in actor.system["equipped"])
    inside = (node.system["container"] or node.system["storage"]).text
    yield ImportedItem(item, own, inside, worn)
    kinds = [
        ItemKind.DELICIOUS_RATION if ration["modifier"].text == "delicious" else RATIONS.get(ration["type"].text)
        for ration in node.system["rations"]
    ]
    for kind in (kind for kind in ItemKind if kind in kinds):
        yield ImportedItem(replace(GOODS[kind], quantity=min(kinds.count(kind), MAX_QUANTITY)), inside=own)


def _reaver(node: Node, item: Item, holders: Mapping[str, str]) -> Iterator[ImportedItem]:
    """An item of Reaver01's system."""
    own = node["_id"].text
    left = node.system["durability"].number(0, MAX_QUANTITY, item.durability)
    if item.wears_out and not item.broken:
        item = replace(item, durability=left, full_durability=left if left > item.size else 0)
    quantity = node.system["quantity"].number(0, MAX_QUANTITY, 1) or 1
    for n, unit in enumerate(packing.units(replace(item, quantity=quantity))):
        yield ImportedItem(unit, "" if n else own, holders.get(own, ""), bool(node.system["equipped"]) and not n)


def _things(actor: Node, goods: list[Item]) -> list[ImportedItem]:
    nodes, things = actor.items(*TYPES), list[ImportedItem]()
    holders = {held["id"].text: node["_id"].text for node in nodes for held in node.system["holding"] if held["id"]}
    for node, item in zip(nodes, goods, strict=True):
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
        elif thing.worn:
            remarks.append(say("foundry.not_worn", item=item.label))
    return traveller, [remark for n, remark in enumerate(remarks) if remark not in remarks[:n]]


def outfit(traveller: Traveller, actor: Node, wares: Wares) -> tuple[Traveller, list[Text]]:
    """The traveller with the actor's items, and what was not carried over."""
    nodes = actor.items(*TYPES)
    read = [items.read(node, wares) for node in nodes]
    goods = [item for item, _left in read]
    traveller, remarks = _pack(traveller, _things(actor, goods))
    clothes = (item.label for item in goods if item.category is Category.CLOTHING and not item.suits)
    herbs = (item.label for item in goods if item.kind is ItemKind.HERB and not item.effects)
    described = [description(node) for node in nodes]
    lost = [(item, [*left, *unread.fields(node)]) for node, (item, left) in zip(nodes, read, strict=True)]
    return traveller, [
        *remarks,
        *(line for item, left in lost for remark in left for line in labelled(item.label, remark)),
        *listing(say("foundry.suits"), clothes),
        *listing(say("foundry.herbs"), herbs),
        *[say("foundry.descriptions")] * any(described),
    ]
