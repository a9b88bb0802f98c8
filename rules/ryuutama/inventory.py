"""What a player does with their things: add, move, equip, alter and drop them (R40–R43)."""

from enum import StrEnum

from rules.frozen import replace
from rules.notes import Result, note
from rules.ryuutama import packing
from rules.ryuutama.goods import Category, Item, ItemKind, Quality
from rules.ryuutama.state import Table
from rules.ryuutama.traveller import Traveller
from rules.words import Refused, Text, require_range, say

MAX_QUANTITY = 999
MAX_GOLD = 999_999_999


class ItemFigure(StrEnum):
    QUANTITY = "quantity"
    DURABILITY = "durability"
    SIZE = "size"
    HOLDS = "holds"
    DEFENCE = "defence"
    DODGE = "dodge"
    HINDRANCE = "hindrance"
    HIT_BONUS = "hit_bonus"
    BONUS = "bonus"
    PRICE = "price"


def figures(item: Item) -> tuple[ItemFigure, ...]:
    """The figures that mean something for this item."""
    protects = item.category in (Category.ARMOUR, Category.SHIELD)
    applies = {
        ItemFigure.QUANTITY: item.stacks,
        ItemFigure.DURABILITY: item.wears_out,
        ItemFigure.SIZE: item.wears_out,
        ItemFigure.HOLDS: item.holds > 0,
        ItemFigure.DEFENCE: protects,
        ItemFigure.DODGE: item.category is Category.SHIELD,
        ItemFigure.HINDRANCE: protects,
        ItemFigure.HIT_BONUS: item.category is Category.WEAPON,
        ItemFigure.BONUS: item.gives_bonus,
        ItemFigure.PRICE: item.category is not Category.SUPPLY and item.kind is not ItemKind.COMPANION,
    }
    return tuple(figure for figure, wanted in applies.items() if wanted)


def add(table: Table, who: str, item: Item, *, inside: int | None = None, pay: bool = False) -> Result[Table]:
    """Add an item to the sheet: into the holder `inside` if one is named, or else wherever it weighs least."""
    require_range(item.quantity, 1, MAX_QUANTITY, about="quantity")
    cost = item.price * item.quantity if pay else 0
    traveller = paying(table.traveller(who), cost, about="pay")
    if inside is None:
        traveller = packing.acquire(traveller, item)
    else:
        packing.require_fit(traveller, item, inside, about="inside")
        for unit in packing.units(item):
            traveller = packing.place(traveller, unit, inside)
    code = "item.bought" if cost else "item.added"
    return Result.of(
        table.with_traveller(traveller),
        note(code, who=traveller.name, item=item.label, quantity=item.quantity, cost=cost),
    )


