"""Where things fit on one sheet: containers, animals and what is worn (R41–R43)."""

from collections.abc import Iterable

from rules.frozen import replace
from rules.ryuutama.figures import capacity, load
from rules.ryuutama.goods import GOODS, Category, Item, ItemKind
from rules.ryuutama.tables import WEAPONS
from rules.ryuutama.traveller import Traveller
from rules.words import Refused

MAX_ITEMS = 200
MAX_DEPTH = 5
SLOTS = (Category.WEAPON, Category.ARMOUR, Category.SHIELD)


def is_for_water(traveller: Traveller, holder: Item) -> bool:
    """Whether this holder now takes only water. A barrel takes water or goods, never both."""
    return not holder.holds or any(item.kind is ItemKind.WATER for item in traveller.contents(holder.id))


def filled(traveller: Traveller, holder: Item) -> int:
    return sum(item.bulk for item in traveller.contents(holder.id))


def limit(traveller: Traveller, holder: Item) -> int:
    each = holder.holds_herbs or (holder.holds_water if is_for_water(traveller, holder) else holder.holds)
    return holder.quantity * each


def room(traveller: Traveller, holder: Item, kind: ItemKind) -> int:
    """How much more of this kind of thing a container or an animal takes."""
    if holder.holds_herbs:
        takes = kind is ItemKind.HERB and not holder.broken
        return max(limit(traveller, holder) - filled(traveller, holder), 0) if takes else 0
    water = kind is ItemKind.WATER
    if holder.broken or (traveller.contents(holder.id) and is_for_water(traveller, holder) != water):
        return 0
    return max(holder.quantity * (holder.holds_water if water else holder.holds) - filled(traveller, holder), 0)


def enclosing(traveller: Traveller, item: Item) -> list[int]:
    """The ids of an item and of all that it lies inside."""
    return [item.id, *(enclosing(traveller, traveller.item(item.inside)) if item.inside else ())]


def at_hand(traveller: Traveller, item: Item) -> bool:
    """Whether an item is on the traveller's person, in any container, and not on an animal."""
    return all(traveller.item(outer).category is not Category.ANIMAL for outer in enclosing(traveller, item))


def _depth(traveller: Traveller, item: Item) -> int:
    """How many holders deep an item is, with what it contains."""
    return (
        1 + max((_depth(traveller, inner) for inner in traveller.contents(item.id)), default=0) if item.is_holder else 0
    )


def fits(traveller: Traveller, item: Item, holder: Item) -> bool:
    around = enclosing(traveller, holder)
    if item.category is Category.ANIMAL or item.id in around or len(around) + _depth(traveller, item) > MAX_DEPTH:
        return False
    return item.bulk <= room(traveller, holder, item.kind)


def require_fit(traveller: Traveller, item: Item, inside: int | None, *, about: str, already: int = 0) -> None:
    """Refuse unless the item fits there. `already` is how much of it is there, which the refusal adds to the room."""
    if inside is None:
        if item.kind is ItemKind.WATER:
            raise Refused("refused.water_loose", about=about)
    elif not fits(traveller, item, holder := traveller.item(inside)):
        raise Refused(
            "refused.no_room", about=about, holder=holder.label, count=already + room(traveller, holder, item.kind)
        )


def without(traveller: Traveller, item_id: int) -> Traveller:
    return replace(traveller, items=tuple(item for item in traveller.items if item.id != item_id))


def take(traveller: Traveller, item: Item, count: int = 1) -> Traveller:
    """Take some off a stack. The last of it goes with all that it holds."""
    if count < item.quantity:
        return traveller.with_item(replace(item, quantity=item.quantity - count))
    return replace(traveller, items=tuple(i for i in traveller.items if item.id not in enclosing(traveller, i)))


def units(item: Item) -> list[Item]:
    """An item as it goes on a sheet: one stack if it stacks, and otherwise a separate item for each unit."""
    return [item] if item.stacks else [item.one] * item.quantity


def _alike(one: Item, other: Item) -> bool:
    """Whether two items can share a stack. Place and quantity do not count, nor does the price of provisions."""
    price = other.price if one.category is Category.SUPPLY else one.price
    return (
        replace(one, id=other.id, quantity=other.quantity, inside=other.inside, worn=other.worn, price=price) == other
    )


def place(traveller: Traveller, item: Item, inside: int | None) -> Traveller:
    """Put an item that is not on the sheet in one place, joining a stack of its kind there. Room is not checked."""
    for stack in traveller.contents(inside) if item.stacks else ():
        if _alike(stack, item):
            merged = traveller.with_item(replace(stack, quantity=stack.quantity + item.quantity))
            for inner in traveller.contents(item.id):
                merged = place(without(merged, inner.id), inner, stack.id)
            return merged
    if len(traveller.items) >= MAX_ITEMS:
        raise Refused("refused.too_many", most=MAX_ITEMS)
    item = replace(item, id=item.id or traveller.last_item_id + 1, inside=inside, worn=False)
    return replace(traveller, items=(*traveller.items, item), last_item_id=max(item.id, traveller.last_item_id))