def movable(traveller: Traveller, item: Item, holder: Item) -> int:
    """How many of a stack fit in a container or on an animal."""
    count = min(item.quantity, packing.room(traveller, holder, item.kind) // item.size) if item.size else item.quantity
    return count if count and packing.fits(traveller, replace(item, quantity=count), holder) else 0


def destinations(traveller: Traveller, item: Item) -> tuple[tuple[Item, int], ...]:
    """Where an item can be moved to, with how many of it would fit.

    Of holders that look the same, the first that takes most stands for them all.
    """
    found: dict[tuple[ItemKind, str], tuple[Item, int]] = {}
    for holder in (holder for holder in traveller.items if holder.is_holder and holder.id != item.inside):
        look = (holder.kind, repr(holder.name))
        most = found[look][1] if look in found else 0
        if most < item.quantity and (count := movable(traveller, item, holder)) > most:
            found[look] = holder, count
    return tuple(found.values())


def move(table: Table, who: str, item_id: int, inside: int | None) -> Result[Table]:
    """Move an item into a holder, or out if `inside` is None. Of a stack, as many move as fit, and the rest stay."""
    traveller = table.traveller(who)
    item = traveller.item(item_id)
    if item.inside == inside and not item.worn:
        return Result.of(table)
    count = item.quantity if inside is None else movable(traveller, item, traveller.item(inside))
    if 0 < count < item.quantity:
        rest, part = _split(traveller, item, count)
        moved = packing.transplant(part, part.item(item.id), rest, inside)
        what: Text = say("value.several", count=count, item=item.label)
    else:
        packing.require_fit(traveller, item, inside, about="inside")
        moved, what = packing.place(packing.without(traveller, item.id), item, inside), item.label
    if inside is None:
        return Result.of(table.with_traveller(moved), note("item.carried", who=traveller.name, item=what))
    holder = traveller.item(inside).label
    return Result.of(table.with_traveller(moved), note("item.packed", who=traveller.name, item=what, holder=holder))


def _split(traveller: Traveller, stack: Item, count: int) -> tuple[Traveller, Traveller]:
    """Two copies of the sheet: one without `count` of this stack, and one whose stack is only those.

    Full waterskins are split off first.
    """
    part, share = traveller.with_item(replace(stack, quantity=count)), count * stack.holds_water
    for water in traveller.contents(stack.id):
        part = part.with_item(replace(water, quantity=min(water.quantity, share)))
        traveller = packing.take(traveller, water, share)
    return packing.take(traveller, stack, count), part


def equip(table: Table, who: str, item_id: int) -> Result[Table]:
    traveller = table.traveller(who)
    item = traveller.item(item_id)
    if item.broken or not item.wearable:
        raise Refused("refused.unusable", item=item.label)
    if item.worn:
        return Result.of(table)
    return Result.of(
        table.with_traveller(packing.equip(traveller, item)),
        *(note("item.carried", who=traveller.name, item=off.label) for off in packing.displaced(traveller, item)),
        note("item.equipped", who=traveller.name, item=item.label),
    )


def _empty(table: Table, who: str, item_id: int) -> Result[Table]:
    """Empty a holder. Its contents stay with the traveller, except water, which spills."""
    traveller, notes = table.traveller(who), []
    for inner in traveller.contents(item_id):
        traveller = packing.without(traveller, inner.id)
        if inner.kind is ItemKind.WATER:
            notes.append(note("item.dropped", who=traveller.name, item=inner.label, quantity=inner.quantity))
        else:
            traveller = packing.place(traveller, inner, None)
            notes.append(note("item.carried", who=traveller.name, item=inner.label))
    return Result.of(table.with_traveller(traveller), *notes)


def drop(table: Table, who: str, item_id: int) -> Result[Table]:
    traveller = table.traveller(who)
    item = traveller.item(item_id)
    gone = note("item.dropped", who=traveller.name, item=item.label, quantity=item.quantity)
    if item.companion:
        gone = note("carry.put_down", who=traveller.name, friend=item.label)
    return Result.of(table, gone).then(part_with, who, item_id, item.quantity)


def part_with(table: Table, who: str, item_id: int, count: int) -> Result[Table]:
    """Take `count` of an item off the sheet. Its contents stay with the traveller, except water that no longer fits."""
    traveller = table.traveller(who)
    item = traveller.item(item_id)
    if count == item.quantity:
        result = _empty(table, who, item_id)
        return result.becoming(result.state.with_traveller(packing.without(result.state.traveller(who), item_id)))
    traveller, notes = packing.take(traveller, item, count), []
    for inner in traveller.contents(item_id):
        fewer = traveller.item(item_id)
        if (over := min(packing.filled(traveller, fewer) - packing.limit(traveller, fewer), inner.quantity)) > 0:
            traveller = packing.take(traveller, inner, over)
            notes.append(note("item.dropped", who=traveller.name, item=inner.label, quantity=over))
    return Result.of(table.with_traveller(traveller), *notes)


def give(table: Table, who: str, item_id: int, to: str, quantity: int | None = None) -> Result[Table]:
    """Hand over an item with all that it holds, or part of a stack."""
    giver, taker = table.traveller(who), table.traveller(to)
    item = giver.item(item_id)
    if taker.id == giver.id or taker.away:
        raise Refused("refused.illegal", about="to")
    count = item.quantity if quantity is None else quantity
    require_range(count, 1, item.quantity, about="quantity")
    going = {inner.id for inner in giver.items if item.id in packing.enclosing(giver, inner)}
    for artisan in table.travellers:
        if artisan.work and artisan.work.owner == who and artisan.work.item.id in going:
            raise Refused("refused.busy", who=artisan.name, item=artisan.work.item.label)
    room = sum(packing.room(taker, holder, item.kind) for holder in taker.items)
    if item.kind is ItemKind.WATER and 0 < room < count:
        raise Refused("refused.no_room", about="quantity", holder=taker.name, count=room)
    rest, part = _split(giver, item, count) if count < item.quantity else (packing.take(giver, item, count), giver)
    if item.is_holder:
        taker = packing.transplant(part, part.item(item.id), taker, None)
    else:
        taker = packing.acquire(taker, replace(item, id=0, quantity=count))
    return Result.of(
        table.with_traveller(rest).with_traveller(taker),
        note("item.given", who=giver.name, to=taker.name, item=item.label, quantity=count),
    )


def give_gold(table: Table, who: str, to: str, amount: int) -> Result[Table]:
    giver, taker = table.traveller(who), table.traveller(to)
    if taker.id == giver.id or taker.away:
        raise Refused("refused.illegal", about="to")
    require_range(amount, 1, MAX_GOLD - taker.gold, about="amount")
    table = table.with_traveller(paying(giver, amount, about="amount"))
    return Result.of(
        table.with_traveller(replace(taker, gold=taker.gold + amount)),
        note("gold.given", who=giver.name, to=taker.name, amount=amount),
    )


def paying(traveller: Traveller, cost: int, *, about: str = "") -> Traveller:
    if cost > traveller.gold:
        raise Refused("refused.no_gold", about=about, cost=cost, gold=traveller.gold)
    return replace(traveller, gold=traveller.gold - cost)


def wear(table: Table, who: str, item_id: int) -> Result[Table]:
    """An item loses 1 durability (R3). A container that breaks holds nothing any more (R40)."""
    traveller = table.traveller(who)
    item = traveller.item(item_id)
    if Quality.ORICHALCUM in item.qualities:
        return Result.of(table)
    worn = replace(item, durability=item.durability - 1)
    wear_note = note(
        "item.broke" if worn.broken else "item.worn_down", who=traveller.name, item=item.label, left=worn.durability
    )
    result = Result.of(table.with_traveller(traveller.with_item(worn)), wear_note)
    return result.then(_empty, who, item_id) if worn.broken else result


def rename(table: Table, who: str, item_id: int, name: Text) -> Result[Table]:
    traveller = table.traveller(who)
    item = traveller.item(item_id)
    if name == item.name:
        return Result.of(table)
    renamed = replace(item, name=name)
    return Result.of(
        table.with_traveller(traveller.with_item(renamed)),
        note("item.renamed", who=traveller.name, before=item.label, after=renamed.label),
    )


def set_figure(table: Table, who: str, item_id: int, figure: ItemFigure, value: int) -> Result[Table]:
    traveller = table.traveller(who)
    item = traveller.item(item_id)
    if figure not in figures(item):
        raise Refused("refused.unusable", item=item.label)
    highest = MAX_GOLD if figure is ItemFigure.PRICE else MAX_QUANTITY
    require_range(value, 1 if figure in (ItemFigure.SIZE, ItemFigure.HOLDS) else 0, highest)
    before = getattr(item, figure)
    if value == before:
        return Result.of(table)
    if figure is ItemFigure.QUANTITY and value == 0:
        return drop(table, who, item_id)
    changed = replace(item, **{str(figure): value})  # type: ignore[arg-type]
    after = traveller.with_item(changed)
    if changed.bulk > item.bulk:
        packing.require_fit(packing.without(after, item.id), changed, item.inside, about="value")
    if packing.filled(after, changed) > packing.limit(after, changed):
        raise Refused("refused.empty_first", about="value", holder=item.label)
    edit = note("item.figure", who=traveller.name, item=item.label, figure=figure, before=before, after=value)
    result = Result.of(table.with_traveller(after), edit)
    return result.then(_empty, who, item_id) if changed.broken else result