def transplant(source: Traveller, item: Item, traveller: Traveller, inside: int | None) -> Traveller:
    """Copy an item from another sheet, packed as it was, under ids of this one."""
    traveller = place(traveller, replace(item, id=0), inside)
    copy = next(placed for placed in reversed(traveller.contents(inside)) if _alike(placed, item))
    for inner in source.contents(item.id):
        traveller = transplant(source, inner, traveller, copy.id)
    return traveller


def stow(traveller: Traveller, item: Item, *, overload: bool) -> tuple[Traveller, int]:
    """Pack new things wherever they weigh least, and say how many fit nowhere."""
    left = item.quantity
    for holder in _holders_for(traveller, item):
        count = min(left, room(traveller, holder, item.kind) // max(item.size, 1))
        if count and fits(traveller, replace(item, quantity=count), holder):
            traveller, left = place(traveller, replace(item, quantity=count), holder.id), left - count
    if left and item.kind is not ItemKind.WATER:
        spare = max(capacity(traveller) - load(traveller), 0) // max(item.size, 1)
        count = left if overload else min(left, spare)
        if count:
            traveller, left = place(traveller, replace(item, quantity=count), None), left - count
    return traveller, left


def _holders_for(traveller: Traveller, item: Item) -> list[Item]:
    """Where to pack an item, best first: bottles, containers, animals.

    Barrels are kept for water; a grimoire stays at hand.
    """
    if item.category is Category.ANIMAL:
        return []
    holders = sorted((i for i in traveller.items if i.is_holder), key=lambda i: i.category is Category.ANIMAL)
    if item.kind is ItemKind.WATER:
        return holders
    if item.kind is ItemKind.COMPANION or (item.is_holder and not item.stacks):
        return [holder for holder in holders if holder.category is Category.ANIMAL]
    if item.kind is ItemKind.GRIMOIRE:
        holders = [holder for holder in holders if at_hand(traveller, holder)]
    return sorted((holder for holder in holders if not holder.holds_water), key=lambda holder: not holder.holds_herbs)


def fill_water(traveller: Traveller) -> Traveller:
    space = sum(room(traveller, item, ItemKind.WATER) for item in traveller.items)
    return stow(traveller, replace(GOODS[ItemKind.WATER], quantity=space), overload=False)[0]


def slot(item: Item) -> Category | ItemKind | None:
    """The slot that an item is worn in, if any: weapon, armour and shield (R43), or shoes, hat, cape and staff."""
    return item.category if item.category in SLOTS else item.kind if item.category is Category.CLOTHING else None


def displaced(traveller: Traveller, item: Item) -> tuple[Item, ...]:
    """What must come off to equip this: the same slot (R43), or a shield beside a two-handed weapon."""

    def clash(weapon: Item, shield: Item) -> bool:
        return weapon.weapon is not None and WEAPONS[weapon.weapon].hands == 2 and shield.category is Category.SHIELD

    others = (other for other in traveller.items if other.worn and other.id != item.id)
    return tuple(
        other
        for other in others
        if (slot(item) and slot(other) is slot(item)) or clash(item, other) or clash(other, item)
    )


def equip(traveller: Traveller, item: Item) -> Traveller:
    for other in displaced(traveller, item):
        traveller = traveller.with_item(replace(other, worn=False))
    return traveller.with_item(replace(item, worn=True, inside=None))


def acquire(traveller: Traveller, item: Item) -> Traveller:
    """Take new things: arms and clothes go on if nothing must come off for them, and the rest is packed."""
    for unit in units(item):
        if slot(unit) and not unit.broken and not displaced(traveller, unit):
            traveller = place(traveller, unit, None)
            traveller = equip(traveller, traveller.items[-1])
        else:
            traveller, left = stow(traveller, unit, overload=True)
            if left:
                raise Refused("refused.water_loose", about="quantity")
    return traveller


def packing_order(items: Iterable[Item]) -> list[Item]:
    """Sort items so that each finds its place ready: animals, containers, the largest things, food, and water last."""

    def rank(item: Item) -> tuple[bool, bool, bool, bool, int]:
        water, supply = item.kind is ItemKind.WATER, item.category is Category.SUPPLY
        return water, supply, item.category is not Category.ANIMAL, not item.holds, -item.size

    return sorted(items, key=rank)
